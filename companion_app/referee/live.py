"""A game on threads of its own, for a front that must never wait: it sends actions and receives snapshots."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from companion_app.camera.follower import Follower, Proposal
from companion_app.referee.draft import Draft
from companion_app.referee.inference import Line
from companion_app.referee.match import Match
from companion_app.referee.moves import Kind, Move
from companion_app.referee.questions import Ask
from companion_app.referee.referee import Attempt, Referee, Refusal
from companion_app.referee.setup import Setup
from companion_app.referee.sight import Sight
from companion_app.referee.workers import as_input_error
from companion_app.storage.database import StorageError
from companion_app.storage.settings import Settings
from companion_app.storage.store import Store
from daifugo import InputError
from daifugo.records.record import Game
from vision.capture.framing import Hint, hint_for
from vision.capture.sources import CameraError, Source
from vision.watching import Glance, Watcher

Action = Callable[[Follower], object]
_TICK_SECONDS = 0.25


@dataclass(frozen=True)
class Snapshot:
    """All of it has been stored."""

    number: int
    stamp: str
    setup: Setup
    game: Game
    moves: tuple[Move, ...]
    lines: tuple[Line, ...]
    drafts: dict[str, Draft]
    waiting: tuple[Attempt, ...]
    proposal: Proposal | None
    refusal: Refusal | None
    ask: Ask | None
    misfits: int
    seconds_left: int | None
    paused: bool
    hint: Hint | None
    camera_trouble: InputError | None
    error: InputError | None

    @property
    def in_focus(self) -> tuple[Move, Draft]:
        """The play that the players are looking at: asked about, proposed, refused or last judged."""
        if self.waiting and self.waiting[0].move.kind == Kind.PLAY:
            return self.waiting[0].move, self.waiting[0].draft
        if self.proposal:
            return Move(Kind.PLAY, self.proposal.id, self.proposal.seat), self.proposal.draft
        if self.refusal and self.refusal.attempt:
            return self.refusal.attempt.move, self.refusal.attempt.draft
        last = next((move for move in reversed(self.moves) if move.kind == Kind.PLAY), Move(Kind.PLAY))
        return last, self.draft_of(last)

    def draft_of(self, move: Move) -> Draft:
        """With where its cards lie, if the camera saw it and it has not been changed since."""
        seen = self.drafts.get(move.id)
        if seen and seen.text(self.setup.is_prime) == move.text:
            return seen
        play = next((line.play for line in self.lines if line.move.id == move.id and line.play), None)
        return Draft.from_play(play) if play else Draft()


class LiveGame:
    """`begin` gives the match from the store in `folder`. `show` and `fail` are called on the game's thread."""

    def __init__(
        self,
        folder: Path | None,
        begin: Callable[[Store], Match],
        settings: Settings,
        source: Source,
        show: Callable[[Snapshot], None],
        fail: Callable[[InputError], None],
    ) -> None:
        self.source, self.sight = source, Sight(folder, settings.deck)
        self._settings = settings
        self._hint: Hint | None = None
        self._actions: queue.Queue[tuple[Action, bool] | None] = queue.Queue()
        self._camera_trouble: InputError | None = None
        # The referee's thread outlives the window, so that a last tap is still saved.
        threading.Thread(target=self._referee, args=(folder, begin, show, fail), name="referee").start()
        threading.Thread(target=self._watch, name="watcher").start()

    def do(self, action: Action) -> None:
        self._actions.put((action, True))

    def close(self) -> None:
        """What was asked for before this is still done."""
        self.source.close()
        self._actions.put(None)

    def _watch(self) -> None:
        try:
            watcher = Watcher(self.sight.look)
            for frame in self.source.frames():
                if isinstance(frame, CameraError):
                    watcher.forget()
                    self._actions.put((partial(self._lose_camera, frame), False))
                else:
                    self._actions.put((partial(self._follow, watcher.feed(frame)), False))
        except Exception as error:
            self._actions.put((partial(self._lose_camera, as_input_error(error)), False))

    def _follow(self, glance: Glance, follower: Follower) -> None:
        self._camera_trouble = None
        follower.follow(glance)
        if (table := glance.table) and not table.busy:
            slots = follower.proposal.draft.slots if follower.proposal else ()
            self._hint = hint_for(table.view, [slot.seen for slot in slots if slot.seen])

    def _lose_camera(self, error: InputError, follower: Follower) -> None:
        self._camera_trouble = error
        follower.lose_sight()

    def _referee(
        self,
        folder: Path | None,
        begin: Callable[[Store], Match],
        show: Callable[[Snapshot], None],
        fail: Callable[[InputError], None],
    ) -> None:
        try:
            with closing(Store(folder)) as store:
                self._serve(Follower(Referee(begin(store)), self._settings.delay, self._settings.declare_by_tap), show)
        except Exception as error:
            self.source.close()
            fail(as_input_error(error))

    def _serve(self, follower: Follower, show: Callable[[Snapshot], None]) -> None:
        shown, error, ticked = None, None, time.monotonic()
        while True:
            if (snapshot := self._snapshot(follower, error)) != shown:
                show(shown := snapshot)
            try:
                item = self._actions.get(timeout=_TICK_SECONDS)
            except queue.Empty:
                item = lambda _follower: None, False
            if item is None:
                return
            action, by_player = item
            try:
                action(follower)
                passed, ticked = time.monotonic() - ticked, time.monotonic()
                # A long gap is a laptop that slept, and nobody's thinking time.
                follower.clock.advance(min(passed, 2), follower.proposal is not None and not follower.proposal.is_short)
                # A play that could not be saved still waits, and is saved as soon as it can be.
                if isinstance(error, StorageError) and follower.referee.waiting:
                    follower.referee.go_on()
                    error = None
                if by_player:
                    error = None
                    self.sight.learn(follower.referee.all_drafts)
            except Exception as failure:
                error = as_input_error(failure)

    def _snapshot(self, follower: Follower, error: InputError | None) -> Snapshot:
        referee, match = follower.referee, follower.referee.match
        return Snapshot(
            number=match.number,
            stamp=follower.stamp,
            setup=match.setup,
            game=match.game,
            moves=match.moves,
            lines=match.lines,
            drafts=dict(referee.drafts),
            waiting=tuple(referee.waiting),
            proposal=follower.proposal,
            refusal=referee.refusal,
            ask=referee.ask,
            misfits=len(match.misfits),
            seconds_left=follower.clock.seconds_left,
            paused=follower.clock.paused,
            hint=self._hint,
            camera_trouble=self._camera_trouble,
            error=error,
        )
