"""The Decks screen, and "Teach my deck", which asks to see a suit at a time."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial

from kivy.app import App
from kivy.clock import Clock
from kivy.properties import BooleanProperty, ListProperty, StringProperty

from companion_app.camera.deck_reader import LESSONS
from companion_app.game.draft import Slot
from companion_app.live.workers import Job, Worker
from companion_app.present.language import _, error_sentence
from companion_app.present.words.table import SUIT_SIGNS, out_of_place_text
from companion_app.storage.decks import DeckStore, deck_name
from companion_app.ui.look.felt import Question, load_layout
from companion_app.ui.widgets import viewer  # noqa: F401 (the layout uses it)
from companion_app.ui.widgets.basic import Choice, Page, on_ui_thread
from daifugo import JOKER, Card, InputError
from vision import SeenCard
from vision.capture.sources import CameraError, Frame, Source
from vision.capture.steady import Stillness
from vision.read.scanning import Scanner
from vision.teach.lessons import Shown, cards_shown, out_of_place, samples_of

_STEPS = (*LESSONS, "X")


class DecksPage(Page):
    """The taught decks, to choose, teach or forget one."""

    trouble = StringProperty()

    def __init__(self) -> None:
        super().__init__()
        self._app = App.get_running_app()
        self._refresh()

    def _refresh(self) -> None:
        self._app.with_store(DeckStore.decks, self._list, DeckStore)

    def _list(self, decks: dict[str, int]) -> None:
        if self._app.settings.deck not in ("", *decks):
            self._app.remember(deck="")
        chosen = self._app.settings.deck
        rows: list[tuple[str, Callable[[], object], bool]] = [
            (_("Any ordinary deck") + "\n" + _("Needs no teaching."), partial(self._use, ""), not chosen)
        ]
        for name, count in decks.items():
            text = f"{name}\n" + _("{count} cards known. Corrections teach it more.", count=count)
            rows.append((text, partial(self._open, name), name == chosen))
        self.ids.rows.show(rows)
        self.ids.name.hint_text = next(
            name for n in range(len(decks) + 1) if (name := _("Deck {number}", number=n + 1)) not in decks
        )

    def _use(self, name: str) -> None:
        self._app.remember(deck=name)
        self._refresh()

    def _open(self, name: str) -> None:
        forget = partial(self._app.with_store, lambda decks: decks.forget(name) or decks.decks(), self._list, DeckStore)
        cancel: Choice = _("Cancel"), lambda: None
        confirm = partial(Question().ask, _("Forget “{name}”?", name=name), [], [(_("Forget it"), forget), cancel])
        choices: list[Choice] = [
            (_("Use it"), partial(self._use, name)),
            (_("Teach it more"), partial(self.teach, name)),
            (_("Forget it"), confirm),
        ]
        Question().ask(name, [], [*choices, cancel])

    def teach(self, name: str = "") -> None:
        try:
            name = deck_name(name or self.ids.name.text or self.ids.name.hint_text)
        except InputError as error:
            self.trouble = error_sentence(error)
        else:
            self._app.go(partial(TeachPage, name))


class TeachPage(Page):
    """Learns a deck from the camera or from pictures, a suit at a time."""

    heading = StringProperty()
    instruction = StringProperty()
    progress = StringProperty()
    notice = StringProperty()  # stands in for the picture
    trouble = StringProperty()
    is_ready = BooleanProperty(False)
    doubted = ListProperty()  # the names that seem to be out of place

    def __init__(self, name: str) -> None:
        super().__init__(heading=name, notice=_("Opening the camera…"))
        self._app, self._name = App.get_running_app(), name
        self._step, self._done = _STEPS[0], set[str]()
        self._shown: Sequence[Shown] = ()
        self._is_stale = False  # what is in view has been taught, and not yet cleared away
        self._frame_shown: Frame | None = None
        self._camera: Source = self._app.open_camera()
        self._worker = Worker("lesson", on_ui_thread, self._app.show_trouble)
        self._worker.start(self._watch)
        self._preview = Clock.schedule_interval(self._show_newest_frame, 1 / 15)
        self._refresh()

    def go_back(self) -> None:
        self._app.show_decks()

    def leave(self) -> None:
        self._preview.cancel()
        self._camera.close()
        self._worker.close(wait=False)

    def _watch(self, job: Job) -> None:
        scanner, stillness = Scanner(), Stillness()
        with closing(self._camera.frames()) as frames:
            for frame in frames:
                if isinstance(frame, CameraError):
                    job.send(partial(setattr, self, "notice", error_sentence(frame)))
                elif stillness.has_just_settled(frame.image):
                    job.send(partial(self._see, cards_shown(scanner.scan_to_learn(frame.image))))
                elif stillness.is_moving:
                    job.send(partial(self._see, ()))

    def _show_newest_frame(self, _elapsed: float) -> None:
        frame = self._camera.newest
        if frame and frame is not self._frame_shown:
            self._frame_shown, self.notice = frame, ""
            self.ids.viewer.show_picture(frame.image, frame.image.shape[1::-1])

    def _see(self, shown: Sequence[Shown]) -> None:
        self._shown, self._is_stale = shown, False
        self._refresh()

    @property
    def _cards(self) -> tuple[Card, ...]:
        return LESSONS.get(self._step) or (JOKER,) * min(max(len(self._shown), 1), 2)

    def _choose(self, step: str) -> None:
        self._step = step
        self._refresh()

    def _refresh(self) -> None:
        step, cards, shown = self._step, self._cards, () if self._is_stale else self._shown
        labels = {one: SUIT_SIGNS.get(one, "★") + " ✓" * (one in self._done) for one in _STEPS}
        self.ids.steps.offer([(label, partial(self._choose, one)) for one, label in labels.items()], [labels[step]])
        if step in LESSONS:
            message = _(
                "Lay every {suit} from A to K, left to right, in one or two rows. No card may touch another.",
                suit=SUIT_SIGNS[step],
            )
        else:
            message = _("Lay the jokers, and nothing else. If only they are unusual, this step is all that is needed.")
        self.instruction, self.is_ready = message, len(shown) == len(cards)
        counted = (
            _("{seen} of {count} cards in view", seen=len(shown), count=len(cards))
            if shown
            else _("No cards are in view")
        )
        self.doubted = doubted = out_of_place(shown, cards) if self.is_ready else []
        self.progress = (out_of_place_text(doubted) or _("Check the names on the cards.")) if self.is_ready else counted
        names = cards if self.is_ready else [None] * len(shown)
        self.ids.viewer.show_slots([_slot(one, card, doubted) for one, card in zip(shown, names, strict=True)])

    def learn(self) -> None:
        try:
            samples = samples_of(self._shown, self._cards)
        except InputError as error:
            self.trouble = error_sentence(error)
            return
        self._is_stale, self.trouble, step = True, "", self._step
        self._refresh()
        self._app.save_lesson(self._name, samples, partial(self._learnt, step))

    def _learnt(self, step: str) -> None:
        self._done.add(step)
        self._app.play("valid")
        later = [one for one in _STEPS[_STEPS.index(step) :] if one not in self._done]
        self._choose(later[0]) if later else self._app.show_decks()


def _slot(shown: Shown, card: Card | None, doubted: Sequence[Card]) -> Slot:
    x, y = shown.frame.center.real, shown.frame.center.imag
    return Slot(card, sure=card not in (None, *doubted), seen=SeenCard(card, 1, True, (), (x, y), shown.outline, (), 0))


load_layout(__file__)
