"""What the reader saw in one picture."""

from dataclasses import dataclass, field

from daifugo import Card
from vision.nets.crops import Patch

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class SeenCard:
    """One card in a picture: its name, how sure that is, and where it lies."""

    card: Card | None  # None for a face that could not be named
    confidence: float
    sure: bool
    likely: tuple[Card, ...]  # what to offer when asking, best first
    center: Point  # in the picture's pixels; of the whole card, even if most of it is covered
    outline: tuple[Point, ...]
    indices: tuple[Point, ...]  # the middle of each index that was read
    row: int  # counted from 0 at the top
    rank_sure: bool = False  # even if the suit is not
    patches: tuple[Patch, ...] = field(default=(), compare=False, repr=False)  # for a correction to teach from
    track: int | None = None  # in a live game, the same for as long as the card stays on the table


@dataclass(frozen=True, slots=True)
class Reading:
    """All the cards in one picture."""

    seen: tuple[SeenCard, ...]  # in reading order
    one_row: bool  # if not, the order is a guess: there are several rows, or one runs down the picture

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(seen.card for seen in self.seen if seen.card)

    @property
    def sure(self) -> bool:
        """False when the players should be asked which cards these are."""
        return all(seen.sure for seen in self.seen)
