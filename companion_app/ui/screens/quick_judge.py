"""The Quick judge screen: a camera, a picture or the keypad, and the ruling on its cards."""

import threading
from functools import partial
from itertools import cycle
from pathlib import Path

from kivy.app import App
from kivy.clock import Clock
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty
from kivy.uix.modalview import ModalView

from companion_app.camera.deck_reader import DeckReader
from companion_app.camera.drafts import draft_of, moved_to
from companion_app.demo import PICTURES
from companion_app.game.draft import SIGNS, Draft, Slot
from companion_app.game.notation import with_key
from companion_app.live.quick_reader import QuickReader
from companion_app.live.workers import Job, Worker
from companion_app.present.keypad import Entry
from companion_app.present.language import _, error_sentence
from companion_app.present.quick import Judgement, quick_judgement
from companion_app.present.shown import Shown
from companion_app.present.words.camera import HINTS
from companion_app.present.words.table import card_text
from companion_app.ui.look.felt import load_layout
from companion_app.ui.table.parts import fill
from companion_app.ui.table.stage import drawn
from companion_app.ui.widgets.basic import BACKSPACE, DELETE, Page, on_ui_thread
from companion_app.ui.widgets.card_editor import CardEditor, card_offers, value_choices
from companion_app.ui.widgets.file_chooser import FileSheet
from companion_app.ui.widgets.keypad import Offer
from daifugo import InputError, prime
from daifugo.text import plain_cards
from daifugo.variants import PRIME
from vision import Reading
from vision.arrays import Pixels
from vision.capture.framing import Hint
from vision.capture.pictures import SUFFIXES
from vision.capture.sources import Frame

_KEYS_PER_FRAME = 2


