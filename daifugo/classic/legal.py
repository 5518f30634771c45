"""The legal plays of a hand in classic Daifugō. It proposes cards, and `choose_reading` alone rules on them."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from daifugo.cards import JOKER, SUITS, Card, Cards
from daifugo.classic.combinations import SET, STRENGTH, Combination
from daifugo.classic.game import Game
from daifugo.classic.legality import choose_reading
from daifugo.classic.local_rules import switches_named
from daifugo.classic.plays import Play

_SHORTEST_RUN = 3
_BY_LEVEL = [[Card(rank, suit) for suit in SUITS] for rank in STRENGTH]


def by_strength(card: Card) -> tuple[int, str]:
    """Sorts cards from the weakest to the jokers."""
    return (STRENGTH + "X").index(card.rank), card.suit


def legal_plays(game: Game, hand: Sequence[Card]) -> Iterator[Combination]:
    """Strongest first, and of equal strength the longest. Plays with the same cards and effect come once."""
    naturals, jokers = frozenset(hand) - {JOKER}, hand.count(JOKER)
    lows = range(-1, len(STRENGTH))
    lows = lows if game.reversed else lows[::-1]
    seen: set[object] = set()

    def legal(plays: Iterator[Play]) -> list[Combination]:
        found = []
        for play in plays:
            reading = choose_reading(game, play)
            if isinstance(reading, Combination) and (key := effect_of(reading, game)) not in seen:
                seen.add(key)
                found.append(reading)
        return sorted(found, key=lambda reading: (-reading.size, reading.play.jokers))

    def trumps(play: Play) -> bool:
        return any(switch.trumps(game, Combination(play, SET, 0)) for switch in switches_named(game.rules.switches))

    if game.field:
        # Threes can trump, and then nothing is stronger.
        yield from legal(filter(trumps, _sets(0, naturals, 0, game)))
    yield from legal(Play((JOKER,) * count) for count in range(1, jokers + 1))
    for low in lows:
        yield from legal(play for play in _starting_at(low, naturals, jokers, game) if _starts_at(low, play, game))


def effect_of(reading: Combination, game: Game) -> object:
    """What makes one play differ from another."""
    play = reading.play
    return frozenset(play.naturals), play.jokers, reading.kind, reading.low, reading.locking_suits(game.rules)


def _starts_at(low: int, play: Play, game: Game) -> bool:
    """A joker past the end of a run cannot be declared, so the referee may read it as another card."""
    if len(play.declared) == play.jokers:
        return True
    reading = choose_reading(game, play)
    return isinstance(reading, Combination) and reading.low == low


def _starting_at(low: int, naturals: frozenset[Card], jokers: int, game: Game) -> Iterator[Play]:
    top = game.field
    if top and top.low is not None and (low >= top.low if game.reversed else low <= top.low):
        return
    if low >= 0 and (top is None or top.kind == SET):
        sets = _sets(low, naturals, jokers, game)
        yield from (play for play in sets if top is None or len(play.cards) == top.size)
    if top is None or top.kind != SET:
        others = (pattern for switch in switches_named(game.rules.switches) for pattern in switch.patterns(low))
        for pattern in (*_runs(low, naturals, jokers, game), *others):
            if top is None or len(pattern) == top.size:
                yield from _fill(pattern, naturals, jokers)


def _sets(low: int, naturals: frozenset[Card], jokers: int, game: Game) -> Iterator[Play]:
    held = [card for card in _BY_LEVEL[low] if card in naturals]
    for cards in (cards for size in range(len(held)) for cards in combinations(held, size + 1)):
        for count in range(jokers + 1):
            yield Play(cards + (JOKER,) * count, (Card(STRENGTH[low]),) * count)
            if count and game.rules.joker_starts_lock:  # only then does a joker's suit matter
                missing = [card for card in _BY_LEVEL[low] if card not in cards]
                yield from (Play(cards + (JOKER,) * count, declared) for declared in combinations(missing, count))


def _runs(low: int, naturals: frozenset[Card], jokers: int, game: Game) -> Iterator[Cards]:
    """Those that the jokers could complete. A place past either end is a joker."""
    for suit in range(len(SUITS) if game.rules.runs else 0):
        run: Cards = ()
        lacking = 0
        for level in range(low, len(STRENGTH) + 1):
            run += (_BY_LEVEL[level][suit] if 0 <= level < len(STRENGTH) else JOKER,)
            lacking += run[-1] not in naturals
            if lacking > jokers:
                break
            if len(run) >= _SHORTEST_RUN:
                yield run


def _fill(pattern: Cards, naturals: frozenset[Card], jokers: int) -> Iterator[Play]:
    """With jokers for the cards that are lacking, and then for ones that are held as well."""
    held = [card for card in pattern if card in naturals]
    for spare in range(jokers - (len(pattern) - len(held)) + 1):
        for kept in combinations(held, spare):
            cards = tuple(card if card in held and card not in kept else JOKER for card in pattern)
            yield Play(cards, tuple(meant for meant, card in zip(pattern, cards, strict=True) if meant != card))
