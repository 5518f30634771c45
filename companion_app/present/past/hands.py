"""The hands of a saved game, as far as its record tells them."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from companion_app.game.inference import Line, cards_held
from companion_app.practice.tray import in_order
from daifugo import Card, classic, prime
from daifugo.cards import RANKS, SUITS, Cards
from daifugo.prime.hands import UNSEEN
from daifugo.records.record import Game
from daifugo.variant import Part
from daifugo.variants import variant_of

Parts = tuple[Part, ...]
FACE_DOWN = Part()


def known_cards(start: Game, lines: Sequence[Line]) -> list[tuple[Cards, ...]]:
    """What each seat is known to hold: at the start, and then after each line."""
    if isinstance(start, prime.Game):
        return list(_dealt([start, *(line.game for line in lines)]))
    return list(_laid_later(len(start.players), lines))[::-1]


def hand_parts(known: Cards, game: Game, seat: int) -> Parts:
    """The rest of its count lies face down."""
    unseen = (cards_held(game, seat) or 0) - len(known)
    return (*map(Part, in_order(known, variant_of(game))), *[FACE_DOWN] * unseen)


def with_suits(parts: Iterable[Part], hand: Cards = ()) -> tuple[Part, ...]:
    """A prime record names no suits. A card takes that which it was shown with in the hand, or else any."""
    held, laid, dressed = list(hand), Counter[str](), []
    for part in parts:
        if (card := part.card) and not card.suit and not card.is_joker:
            if same := next((one for one in held if one.rank == card.rank), None):
                held.remove(same)
            part = replace(part, card=same or _suited(card.rank, laid[card.rank]))
            laid[card.rank] += 1
        dressed.append(part)
    return tuple(dressed)


def _suited(rank: str, copy: int) -> Card:
    return Card(rank, SUITS[(RANKS.index(rank) + copy) % len(SUITS)]) if rank in RANKS else Card(rank)


def _dealt(games: Sequence[Game]) -> Iterator[tuple[Cards, ...]]:
    """A card keeps the suit that it is lent for as long as it is held."""
    free = {rank: deque(_suited(rank, copy) for copy in range(len(SUITS))) for rank in RANKS + "X"}
    held: list[list[Card]] = [[] for _seat in games[0].players]
    for game in games:
        assert isinstance(game, prime.Game)
        wanted = [Counter((hand.ranks or "").replace(UNSEEN, "")) for hand in game.hands]
        for cards, ranks in zip(held, wanted, strict=True):
            for rank in (Counter(card.rank for card in cards) - ranks).elements():
                cards.remove(gone := next(card for card in cards if card.rank == rank))
                free[rank].append(gone)
        for cards, ranks in zip(held, wanted, strict=True):
            for rank in (ranks - Counter(card.rank for card in cards)).elements():
                cards.append(free[rank].popleft() if free[rank] else _suited(rank, 0))
        yield tuple(map(tuple, held))


def _laid_later(seats: int, lines: Sequence[Line]) -> Iterator[tuple[Cards, ...]]:
    """From the end backwards. A classic player holds what they go on to lay, unless cards changed hands unseen."""
    held: list[Cards] = [()] * seats
    yield tuple(held)
    for line in reversed(lines):
        if isinstance(line.event, classic.Answer) and any(line.event.numbers):
            held = [()] * seats
        elif isinstance(line.play, classic.Play) and line.seat is not None:
            held[line.seat] += line.play.cards
        yield tuple(held)
