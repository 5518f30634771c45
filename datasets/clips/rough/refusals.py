"""Plays that the rules refuse, made from cards that a player could be holding."""

from collections.abc import Sequence
from random import Random

from daifugo import DECK, Card, Reason, Record, classic, prime, replay
from datasets.clips.turns import Turn

Game = prime.Game | classic.Game
_REASONS = (Reason.WRONG_COUNT, Reason.TOO_SMALL, Reason.TOO_LARGE, Reason.SHAPE, Reason.TOO_WEAK)


def games_after(record: Record) -> list[Game]:
    """The game as each of the record's turns leaves it."""
    steps = replay(record).steps
    return [step.game for step in steps if isinstance(step.event, prime.Lay | classic.Lay) and step.seat is not None]


def could_hold(seat: int, turns: Sequence[Turn], played: int) -> list[Card]:
    """After so many turns: the cards that this seat is the next to lay, and those that nobody ever lays."""
    next_seat = {card: turn.seat for turn in reversed(turns[played:]) for card in turn.cards}
    used = {card for turn in turns for card in turn.cards}
    return [card for card in dict.fromkeys(DECK) if next_seat.get(card) == seat or card not in used]


def refused_turn(game: Game, cards: Sequence[Card], rng: Random) -> Turn | None:
    """A play by the seat on turn that has the wrong count or is too weak, if `cards` make one."""
    cards = [card for card in cards if not card.is_joker]
    if game.field is None or game.turn is None or not cards:
        return None
    for _ in range(20):
        play: prime.Play | classic.Play
        if isinstance(game, prime.Game):
            count = len(game.field.cards) + rng.choice([0, 0, 0, 1, -1])
            play = prime.Play(tuple(rng.sample(cards, min(max(count, 1), len(cards)))))
            ruling = prime.judge(play, game.field, revolution=game.revolution)
        else:
            rank = rng.choice(cards).rank
            play = classic.Play(tuple(card for card in cards if card.rank == rank)[: rng.randint(1, 3)])
            ruling = classic.apply(game, classic.Lay(play))[0]
        if ruling.reason in _REASONS:
            return Turn(game.turn, play, ruling, lead=False)
    return None
