"""One player's opening hand, from the keypad, the keyboard, the camera or a picture."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.app import App
from kivy.clock import Clock
from kivy.properties import ObjectProperty, StringProperty

from companion_app.camera.deck_reader import DeckReader
from companion_app.game.draft import Draft, Slot
from companion_app.live.quick_reader import QuickReader
from companion_app.present.language import _, error_sentence
from companion_app.present.openings import Opening, photographed, tally_text, with_typed
from companion_app.present.words.camera import HINTS
from companion_app.ui.look.felt import load_layout
from companion_app.ui.review.shelf import rehouse
from companion_app.ui.table.stage import drawn
from companion_app.ui.widgets import viewer  # noqa: F401 (the layout uses it)
from companion_app.ui.widgets.basic import BACKSPACE, DELETE, ENTER, Page, on_ui_thread
from companion_app.ui.widgets.card_editor import card_offers
from companion_app.ui.widgets.file_chooser import FileSheet
from companion_app.ui.widgets.keypad import KeySheet, Offer
from daifugo import Card, InputError
from daifugo.cards import ranks_of
from vision import Reading
from vision.arrays import Pixels
from vision.capture.framing import Hint
from vision.capture.pictures import SUFFIXES
from vision.capture.sources import Frame


class HandPage(Page):
    """A part of the Opening hands screen. The cards stay when the source changes, so a photo can be typed on from."""

    player = StringProperty()
    source = StringProperty("keypad")  # or "camera" or "picture"
    notice = StringProperty()  # stands in for the picture
    trouble = StringProperty()
    hint = StringProperty()
    tally = StringProperty()
    hand = ObjectProperty(Draft(), rebind=True)

    def __init__(self, row: Opening, save: Callable[[str], None], back: Callable[[], None]) -> None:
        super().__init__()
        self._app, self._dealt, self._save, self._back = App.get_running_app(), row.dealt, save, back
        self._reader = QuickReader(on_ui_thread, self, DeckReader(self._app.folder, self._app.settings.deck))
        self._frame_shown: Frame | None = None
        self._preview = Clock.schedule_interval(self._show_newest_frame, 1 / 20)
        self.player = row.name
        self.ids.keypad.offer([*card_offers(self._add), Offer("", self._delete_last, "erase")])
        self._edit(row.draft)
        if row.is_saved and not row.draft.slots:
            self.hint = _("Saving replaces the hidden hand.")

    def leave(self) -> None:
        self._preview.cancel()
        self._reader.close()

    def go_back(self) -> None:
        self._back()

    def on_size(self, *_args: object) -> None:
        """A tall window has the cards above the keypad, and Save below it."""
        rehouse(self.ids.save, self.ids.side if self.wide else self)

    def typed(self, text: str) -> None:
        if (hand := with_typed(self.hand, text)) != self.hand:
            self.use_keypad()
            self._edit(hand)

    def pressed(self, key: int) -> None:
        if key == ENTER:
            self.save()
        elif key == BACKSPACE:
            self._delete_last()
        elif key == DELETE:
            self._edit(Draft())

    def dropped(self, path: Path) -> None:
        self._switch("picture", _("Reading…"))
        self._reader.read_file(path)

    def save(self) -> None:
        """A card that the reader is not sure of is asked about first."""
        if (doubt := self.hand.first_doubt) is not None:
            self.correct(doubt)
        elif self.hand.slots:
            self._reader.rest()
            self._save(ranks_of(self.hand.cards))

    # Sources

    def use_keypad(self) -> None:
        if self.source != "keypad":
            self._switch("keypad")

    def use_camera(self) -> None:
        self._switch("camera", _("Opening the camera…"))
        self.hint = _("Spread the hand so that every corner shows.")
        self._reader.follow(self._app.open_camera())

    def choose_picture(self) -> None:
        FileSheet(self._app.first_folder, SUFFIXES, self.dropped).open(animation=False)

    def _switch(self, source: str, notice: str = "") -> None:
        self._reader.rest()
        self.source, self.notice, self.trouble, self.hint = source, notice, "", ""
        self.ids.viewer.clear()

    def _show_newest_frame(self, _elapsed: float) -> None:
        frame = self._reader.camera.newest if self._reader.camera else None
        if frame and frame is not self._frame_shown:
            self._frame_shown = frame
            self.show_picture(frame.image, frame.image.shape[1::-1])

    # Results from the reader

    def show_picture(self, preview: Pixels, size: tuple[int, int]) -> None:
        self.notice = ""
        self.ids.viewer.show_picture(preview, size)

    def show_reading(self, reading: Reading) -> None:
        """The camera stops at a whole hand, so that its player can take it back."""
        if not reading.seen:
            self.trouble = _("No cards were found in this picture.") if self.source == "picture" else ""
            return
        self._show(photographed(reading))
        self.hint = _("Check the cards. Tap one to correct it.")
        if len(reading.seen) == self._dealt:
            self._reader.rest()

    def show_hint(self, hint: Hint | None) -> None:
        self.hint = _(HINTS[hint]) if hint else self.hint

    def show_moving(self) -> None:
        self.ids.viewer.show_slots(())

    def show_error(self, error: InputError) -> None:
        self._switch(self.source, error_sentence(error))

    # The cards

    def correct(self, at: int) -> None:
        self._reader.rest()  # the cards must not change under the sheet
        hand, sheet = self.hand, KeySheet()
        cards = card_offers(lambda card: self._edit(hand.put(at, card)), hand.slots[at].card)
        remove = Offer(_("Remove"), partial(self._edit, hand.remove(at)), "bin")
        heading = _("Which card is number {place}?", place=at + 1)
        sheet.show(heading, sheet.closing(cards), [*sheet.closing([remove]), sheet.cancel])

    def _add(self, card: Card) -> None:
        self._edit(self.hand.append(Slot(card)))

    def _delete_last(self) -> None:
        self._edit(self.hand.remove(len(self.hand.slots) - 1))

    def _edit(self, hand: Draft) -> None:
        """No later reading undoes what a player has changed."""
        self._reader.rest()
        self._show(hand)

    def _show(self, hand: Draft) -> None:
        self.hand, self.trouble, self.tally = hand, "", tally_text(hand, self._dealt)
        self.ids.strip.parts, self.ids.strip.marked = drawn(hand.slots), hand.first_doubt
        self.ids.viewer.show_slots(hand.slots)


load_layout(__file__)
