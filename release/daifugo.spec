"""The download for the desktop that builds it: `uv run --group release pyinstaller release/daifugo.spec`."""

import os
import sys
from importlib.metadata import requires, version

from packaging.requirements import Requirement
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

is_mac = sys.platform == "darwin"
speech_driver = {"darwin": "nsss", "win32": "sapi5"}.get(sys.platform, "espeak")
# Or importing Kivy takes over PyInstaller's arguments and its log.
os.environ |= {"KIVY_NO_ARGS": "1", "KIVY_NO_CONFIG": "1", "KIVY_LOG_MODE": "PYTHON"}

# The metadata has each package's licence, and the versions that `daifugo doctor` prints.
datas = copy_metadata("daifugo-referee")
for needed in map(Requirement, requires("daifugo-referee")):
    if not needed.marker or needed.marker.evaluate({"extra": ""}):
        # On a Mac pyttsx3 lists all of PyObjC, which pyproject.toml leaves out.
        datas += copy_metadata(needed.name, recursive=not (is_mac and needed.name == "pyttsx3"))
for package in ("companion_app", "vision", "budoux", "noto_cjk_sans_jp_bold", "noto_cjk_sans_jp_regular"):
    datas += collect_data_files(package)
if sys.platform == "win32":
    from kivy_deps import angle, glew, sdl2

    datas += [(folder, ".") for folder in (*angle.dep_bins, *glew.dep_bins, *sdl2.dep_bins)]

analysis = Analysis(
    ["../companion_app/__main__.py"],
    datas=datas,
    # The layouts import modules by name, and so do SymPy with gmpy2 and pyttsx3 with its driver.
    hiddenimports=[*collect_submodules("companion_app"), "gmpy2", f"pyttsx3.drivers.{speech_driver}"],
    hookspath=["release/hooks"],
    # Libraries import these if they are there, as they are on a developer's machine.
    excludes=["hypothesis", "matplotlib", "mypy", "pytest", "torch"],
)
# A Linux desktop's C library and drivers need its own copies of these, which may be newer than ours.
of_the_system = ("libstdc++.so", "libgcc_s.so", "libmvec.so", "libasound.so", "libX11.so", "libxcb.so")
binaries = [one for one in analysis.binaries if not one[0].startswith(of_the_system)]

program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    name="daifugo",
    exclude_binaries=True,
    console=not is_mac,  # there it would keep the app out of the Dock; the commands print either way
    hide_console="hide-early" if sys.platform == "win32" else None,  # only the one that a double click opens
)
folder = COLLECT(program, binaries, analysis.datas, name="daifugo")
if is_mac:
    BUNDLE(
        folder,
        name="Daifugo.app",
        bundle_identifier="org.daifugo.referee",
        version=version("daifugo-referee"),
        info_plist={
            # macOS ends an app that opens a camera without giving a reason.
            "NSCameraUsageDescription": "To read the cards on the table. テーブルのカードを読み取ります。",
            "NSLocalNetworkUsageDescription": "For phones to join the game. スマホをゲームにつなぎます。",
            "NSCameraUseContinuityCameraDeviceType": True,
        },
    )
