"""The sheet that picks a file."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.present.language import _
from companion_app.ui.look.felt import load_layout
from companion_app.ui.widgets.basic import Sheet
from companion_app.ui.widgets.fitting import shortened
from companion_app.ui.widgets.taps import Tappable


def shown_name(name: str) -> str:
    """A file name need not be valid Unicode."""
    return name.encode(errors="replace").decode()


class FileRow(Tappable, BoxLayout):
    """A file or a folder."""

    text = StringProperty()
    icon = StringProperty()
    action = ObjectProperty()
    short = staticmethod(shortened)


class FileSheet(Sheet):
    """A sheet for choosing a file."""

    heading = StringProperty()
    note = StringProperty()

    def __init__(self, folder: Path, suffixes: tuple[str, ...], done: Callable[[Path], None]) -> None:
        super().__init__()
        self._suffixes, self._done = suffixes, done
        self.enter(folder)

    def enter(self, folder: Path) -> None:
        self.heading, self.note = shown_name(folder.name or str(folder)), ""
        try:
            entries = sorted((not entry.is_dir(), entry.name.casefold(), entry.name) for entry in os.scandir(folder))
        except OSError as error:
            entries, self.note = [], _("cannot read the file: {cause}", cause=error.strerror)
        rows = [
            {
                "text": shown_name(name),
                "icon": "picture" if is_file else "folder",
                "action": partial(self._pick, folder / name),
            }
            for is_file, folded, name in entries
            if not name.startswith(".") and (not is_file or folded.endswith(self._suffixes))
        ]
        self.note = self.note or ("" if rows else _("There is nothing to open here."))
        self.ids.files.data, self.ids.files.scroll_y = rows, 1
        self.ids.actions.offer(
            [
                (_("Up"), partial(self.enter, folder.parent)),
                (_("Home"), partial(self.enter, Path.home())),
                (_("Cancel"), self.go_back),
            ]
        )

    def _pick(self, path: Path) -> None:
        if path.is_dir():
            self.enter(path)
        else:
            self.dismiss(animation=False)
            self._done(path)


load_layout(__file__)
