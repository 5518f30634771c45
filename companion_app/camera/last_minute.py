"""The last minute of a live game. It stays in memory, unless a player asks for it to be saved."""

import json
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from itertools import takewhile

from companion_app.camera.follower import Follower
from companion_app.game.inference import Line
from companion_app.game.journal import Change
from companion_app.game.moves import Move
from companion_app.storage.checking import Json
from companion_app.storage.minutes import Minute
from companion_app.storage.schemas import StoredSplice
from daifugo import InputError
from vision.track.observations import Observation

SECONDS = 60
MOST_BYTES = 128 * 2**20  # a grainy picture that never keeps still may get less than its minute
_LATEST_START, _CALM_SECONDS = 20, 3
_UNDOABLE = 20  # changes from before the minute that an Undo within it can still take back


@dataclass
class _Moment:
    """A frame, the game just before it, and what happened until the next."""

    time: float
    jpeg: bytes
    observation: str  # as JSON, which leaves its crops behind; empty if the frame failed
    was_read: bool
    moves: tuple[Move, ...]
    last_change: Change | None
    flipped: bool
    is_calm: bool  # nothing was on its way into the game
    taps: list[Json] = field(default_factory=list)
    refused: list[Line] = field(default_factory=list)


class LastMinute:
    """The newest frames, with what they showed and what the players tapped. Use it on the game's thread."""

    def __init__(self, follower: Follower) -> None:
        self.size = 0  # in bytes
        self._follower = follower
        self._moments: deque[_Moment] = deque()
        self._is_whole = True  # nothing has been dropped yet
        self._refused: Line | None = None

    def add(self, at: float, observation: Observation | None, jpeg: bytes) -> None:
        """Call it before the follower sees the frame."""
        self._note_refusal()
        referee, journal, moments = self._follower.session.referee, self._follower.session.journal, self._moments
        is_calm, flipped = not (self._follower.proposal or referee.unsettled), self._follower.plays.flipped
        text = json.dumps(observation.to_json(), separators=(",", ":")) if observation else ""
        was_read = observation is not None and observation.was_read
        self.size += len(text) + (0 if moments and moments[-1].jpeg is jpeg else len(jpeg))
        moments.append(_Moment(at, jpeg, text, was_read, journal.moves, journal.last_change, flipped, is_calm))
        while len(moments) > 1 and (not 0 <= at - moments[0].time <= SECONDS or self.size > MOST_BYTES):
            old, self._is_whole = moments.popleft(), False
            self.size -= len(old.observation) + (0 if moments[0].jpeg is old.jpeg else len(old.jpeg))

    def note(self, tap: Json) -> None:
        """One that has been carried out."""
        if self._moments:
            self._moments[-1].taps.append(tap)
        self._note_refusal()

    def as_minute(self) -> Minute:
        """Quick enough for the game's thread. Raises `InputError` if the camera has shown nothing."""
        self._note_refusal()
        moments, journal = list(self._moments), self._follower.session.journal
        if not any(moment.jpeg for moment in moments):
            raise InputError("the camera has sent no pictures to save")
        replayed = moments[self._start(moments) :]
        first, observations, taps = (replayed or moments[-1:])[0], list[str](), list[Json]()
        for moment in replayed:
            observations += [moment.observation] * bool(moment.observation)
            taps += [{"after": len(observations)} | tap for tap in moment.taps]
        start = {
            "setup": asdict(journal.setup.stored()),
            **_history(first.moves, first.last_change),
            "flipped": first.flipped,
            "delay": self._follower.plays.delay,
            "by_tap": self._follower.plays.by_tap,
        }
        rulings = rulings_since(first.moves, journal.lines, (line for moment in replayed for line in moment.refused))
        return Minute(start, observations, taps, rulings, [(one.time, one.jpeg) for one in moments if one.jpeg])

    def _start(self, moments: list[_Moment]) -> int:
        """A replay takes the cards in its first picture for old ones, so it had better not begin amid a play."""
        reads = [at for at, moment in enumerate(moments) if moment.was_read]
        at_last = [(move.id, move.text) for move in self._follower.session.journal.moves]

        def is_clean(at: int) -> bool:
            moment = moments[at]
            soon = takewhile(lambda later: later.time - moment.time < _CALM_SECONDS, moments[at:])
            has_stood = [(move.id, move.text) for move in moment.moves] == at_last[: len(moment.moves)]
            return has_stood and all(later.is_calm for later in soon)

        early = () if self._is_whole else (at for at in reads if moments[at].time - moments[0].time < _LATEST_START)
        return next(filter(is_clean, early), reads[0] if reads else len(moments))

    def _note_refusal(self) -> None:
        refusal = self._follower.session.referee.refusal
        if refusal and refusal.declared and refusal.line is not self._refused and self._moments:
            self._refused = refusal.line
            self._moments[-1].refused.append(refusal.line)


def _history(moves: tuple[Move, ...], change: Change | None) -> Json:
    """The moves as they were some changes ago, and those changes."""
    changes: list[Json] = []
    while change and len(changes) < _UNDOABLE:
        added = tuple(move.stored() for move in change.added)
        changes.insert(0, asdict(StoredSplice(change.at, len(change.removed), added)))
        moves, change = moves[: change.at] + change.removed + moves[change.at + len(added) :], change.before
    return {"moves": [asdict(move.stored()) for move in moves], "changes": changes}


def rulings_since(moves: Sequence[Move], lines: Sequence[Line], refused: Iterable[Line]) -> list[Json]:
    """The game's rulings from where it parts from `moves`, and then the refusals."""
    earlier = set(moves)
    same = len(list(takewhile(lambda line: line.move in earlier, lines)))
    return [
        {
            "t": line.move.time,
            "seat": line.seat,
            "play": str(line.play or ("pass" if line.is_silent_pass else line.move.kind.value)),
            "verdict": line.ruling.verdict,
            "reason": line.ruling.reason,
        }
        for line in (*lines[same:], *refused)
        if line.is_silent_pass or not line.inferred
    ]
