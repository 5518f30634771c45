"""The middle of a table: who played, the cards, their number, the verdict and what follows from it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kivy.animation import Animation
from kivy.app import App
from kivy.metrics import dp
from kivy.properties import NumericProperty, ObjectProperty
from kivy.uix.layout import Layout

from companion_app.game.draft import Slot
from companion_app.live.workers import Worker
from companion_app.present.shown import Shown
from companion_app.ui.look.cards import UNREAD
from companion_app.ui.look.felt import load_layout
from companion_app.ui.widgets.basic import on_ui_thread
from companion_app.ui.widgets.fitting import fit_text
from daifugo.variant import Part

_MOTION_SECONDS = 0.2
_LINE = 1.5  # ems
_DIGITS = 1.2  # the ems of one line of digits, which have no tails
_SMALLEST_CARD = 30  # dp across, before a long play takes another row
Stack = list[tuple[Any, float]]  # widgets from the top down, with their heights


class RulingStage(Layout):
    """Shows a `Shown` in any room: the words stay legible, and the cards and the number share the rest.

    A foul's factors follow when they are ready. Call `close` when the screen is left.
    """

    shown = ObjectProperty(Shown(), rebind=True)
    arrival = NumericProperty(1)  # how far new cards have come, from 0 to 1
    departure = NumericProperty(1)  # and how far cleared ones have gone

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        self._asked: Shown | None = None
        self._worker = Worker("factors", on_ui_thread, lambda _error: None)  # the ruling stands without them
        self.bind(shown=self._trigger_layout, size=self._trigger_layout, pos=self._trigger_layout)

    def show(self, shown: Shown) -> None:
        if shown == self._asked:
            return
        self._move_cards(shown)
        self._asked, self.shown = shown, shown.with_factors(wait=False)
        self._worker.cancel()
        if self.shown.to_factorise:
            self._worker.start(lambda job: job.send(partial(setattr, self, "shown", shown.with_factors())))

    def on_shown(self, _stage: object, shown: Shown) -> None:
        self.ids.cards.parts = drawn(shown.slots)

    def close(self) -> None:
        self._worker.close(wait=False)

    def _move_cards(self, shown: Shown) -> None:
        """Cards that are only added to, or ruled on, stay where they are."""
        old, new = ([slot.card for slot in one.slots] for one in (self.shown, shown))
        if old and not new:
            cards, cleared = self.ids.cards, self.ids.cleared
            cleared.parts, cleared.by_rank, cleared.largest = cards.parts, cards.by_rank, cards.largest
            cleared.pos, cleared.size = cards.pos, cards.size
            self._run("departure")
        elif new and (not old or old[0] != new[0] or shown.who != self.shown.who):
            self._run("arrival")

    def _run(self, motion: str) -> None:
        Animation.cancel_all(self, motion)
        setattr(self, motion, 0)
        Animation(duration=_MOTION_SECONDS, transition="out_quad", **{motion: 1}).start(self)

    def do_layout(self, *_args: object) -> None:
        shown, unit = self.shown, App.get_running_app().unit
        is_split = self.height < dp(250) and self.width > 1.5 * self.height and bool(shown.slots or shown.number)
        is_split &= bool(shown.word or shown.duty or shown.detail)
        width = self.width / 2 if is_split else self.width
        share = 0.6 if (shown.slots or shown.number) and not is_split else 1
        words = self._words(width, self.height * share, unit)
        play = self._play(width, self.height - (0 if is_split else sum(height for _part, height in words)), unit)
        if is_split:
            self._stack(play, self.x, width)
            self._stack(words, self.x + width, width)
        else:
            self._stack(play + words, self.x, width)

    def _words(self, width: float, room: float, unit: float) -> Stack:
        ids, shown = self.ids, self.shown
        badge = max(dp(36), min(70 * unit, self.height * 0.13, width * 0.125))
        letters = max(dp(15), min(21 * unit, badge * 0.38))
        ids.word.largest, ids.factors.largest = badge * 0.62, max(dp(20), min(badge * 0.66, 38 * unit))
        ids.duty.largest, ids.detail.largest = letters * (1.1 if shown.slots else 1.3), letters
        heights = {
            ids.word: badge * (1.5 if _lines(shown.word, width - 2 * badge, badge * 0.42) > 1 else 1),
            ids.factors: min(2, _lines(shown.factors, width, ids.factors.largest * 0.7)) * ids.factors.largest * _LINE,
            ids.duty: (_lines(shown.duty, width - dp(40), ids.duty.largest) * _LINE + 1) * ids.duty.largest,
            ids.detail: _lines(shown.detail, width - dp(8), letters) * letters * _LINE,
        }
        ids.duty.margin = ids.duty.largest * 0.6
        stack: Stack = []
        for part, height in heights.items():
            stack += [(part, height), (None, letters * 0.45)] if part.content else [(part, 0)]
        scale = min(1, room / max(1, sum(height for _part, height in stack)))
        return [(part, height * scale) for part, height in stack]

    def _play(self, width: float, room: float, unit: float) -> Stack:
        ids, shown = self.ids, self.shown
        ids.who.largest = max(dp(15), min(21 * unit, room * 0.09, width * 0.05))
        who = ids.who.largest * 1.7 * bool(shown.who)
        ids.cards.largest = min(84 * unit, width * 0.19) if shown.number else min(132 * unit, width * 0.27)
        rows = min(3, -(-len(shown.slots) * dp(_SMALLEST_CARD) // max(1, width)))
        across = min(ids.cards.largest, width * max(1, rows) / max(1, len(shown.slots)))
        cards = min(rows * across * 1.48, (room - who) * ((0.4 if rows == 1 else 0.55) if shown.number else 0.94))
        ids.number.largest = min(184 * unit, width * 0.38) * (1 if shown.number[:1] in "0123456789?" else 0.5)
        gap = dp(8) if shown.number else (room - who) * 0.05 * bool(shown.slots)
        left = room - who - cards - gap
        size, text = fit_text(shown.number, width * 0.92, left, max(1, ids.number.largest), bold=True)
        number = min(left, size * (_DIGITS + text.count("\n") * _LINE)) * bool(shown.number)
        return [(ids.who, who), (ids.cards, cards), (ids.number, number), (None, gap)]

    def _stack(self, parts: Sequence[tuple[Any, float]], x: float, width: float) -> None:
        top = self.center_y + sum(height for _part, height in parts) / 2
        for part, height in parts:
            top -= height
            if part:
                part.pos, part.size = (round(x), round(top)), (width, max(0, height))


def drawn(slots: Sequence[Slot]) -> tuple[Part, ...]:
    """A face that nobody has named is drawn as a card with a question mark."""
    return tuple(slot if slot.card or slot.sign else UNREAD for slot in slots)


def _lines(text: str, width: float, size: float) -> int:
    return fit_text(text, width, float("inf"), size)[1].count("\n") + 1 if text and width > size else 0


load_layout(__file__)
