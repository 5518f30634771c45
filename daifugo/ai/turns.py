"""A game's turns, each with what its player knew: from a dealt game, or as far as a record tells."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from daifugo import classic, prime
from daifugo.cards import JOKER, Card, Cards, without
from daifugo.dealt import DealtGame, Draw, View
from daifugo.prime.hands import UNSEEN
from daifugo.records.record import Game, Record
from daifugo.records.replaying import Step, replay, went_out
from daifugo.rulings import Ruling, Verdict
from daifugo.seats import Pass, with_item
from daifugo.variants import Play, variant_of


@dataclass(frozen=True)
class Turn:
    """A play or a pass."""

    move: int
    seat: int
    state: Game  # before it
    play: Play | None
    ruling: Ruling
    view: View[Any] | None  # None if the hand is not known
    before_draw: View[Any] | None = None


def turns_of_game(game: DealtGame[Any]) -> Iterator[Turn]:
    now, before_draw = game.opening or game, None
    for position in range(len(now.moves), len(game.moves)):
        move = game.moves[position]
        view = now.view(move.seat)
        if isinstance(move.action, Draw):
            before_draw = view
        elif not view.ask:
            play = move.action if isinstance(move.action, prime.Play | classic.Play) else None
            yield Turn(position, move.seat, view.state, play, move.ruling, view, _own(before_draw, move.seat))
            before_draw = None
        is_late = move.action == Pass() and move.ruling.reason is not None
        _, now = now.time_out() if is_late else now.act(move.seat, move.action)


def turns_of_record(record: Record) -> Iterator[Turn]:
    """Up to its first fault, if it has one."""
    result = replay(record)
    steps = result.steps[:-1] if result.fault else result.steps
    state, before_draw, flushed = record.start, None, _Flushed()
    for position, step in enumerate(steps):
        play = getattr(step.event, "play", None)
        is_turn = isinstance(step.event, prime.Lay | classic.Lay) or step.ruling.verdict == Verdict.PASS
        if step.seat is not None and not state.question and (is_turn or isinstance(step.event, prime.Draw)):
            if isinstance(state, prime.Game):
                view: View[Any] | None = _prime_view(state, step.seat, flushed)
            else:
                view = _classic_view(state, step.seat, steps[position:])
            if is_turn:
                yield Turn(step.move, step.seat, state, play, step.ruling, view, _own(before_draw, step.seat))
            before_draw = None if is_turn else view
        if isinstance(step.game, prime.Game):
            flushed = flushed.after(step, play, step.game)
        state = step.game


def _own(before_draw: View[Any] | None, seat: int) -> View[Any] | None:
    """The last to draw may have lost by it, or resigned after it."""
    return before_draw if before_draw and before_draw.seat == seat else None


@dataclass(frozen=True)
class _Flushed:
    """The cards that everyone saw laid, and that nobody can have drawn yet."""

    table: Cards = ()
    bottom: tuple[Card | None, ...] = ()  # of the pile

    def after(self, step: Step, play: prime.Play | None, game: prime.Game) -> "_Flushed":
        table, bottom = self.table, self.bottom
        if isinstance(step.event, prime.Return):
            bottom += (None,) * len(step.event.cards)
        elif play and step.ruling.verdict == Verdict.VALID:
            if play.in_digits:  # they do not say which cards were laid
                return _Flushed()
            table, bottom = table + play.cards, bottom + play.all_cards[len(play.cards) :]
        if game.field is None:
            table, bottom = (), bottom + table
        return _Flushed(table, bottom[max(0, len(bottom) - (game.pile or 0)) :])


def _prime_view(state: prime.Game, seat: int, flushed: _Flushed) -> View[prime.Game] | None:
    ranks = state.hands[seat].ranks
    if ranks is None or UNSEEN in ranks or state.pile is None or not all(hand.exact for hand in state.hands):
        return None
    hand = tuple(map(Card, ranks))
    pile = (None,) * (state.pile - len(flushed.bottom)) + flushed.bottom
    placed = (Card(card.rank) for card in (*hand, *flushed.table, *pile) if card)
    unseen = without((Card(card.rank) for card in state.rules.deck), placed)
    return replace(_view(state, seat, hand, unseen), table=(flushed.table,), pile=pile)


def _classic_view(state: classic.Game, seat: int, steps: tuple[Step, ...]) -> View[classic.Game] | None:
    """A classic record has no hands. But a player who went out held just what they went on to lay."""
    hand: Cards = ()
    for step in steps:
        if isinstance(step.event, classic.Answer) and any(step.event.numbers):
            return None  # cards changed hands unseen
        if step.seat == seat and isinstance(step.event, classic.Lay):
            hand += step.event.play.cards
            if went_out(step) and state.hands[seat] in (None, len(hand)):
                gone = (*hand, *state.played, *[JOKER] * state.jokers_played)
                counted = replace(state, hands=with_item(state.hands, seat, len(hand)))
                return _view(counted, seat, hand, without(state.rules.deck, gone))
    return None


def _view(state: Any, seat: int, hand: Cards, unseen: Cards) -> View[Any]:
    """A hand that nobody counted may be of any size."""
    held = (variant_of(state).cards_held(state, other) for other in range(len(state.players)))
    return View(
        seat=seat,
        state=state,
        hand=hand,
        counts=tuple(len(unseen) if count is None else count for count in held),
        waiting=seat,
        ask=None,
        table=(),
        moves=(),
        known=tuple(hand if other == seat else () for other in range(len(state.players))),
        pile=(),
        unseen=unseen,
    )
