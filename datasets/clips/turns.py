"""A record's plays with real cards in them, and what a referee should make of each."""

from dataclasses import dataclass
from random import Random

from daifugo import DECK, Card, Record, Ruling, Verdict, classic, prime, replay


@dataclass(frozen=True)
class Turn:
    seat: int
    play: prime.Play | classic.Play  # with suits
    ruling: Ruling
    lead: bool
    after_draw: bool = False
    left: int = 0  # in the player's hand

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.play.all_cards if isinstance(self.play, prime.Play) else self.play.cards


def turns_of(record: Record, rng: Random) -> list[Turn]:
    """Raises `ValueError` for a record that cannot be laid out with one deck."""
    result, turns = replay(record), list[Turn]()
    if result.fault:
        raise ValueError("the record does not replay")
    dealer, before, drew = _Dealer(rng), record.start, False
    for step in result.steps:
        if isinstance(step.event, prime.Lay | classic.Lay) and step.seat is not None:
            play = step.event.play
            if play is None or (isinstance(play, prime.Play) and play.in_digits):
                raise ValueError("the record does not say which cards were laid")
            if isinstance(play, prime.Play):
                play = dealer.with_suits(play, step.seat, kept=step.ruling.verdict == Verdict.FOUL)
            game = step.game
            left = game.hands[step.seat].count if isinstance(game, prime.Game) else game.hands[step.seat]
            turns.append(Turn(step.seat, play, step.ruling, before.field is None, drew, left or 0))
        before, drew = step.game, isinstance(step.event, prime.Draw)
    return turns


class _Dealer:
    """Prime records have no suits. A fouled card comes from the same hand again, and a played one as late as it can."""

    def __init__(self, rng: Random) -> None:
        self._pile = rng.sample(DECK, len(DECK))
        self._held: dict[int, list[Card]] = {}

    def with_suits(self, play: prime.Play, seat: int, kept: bool) -> prime.Play:
        held = self._held.setdefault(seat, [])

        def take(wanted: Card) -> Card:
            for cards in (held, self._pile):
                if card := next((card for card in cards if card.rank == wanted.rank), None):
                    cards.remove(card)
                    return card
            raise ValueError(f"the deck has run out of {wanted.rank}")

        factors = tuple(tuple(tuple(map(take, number)) for number in term) for term in play.factors)
        dealt = prime.Play(tuple(map(take, play.cards)), factors, play.jokers)
        (held if kept else self._pile).extend(dealt.all_cards)
        return dealt
