"""`python -m release.check_wheels`: whether `uv run daifugo` finds a wheel of everything, on each desktop and Python.

A package with no wheel would be compiled, which a player's computer cannot do.
"""

import os
import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path
from tempfile import gettempdir

from packaging.specifiers import SpecifierSet

_PLATFORMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)
_OLDEST_MACOS = "13.0"


def allowed_pythons() -> list[str]:
    allowed = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]["requires-python"]
    return list(SpecifierSet(allowed).filter(f"3.{minor}" for minor in range(20)))


def main() -> None:
    # The locked versions, since `uv run` installs those and never falls back on an older one that has a wheel.
    export = ["uv", "export", "--quiet", "--no-hashes", "--no-emit-project"]
    locked = subprocess.run(export, check=True, stdout=subprocess.PIPE).stdout
    # Away from pyproject.toml, whose override would take the place of a locked version.
    resolve = ["uv", "--directory", gettempdir(), "pip", "compile", "-", "-q", "--no-deps", "--only-binary", ":all:"]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": _OLDEST_MACOS}
    failures = []
    for platform, python in product(_PLATFORMS, allowed_pythons()):
        target = ["--python", sys.executable, "--python-platform", platform, "--python-version", python]
        if subprocess.run([*resolve, *target], input=locked, stdout=subprocess.DEVNULL, env=environment).returncode:
            failures.append(f"Python {python} on {platform}")
    if failures:
        sys.exit(f"Wheels are missing for {', '.join(failures)}.")
    print(f"There are wheels for Python {', '.join(allowed_pythons())} on {len(_PLATFORMS)} platforms.")


if __name__ == "__main__":
    main()
