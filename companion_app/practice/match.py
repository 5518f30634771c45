"""One game against the computer. Every change gives a new match."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from companion_app.practice.hints import Hint
from companion_app.practice.options import Options
from companion_app.practice.tray import Tray, in_order
from daifugo import Reason, Ruling, Topic, ai, dealt, prime
from daifugo.variant import Part, Variant
from daifugo.variants import VARIANTS, Play

PLAYER = 0  # the person's seat
_GIVING = (Topic.GIVE, Topic.DISCARD, Topic.RETURN_CARDS)


@dataclass(frozen=True)
class Match:
    """Make one with `deal` or `of`."""

    options: Options
    game: dealt.DealtGame[Any]
    tray: Tray
    remark: Ruling | Hint | None = None  # why the player's last try was refused, or the hint that was asked for

    @staticmethod
    def deal(options: Options, rng: Random, previous: Sequence[int] = ()) -> "Match":
        """The player leads the first game. `previous` is the last one's ranking."""
        names = [str(seat) for seat in range(options.opponents + 1)]
        titles = previous if options.game == "classic" else ()
        leader = previous[-1] if previous else PLAYER
        return Match.of(options, dealt.deal(names, options.rules, rng, leader=leader, previous=titles))

    @staticmethod
    def of(options: Options, game: dealt.DealtGame[Any]) -> "Match":
        return Match(options, game, Tray(in_order(game.hands[PLAYER], VARIANTS[options.game])))

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.options.game]

    @property
    def shows_factors(self) -> bool:
        return self.variant.shows_factors(self.game.state.rules)

    @property
    def is_my_turn(self) -> bool:
        return self.game.waiting == PLAYER

    @property
    def ask(self) -> dealt.Ask | None:
        """What the player must decide."""
        return self.game.ask if self.is_my_turn else None

    @property
    def is_giving(self) -> bool:
        return self.ask is not None and self.ask.topic in _GIVING

    def with_tray(self, tray: Tray) -> "Match":
        """A hint stays while its line is being laid."""
        return replace(self, tray=tray, remark=self.remark if isinstance(self.remark, Hint) else None)

    def with_hint(self, hint: Hint) -> "Match":
        """Its cards are put ready, and the player may still lay others."""
        parts = self.variant.parts(hint.line[0]) if hint.line else [*map(Part, hint.cards)]
        return replace(self, tray=self.tray.holding(parts), remark=hint)

    def joker_choices(self) -> Sequence[int]:
        """What the play's first open joker could stand for, if that must be asked before it is laid."""
        draft = self.tray.draft
        at = draft.first_open_joker
        if at is None or self.is_giving or len(draft.cards) == 1:
            return ()
        if self.variant.spells_numbers:
            return self.variant.joker_values  # all of them, or the list would tell which are prime
        tries = {value: self.with_tray(self.tray.declare(at, value)) for value in self.variant.joker_values}
        rulings = {value: self.game.act(PLAYER, one._play())[0] for value, one in tries.items()}
        legal = [value for value, one in rulings.items() if one.accepted or one.reason == Reason.JOKER_UNDECLARED]
        return legal if len(legal) > 1 and not all(card.is_joker for card in draft.cards) else ()

    def submit(self) -> "Match":
        """Lays the tray's cards, or gives them if that is what is asked."""
        cards = self.tray.draft.cards
        if self.is_giving:
            return self.act(PLAYER, dealt.Give(cards))
        return self.act(PLAYER, self._play()) if cards else self

    def act(self, seat: int, action: dealt.Action) -> "Match":
        """A refused action changes nothing but the remark."""
        ruling, game = self.game.act(seat, action)
        if not ruling.accepted:
            return replace(self, remark=ruling)
        after = Match.of(self.options, game)
        # A play may be got ready while the others move, and kept over a draw.
        is_kept = seat != PLAYER or isinstance(action, dealt.Draw)
        return after.with_tray(after.tray.holding(self.tray.draft.slots)) if is_kept else after

    def computers_choice(self, rng: Random) -> dealt.Action:
        """For the seat that is waited for. It can take seconds."""
        view, options = self.game.view(self.game.waiting), self.options
        return ai.choose(view, options.level, rng, knows_everything=options.knows_everything)

    def _play(self) -> Play:
        draft = self.tray.draft
        if self.variant.spells_numbers and len(draft.slots) == len(draft.cards) == 1:
            return prime.Play(draft.cards)  # a joker alone has no value, whatever it was given
        if not draft.cards or draft.slots[0].sign:
            return prime.Play((), malformed=draft.spelled())
        play: Play = self.variant.parse(draft.text(self.variant))
        return play
