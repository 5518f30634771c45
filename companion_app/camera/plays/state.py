"""What the cards on the table have been taken for: the state that `plays.step` leads from and to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion_app.camera.drafts import draft_of
from companion_app.camera.plays import thresholds as t
from companion_app.camera.plays.laying import Laying
from companion_app.camera.plays.ledger import Ledger
from companion_app.camera.plays.orders import Fate, Notice, Order
from companion_app.camera.plays.situation import Situation
from companion_app.game.draft import Draft
from vision.track.tracks import Table, Track, reading_of


@dataclass(frozen=True)
class Plays:
    """What the cards on the table have been taken for."""

    name: str  # begins the id of every move that it makes
    delay: float = t.FOLLOW_SECONDS
    by_tap: bool = False  # stillness declares nothing, and a declared play is final
    flipped: bool = False
    ledger: Ledger = Ledger()  # noqa: RUF009  (frozen)
    laying: Laying | None = None
    previous: Laying | None = None  # which is the newest again if `laying` turns out to be nothing
    sweep: tuple[str, str] = ("", "")  # the last that was seen, and the play that was on top
    ids: int = 0
    began: float | None = None  # when the table was first read

    def with_id(self) -> tuple["Plays", str]:
        return replace(self, ids=self.ids + 1), f"{self.name}{self.ids:x}"


Step = tuple[Plays, list[Order]]


def laid_of(plays: Plays, laying: Laying) -> list[Track]:
    """Its cards that are not gone, as they are now."""
    entries = plays.ledger.on_table.values()
    return [one.track for one in entries if one.play == laying.id and one.fate in (Fate.PLAYED, Fate.FACTOR)]


def read_draft(plays: Plays, tracks: Sequence[Track], table: Table, now: Situation) -> Draft:
    reading = reading_of(tracks, table.pose)
    twins = {track.id for track in tracks if plays.ledger.is_twin(track)}
    # Where the reader had its doubts of the suit, that is what it got wrong.
    seen = tuple(
        replace(one, sure=False, rank_sure=one.rank_sure and not one.sure) if one.track in twins else one
        for one in reading.seen
    )
    return draft_of(replace(reading, seen=seen), now.setup.variant, plays.flipped)


def drop(plays: Plays, laying: Laying, fate: Fate) -> Plays:
    return replace(
        plays, ledger=plays.ledger.marking(laid_of(plays, laying), fate), laying=plays.previous, previous=None
    )


def notice(fate: Fate, tracks: Sequence[Track], time: float) -> list[Order]:
    """Of the things that were surely cards, or that an arm brought."""
    cards = tuple(track.card for track in tracks if track.card and (track.is_known or track.side is not None))
    return [Notice(fate, cards, time)] if cards else []
