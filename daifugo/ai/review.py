"""Going over a game: the wins that were missed, and what a foul's cards could have made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from daifugo import prime
from daifugo.ai.prime.solver import best_of
from daifugo.ai.solver import Line, can_be_beaten, forced_win
from daifugo.ai.turns import Turn, turns_of_game, turns_of_record
from daifugo.budget import Budget
from daifugo.cards import Card, check_hand
from daifugo.dealt import DealtGame, View
from daifugo.errors import InputError
from daifugo.prime.hands import UNSEEN
from daifugo.records.record import Record
from daifugo.rulings import Effect, Verdict

FINDABLE = 4  # cards in a play that a person can be expected to find
_STEPS_A_TURN = 150_000


@dataclass(frozen=True)
class Note:
    """A finish goes out before anyone else has a turn. In a forced win they have turns, and can do nothing."""

    move: int  # a record's move number, or the position in a dealt game's `moves`
    seat: int
    kind: Literal["finish", "forced_win", "foul"]
    line: Line  # for a foul: the best play of its cards, if they make one
    before_draw: bool = False  # the line was there until the player drew


@dataclass(frozen=True)
class Review:
    notes: tuple[Note, ...]
    complete: bool  # whether every search ran to its end
    turns: int
    known: int  # how many of the turns were with a known hand


def review(game: DealtGame[Any] | Record, most_cards: int = FINDABLE, budget: Budget | None = None) -> Review:
    """It uses only what each player could know. `most_cards` limits the plays of a missed line."""
    if most_cards < 1:
        raise InputError("a review needs plays of at least one card")
    if isinstance(game, Record) and isinstance(game.start, prime.Game):
        for hand in game.start.hands:
            check_hand([Card(rank) for rank in hand.ranks or () if rank != UNSEEN], game.start.rules.deck)
    budget = budget or Budget(20 * _STEPS_A_TURN)
    turns = list(turns_of_record(game) if isinstance(game, Record) else turns_of_game(game))
    notes = (note for at, turn in enumerate(turns) for note in _notes(turn, turns[at + 1 :], most_cards, budget))
    return Review(tuple(notes), not budget.cut_short, len(turns), sum(turn.view is not None for turn in turns))


def _notes(turn: Turn, later: Sequence[Turn], most_cards: int, budget: Budget) -> Iterator[Note]:
    for view in filter(None, (turn.view, turn.before_draw)) if not _goes_out(turn) else ():
        if found := _win(view, most_cards, budget):
            if not _keeps_the_win(turn, later, budget):
                yield Note(turn.move, turn.seat, *found, before_draw=view is not turn.view)
            break
    play = turn.play
    if turn.ruling.verdict == Verdict.FOUL and isinstance(play, prime.Play) and len(play.counts) == 1:
        assert isinstance(turn.state, prime.Game)
        best = best_of(turn.state, play.all_cards, budget.at_most(_STEPS_A_TURN))
        yield Note(turn.move, turn.seat, "foul", (best,) if best else ())


def _win(view: View[Any], most_cards: int, budget: Budget) -> tuple[Literal["finish", "forced_win"], Line] | None:
    if line := _easiest(view, most_cards, budget, outright=True):
        return "finish", line
    line = _easiest(view, most_cards, budget, outright=False)
    return ("forced_win", line) if line else None


def _easiest(view: View[Any], most_cards: int, budget: Budget, outright: bool) -> Line | None:
    """The line whose longest play is shortest."""
    line = forced_win(view, budget.at_most(_STEPS_A_TURN), most_cards, outright=outright)
    longest = max(
        (len(play.all_cards if isinstance(play, prime.Play) else play.cards) for play in line or ()), default=0
    )
    return (_easiest(view, longest - 1, budget, outright) if longest > 1 else None) or line


def _goes_out(turn: Turn) -> bool:
    return Effect.FINISH in turn.ruling.effects and Effect.FORBIDDEN_FINISH not in turn.ruling.effects


def _keeps_the_win(turn: Turn, later: Sequence[Turn], budget: Budget) -> bool:
    """Whether the move that was made begins a forced win too, with plays of any length."""
    budget = budget.at_most(_STEPS_A_TURN)
    if not turn.view or turn.ruling.verdict == Verdict.FOUL:
        return False
    if turn.play is None or can_be_beaten(turn.view, turn.play, budget):
        return False
    following = next((one for one in later if one.seat == turn.seat and one.state.field is None), None)
    view = following and (following.before_draw or following.view)
    return following is None or _goes_out(following) or bool(view and forced_win(view, budget))
