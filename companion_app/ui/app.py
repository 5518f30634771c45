"""The application: moving between screens, the settings, and the keyboard and dropped files."""

import gc
import os
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from kivy.app import App
from kivy.clock import Clock
from kivy.core.text import DEFAULT_FONT, LabelBase
from kivy.core.window import Window
from kivy.metrics import dp
from kivy.properties import NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.modalview import ModalView

from companion_app.club.history import resume, was_left_open
from companion_app.game.journal import Journal
from companion_app.game.setup import Setup
from companion_app.live.game import Begin
from companion_app.live.hub import Hub
from companion_app.live.workers import Job, Worker
from companion_app.present.calls import Call
from companion_app.present.form import Form
from companion_app.present.language import _, error_sentence, get_language, set_language
from companion_app.present.words.table import set_aside_text
from companion_app.storage.database import Database
from companion_app.storage.decks import DeckStore
from companion_app.storage.folders import home_folder
from companion_app.storage.games import Store
from companion_app.storage.settings import Settings, load_settings, save_settings
from companion_app.ui import theme
from companion_app.ui.look import cards, felt, forms  # noqa: F401 (the layouts name their widgets)
from companion_app.ui.screens.home import GuidePage, HomePage
from companion_app.ui.screens.hosting import Hosting, HostingPage
from companion_app.ui.screens.phones import PhonesPage
from companion_app.ui.sounds import Sounds
from companion_app.ui.voice.base import Voice
from companion_app.ui.voice.desktop import DesktopVoice
from companion_app.ui.warming import warm_up
from companion_app.ui.widgets.basic import ESCAPE, Page, on_ui_thread
from companion_app.ui.widgets.letters import BOLD, REGULAR
from companion_app.ui.widgets.taps import is_stray_tap
from daifugo import InputError
from vision.capture.devices import Device, first_frame, list_devices
from vision.capture.framing import Framing
from vision.capture.inbox import InboxFirst
from vision.capture.sources import Frame, Source, open_source
from vision.teach.matching import Sample

if TYPE_CHECKING:
    from companion_app.web.table.server import Link

T = TypeVar("T")


