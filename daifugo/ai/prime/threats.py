"""What the other players could lay, if they held the best of the cards that the viewer cannot place."""

from dataclasses import dataclass, replace
from typing import Self

from daifugo import prime
from daifugo.budget import Budget
from daifugo.cards import Cards
from daifugo.dealt import View
from daifugo.prime.judging import judge
from daifugo.prime.legal.packed import Packed, counts, pack, size
from daifugo.prime.legal.plays import legal_plays
from daifugo.rulings import Effect, Verdict

_CHANGES_ORDER = {Effect.REVOLUTION, Effect.COUNTER_REVOLUTION}


@dataclass(frozen=True)
class _Rival:
    known: Packed
    others: int  # the most cards that it may hold besides

    @property
    def most(self) -> int:
        return size(self.known) + self.others


@dataclass(frozen=True)
class Threats:
    """The worst case, as the viewer lays one play after another and nobody answers."""

    rivals: tuple[_Rival, ...]
    unseen: Packed
    pile: tuple[Packed, ...]  # top first, with 0 for a card that nobody saw
    table: tuple[Packed, ...]  # cards that go under the pile when the field clears
    revolution: bool
    rules: prime.Rules
    hidden: bool  # whether a rival holds an unseen card now
    drawn: int = 0  # the most cards that can have left the pile

    @classmethod
    def of(cls, view: View[prime.Game]) -> Self:
        seats = [seat for seat in view.state.standings.remaining if seat != view.seat]
        rivals = tuple(_Rival(pack(view.known[seat]), view.counts[seat] - len(view.known[seat])) for seat in seats)
        return cls(
            rivals,
            pack(view.unseen),
            tuple(pack([card] if card else []) for card in view.pile),
            _each(sum(view.table, ())),
            view.state.revolution,
            view.state.rules,
            any(rival.others for rival in rivals),
        )

    def laid(self, play: prime.Play) -> Self:
        turned = not _CHANGES_ORDER.isdisjoint(judge(play).effects)
        pile, table = self.pile + _each(play.all_cards[len(play.cards) :]), self.table + _each(play.cards)
        return replace(self, pile=pile, table=table, revolution=self.revolution != turned)

    def cleared(self) -> Self:
        return replace(self, pile=self.pile + self.table, table=())

    def after_round(self, count: int) -> Self:
        """Each has drawn, and if it has enough cards to answer, has fouled with them all to draw the penalty."""
        gains = [1 + self.rules.penalty_for(rival.most + 1) * (rival.most + 1 >= count) for rival in self.rivals]
        rivals = tuple(replace(one, others=one.others + gain) for one, gain in zip(self.rivals, gains, strict=True))
        return replace(self, rivals=rivals, drawn=self.drawn + sum(gains))

    def outnumbers(self, count: int) -> bool:
        """Whether that is more cards than anyone can have in this round."""
        return all(rival.most + 1 < count for rival in self.rivals)

    def can_disturb(self, count: int) -> bool:
        """Whether a foul in this round could cost the viewer cards, which the rest of a line may need."""
        return self.rules.short_pile == "others-discard" and self.after_round(count).drawn > len(self.pile)

    def within_reach(self, count: int) -> tuple[tuple[_Rival, ...], Packed, bool]:
        """All that decides `best_answer`: the rivals, the cards that they may have come by, and the order."""
        # Those before it in the round may have drawn and fouled, so a rival can reach that deep.
        reach = self.pile[: self.after_round(count).drawn if len(self.rivals) > 1 else self.drawn + 1]
        return self.rivals, sum(reach) + (self.unseen if self.hidden or 0 in reach else 0), self.revolution

    def best_answer(self, count: int, budget: Budget) -> prime.Play | None:
        """The strongest play of that many cards that anyone could lay in this round."""
        rivals, pool, _ = self.within_reach(count)
        answers = (self._strongest(rival, pool, count, budget) for rival in dict.fromkeys(rivals))
        best = None
        for answer in filter(None, answers):
            best = answer if best is None or self.beats(answer, best) else best
        return best

    def beats(self, answer: prime.Play, play: prime.Play) -> bool:
        return not play.is_lone_joker and judge(answer, play, revolution=self.revolution).verdict == Verdict.VALID

    def _strongest(self, rival: _Rival, pool: Packed, count: int, budget: Budget) -> prime.Play | None:
        def can_hold(play: prime.Play) -> bool:
            cards = pack(play.all_cards)
            lacking = sum(max(0, need - held) for need, held in zip(counts(cards), counts(rival.known), strict=True))
            return lacking <= rival.others + 1  # it may draw first

        hand, most = rival.known + pool, rival.most + 1
        plays = legal_plays(hand, budget, revolution=self.revolution, rules=self.rules, count=count, most=most)
        return next(filter(can_hold, budget.limit(plays, 5)), None)


def _each(cards: Cards) -> tuple[Packed, ...]:
    return tuple(pack([card]) for card in cards)
