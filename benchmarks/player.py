"""Drives the real window with real clicks and keys, for the tests, the screenshots and the window's benchmark.

They go through X11, on a display of the process's own, so that no person's mouse is moved.
"""

import atexit
import math
import os
import re
import shutil
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from PIL import Image

from companion_app.present.language import _
from companion_app.ui.launch import prepare_kivy

_PATIENCE_SECONDS = 30
_DELIBERATE_SECONDS, _FINGER = 0.45, 45  # a second tap in the same place is not meant as a double tap after this long


@cache
def open_own_window() -> bool:
    """Whether it could be done. It needs Xvfb and xdotool."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        return False
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp"]
    display = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    atexit.register(display.terminate)
    assert display.stdout
    os.environ |= {"DISPLAY": f":{display.stdout.readline().strip()}", "SDL_VIDEODRIVER": "x11"}
    return prepare_kivy()


def _xdotool(*arguments: object) -> str:
    return subprocess.run(["xdotool", *map(str, arguments)], check=True, capture_output=True, text=True).stdout


class Player:
    """Somebody at the window. Call `open_own_window` first.

    Drawing in software takes most of a frame, so it is done only for a picture, unless `draws` is set.
    """

    draws = False

    def __init__(self, camera: str | None = None, picture: Path | None = None, language: str | None = None) -> None:
        from kivy.base import EventLoop, runTouchApp
        from kivy.core.window import Window
        from kivy.lang import global_idmap

        from companion_app.ui.app import RefereeApp

        # Layouts reach the app through a proxy, which would keep hold of the one before.
        object.__setattr__(global_idmap["app"], "_obj", None)
        self.app, self.window, self._loop = RefereeApp(camera, picture, language), Window, EventLoop
        self.app._run_prepare()
        Window.bind(on_draw=self._skips_drawing, on_flip=self._skips_drawing)
        if EventLoop.status != "started":
            runTouchApp(embedded=True)
        self._id = _xdotool("search", "--onlyvisible", "--pid", os.getpid()).split()[0]
        self._tapped = -math.inf, (0.0, 0.0)
        _xdotool("windowfocus", self._id)
        self.wait(0.05)

    def _skips_drawing(self, _window: object) -> bool:
        return not self.draws

    def quit(self) -> None:
        self.window.unbind(on_draw=self._skips_drawing, on_flip=self._skips_drawing)
        self.app.close_workers()
        for child in list(self.window.children):
            self.window.remove_widget(child)

    def frames(self, count: int = 4) -> None:
        for _frame in range(count):
            self.window.mainloop()  # takes the events that have come
            self._loop.idle()

    def widgets(self) -> list[Any]:
        return list(self.window.children[0].walk(restrict=True))

    def text(self) -> str:
        return " | ".join(getattr(one, "content", "") or getattr(one, "text", "") for one in self.widgets())

    def sees(self, *texts: str) -> bool:
        """Waits for them all, and raises `AssertionError` if they do not come."""
        self._wait_for(texts, lambda: all(text in self.text() for text in texts))
        return True

    def _wait_for(self, what: object, has_come: Callable[[], object]) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not has_come():
            if time.monotonic() > deadline:
                raise AssertionError(f"{what} not in: {self.text()}")
            self.frames(1)
        self.frames(2)

    def _keys(self, label: str) -> dict[Any, str]:
        keys = [one for one in self.widgets() if hasattr(one, "always_release")]
        found = {key: text for key in keys if label in (text := getattr(key, "content", getattr(key, "text", "")))}
        return {key: text for key, text in found.items() if not key.disabled} or found

    def tap_at(self, x: float, y: float, times: int = 1) -> None:
        then, place = self._tapped
        if math.dist(place, (x, y)) < _FINGER:
            self.wait(then + _DELIBERATE_SECONDS - time.monotonic())
        for _tap in range(times):
            self.drag((x, y), (x, y))
        self._tapped = time.monotonic(), (x, y)

    def drag(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        for (x, y), button in ((start, "mousedown"), (end, "mouseup")):
            _xdotool("mousemove", "--window", self._id, round(x), round(self.window.height - y), button, 1)
            self.frames(2)
        self._settle()

    def _settle(self) -> None:
        """Until the window shows what came of it, as it does before anyone could react."""
        if live := self.app.hub.live:
            with suppress(TimeoutError):
                live._ask(lambda _feed: None).result(2)
        self.frames(2)

    def tap(self, *labels: str, times: int = 1) -> None:
        """Each is a key's text, in English or as it is shown, or a part of it."""
        for label in map(_, labels):
            self._wait_for(label, partial(self._keys, label))
            keys = self._keys(label)
            exact = [key for key, text in keys.items() if text == label or text.startswith(f"{label}\n")]
            key = exact[-1] if exact else next(iter(keys))
            self.tap_key(key, times)

    def tap_key(self, key: Any, times: int = 1) -> None:
        """It is scrolled to first."""
        scrolling = next((one for one in self.widgets() if hasattr(one, "scroll_to") and key in one.walk(True)), None)
        if scrolling and not hasattr(scrolling, "viewclass"):
            scrolling.scroll_to(key, animate=False)
            self.frames()
        x, y = key.to_window(*key.center)
        self.tap_at(x, y, times)
        if scrolling:
            self.wait(0.25)  # a list passes a tap on only once it has proved to be no drag
            self.frames()
            self._tapped = time.monotonic(), (x, y)

    def tap_icon(self, icon: str) -> None:
        self.tap_key(next(one for one in self.widgets() if getattr(one, "icon", "") == icon and hasattr(one, "state")))

    def resize(self, size: tuple[int, int]) -> None:
        if tuple(self.window.size) != size:
            self.window.size = size
            _xdotool("windowmove", self._id, 0, 0)  # or a large one would lie partly off the display
            self.wait(0.3)
            self.window.flip()  # only then does OpenGL's buffer take the new size

    def wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self.frames(1)

    def type(self, text: str) -> None:
        """A new line is the Enter key. What no keyboard has comes as from an input method."""
        for run in re.findall(r"[ -~]+|\n|.", text):
            if run == "\n":
                self.press("Return")
            elif run.isascii():
                _xdotool("type", "--delay", 2, "--", run)
            else:
                self.window.dispatch("on_textinput", run)
            self.frames()
        self._settle()

    def press(self, key: str) -> None:
        """By its X11 name, such as Escape."""
        _xdotool("key", key)
        self.frames()
        self._settle()

    def picture(self) -> Image.Image:
        from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels

        self.frames()
        self.window.on_draw()
        pixels = glReadPixels(0, 0, *self.window.size, GL_RGBA, GL_UNSIGNED_BYTE)
        picture = Image.frombytes("RGBA", tuple(self.window.size), bytes(pixels))
        return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM).convert("RGB")

    def screenshot(self, path: Path) -> None:
        self.picture().save(path)
