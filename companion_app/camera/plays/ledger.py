"""The cards that are accounted for, on the table or lately gone from it, and so which cards are new."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from companion_app.camera.plays import thresholds as t
from companion_app.camera.plays.orders import Fate
from companion_app.camera.plays.situation import Situation
from companion_app.game.draft import Draft
from daifugo import JOKER
from vision.track.geometry import Place
from vision.track.tracks import Origin, State, Table, Track


@dataclass(frozen=True)
class Entry:
    """One card, and what it has been taken for."""

    track: Track  # as last known
    fate: Fate
    play: str  # its move's id, if it has one
    home: Place  # where it was laid
    came_back: bool = False  # after it had gone, or had been carried far off
    gone: float | None = None  # when

    @property
    def travelled(self) -> float:
        return self.home.apart(self.track.place)

    def following(self, track: Track) -> "Entry":
        has_returned = self.travelled > t.CARRIED_OFF and self.home.apart(track.place) < self.travelled - t.PUSHED
        return self if track is self.track else replace(self, track=track, came_back=self.came_back or has_returned)


@dataclass(frozen=True)
class Ledger:
    """Every change gives a new ledger."""

    on_table: Mapping[int, Entry] = field(default_factory=dict)  # by track
    gone: tuple[Entry, ...] = ()  # oldest first

    def following(self, table: Table) -> "Ledger":
        tracks = {track.id: track for track in table.tracks}
        on_table = {
            number: entry.following(tracks[number])
            for number, entry in self.on_table.items()
            # What was passed over as no card gets another chance once it can be read.
            if number in tracks and not (entry.fate == Fate.STRAY and _has_improved(entry.track, tracks[number]))
        }
        left = (replace(one, gone=table.time) for number, one in self.on_table.items() if number not in tracks)
        gone = tuple(one for one in (*self.gone, *left) if table.time - (one.gone or 0) < t.MEMORY)
        return Ledger(on_table, gone)

    def plus(self, entries: Iterable[Entry]) -> "Ledger":
        return replace(self, on_table={**self.on_table, **{entry.track.id: entry for entry in entries}})

    def marking(self, tracks: Iterable[Track], fate: Fate, play: str = "") -> "Ledger":
        return self.plus(Entry(track, fate, play, track.place) for track in tracks)

    def with_play(self, play: str, tracks: Iterable[Track], draft: Draft) -> "Ledger":
        """A card that was in the play already keeps its home."""
        factors = {slot.seen.track for slot in draft.slots[draft.main_count :] if slot.seen}
        homes = {entry.track.id: entry.home for entry in self.of([play], Fate.PLAYED)}
        fates = ((one, Fate.FACTOR if one.id in factors else Fate.PLAYED) for one in tracks)
        return self.plus(Entry(one, fate, play, homes.get(one.id, one.place)) for one, fate in fates)

    def without(self, play: str) -> "Ledger":
        return replace(self, on_table={number: one for number, one in self.on_table.items() if one.play != play})

    def of(self, plays: Collection[str], fate: Fate = Fate.PLAYED) -> list[Entry]:
        return [entry for entry in self.on_table.values() if entry.play in plays and entry.fate == fate]

    def has_had(self, play: str) -> bool:
        return any(entry.play == play for entry in (*self.on_table.values(), *self.gone))

    @property
    def cards(self) -> list[Track]:
        """Those that are on the table, as far as is known."""
        tracks = (entry.track for entry in self.on_table.values() if entry.fate != Fate.STRAY)
        return [track for track in tracks if track.state != State.MISSING]

    @property
    def moved(self) -> list[Entry]:
        """The cards that have left the place where they were laid."""
        entries = (one for one in self.on_table.values() if one.fate != Fate.STRAY and one.track.state != State.MISSING)
        return [one for one in entries if one.came_back or one.travelled > t.PUSHED]

    def fresh(self, table: Table) -> list[Track]:
        """The cards that are not accounted for, in the order in which they came."""
        return sorted((one for one in table.tracks if one.id not in self.on_table), key=lambda one: one.arrived)

    def is_twin(self, track: Track) -> bool:
        """Whether a card of its name has been seen elsewhere at the same time: a misreading, or a second deck."""
        same = (one for one in self.cards if one.card == track.card and one.id != track.id)
        return track.card not in (None, JOKER) and any(one.seen >= track.arrived for one in same)

    def recognise(self, track: Track, now: Situation, time: float) -> Entry | None:
        """An entry for a new track, if it is a card that the game knows already."""
        if self.is_twin(track):
            return None if track.is_whole and track.is_known else Entry(track, Fate.STRAY, "", track.place)
        if not track.is_whole and any(_is_corner_of(one, track) for one in self.cards):
            return Entry(track, Fate.STRAY, "", track.place)
        if track.card and not track.reading.sure and not any(track.place.overlaps(one.place) for one in self.cards):
            return self._in_its_old_place(track)  # a doubtful name proves nothing
        for past in (one for one in reversed(self.gone) if one.track.card == track.card):
            if self._is_back(past, track, now, time):
                return replace(past, track=track, came_back=True, gone=None)
        if track.card in now.spent and not self._is_laid_anew(track):
            lines = (line for line in reversed(now.lines) if line.play and track.card in line.play.cards)
            return Entry(track, Fate.PLAYED, next((line.move.id for line in lines), ""), track.place)
        return None

    def _is_laid_anew(self, track: Track) -> bool:
        """Whether an arm has put it on top, away from the discards. If it was played before, the players must know."""
        is_discarded = any(one.track.place.overlaps(track.place) for one in self.moved)
        is_brought = track.origin == Origin.LAID and track.side is not None and not is_discarded
        return track.is_whole and (is_brought or not track.is_known)

    def _in_its_old_place(self, track: Track) -> Entry | None:
        kept = (one for one in reversed(self.gone) if one.fate in (Fate.PLAYED, Fate.FACTOR, Fate.OLD))
        same = (one for one in kept if one.track.card == track.card and one.track.place.apart(track.place) < t.UNMOVED)
        return next((replace(one, track=track, came_back=True, gone=None) for one in same), None)

    def _still_lies(self, play: str) -> bool:
        return any(one.travelled < t.UNMOVED and one.track.state == State.LYING for one in self.of([play] * bool(play)))

    def _is_back(self, past: Entry, track: Track, now: Situation, time: float) -> bool:
        if past.fate in (Fate.STRAY, Fate.TAKEN_BACK):
            return False
        was_untouched = past.track.touched < past.track.seen and track.side is None
        is_in_place = track.origin != Origin.UNSEEN and past.track.place.apart(track.place) < t.UNMOVED
        if is_in_place and (was_untouched or (past.travelled < t.UNMOVED and self._still_lies(past.play))):
            return True
        if past.play and not now.has_stood(past.play):
            return False  # a foul goes back to the hand, and may be played again
        if track.card in (None, JOKER):
            # The other joker may be led at once, so only one among the old cards is old.
            if 0 < track.born - past.track.seen < t.CARRIED and past.play:
                return True
            among = (one.track for one in self.moved)
            return time - (past.gone or 0) < t.RETURN and any(one.place.overlaps(track.place) for one in among)
        is_spent = track.card in now.spent
        return time - (past.gone or 0) < t.RETURN * (3 if is_spent else 1) or (
            is_spent and not self._is_laid_anew(track)
        )


def _is_corner_of(old: Track, new: Track) -> bool:
    """An old card's corner, with its suit half covered, may be read as another suit."""
    has_its_rank = old.card is not None and new.card is not None and old.card.rank == new.card.rank
    is_there = bool(new.marks) and all(any(mark.is_at(own.middle) for own in old.marks) for mark in new.marks)
    return has_its_rank and is_there and old.card != new.card and old.arrived < new.born - t.HANDFUL


def _has_improved(before: Track, now: Track) -> bool:
    is_resized = not 1 / t.OTHER_SIZE < now.place.height / before.place.height < t.OTHER_SIZE
    return now.is_known and now.is_whole and (is_resized or not (before.is_known and before.is_whole))
