"""Sets Kivy up and opens the window. Kivy is imported no earlier than this."""

import ctypes
import gc
import os
import sys
from pathlib import Path

_SM_CXFULLSCREEN, _SM_CYFULLSCREEN = 16, 17  # the screen, less the taskbar and a title bar
_UNSCALED_DPI = 96
_MOST_OF_SCREEN = 0.9  # the window is centred on the whole screen, so it needs room to clear the taskbar
_LIBRARY_MODULES = 30


class _LibraryFreezer:
    """Hides newly loaded libraries from the garbage collector, which would stop the window to look through them.

    Whatever else is alive just then is never collected either, but that happens only once for each library.
    """

    def __init__(self) -> None:
        self._modules = 0

    def __call__(self, phase: str, _details: object) -> None:
        if phase == "stop" and len(sys.modules) > self._modules + _LIBRARY_MODULES:
            self._modules = len(sys.modules)
            gc.freeze()


def prepare_kivy(width: int = 1280, height: int = 720, is_android: bool = False) -> bool:
    """Whether a window could be made."""
    if sys.platform == "linux" and not is_android:
        if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            return False
        # When the display does not answer, SDL would otherwise open a window that nobody can see.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,wayland")
    set_kivy_environment()

    sys.setswitchinterval(0.0005)  # or each of a frame's many calls would wait 5 ms for a busy worker
    gc.callbacks.append(_LibraryFreezer())

    if not is_android:
        _configure_desktop(*size_that_fits(width, height))

    from kivy.core.window import Window

    return Window is not None


def set_kivy_environment() -> None:
    """Kivy reads these when it is imported."""
    quiet = {} if os.environ.get("DAIFUGO_DEBUG") else {"KIVY_NO_CONSOLELOG": "1"}
    fixed = {"KIVY_NO_ARGS": "1", "KIVY_NO_CONFIG": "1", "KIVY_NO_FILELOG": "1", "KIVY_LOG_MODE": "MIXED"}
    fixed |= {"KIVY_AUDIO": "sdl2", "SDL_IME_SHOW_UI": "1"}  # the second shows the candidates for Japanese
    # Kivy's fallback providers end the process when they fail.
    for name, value in (quiet | fixed | {"KIVY_WINDOW": "sdl2"}).items():
        os.environ.setdefault(name, value)


def size_that_fits(width: int, height: int) -> tuple[int, int]:
    """Windows scales a window up and lets it run off the screen: at 150%, 1280×720 takes all of 1920×1080."""
    if sys.platform == "win32":
        user32 = ctypes.windll.user32
        # Both numbers are scaled, or neither, as the process is aware of the scaling or not.
        scale = user32.GetDpiForSystem() / _UNSCALED_DPI
        width = min(width, int(user32.GetSystemMetrics(_SM_CXFULLSCREEN) / scale * _MOST_OF_SCREEN))
        height = min(height, int(user32.GetSystemMetrics(_SM_CYFULLSCREEN) / scale * _MOST_OF_SCREEN))
    return width, height


def _configure_desktop(width: int, height: int) -> None:
    from kivy.config import Config

    for option, setting in {"width": width, "height": height, "minimum_width": 340, "minimum_height": 340}.items():
        Config.set("graphics", option, setting)
    Config.set("kivy", "exit_on_escape", 0)
    # No red dots on a right click, and no touches from a laptop's touchpad.
    for provider in Config.options("input"):
        Config.remove_option("input", provider)
    Config.set("input", "mouse", "mouse,disable_multitouch")


def open_window(camera: str | None, picture: Path | None, language: str | None) -> bool:
    """Returns when the window is closed, or False at once if there is no display."""
    if not prepare_kivy():
        return False
    from companion_app.ui.app import RefereeApp

    app = RefereeApp(camera, picture, language)
    try:
        app.run()
    finally:
        app.close_workers()
    return True
