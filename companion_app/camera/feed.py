"""The quick half of watching a table: hands the follower what the camera saw and what the players tapped."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion_app.camera.follower import Follower, Proposal
from companion_app.camera.frame_reader import SeenFrame, frame_failure
from companion_app.camera.last_minute import LastMinute
from companion_app.camera.taps import LOSE_SIGHT, without_id
from companion_app.game.commands import Command, perform, play_command
from companion_app.game.draft import Draft
from companion_app.game.moves import Kind, Move
from companion_app.storage.database import StorageError
from daifugo import InputError
from vision import Reading
from vision.capture.sources import CameraError
from vision.track.health import Health

OPENING, LOST, FAILING, SKIPPED = "opening", "lost", "failing", "skipped"  # states besides those of `Health`
_FAILING_SECONDS = 1  # of frames that all fail; after it the table counts as unseen
_TOLD_SECONDS = 5  # for which a skipped frame is spoken of


@dataclass(frozen=True)
class CameraState:
    """What the health line says."""

    code: str = OPENING
    cause: InputError | None = None

    @property
    def is_down(self) -> bool:
        return self.code in (LOST, FAILING)

    @property
    def is_well(self) -> bool:
        """Nothing needs the players' attention."""
        return self.code in (OPENING, Health.GOOD)


class Feed:
    """The one way into a watched game, so that its last minute misses nothing. Use it on the game's thread."""

    def __init__(self, follower: Follower, minute: LastMinute | None = None) -> None:
        self.follower, self.minute, self.state = follower, minute, CameraState()
        self._failing_since = math.inf
        self._skipped_at = -math.inf

    @property
    def proposal(self) -> Proposal | None:
        """None while the camera is down: nothing would ever declare it, and it would hide later rulings."""
        return None if self.state.is_down else self.follower.proposal

    # The camera

    def take(self, seen: SeenFrame | CameraError) -> None:
        """Raises `StorageError` if a move could not be saved, and nothing else."""
        if isinstance(seen, CameraError):
            self._go_down(LOST, seen)
            return
        time, shown = seen.time, seen.shown
        try:
            if self.minute:
                self.minute.add(time, None if isinstance(shown, InputError) else shown, seen.jpeg)
            if isinstance(shown, InputError):
                self._fail(time, shown)
                return
            self.follower.follow(shown)
            if self.follower.health.is_blind:
                self.follower.finish()
        except StorageError:
            self._succeed(time)
            raise
        except Exception as error:
            self._fail(time, frame_failure(error))
        else:
            self._succeed(time)

    def _succeed(self, time: float) -> None:
        self._failing_since = math.inf
        if self.state.code != SKIPPED or not 0 <= time - self._skipped_at < _TOLD_SECONDS:
            self.state = CameraState(self.follower.health.value)

    def _fail(self, time: float, error: InputError) -> None:
        self._failing_since, self._skipped_at = min(self._failing_since, time), time
        if time - self._failing_since >= _FAILING_SECONDS:
            self._go_down(FAILING, error)
        elif self.state.code != SKIPPED:
            self.state = CameraState(SKIPPED, error)

    def _go_down(self, code: str, cause: InputError) -> None:
        if self.minute and not self.state.is_down:
            self.minute.note(LOSE_SIGHT)
        if self.state.code != code or (code == LOST and str(cause) != str(self.state.cause)):
            self.state = CameraState(code, cause)
        try:
            self.follower.lose_sight()
        except StorageError:
            raise
        except Exception as error:
            frame_failure(error)  # the line says already that the camera is of no use

    # The players. Each raises `InputError` if it makes no sense, and then nothing has changed.

    def perform(self, command: Command) -> None:
        self._do(partial(perform, command, self.follower), command)

    def put(self, move: Move, draft: Draft) -> None:
        """As the command `play`, but the cards keep what the camera saw of them, to learn from."""
        self._do(partial(self.follower.referee.put, move, draft), play_command(move, draft))

    def take_photo(self, reading: Reading) -> None:
        self.follower.take_photo(reading)
        if self.minute and (drafts := self.follower.referee.all_drafts):
            self.minute.note(play_command(Move(Kind.PLAY, ""), drafts[-1]))

    def advance_clock(self, seconds: float) -> None:
        journal, proposal = self.follower.referee.journal, self.proposal
        revision = journal.revision
        self.follower.clock.advance(seconds, proposal is not None and not proposal.is_short)
        if self.minute and journal.revision != revision:
            self.minute.note(Command("time_up"))

    def _do(self, action: Callable[[], None], command: Command) -> None:
        tap = without_id(command, self.follower)
        action()
        if self.minute:
            self.minute.note(tap)
