"""Quick judge's sheet of the best primes in a hand, and of the values that its jokers can take."""

from collections.abc import Sequence
from functools import partial

from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.game.draft import Draft
from companion_app.live.workers import Job, Worker
from companion_app.practice.search import Best, best_primes, joker_primes
from companion_app.present.language import _, error_sentence
from companion_app.present.words.table import count_text
from companion_app.ui.look import cards  # noqa: F401 (the layout uses its widgets)
from companion_app.ui.look.felt import load_layout
from companion_app.ui.widgets.basic import Sheet, on_ui_thread
from daifugo import InputError
from daifugo.cards import Cards

_BETWEEN_ROWS = 0.03  # seconds, so that no one frame has to make them all


class FoundRow(BoxLayout):
    """A caption, a number and its cards."""

    caption = StringProperty()
    number = StringProperty()
    parts = ObjectProperty(())


class PrimesSheet(Sheet):
    """Its rows come one by one, as they are found."""

    status = StringProperty()
    jokers = StringProperty()

    def __init__(self, hand: Cards) -> None:
        super().__init__()
        self.status = _("Thinking…")
        self._worker = Worker("primes", on_ui_thread, self._show_error)
        self._worker.start(partial(self._search, hand))

    def on_dismiss(self) -> None:
        self._worker.close(wait=False)

    def _search(self, hand: Cards, job: Job) -> None:
        if (drafts := joker_primes(hand)) is not None:
            job.send(partial(self._show_jokers, drafts))
        for best in best_primes(hand):
            job.send(partial(self._add, best))
            if job.cancelled.wait(_BETWEEN_ROWS):
                return
        job.send(partial(setattr, self, "status", _("The largest prime for each number of cards")))

    def _show_jokers(self, drafts: Sequence[Draft]) -> None:
        values = [[str(slot.value) for slot in draft.slots if slot.is_joker] for draft in drafts]
        listed = ", ".join(one[0] if len(one) == 1 else f"({','.join(one)})" for one in values)
        found = _("In this order, it is prime with:") + f"\n★ = {listed}"
        self.jokers = found if drafts else _("In this order, no value of the joker makes a prime.")

    def _add(self, best: Best) -> None:
        if best.draft:
            row = FoundRow(number=best.draft.spelled(), parts=best.draft.slots)
        else:
            row = FoundRow(number=_("None") if best.complete else _("None was found in time"))
        row.caption = count_text(best.count)
        self.ids.rows.add_widget(row)

    def _show_error(self, error: InputError) -> None:
        self.status = error_sentence(error)


load_layout(__file__)
