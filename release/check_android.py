"""`python -m release.check_android`: puts buildozer.spec's requirements through python-for-android's own resolver.

It runs the steps of a build that need no Android SDK. docs/android.md says what to install for it.
"""

import configparser
import logging
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from types import SimpleNamespace
from unittest.mock import patch

from packaging.version import Version
from pythonforandroid import build
from pythonforandroid.bootstrap import Bootstrap
from pythonforandroid.graph import get_recipe_order_and_bootstrap
from pythonforandroid.logger import logger
from pythonforandroid.recipe import Recipe


def resolve(spec: configparser.SectionProxy, folder: str) -> tuple[list[str], str]:
    """What a build gives to pip, which is everything that has no recipe; and the version of Python that runs it."""
    context = build.Context()
    context.setup_dirs(folder)
    context.ndk_api = int(spec["android.ndk_api"])
    pins = {one.partition("==")[0].lower(): one for one in spec["requirements"].split(",")}
    bootstrap = Bootstrap.get_bootstrap("sdl2", context)
    context.recipe_build_order, modules, _ = get_recipe_order_and_bootstrap(context, list(pins), bootstrap)
    host = Recipe.get_recipe("hostpython3", context)
    # A build compiles a Python of its own for this. Ours stands in, and is told which version to resolve for.
    with (
        patch.object(type(host), "_pip", shutil.which("pip")),
        # Where pip fails, the resolver only warns, and the app then lacks packages.
        patch.object(build, "warning", sys.exit),
    ):
        resolved = build.process_python_modules(context, modules, SimpleNamespace(arch=spec["android.archs"]))
    return [pins.get(one, one) for one in resolved], host.version


def main() -> None:
    logger.setLevel(logging.WARNING)
    parser = configparser.ConfigParser(interpolation=None)
    parser.read("buildozer.spec", "utf-8")
    spec = parser["app"]
    if Version(spec["p4a.commit"]) != Version(version("python-for-android")):
        sys.exit(f"buildozer.spec builds with python-for-android {spec['p4a.commit']}, so check with that one.")
    with tempfile.TemporaryDirectory() as folder:
        packages, python = resolve(spec, folder)
        # The build's pip takes no wheel that is made for Android, and one for the build machine is useless there.
        only_pure = ["--python-version", python, "--platform", "any", "--only-binary", ":all:"]
        install = ["pip", "install", "--quiet", "--dry-run", "--no-deps", "--target", folder]
        if subprocess.run([*install, *only_pure, *packages]).returncode:
            sys.exit("The Android build would stop at these packages, or the app at importing them.")
    print(f"python-for-android resolves the requirements, {len(packages)} of them without a recipe.")


if __name__ == "__main__":
    main()
