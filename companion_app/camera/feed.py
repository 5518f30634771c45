"""The one way into a game that has a camera: its frames, the players' commands, and the passing of time."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace

from companion_app.camera.deck_reader import DeckReader
from companion_app.camera.failures import as_input_error
from companion_app.camera.follower import Follower
from companion_app.camera.frame_reader import SeenFrame
from companion_app.camera.last_minute import LastMinute
from companion_app.camera.photos import attempt_in
from companion_app.camera.saver import Saver
from companion_app.camera.taps import LOSE_SIGHT, tap_of
from companion_app.game import commands as do
from companion_app.game.commands import Command, Stamp
from companion_app.game.stamps import moved_on
from companion_app.storage.folders import StorageError
from daifugo import InputError
from vision import Reading
from vision.capture.sources import CameraError
from vision.track.health import Health

OPENING, LOST, FAILING, SKIPPED = "opening", "lost", "failing", "skipped"  # states besides those of `Health`
_FAILING_SECONDS = 1  # of frames that all fail; after it the table counts as unseen
_TOLD_SECONDS = 5  # for which a skipped frame, or a gap in the picture, is spoken of
_LONGEST_TICK = 2  # a longer gap is a laptop that slept, and nobody's thinking time


@dataclass(frozen=True)
class CameraState:
    """What the health line says."""

    code: str = OPENING
    cause: InputError | None = None
    is_back: bool = False  # it has only just begun to see again

    @property
    def is_down(self) -> bool:
        return self.code in (LOST, FAILING)

    @property
    def is_blind(self) -> bool:
        return self.is_down or self.code in (Health.DARK, Health.COVERED, Health.FROZEN)

    @property
    def is_well(self) -> bool:
        """Nothing needs the players' attention."""
        return self.code in (OPENING, Health.GOOD) and not self.is_back


class Feed:
    """Passes everything on to the follower or the session, and notes it for the last minute. Use it from one thread.

    With no `saver`, no last minute is kept. With no `reader`, corrections teach nothing.
    """

    def __init__(self, follower: Follower, saver: Saver | None = None, reader: DeckReader | None = None) -> None:
        self.follower, self.session, self.saver, self._reader = follower, follower.session, saver, reader
        self.minute, self.state = LastMinute(follower) if saver else None, CameraState()
        self._failing_since = math.inf
        self._skipped_at = self._back_at = -math.inf
        self._has_seen = False

    # The camera

    def take(self, seen: SeenFrame | CameraError) -> None:
        """Raises `StorageError` if a move could not be withdrawn, and nothing else."""
        try:
            self._go_down(LOST, seen) if isinstance(seen, CameraError) else self._take_frame(seen)
        finally:
            self._propose()

    def finish(self) -> None:
        """No more frames will come."""
        self.follower.finish()
        self._propose()

    def _take_frame(self, seen: SeenFrame) -> None:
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
            self._fail(time, as_input_error(error))
        else:
            self._succeed(time)

    def _succeed(self, time: float) -> None:
        self._failing_since, health = math.inf, self.follower.health
        if self.state.is_blind and self._has_seen:
            self._back_at = time
        self._has_seen |= not health.is_blind
        if self.state.code != SKIPPED or not 0 <= time - self._skipped_at < _TOLD_SECONDS:
            is_back = health == Health.GOOD and 0 <= time - self._back_at < _TOLD_SECONDS
            self.state = CameraState(health.value, is_back=is_back)

    def _fail(self, time: float, error: InputError) -> None:
        self._failing_since, self._skipped_at = min(self._failing_since, time), time
        if time - self._failing_since >= _FAILING_SECONDS:
            self._go_down(FAILING, error)
        elif self.state.code != SKIPPED:
            self.state = CameraState(SKIPPED, error)

    def _go_down(self, code: str, cause: InputError) -> None:
        if self.minute and not self.state.is_down:
            self.minute.note({"do": LOSE_SIGHT})
        if self.state.code != code or (code == LOST and str(cause) != str(self.state.cause)):
            self.state = CameraState(code, cause)
        try:
            self.follower.lose_sight()
        except StorageError:
            raise
        except Exception as error:
            as_input_error(error)  # the line says already that the camera is of no use

    def _propose(self) -> None:
        """Nothing while the camera is down: it would never be declared, and would hide later rulings."""
        self.session.propose(None if self.state.is_down else self.follower.proposal)

    # The players. Each raises `InputError` if it is stale or makes no sense, and then nothing has changed.

    def perform(self, command: Command) -> None:
        tap, follower, proposal = tap_of(command, self.session), self.follower, self.session.proposal
        match command:
            case do.SaveMinute():
                if self.saver and self.minute:
                    self.saver.save(self.minute)
                return
            case do.Declare(move) | do.Dismiss(move):
                self.session.admit(command)
                if move and (proposal is None or proposal.id != move):
                    raise moved_on()
                follower.declare() if isinstance(command, do.Declare) else follower.dismiss()
            case do.Flip():
                self._flip(command)
            case _:
                self.session.perform(command)
        self._propose()
        if self.minute and not isinstance(command, do.HoldClock):
            self.minute.note(tap)
        if self._reader:
            with suppress(InputError):  # the move is made, even if its deck has been forgotten meanwhile
                self._reader.learn(self.session.referee.all_drafts)

    def _flip(self, command: do.Flip) -> None:
        """Turns one play round. If the camera read it, or there is none, the camera reads that way from now on."""
        if not command.move or self.follower.is_following(command.move):
            self.session.admit(command)
            self.follower.flip()
            return
        self.session.perform(command)
        if self.session.play_of(command.move)[0].time is not None:
            self.follower.plays = replace(self.follower.plays, flipped=not self.follower.plays.flipped)

    def take_photo(self, photo: Reading, stamp: Stamp | None = None) -> None:
        attempt = attempt_in(photo, self.session)
        self.session.perform(do.Submit(attempt, stamp=stamp))
        if self.minute and all(slot.card or slot.sign for slot in attempt.draft.slots):
            self.minute.note(tap_of(do.Play(draft=attempt.draft), self.session))

    def tick(self, seconds: float) -> None:
        if self.session.tick(min(seconds, _LONGEST_TICK)) and self.minute:
            self.minute.note(tap_of(do.TimeUp(), self.session))
