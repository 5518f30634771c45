"""Sets Kivy up and opens the window. Kivy is imported no earlier than this."""

import os
import sys
from pathlib import Path


def prepare_kivy(width: int = 1280, height: int = 720, is_android: bool = False) -> bool:
    """Whether a window could be made."""
    if sys.platform == "linux" and not is_android:
        if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            return False
        # When the display does not answer, SDL would otherwise open a window that nobody can see.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,wayland")
    quiet = {} if os.environ.get("DAIFUGO_DEBUG") else {"KIVY_NO_CONSOLELOG": "1"}
    fixed = {"KIVY_NO_ARGS": "1", "KIVY_NO_CONFIG": "1", "KIVY_NO_FILELOG": "1", "KIVY_LOG_MODE": "MIXED"}
    fixed |= {"KIVY_AUDIO": "sdl2", "SDL_IME_SHOW_UI": "1"}  # the second shows the candidates for Japanese
    # Kivy's fallback providers end the process when they fail.
    for name, value in (quiet | fixed | {"KIVY_WINDOW": "sdl2"}).items():
        os.environ.setdefault(name, value)

    sys.setswitchinterval(0.0005)  # or each of a frame's many calls would wait 5 ms for a busy worker

    if not is_android:
        _configure_desktop(width, height)

    from kivy.core.window import Window

    return Window is not None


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