class RefereeApp(App):
    """The window. `camera` and `language` override the settings for this run."""

    has_link = has_keys = True
    field = None  # the text field that has the keyboard, if any
    language = StringProperty()
    unit = NumericProperty(dp(1))  # of length: one dp, or more in a large window
    say = ObjectProperty()  # replaced when the language changes, which makes the layouts ask again

    def __init__(self, camera: str | None = None, picture: Path | None = None, language: str | None = None) -> None:
        super().__init__()
        self._picture, self.folder = picture, home_folder()
        self.first_folder = Path.cwd()  # where choosing a file begins
        self.hub = Hub()
        self.link: Link | None = None
        self._linking = Worker("linking", on_ui_thread, self.show_trouble)
        self.hosting = Hosting(self.folder, self.show_trouble)
        self._screen: Any = None
        # A screen that was left is freed by itself, in a quiet moment. Several at once would hold the window up.
        self._tidy = Clock.create_trigger(lambda _elapsed: gc.collect(), 0.7)
        self._storage = Worker("storage", on_ui_thread, self.show_trouble)
        self._is_saving_once = False
        self._sounds = Sounds()
        self.voice = self.make_voice()
        self._trouble: InputError | Path | None
        try:
            self.settings, self._trouble = load_settings(self.folder)
        except InputError as error:
            self.settings, self._trouble = Settings(), error
        self.settings = replace(self.settings, camera=camera or self.settings.camera)
        self._speak(language or self.settings.language or get_language())

    def build(self) -> BoxLayout:
        LabelBase.register(DEFAULT_FONT, REGULAR, fn_bold=BOLD)
        Window.clearcolor = theme.NIGHT
        Window.bind(**self._listeners)
        self._resized(Window, Window.size)
        return BoxLayout()

    def on_start(self) -> None:
        warm_up(self.unit)
        if self._picture:
            self.show_quick_judge(self._picture)
        elif self._trouble:
            self.show_home(self._trouble)
        else:
            self.show_home() if self.settings.seen_guide else self.show_guide()
            self.with_store(was_left_open, lambda found: self.resume_game() if found else None)

    def close_workers(self) -> None:
        Window.unbind(**self._listeners)
        live = self.hub.live
        if self._screen:
            self._screen.leave()
        if live:
            live.wait()
        self._linking.close()
        if self.link:
            self.link.close()
        self.hosting.close()
        self._storage.close()
        self._sounds.close()
        self.voice.close()

    # Screens. Most are imported only when wanted, so that launching does not wait for them.

    @property
    def page(self) -> Any:
        return self.root.children[0]

    def show(self, page: Page) -> None:
        """Shows a part of the present screen, such as Edit over a game that goes on."""
        if self.field:
            self.field.focus = False
        self.root.clear_widgets()
        self.root.add_widget(page)
        self._tidy.cancel()
        self._tidy()

    def go(self, make_page: Callable[[], Page]) -> None:
        """The last screen lets go of the camera before the next is made."""
        self._storage.cancel()
        if self._screen:
            self._screen.leave()
        for sheet in [child for child in Window.children if isinstance(child, ModalView)]:
            sheet.dismiss(animation=False)
        self._screen = make_page()
        self.show(self._screen)

    def go_back(self) -> None:
        """Closes the sheet, or else does what the page means by going back."""
        self._on_top.go_back()

    def step_out(self) -> None:
        """From a part of a screen to that screen, and from a screen to Home."""
        self.show_home() if self.page is self._screen else self.show(self._screen)

    def show_home(self, trouble: InputError | Path | None = None) -> None:
        self.go(lambda: HomePage(trouble=_trouble_text(trouble)))

    def show_guide(self) -> None:
        self.go(GuidePage)

    def leave_guide(self, onwards: Callable[[], None]) -> None:
        self.remember(seen_guide=True)
        onwards()

    def show_quick_judge(self, picture: Path | None = None) -> None:
        from companion_app.ui.screens.quick_judge import QuickJudge

        self.go(QuickJudge)
        self.page.use_picture(picture) if picture else self.page.use_camera()

    def show_new_game(self, series: str = "", beginners: int = 0, form: Form | None = None) -> None:
        from companion_app.ui.screens.new_game import NewGamePage

        self.go(partial(NewGamePage, series, beginners, form))

    def show_club(self) -> None:
        from companion_app.ui.club.evenings import EveningsPage

        self.go(EveningsPage)

    def show_evening(self, series: str) -> None:
        from companion_app.ui.club.standings import StandingsPage

        self.go(partial(StandingsPage, series, self.show_club))

    def show_players(self) -> None:
        from companion_app.ui.club.players import PlayersPage

        self.go(PlayersPage)

    def show_practice(self) -> None:
        from companion_app.ui.practice.setup import PracticeSetup

        self.go(PracticeSetup)

    def show_learn(self) -> None:
        from companion_app.ui.learn.menu import LearnPage

        self.go(LearnPage)

    def show_history(self) -> None:
        from companion_app.ui.review.history import HistoryPage

        self.go(HistoryPage)

    def show_openings(self, number: int, back: Callable[[], None]) -> None:
        from companion_app.ui.openings.players import OpeningsPage

        self.go(partial(OpeningsPage, number, back))

    def show_primes(self) -> None:
        from companion_app.ui.review.primes import PrimesPage

        self.go(PrimesPage)

    def show_settings(self) -> None:
        from companion_app.ui.screens.settings import SettingsPage

        self.go(SettingsPage)

    def show_decks(self) -> None:
        from companion_app.ui.screens.decks import DecksPage

        self.go(DecksPage)

    def show_phones(self) -> None:
        self.go(lambda: PhonesPage(self.show_home))

    def show_hosting(self) -> None:
        self.go(HostingPage)

    def show_trouble(self, trouble: InputError | Path) -> None:
        if hasattr(self.page, "trouble"):
            self.page.trouble = _trouble_text(trouble)
        elif isinstance(self.page, GuidePage):
            self.show_home(trouble)

    def start_game(self, setup: Setup) -> None:
        self.open_game(lambda store: Journal.begin(store, setup))

    def begin_game(self, begin: Begin) -> None:
        """It is stored first, so that if it cannot be, the players stay where they are."""
        self.change_store(
            lambda store: begin(store).number or 0,
            lambda number: self.open_game(partial(Journal.open, number=number)),
            once=True,
        )

    def resume_game(self) -> None:
        self.open_game(resume)

    def open_game(self, begin: Begin) -> None:
        from companion_app.ui.table.page import TablePage

        self.go(lambda: TablePage(self.folder, begin, self.settings, self.open_camera()))

    def play_demo(self, game: str = "prime") -> None:
        from companion_app.ui.learn.demo import DemoPage

        self.go(partial(DemoPage, game))

    # Cameras and phones

    def list_cameras(self) -> list[Device]:
        return list_devices()

    def gives_picture(self, device: Device) -> bool:
        """It can take seconds, so it is not for the UI thread."""
        return isinstance(first_frame(device), Frame)

    def open_own_camera(self, source: str, framing: Framing) -> Source:
        return open_source(source, paced=True, framing=framing)

    def open_camera(self) -> Source:
        """A phone that sends pictures takes over."""
        return InboxFirst(self.hub.inbox, self.open_own_camera(self.settings.camera, self.settings.framing))

    def switch_link(self, done: Callable[[], None], new_keys: bool = False) -> None:
        """Turns it on or off, or with `new_keys` starts it afresh."""

        def switch(job: Job) -> None:
            from companion_app.web.table.server import Link  # slow to load, and Android has none

            def open_game(begin: Begin) -> None:
                on_ui_thread(partial(self.open_game, begin))

            link, self.link = self.link, None
            if link:
                link.close()
            if new_keys or not link:
                host = os.environ.get("DAIFUGO_LINK_HOST", "")
                self.link = Link(self.hub, self.folder, open_game, host, None, new_keys)
            job.send(done)

        self._linking.start(switch)

    # Storage and sound, both off the UI thread

    def with_store(self, work: Callable[[Any], T], done: Callable[[T], None], kind: type[Database] = Store) -> None:
        """`done` is not called if the players have gone to another screen meanwhile."""

        def run(job: Job) -> None:
            with closing(kind(self.folder)) as store:
                result = work(store)
            job.send(partial(done, result))
            if store.set_aside:
                on_ui_thread(partial(self.show_trouble, store.set_aside))

        self._storage.start(run)

    def change_store(self, work: Callable[[Store], T], done: Callable[[T], None], once: bool = False) -> None:
        """The work is done even if the players leave the page, but `done` is not called. `once` is for double taps."""
        if once and self._is_saving_once:
            return
        page, self._is_saving_once = self.page, self._is_saving_once or once

        def run() -> None:
            try:
                with closing(Store(self.folder)) as store:
                    result = work(store)
                on_ui_thread(self.hub.show_evening)
                on_ui_thread(lambda: done(result) if self.page is page else None)
            finally:
                if once:
                    on_ui_thread(partial(setattr, self, "_is_saving_once", False))

        self._storage.queue(run)

    def save_lesson(self, deck: str, samples: Sequence[Sample], done: Callable[[], None]) -> None:
        """It is saved, and the deck chosen, even if the players leave at once."""
        screen = self._screen

        def save() -> None:
            with closing(DeckStore(self.folder)) as decks:
                decks.teach(deck, samples, afresh=True)
            on_ui_thread(lambda: done() if self._screen is screen else None)

        self._storage.queue(save)
        self.remember(deck=deck)

    def remember(self, **changes: Any) -> None:
        named = {**self.settings.house_rules, **changes.get("house_rules", {})}
        kept = {name: rules for name, rules in named.items() if rules}
        self.settings = replace(replace(self.settings, **changes), house_rules=kept)
        if "language" in changes:
            self._speak(changes["language"])
        self._storage.queue(partial(save_settings, self.folder, changes))

    def play(self, cue: str) -> None:
        if self.settings.sound:
            self._sounds.play(cue)

    def make_voice(self) -> Voice:
        return DesktopVoice()

    def announce(self, call: Call | None, cue: str | None = None) -> None:
        """Says the call, or plays the cue if the voice is off or does not speak the language."""
        wants_voice = self.settings.sound and self.settings.voice
        if wants_voice:
            self.voice.prepare()  # no sooner than a game's first snapshot, so that the launch does not wait
        if call:
            self.voice.say(call if wants_voice else Call())
        if cue and not (wants_voice and self.voice.speaks(self.language)):
            self.play(cue)

    # Language and input

    def switch_language(self) -> None:
        self.remember(language="ja" if self.language == "en" else "en")

    def _speak(self, language: str) -> None:
        set_language(language)
        self.language, self.title = language, _("Daifugō referee")
        self.say = lambda message, **values: _(message, **values)

    @property
    def _listeners(self) -> dict[str, Callable[..., object]]:
        keys: dict[str, Callable[..., object]] = {"on_textinput": self._typed, "on_key_down": self._pressed}
        return keys | {"on_drop_file": self._dropped, "on_touch_down": is_stray_tap, "size": self._resized}

    def _resized(self, _window: object, size: Sequence[int]) -> None:
        self.unit = max(dp(1), min(size[1] / 720, size[0] / 1100))

    def listen_to_keys(self) -> None:
        """When a text field lets go of the keyboard, Kivy stops all typed text until it is asked for again."""
        if self.has_keys and self.field is None and self.root:
            Window.request_keyboard(None, self.root)

    @property
    def _on_top(self) -> Any:
        """The sheet, or else the page."""
        return Window.children[0] if isinstance(Window.children[0], ModalView) else self.page

    def _typed(self, _window: object, text: str) -> None:
        self._on_top.typed(text)

    def _pressed(self, _window: object, key: int, *_details: object) -> bool:
        if key == ESCAPE:
            self.go_back()
        else:
            self._on_top.pressed(key)
        return key == ESCAPE

    def _dropped(self, _window: object, name: bytes, *_place: object) -> None:
        self.page.dropped(Path(os.fsdecode(name)))


def _trouble_text(trouble: InputError | Path | None) -> str:
    """A path is where a damaged file was set aside."""
    if isinstance(trouble, Path):
        return set_aside_text(trouble)
    return error_sentence(trouble) if trouble else ""
