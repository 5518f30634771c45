"""The demo: the Table screen, refereeing a clip that comes with the app."""

from companion_app.demo import CLIPS, demo_setup
from companion_app.game.journal import Journal
from companion_app.live.snapshot import Snapshot
from companion_app.present.lessons.captions import caption
from companion_app.storage.settings import Settings
from companion_app.ui.table.page import TablePage
from vision.capture.sources import open_source


class DemoPage(TablePage):
    """A game that is not saved, with a caption for each move."""

    def __init__(self, game: str) -> None:
        clip = open_source(str(CLIPS[game]), paced=True)
        super().__init__(None, lambda store: Journal.begin(store, demo_setup(game)), Settings(), clip)

    def on_now(self, _page: object, now: Snapshot) -> None:
        self.caption = caption(now.setup, now.lines)
