"""The collection of primes: its collectors, its groups, and one prime closely."""

from collections.abc import Callable
from dataclasses import dataclass

from companion_app.club.collection import PRIMES_OF, Collection, Met
from companion_app.present.language import _
from companion_app.present.past.games import date_text
from companion_app.present.past.hands import FACE_DOWN, Parts, with_suits
from companion_app.present.words.table import count_text, polite
from daifugo.variants import PRIME

_MOST_WITH_GAPS = 2  # cards; longer primes would have hundreds of gaps


@dataclass(frozen=True)
class Collector:
    """A player, or with no name everyone."""

    name: str
    count: int
    largest: int


@dataclass(frozen=True)
class Group:
    """The primes of one count of cards, smallest first, and then None for each that has yet to be met."""

    count: int
    primes: tuple[Met | None, ...]
    met: int
    existing: int | None  # None where there are too many to count

    @property
    def title(self) -> str:
        return count_text(self.count)

    @property
    def progress(self) -> str:
        return f"{self.met} / {self.existing}" if self.existing else str(self.met)


@dataclass(frozen=True)
class Album:
    """One collector's primes."""

    groups: tuple[Group, ...]
    largest: Met | None


def collectors(found: Collection) -> list[Collector]:
    """Everyone, and then the players by their largest prime."""
    values: dict[str, set[int]] = {}
    for one in found.firsts:
        for name in ("", one.player):
            values.setdefault(name, set()).add(int(one.laid.number))
    return sorted((Collector(name, len(met), max(met)) for name, met in values.items()), key=lambda one: -one.largest)


def album(found: Collection, player: str = "") -> Album:
    groups = (found.of(player) if player else found).groups
    counts = sorted({*PRIMES_OF, *groups})
    largest = max((group[-1] for group in groups.values()), key=lambda met: met.value, default=None)
    return Album(tuple(_group(count, groups.get(count, [])) for count in counts), largest)


def _group(count: int, met: list[Met]) -> Group:
    if count not in PRIMES_OF:
        return Group(count, tuple(met), len(met), None)
    existing = max(PRIMES_OF[count], len(met))  # two decks make a few more
    gaps = [None] * (existing - len(met)) * (count <= _MOST_WITH_GAPS)
    return Group(count, (*met, *gaps), len(met), existing)


def prime_parts(met: Met | None, count: int = 0) -> Parts:
    """As it was first laid, or face down."""
    return with_suits(PRIME.parts(PRIME.parse(met.first.laid.cards))) if met else (FACE_DOWN,) * count


def first_text(met: Met, shorten: Callable[[str], str] = str) -> str:
    player = polite(shorten(met.first.player))
    return _("First laid by {player} on {date}", player=player, date=date_text(met.first.started))


def size_text(met: Met) -> str:
    digits = len(met.first.laid.number)
    digits_text = _("1 digit") if digits == 1 else _("{count} digits", count=digits)
    return f"{count_text(met.first.laid.count)} · {digits_text}"


def times_text(met: Met, shorten: Callable[[str], str] = str, most: int = 4) -> str:
    """Who has laid it most often."""
    names = [f"{shorten(name)} ×{count}" for name, count in met.times.most_common(most)]
    return _("Laid by {players}", players=" · ".join(names + ["…"] * (len(met.times) > most)))
