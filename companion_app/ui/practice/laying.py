"""A screen on which a player builds plays from a hand, by tapping or typing."""

from collections.abc import Callable, Sequence
from functools import partial

from companion_app.practice.match import PLAYER, Match
from companion_app.practice.tray import Tray
from companion_app.present.language import _
from companion_app.present.words.practice import ask_text
from companion_app.present.words.table import number_text, rank_text
from companion_app.ui.look.felt import Question
from companion_app.ui.widgets.basic import BACKSPACE, DELETE, ENTER, Choice, Page
from daifugo import Card, Pass, Topic, dealt
from daifugo.cards import RANKS
from daifugo.text import plain_cards

_SIGN_KEYS = {"=": "=", "*": "×", "^": "^"}


class LayingPage(Page):
    """Turns taps and keys into the next `Match`. A subclass keeps the match and shows it."""

    @property
    def match(self) -> Match | None:
        """None while there is nothing to play."""
        raise NotImplementedError

    def update(self, match: Match) -> None:
        raise NotImplementedError

    def _change(self, change: Callable[[Match], Match]) -> None:
        """It applies to the match as it is now, which may have moved on while a sheet was open."""
        if self.match:
            self.update(change(self.match))

    def _edit(self, edit: Callable[[Tray], Tray]) -> None:
        self._change(lambda match: match.with_tray(edit(match.tray)))

    def _act(self, action: dealt.Action) -> None:
        self._change(lambda match: match.act(PLAYER, action) if match.is_my_turn else match)

    # Building a play

    def take(self, place: int) -> None:
        match = self.match
        if not match or place in match.tray.sources:
            return
        if match.tray.hand[place].is_joker and match.variant.spells_numbers and not match.is_giving:
            self._ask_joker_to_take(place, match)
        else:
            self._edit(lambda tray: tray.take(place))

    def _ask_joker_to_take(self, place: int, match: Match) -> None:
        def take(value: int | None) -> None:
            self._edit(lambda tray: tray.take(place, value))

        values = [(str(value), partial(take, value)) for value in match.variant.joker_values]
        alone: list[Choice] = [] if match.tray.sources else [(_("Play it alone"), partial(take, None))]
        so_far = number_text(match.tray.take(place).draft) if match.tray.sources else ""
        heading = "\n".join([_("What does the joker stand for?"), so_far]).strip()
        Question().ask(heading, values, [*alone, (_("Cancel"), lambda: None)])

    def put_back(self, at: int) -> None:
        self._edit(lambda tray: tray.put_back(at))

    def put_all_back(self) -> None:
        self._edit(lambda tray: tray.holding(()))

    def add_sign(self, sign: str) -> None:
        if self.match and self.match.variant.spells_numbers:
            self._edit(lambda tray: tray.add_sign(sign))

    # Moves

    def submit(self) -> None:
        """Lays or gives the cards, after asking whatever is still open."""
        if not (match := self.match):
            return
        if match.ask and match.ask.topic == Topic.BOMB:
            self._ask_ranks(match.ask, "")
        elif values := match.joker_choices():
            self._ask_joker_to_lay(values, match)
        else:
            self._change(Match.submit)

    def _ask_joker_to_lay(self, values: Sequence[int], match: Match) -> None:
        def declare(value: int) -> None:
            self._edit(lambda tray: tray.declare(match.tray.draft.first_open_joker or 0, value))
            self.submit()

        is_prime = match.variant.spells_numbers
        names = [str(value) if is_prime else rank_text(Card(RANKS[value - 1])) for value in values]
        short = [(name, partial(declare, value)) for name, value in zip(names, values, strict=True)]
        strongest: Choice = _("Whatever is strongest"), partial(self._change, Match.submit)
        long = [*[strongest] * (not is_prime), (_("Cancel"), lambda: None)]
        Question().ask(_("What does the joker stand for?"), short, long)

    def _ask_ranks(self, ask: dealt.Ask, named: str) -> None:
        """One rank at a time, until there are enough or the player is done."""
        bomb = partial(self._act, dealt.Bomb(named))
        if len(named) == ask.most:
            bomb()
            return
        ranks = [(rank_text(Card(r)), partial(self._ask_ranks, ask, named + r)) for r in RANKS if r not in named]
        heading = "\n".join([ask_text(ask), " ".join(rank_text(Card(rank)) for rank in named)]).strip()
        Question().ask(heading, ranks, [(_("Done") if named else _("None"), bomb), (_("Cancel"), lambda: None)])

    def draw(self) -> None:
        if self.match and self.match.variant.has_draws:
            self._act(dealt.Draw())

    def pass_turn(self) -> None:
        self._act(Pass())

    def hint(self) -> None:
        raise NotImplementedError

    # The keyboard

    def typed(self, text: str) -> None:
        actions = {"P": self.pass_turn, "+": self.draw, "?": self.hint}
        for char in plain_cards(text):
            rank, match = char.replace("1", "A"), self.match
            if char in actions:
                actions[char]()
            elif char in _SIGN_KEYS:
                self.add_sign(_SIGN_KEYS[char])
            elif match and rank in (*RANKS, "X") and (place := match.tray.place_of(Card(rank))) is not None:
                self.take(place)

    def pressed(self, key: int) -> None:
        if key == BACKSPACE:
            self._edit(lambda tray: tray.put_back(len(tray.sources) - 1))
        elif key == DELETE:
            self.put_all_back()
        elif key == ENTER:
            self.submit()
