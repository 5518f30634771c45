"""The application: its screens, and font, language, keyboard and dropped files."""

import os
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from kivy.app import App
from kivy.core.text import DEFAULT_FONT, LabelBase
from kivy.core.window import Window
from kivy.lang import Builder
from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from noto_cjk_sans_jp_regular import FONT_PATH

from companion_app.demo import CLIP, demo_setup
from companion_app.referee.match import Match
from companion_app.referee.setup import Setup
from companion_app.referee.workers import Job, Worker
from companion_app.storage.store import Store, home_folder
from companion_app.ui import theme, viewer  # noqa: F401  (the layouts name its widget)
from companion_app.ui.new_game import NewGame
from companion_app.ui.quick_judge import QuickJudge
from companion_app.ui.table import TablePage
from companion_app.ui.widgets import Page, capitalised, on_ui_thread
from companion_app.words.language import _, error_text, get_language, set_language
from companion_app.words.table import set_aside_text
from daifugo import InputError

_LAYOUTS = ("widgets", "card_editor", "picture_chooser", "quick_judge", "new_game", "table", "edit")


class RefereeApp(App):
    language = StringProperty()
    say = ObjectProperty()  # replaced when the language changes, which makes the layouts ask again

    def __init__(self, camera: str, picture: Path | None) -> None:
        super().__init__()
        self._camera, self._picture = camera, picture
        self._table: TablePage | None = None
        self._games = Worker("games", on_ui_thread, self.show_trouble)
        self._speak(get_language())

    def build(self) -> BoxLayout:
        LabelBase.register(DEFAULT_FONT, str(FONT_PATH))
        Window.clearcolor = theme.NIGHT
        for name in _LAYOUTS:
            Builder.load_file(str(Path(__file__).with_name(f"{name}.kv")), encoding="utf-8")
        Window.bind(on_textinput=self._typed, on_key_down=self._pressed, on_drop_file=self._dropped)
        self.quick, self.new_game = QuickJudge(self._camera), NewGame()
        return BoxLayout()

    def on_start(self) -> None:
        self.show(self.quick)
        if self._picture:
            self.quick.use_picture(self._picture)
        else:
            self._games.start(self._look_for_game)

    def close_workers(self) -> None:
        self._games.close()
        if self.root:
            self._leave_table(wait=True)
            self.quick.close()

    # Screens

    @property
    def page(self) -> Page:
        page: Page = self.root.children[0]
        return page

    def show(self, page: Page) -> None:
        self.root.clear_widgets()
        self.root.add_widget(page)

    def show_quick_judge(self) -> None:
        self._leave_table()
        self.show(self.quick)
        self.quick.use_camera()

    def show_new_game(self, trouble: str = "") -> None:
        self._leave_table()
        self.quick.use_keypad()  # which lets go of the camera
        self.new_game.trouble = trouble
        self.show(self.new_game)

    def show_trouble(self, error: InputError) -> None:
        self.show_new_game(capitalised(error_text(error)))

    def start_game(self, setup: Setup) -> None:
        self._open_table(home_folder(), lambda store: Match.begin(store, setup), self._camera)

    def resume_game(self) -> None:
        self._open_table(home_folder(), Match.resume, self._camera)

    def play_demo(self) -> None:
        self._open_table(None, lambda store: Match.begin(store, demo_setup()), str(CLIP))

    def _open_table(self, folder: Path | None, begin: Callable[[Store], Match], source: str) -> None:
        self._leave_table()
        self.quick.use_keypad()
        self._table = TablePage(folder, begin, source, self.show, self.show_trouble)
        self.show(self._table)

    def _leave_table(self, wait: bool = False) -> None:
        self._games.cancel()
        if self._table:
            self._table.close(wait)
            self._table = None

    def _look_for_game(self, job: Job) -> None:
        """A game that the window was closed on goes on where it stopped."""
        with closing(Store(home_folder())) as store:
            match = None if store.newest_game() is None else Match.resume(store)
        if path := store.set_aside:
            job.send(lambda: self.show_new_game(set_aside_text(path)))
        elif match and match.setup.in_window and not match.game.ranking:
            job.send(self.resume_game)
        else:
            job.send(lambda: None if self.quick.source else self.quick.use_camera())

    # Language and input

    def switch_language(self) -> None:
        self._speak("ja" if self.language == "en" else "en")
        self.quick.retranslate()
        self.new_game.refresh()

    def _speak(self, language: str) -> None:
        set_language(language)
        self.language, self.title = language, _("Daifugō referee")
        self.say = lambda message: _(message)

    def _typed(self, _window: object, text: str) -> None:
        self.page.typed(text)

    def _pressed(self, _window: object, key: int, *_details: object) -> None:
        self.page.pressed(key)

    def _dropped(self, _window: object, name: bytes, *_place: object) -> None:
        if self.page is self.quick and not self.quick.is_busy:
            self.quick.use_picture(Path(os.fsdecode(name)))
