"""The Copy and Export keys of a screen that shows one game."""

from collections.abc import Callable
from pathlib import Path

from kivy.app import App
from kivy.core.clipboard import Clipboard

from companion_app.club.publishing import Publication, export_record
from companion_app.present.language import _
from companion_app.present.words.records import left_out_text
from companion_app.storage.folders import documents_folder
from companion_app.storage.games import Store
from companion_app.ui.widgets.file_chooser import shown_name


class Sharing:
    """`publish` runs off the UI thread, and `say` gets the news of what was done."""

    def __init__(self, publish: Callable[[Store], Publication], say: Callable[[str], None]) -> None:
        self._app, self._publish, self._say = App.get_running_app(), publish, say

    def copy(self) -> None:
        def copied(published: Publication) -> None:
            Clipboard.copy(published.text)
            self._report(_("Copied."), published)

        self._app.with_store(self._publish, copied)

    def export(self) -> None:
        def write(store: Store) -> tuple[Path, Publication]:
            published = self._publish(store)
            return export_record(published, documents_folder()), published

        def written(done: tuple[Path, Publication]) -> None:
            self._report(_("Saved as “{name}”.", name=shown_name(str(done[0]))), done[1])

        self._app.with_store(write, written)

    def _report(self, news: str, published: Publication) -> None:
        self._say(f"{news}\n{left_out_text(published.hides_hands, published.misfit)}".strip())
