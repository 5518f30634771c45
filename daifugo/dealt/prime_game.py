"""A dealt game of Prime Daifugō."""

from dataclasses import dataclass, replace
from typing import Self

from daifugo import prime
from daifugo.budget import Budget
from daifugo.cards import Card, Cards, ranks_of
from daifugo.dealt.actions import Action, Ask, Draw, Give, Move
from daifugo.dealt.game import DealtGame
from daifugo.prime.hands import UNSEEN
from daifugo.prime.legal.spelling import from_digits
from daifugo.rulings import Reason, Ruling, Verdict, refusal
from daifugo.seats import Pass


@dataclass(frozen=True, kw_only=True)
class PrimeGame(DealtGame[prime.Game]):
    """Its pile is in order: cleared plays go under it oldest first, and left to right (P23)."""

    pile: Cards
    face_up: tuple[bool, ...]  # for each card of the pile, whether everyone saw it go under

    @property
    def ask(self) -> Ask | None:
        question = self.state.question
        return Ask(question.topic, self.state.debtors[0], question.count, question.count) if question else None

    def time_out(self) -> tuple[Ruling, Self]:
        if self.ask:
            return self.act(self.ask.seat, Give(self.hands[self.ask.seat][: self.ask.least]))
        ruling, game = self._referee(prime.TimeOut())
        return self._end(game, Move(self.state.current, Pass(), ruling))

    def _takes(self, action: object) -> bool:
        return isinstance(action, prime.Play | Pass | Draw | Give)

    def _act(self, seat: int, action: Action) -> tuple[Ruling, Self]:
        if isinstance(action, Give):
            return self._return(seat, action)
        if self.ask:
            return refusal(Reason.ANSWER_NEEDED), self
        if isinstance(action, prime.Play):
            return self._lay(seat, action)
        drawn = self.pile[:1] if isinstance(action, Draw) else ()
        ruling, game = self._referee(prime.Draw(ranks_of(drawn) or UNSEEN) if action == Draw() else Pass())
        return self._end(game._draw(seat, len(drawn)), Move(seat, action, ruling, drawn))

    def _lay(self, seat: int, attempt: prime.Play) -> tuple[Ruling, Self]:
        field, revolution = self.state.field, self.state.revolution
        if attempt.malformed:
            return prime.judge(attempt, field), self
        play = attempt
        if attempt.in_digits:
            count = len(field.cards) if field and len(field.cards) in attempt.counts else None
            play = from_digits(attempt, self.hands[seat], count, Budget()) or attempt
        laid = None if play.in_digits else self.cards.find(seat, play.all_cards)
        if laid is None:
            return refusal(Reason.NOT_IN_HAND), self
        plain = play.made_of(Card(card.rank) for card in laid)
        drawn = self.pile[: prime.judge(plain, field, revolution=revolution, rules=self.state.rules).penalty]
        ruling, game = self._referee(prime.Lay(plain, drawn=ranks_of(drawn)))
        if ruling.verdict == Verdict.FOUL:
            game = replace(game, cards=game.cards.show(seat, laid))._draw(seat, len(drawn))
        else:
            main, factors = laid[: len(play.cards)], laid[len(play.cards) :]
            game = replace(game, cards=game.cards.lose(seat, laid, None), table=(*game.table, main))._bury(factors)
        return self._end(game, Move(seat, play.made_of(laid), ruling, drawn))

    def _return(self, seat: int, action: Give) -> tuple[Ruling, Self]:
        cards = self._given(seat, action)
        if isinstance(cards, Ruling):
            return cards, self
        ruling, game = self._referee(prime.Return(ranks_of(cards)))
        game = replace(game, cards=game.cards.lose(seat, cards, [seat]))._bury(cards, face_up=False)
        return self._end(game, Move(seat, Give(cards), ruling, cards))

    def _end(self, game: Self, move: Move) -> tuple[Ruling, Self]:
        """The field's cards go under the pile last, after any penalty has been drawn (P21)."""
        if not move.ruling.accepted:
            return move.ruling, self
        if game.state.field is None:
            game = replace(game._bury(sum(game.table, ())), table=())
        return move.ruling, game._noting(self, move)

    def _draw(self, seat: int, count: int) -> Self:
        cards = self.cards
        for card, face_up in zip(self.pile[:count], self.face_up, strict=False):
            cards = cards.gain(seat, (card,), None if face_up else [seat])
        return replace(self, cards=cards, pile=self.pile[count:], face_up=self.face_up[count:])

    def _bury(self, cards: Cards, face_up: bool = True) -> Self:
        return replace(self, pile=self.pile + cards, face_up=self.face_up + (face_up,) * len(cards))

    def _public_state(self) -> prime.Game:
        return replace(self.state, hands=tuple(prime.Hand(UNSEEN * len(hand), exact=True) for hand in self.hands))

    def _pile(self) -> tuple[Card | None, ...]:
        return tuple(card if face_up else None for card, face_up in zip(self.pile, self.face_up, strict=True))
