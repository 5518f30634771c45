"""A dealt game of classic Daifugō, from the exchange to the last place."""

from dataclasses import dataclass, replace
from typing import Self

from daifugo import classic
from daifugo.cards import Cards
from daifugo.classic.legal import by_strength, legal_plays
from daifugo.classic.local_rules import stoppers
from daifugo.dealt.actions import Action, Ask, Bomb, Give, Move
from daifugo.dealt.game import DealtGame
from daifugo.records.record import Record
from daifugo.rulings import Reason, Ruling, Topic, Verdict, refusal
from daifugo.seats import Pass

_DONE = Ruling(Verdict.VALID)


@dataclass(frozen=True, kw_only=True)
class ClassicGame(DealtGame[classic.Game]):
    """Gifts and discards are face down, and the cards that a bomber destroys are shown."""

    owed: tuple[classic.Exchange, ...] = ()  # the exchanges whose receiver has not yet given back
    declined: int = 0  # how many seats have let this 8 stand
    gone: Cards = ()  # face up

    @property
    def ask(self) -> Ask | None:
        if self.owed:
            exchange = self.owed[0]
            return Ask(Topic.GIVE, exchange.receiver, exchange.count, exchange.count, exchange.giver)
        question, player = self.state.question, self.state.owner
        if question is None:
            return None
        if question.topic == Topic.STOP:
            # Everyone who might hold two 4s is asked, or the question would give their hand away.
            return Ask(Topic.STOP, stoppers(self.state, player)[self.declined])
        receiver = self.state.still_in_after(player)[0] if question.topic == Topic.GIVE else None
        return Ask(question.topic, player, 0, question.count, receiver)

    def begin(self, exchanges: tuple[classic.Exchange, ...]) -> Self:
        """Hands over the strongest cards, about which there is nothing to decide (D26)."""
        game = self
        for exchange in exchanges:
            best = tuple(sorted(self.hands[exchange.giver], key=by_strength)[-exchange.count :])
            move = Move(exchange.giver, Give(best), _DONE, best, len(best), exchange.receiver)
            owed = (*game.owed, replace(exchange, count=len(best)))
            game = replace(game._hand_over(move), owed=owed, moves=(*game.moves, move))
        return game if game.owed else game._find_leader()

    def time_out(self) -> tuple[Ruling, Self]:
        seat, ask = self.waiting or 0, self.ask
        action: Action = Pass()
        if ask and ask.topic != Topic.STOP:
            weakest = sorted(self.hands[seat], key=by_strength)[: ask.least]
            action = Bomb() if ask.topic == Topic.BOMB else Give(tuple(weakest))
        elif not ask and not self.ranking and self._must_lead():
            action = [one for one in legal_plays(self.state, self.hands[seat]) if one.size == 1][-1].play
        return self.act(seat, action)

    def _must_lead(self) -> bool:
        """Where a leader may pass, the last to be offered the lead takes it, or an idle table would never finish."""
        return self.state.field is None and (not self.state.rules.leader_may_pass or len(self.state.due) == 1)

    def _takes(self, action: object) -> bool:
        return isinstance(action, classic.Play | Pass | Give | Bomb)

    def _act(self, seat: int, action: Action) -> tuple[Ruling, Self]:
        topic = self.ask and self.ask.topic
        match action:
            case classic.Play() if topic in (None, Topic.STOP):
                return self._lay(seat, action)
            case Pass() if topic is None:
                ruling, game = self._referee(Pass())
                return self._end(game, Move(seat, Pass(), ruling))
            case Pass() if topic == Topic.STOP:
                return self._decline(seat)
            case Give() if topic in (Topic.GIVE, Topic.DISCARD):
                return self._give(seat, action)
            case Bomb() if topic == Topic.BOMB:
                return self._bomb(seat, action)
        return refusal(Reason.ANSWER_NEEDED if topic else Reason.NOTHING_ASKED), self

    def _lay(self, seat: int, play: classic.Play) -> tuple[Ruling, Self]:
        if self.cards.find(seat, play.cards) is None:
            return refusal(Reason.NOT_IN_HAND), self
        ruling, game = self._referee(classic.Lay(play, seat))
        game = replace(game, cards=game.cards.lose(seat, play.cards, None), table=(*game.table, play.cards), declined=0)
        return self._end(game, Move(seat, play, ruling))

    def _decline(self, seat: int) -> tuple[Ruling, Self]:
        if seat != stoppers(self.state, self.state.owner)[-1]:
            return self._end(replace(self, declined=self.declined + 1), Move(seat, Pass(), Ruling(Verdict.PASS)))
        ruling, game = self._referee(classic.Answer())
        return self._end(replace(game, declined=0), Move(seat, Pass(), replace(ruling, verdict=Verdict.PASS)))

    def _give(self, seat: int, action: Give) -> tuple[Ruling, Self]:
        cards = self._given(seat, action)
        if isinstance(cards, Ruling):
            return cards, self
        move = Move(seat, Give(cards), _DONE, cards, receiver=self.ask.receiver if self.ask else None)
        if self.owed:
            game = replace(self._hand_over(move), owed=self.owed[1:])
            return self._end(game if game.owed else game._find_leader(), move)
        ruling, game = self._referee(classic.Answer((len(cards),)))
        return self._end(game._hand_over(move), replace(move, ruling=ruling))

    def _bomb(self, seat: int, action: Bomb) -> tuple[Ruling, Self]:
        ranks = "".join(dict.fromkeys(action.ranks))
        lost = [
            tuple(card for card in hand if card.rank in ranks and self.state.standings.is_in(holder))
            for holder, hand in enumerate(self.hands)
        ]
        ruling, game = self._referee(classic.Answer(tuple(map(len, lost)), ranks))
        for holder, cards in enumerate(lost):
            game = replace(game, cards=game.cards.lose(holder, cards, None), gone=game.gone + cards)
        return self._end(game, Move(seat, Bomb(ranks), ruling))

    def _hand_over(self, move: Move) -> Self:
        viewers = [move.seat, *([] if move.receiver is None else [move.receiver])]
        cards = self.cards.lose(move.seat, move.cards, viewers)
        return replace(self, cards=cards if move.receiver is None else cards.gain(move.receiver, move.cards, viewers))

    def _find_leader(self) -> Self:
        """The 3♦ leads where the rules say so (D2, D27). If it was set aside, the weakest dealt diamond does."""
        state = self.state
        if (state.rules.later_lead if state.previous else state.rules.first_lead) != "three-of-diamonds":
            return self
        diamonds = [
            (by_strength(card), seat) for seat, hand in enumerate(self.hands) for card in hand if card.suit == "D"
        ]
        _, leader = min(diamonds, default=(None, state.due[0]))
        state = classic.new_game(state.players, state.rules, hands=state.hands, leader=leader, previous=state.previous)
        return replace(self, state=state, record=Record(state))

    def _end(self, game: Self, move: Move) -> tuple[Ruling, Self]:
        if not move.ruling.accepted:
            return move.ruling, self
        if game.state.field is None:
            game = replace(game, table=(), gone=game.gone + sum(game.table, ()))
        return move.ruling, game._noting(self, move)

    def _gone(self, seat: int | None) -> Cards:
        return self.gone + sum((move.cards for move in self.moves if move.seat == seat and move.receiver is None), ())