class QuickJudge(Page):
    """Judges one play of the prime game at a time, with no game around it."""

    source = StringProperty()  # "camera", "picture", "demo" or "keypad"
    notice = StringProperty()  # stands in for the picture
    hint = StringProperty()
    offers_demo = BooleanProperty(False)
    draft = ObjectProperty(Draft(), rebind=True)

    def __init__(self) -> None:
        super().__init__()
        self._app = App.get_running_app()
        self._reader = DeckReader(self._app.folder, self._app.settings.deck)
        self._quick_reader = QuickReader(on_ui_thread, self, self._reader)
        self._judge = Worker("judge", on_ui_thread, self.show_error)
        self._reading: Reading | None = None
        self._waiting_reading: Reading | None = None
        self._error: InputError | None = None
        self._sheet: ModalView | None = None
        self._folder, self._typing = self._app.first_folder, Entry(PRIME)
        self._demos = cycle(PICTURES)
        self._frame_shown: Frame | None = None
        self._preview = Clock.schedule_interval(self._show_newest_frame, 1 / 20)
        self._parts = [part.__self__ for part in self.ids.values()]  # or those that are off the screen would be lost
        self.bind(wide=self._arrange)
        self._arrange()
        Clock.schedule_interval(self._add_keys, 0)
        # Loads SymPy while the players are still laying their cards.
        threading.Thread(target=prime.factorise, args=(4,), daemon=True).start()

    def leave(self) -> None:
        self._preview.cancel()
        self._quick_reader.close()
        self._judge.close(wait=False)
        self.ids.stage.close()

    def _arrange(self, *_args: object) -> None:
        """The sources and the tools have rows of their own in a tall window."""
        ids, wide = self.ids, self.wide
        fill(self, ids.header, not wide and ids.sources, ids.body, ids.foot)
        fill(ids.corner, wide and ids.sources)

    def _add_keys(self, _elapsed: float) -> bool:
        """A few to a frame, as making them all at once would stall the window."""
        keys = card_offers(lambda card: self.append(Slot(card)))
        erase = Offer("", self.delete_last, "erase")
        signs = [Offer(sign, partial(self.append, Slot(sign=sign))) for sign in SIGNS]
        keys += [erase, *signs, Offer(_("Clear"), partial(self.edit, Draft()))]
        keypad = self.ids.keypad
        keypad.offer(keys[: len(keypad.children) + _KEYS_PER_FRAME])
        return len(keypad.children) < len(keys)

    def typed(self, text: str) -> None:
        for char in "" if self.is_busy else plain_cards(text):
            if with_key(Draft(), char, PRIME).slots:
                self.use_keypad()
            if self.source == "keypad":
                entry = self._typing if self._typing.draft == self.draft else Entry(PRIME, self.draft)
                self._typing = entry.typed(char)
                self.edit(self._typing.draft)

    def pressed(self, key: int) -> None:
        if self.source == "keypad" and not self.is_busy:
            if key == BACKSPACE:
                self.delete_last()
            elif key == DELETE:
                self.edit(Draft())

    def dropped(self, path: Path) -> None:
        if not self.is_busy:
            self.use_picture(path)

    # Sources

    def use_camera(self) -> None:
        self._switch("camera", _("Opening the camera…"))
        self._quick_reader.follow(self._app.open_camera())

    def use_picture(self, path: Path, source: str = "picture") -> None:
        self._switch(source, _("Reading…"))
        self._quick_reader.read_file(path)
        if source == "picture":
            self._folder = path.absolute().parent

    def use_demo(self) -> None:
        self.use_picture(next(self._demos), "demo")

    def use_keypad(self) -> None:
        if self.source != "keypad":
            self._quick_reader.rest()
            self._switch("keypad")

    def choose_picture(self) -> None:
        self._open(FileSheet(self._folder, SUFFIXES, self.use_picture))

    def _switch(self, source: str, notice: str = "") -> None:
        self.source, self.notice, self.offers_demo, self.hint = source, notice, False, ""
        self._reading = self._waiting_reading = self._error = None
        self.ids.viewer.clear()
        self.edit(Draft())

    def _show_newest_frame(self, _elapsed: float) -> None:
        camera = self._quick_reader.camera
        frame = camera.newest if camera and self.source == "camera" and not self._error else None
        if frame and frame is not self._frame_shown:
            self._frame_shown = frame
            self.show_picture(frame.image, frame.image.shape[1::-1])

    # Results from the workers

    def show_picture(self, preview: Pixels, size: tuple[int, int]) -> None:
        self.notice = ""
        self.ids.viewer.show_picture(preview, size)

    def show_reading(self, reading: Reading) -> None:
        if self.is_busy:
            # The cards must not change under a sheet that is editing them.
            self._waiting_reading = reading
            return
        before, self._reading = self._reading, reading
        if before and [seen.card for seen in before.seen] == [seen.card for seen in reading.seen]:
            self.edit(moved_to(self.draft, before, reading))
        else:
            self.edit(draft_of(reading))

    def show_hint(self, hint: Hint | None) -> None:
        self.hint = _(HINTS[hint]) if hint else ""

    def show_moving(self) -> None:
        if not self.is_busy:
            self._judge.cancel()
            self.ids.viewer.show_slots(())
            self._show(Judgement(Shown(detail=_("Waiting for the cards to be still…"))))

    def show_error(self, error: InputError) -> None:
        self._quick_reader.rest()
        self.ids.viewer.clear()
        self._error, self.offers_demo = error, True
        self.notice = error_sentence(error)
        self.edit(self.draft)

    # Corrections

    @property
    def is_busy(self) -> bool:
        return self._sheet is not None

    def append(self, slot: Slot) -> None:
        self.edit(self.draft.append(slot))

    def delete_last(self) -> None:
        self.edit(self.draft.remove(len(self.draft.slots) - 1))

    def correct(self, at: int) -> None:
        if self.draft.slots[at].sign:
            self.edit(self.draft.next_sign(at))
        else:
            self._open(CardEditor(self.draft, at, self.edit))

    def find_primes(self) -> None:
        from companion_app.ui.practice.search import PrimesSheet  # launching does not wait for it

        if not self.is_busy:
            self._open(PrimesSheet(self.draft.cards))

    def _open(self, sheet: ModalView) -> None:
        if not self.is_busy:
            self._sheet, self._waiting_reading = sheet, None
            sheet.bind(on_dismiss=self._sheet_closed)
            sheet.open(animation=False)

    def _sheet_closed(self, _sheet: ModalView) -> None:
        self._sheet = None
        # After the sheet's own edit, which comes in this same frame.
        Clock.schedule_once(lambda _elapsed: self._catch_up())

    def _catch_up(self) -> None:
        reading, self._waiting_reading = self._waiting_reading, None
        if reading:
            self.show_reading(reading)

    def edit(self, draft: Draft) -> None:
        self.draft = draft
        self.ids.viewer.show_slots(draft.slots)
        self.ids.strip.parts = drawn(draft.slots)
        if draft.slots:
            # Its keys belong to the draft before, so they do nothing until the new ruling comes.
            self.ids.answers.disabled = True
            self._judge.start(partial(self._rule, draft))
            self._judge.queue(partial(self._reader.learn, [draft]))
        else:
            self._judge.cancel()
            self._show(Judgement(Shown(duty=self._hint())))

    def _hint(self) -> str:
        if self.source == "keypad":
            return _("Tap the cards in order, or type them.")
        if self._reading and not self._reading.seen and self.source != "camera":
            return _("No cards were found in this picture.")
        return _("Lay the cards in a row, left to right.")

    # The ruling

    def _rule(self, draft: Draft, job: Job) -> None:
        """Runs on the judge's thread."""
        job.send(partial(self._show, quick_judgement(draft)))

    def _show(self, judgement: Judgement) -> None:
        self.ids.stage.show(judgement.shown)
        self.ids.strip.marked = judgement.about if judgement.asks in ("card", "joker") else None
        self.ids.answers.offer(self._answers(judgement))
        self.ids.answers.disabled = False

    def _answers(self, judgement: Judgement) -> list[Offer]:
        draft, at = self.draft, judgement.about

        def offer(text: str, changed: Draft, is_card: bool = False) -> Offer:
            return Offer(text, partial(self.edit, changed), is_card=is_card)

        if judgement.asks == "joker":
            return [Offer(*choice) for choice in value_choices(lambda value: self.edit(draft.declare(at, value)))]
        if judgement.asks == "order":
            factors = [offer(_("Factors"), draft.with_factors_below())] if draft.may_have_wrapped else []
            return [offer(_("As shown"), draft.confirm_order()), *factors]
        if judgement.asks == "card":
            likely = [offer(card_text(card), draft.put(at, card), True) for card in draft.slots[at].seen.likely[:3]]
            return [*likely, Offer(_("Other"), partial(self.correct, at)), offer(_("Not a card"), draft.remove(at))]
        return []


load_layout(__file__)
