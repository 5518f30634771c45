"""The legal plays of a hand in classic Daifugō. It proposes cards, and the referee alone rules on them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from daifugo.budget import Budget
from daifugo.cards import JOKER, SUITS, Card, Cards
from daifugo.classic.combinations import SET, STRENGTH, Combination
from daifugo.classic.events import Lay
from daifugo.classic.game import Game
from daifugo.classic.laying import impossibility
from daifugo.classic.legality import choose_reading
from daifugo.classic.local_rules import switches_named
from daifugo.classic.moves import apply
from daifugo.classic.plays import Play
from daifugo.rulings import Topic

_SHORTEST_RUN = 3
_STEPS_TO_RULE = 10
_BY_LEVEL = [[Card(rank, suit) for suit in SUITS] for rank in STRENGTH]


def by_strength(card: Card) -> tuple[int, str]:
    """Sorts cards from the weakest to the jokers."""
    return (STRENGTH + "X").index(card.rank), card.suit


def legal_plays(game: Game, hand: Sequence[Card], budget: Budget | None = None) -> Iterator[Combination]:
    """For the seat on turn: strongest first, and of equal strength the longest.

    Plays with the same cards and effect come once.
    """
    if game.turn is None or game.question:
        return
    seen: set[object] = set()
    for low, plays in _proposals(game, frozenset(hand) - {JOKER}, hand.count(JOKER)):
        found = []
        for play in plays:
            if budget and not budget.spend(_STEPS_TO_RULE):
                return
            reading = choose_reading(game, play)
            # A joker past the end of a run cannot be declared, so the referee may read it as another card.
            if not isinstance(reading, Combination) or reading.low != low or impossibility(game, game.due[0], play):
                continue
            if (effect := effect_of(reading, game)) not in seen:
                seen.add(effect)
                found.append(reading)
        yield from sorted(found, key=lambda reading: (-reading.size, reading.play.jokers))


def legal_stops(game: Game, seat: int, hand: Sequence[Card]) -> Iterator[Play]:
    """The plays with which that seat can stop an 8 (L14), those without a joker first."""
    if game.question and game.question.topic == Topic.STOP:
        cards = sorted((card for card in hand if card.rank in "4X"), key=by_strength)
        pairs = sorted(map(Play, dict.fromkeys(combinations(cards, 2))), key=lambda play: play.jokers)
        yield from (play for play in pairs if apply(game, Lay(play, seat))[0].accepted)


def effect_of(reading: Combination, game: Game) -> object:
    """What makes one play differ from another."""
    play = reading.play
    return frozenset(play.naturals), play.jokers, reading.kind, reading.low, reading.locking_suits(game.rules)


def _proposals(game: Game, naturals: frozenset[Card], jokers: int) -> Iterator[tuple[int | None, Iterable[Play]]]:
    """Cards to try, under the lowest rank that they are meant to be read with, strongest first."""
    if game.field and (switches := switches_named(game.rules.switches)):
        # Threes can trump, and then nothing is stronger.
        threes = (Combination(play, SET, 0) for play in _sets(0, naturals, 0, game))
        yield 0, (one.play for one in threes if any(switch.trumps(game, one) for switch in switches))
    yield None, (Play((JOKER,) * count) for count in range(1, jokers + 1))
    lows = range(-1, len(STRENGTH))
    for low in lows if game.reversed else reversed(lows):
        yield low, _starting_at(low, naturals, jokers, game)


def _starting_at(low: int, naturals: frozenset[Card], jokers: int, game: Game) -> Iterator[Play]:
    top = game.field
    if top and (top.low is None or (low >= top.low if game.reversed else low <= top.low)):
        return
    if low >= 0 and (top is None or top.kind == SET):
        yield from _sets(low, naturals, jokers, game, top.size if top else None)
    if top is None or top.kind != SET:
        others = (pattern for switch in switches_named(game.rules.switches) for pattern in switch.patterns(low))
        for pattern in (*_runs(low, naturals, jokers, game), *others):
            if top is None or len(pattern) == top.size:
                yield from _fill(pattern, naturals, jokers)


def _sets(low: int, naturals: frozenset[Card], jokers: int, game: Game, size: int | None = None) -> Iterator[Play]:
    held = [card for card in _BY_LEVEL[low] if card in naturals]
    for cards in (cards for taken in range(len(held)) for cards in combinations(held, taken + 1)):
        for count in range(jokers + 1):
            if size not in (None, len(cards) + count):
                continue
            yield Play(cards + (JOKER,) * count)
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
