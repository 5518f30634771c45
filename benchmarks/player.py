"""Drives the real window as a player would, for the tests, the screenshots and the window's benchmark."""

import time
from pathlib import Path
from typing import Any

from companion_app.present.language import _

_PATIENCE_SECONDS = 30


class Player:
    """Call `prepare_kivy` first."""

    def __init__(self, camera: str | None = None, picture: Path | None = None, language: str | None = None) -> None:
        from kivy.base import EventLoop, runTouchApp
        from kivy.core.window import Window
        from kivy.lang import global_idmap

        from companion_app.ui.app import RefereeApp

        # Layouts reach the app through a proxy, which would keep hold of the one before.
        object.__setattr__(global_idmap["app"], "_obj", None)
        self.app, self.window, self._loop = RefereeApp(camera, picture, language), Window, EventLoop
        self.app._run_prepare()
        if EventLoop.status != "started":
            runTouchApp(embedded=True)
        self.frames()

    def quit(self) -> None:
        self.app.close_workers()
        for child in list(self.window.children):
            self.window.remove_widget(child)

    def frames(self, count: int = 4) -> None:
        for _frame in range(count):
            self._loop.idle()

    def widgets(self) -> list[Any]:
        return list(self.window.children[0].walk(restrict=True))

    def text(self) -> str:
        return " | ".join(getattr(one, "content", "") or getattr(one, "text", "") for one in self.widgets())

    def sees(self, *texts: str) -> bool:
        """Waits for them all, and raises `AssertionError` if they do not come."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not all(text in self.text() for text in texts):
            if time.monotonic() > deadline:
                raise AssertionError(f"{texts} not in: {self.text()}")
            self.frames(1)
        self.frames(2)
        return True

    def tap_at(self, x: float, y: float) -> None:
        for event in ("on_mouse_down", "on_mouse_up"):
            self.window.dispatch(event, x, self.window.height - y, "left", [])
            self.frames(2)

    def tap(self, *labels: str) -> None:
        """Each is a key's text, in English or as it is shown, or a part of it."""
        for label in map(_, labels):
            self.sees(label)
            keys = {
                one: getattr(one, "content", getattr(one, "text", ""))
                for one in self.widgets()
                if hasattr(one, "always_release")
            }
            exact = [key for key, text in keys.items() if text == label]
            key = exact[-1] if exact else next(key for key, text in keys.items() if label in text)
            scrolling = next(
                (one for one in self.widgets() if hasattr(one, "scroll_to") and key in one.walk(True)), None
            )
            if scrolling and not hasattr(scrolling, "viewclass"):
                scrolling.scroll_to(key, animate=False)
                self.frames()
            self.tap_at(*key.to_window(*key.center))
            if scrolling:
                self.wait(0.3)  # a list passes a tap on only once it has proved to be no drag

    def wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self.frames(1)

    def type(self, text: str) -> None:
        """A new line is the Enter key."""
        for char in text:
            self.window.dispatch(*(("on_key_down", 13, 0, None, []) if char == "\n" else ("on_textinput", char)))
        self.frames()

    def screenshot(self, path: Path) -> None:
        from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels
        from PIL import Image

        self.frames()
        self.window.dispatch("on_draw")
        pixels = glReadPixels(0, 0, *self.window.size, GL_RGBA, GL_UNSIGNED_BYTE)
        picture = Image.frombytes("RGBA", tuple(self.window.size), bytes(pixels))
        picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM).convert("RGB").save(path)
