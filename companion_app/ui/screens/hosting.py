"""The Online screen: hosts the online game for this network, and shows its address."""

import os
import threading
import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kivy.app import App
from kivy.properties import ObjectProperty, StringProperty

from companion_app.live.workers import Job, Worker
from companion_app.ui.look.felt import load_layout
from companion_app.ui.screens.phones import qr_texture
from companion_app.ui.widgets.basic import Page, on_ui_thread
from daifugo import InputError

if TYPE_CHECKING:
    from companion_app.web.online.server import Server


class Hosting:
    """The server, which goes on running when its screen is left."""

    def __init__(self, folder: Path, on_trouble: Callable[[InputError | Path], None]) -> None:
        self.server: Server | None = None
        self._folder, self._on_trouble = folder, on_trouble
        self._worker = Worker("hosting", on_ui_thread, on_trouble)

    def switch(self, is_on: bool, done: Callable[[], None]) -> None:
        def run(job: Job) -> None:
            from companion_app.web.online.server import Server  # slow to load, and Android has none

            if is_on and not self.server:
                self.server = Server(self._folder, os.environ.get("DAIFUGO_LINK_HOST", ""), None)
                if self.server.set_aside:
                    on_ui_thread(partial(self._on_trouble, self.server.set_aside))
            elif self.server and not is_on:
                self.server.close()
                self.server = None
            job.send(done)

        self._worker.start(run)

    def close(self) -> None:
        self._worker.close()
        if self.server:
            self.server.close()


class HostingPage(Page):
    """The server's switch, and its address as text and as a QR code."""

    code = ObjectProperty(None, allownone=True)
    url = StringProperty()
    trouble = StringProperty()

    def __init__(self) -> None:
        super().__init__()
        self._hosting = App.get_running_app().hosting
        self._show()

    def switch(self) -> None:
        self.trouble = ""
        self._hosting.switch(not self.url, self._show)

    def open_here(self) -> None:
        threading.Thread(target=webbrowser.open, args=(self.url,), daemon=True).start()  # some browsers do not return

    def _show(self) -> None:
        self.url = self._hosting.server.url if self._hosting.server else ""
        self.code = qr_texture(self.url) if self.url else None


load_layout(__file__)
