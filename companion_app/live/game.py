"""A game on threads of its own, for a front that must never wait: it sends actions and receives snapshots."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from companion_app.camera.deck_reader import DeckReader
from companion_app.camera.feed import CameraState, Feed
from companion_app.camera.follower import Follower, Proposal
from companion_app.camera.frame_reader import FrameReader
from companion_app.camera.last_minute import LastMinute
from companion_app.camera.plays.orders import Notice
from companion_app.camera.saver import Saver
from companion_app.camera.stalls import Unstalled
from companion_app.game.commands import Command
from companion_app.game.draft import Draft
from companion_app.game.inference import Line
from companion_app.game.journal import Journal
from companion_app.game.moves import Kind, Move
from companion_app.game.questions import Prompt
from companion_app.game.referee import Attempt, Referee, Refusal
from companion_app.game.setup import Setup
from companion_app.live.workers import as_input_error
from companion_app.storage.database import StorageError
from companion_app.storage.games import Store
from companion_app.storage.minutes import minutes_folder
from companion_app.storage.settings import Settings
from daifugo import InputError
from daifugo.records.record import Game
from vision.capture.sources import Source

Action = Callable[[Feed], object]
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
    ask: Prompt | None
    misfits: int
    seconds_left: int | None
    paused: bool
    camera: CameraState
    notice: Notice | None
    can_save: bool  # the last minute
    is_saving: bool
    saved: Path | InputError | None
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
        begin: Callable[[Store], Journal],
        settings: Settings,
        source: Source,
        show: Callable[[Snapshot], None],
        fail: Callable[[InputError], None],
    ) -> None:
        self.source, self.reader = Unstalled(source), DeckReader(folder, settings.deck)
        self._settings = settings
        self._saver = Saver(minutes_folder(folder)) if folder else None
        self._actions: queue.Queue[tuple[Action, bool] | None] = queue.Queue()
        # The referee's thread outlives the window, so that a last tap is still saved.
        threading.Thread(target=self._referee, args=(folder, begin, show, fail), name="referee").start()
        threading.Thread(target=self._watch, name="watcher").start()

    def do(self, action: Action) -> None:
        self._actions.put((action, True))

    def perform(self, command: Command) -> None:
        self.do(lambda feed: feed.perform(command))

    def save_last_minute(self) -> None:
        """Snapshots say how it went."""
        self.do(self._save)

    def _save(self, feed: Feed) -> None:
        if self._saver and feed.minute:
            self._saver.save(feed.minute)

    def close(self) -> None:
        """What was asked for before this is still done."""
        self._actions.put(None)
        self.source.close()

    def _watch(self) -> None:
        frame_reader = FrameReader(self.reader.scan, keeps_pictures=self._saver is not None)
        for frame in self.source.frames():
            self._actions.put((partial(Feed.take, seen=frame_reader.see(frame)), False))
        self._actions.put((lambda feed: feed.follower.finish(), False))

    def _referee(
        self,
        folder: Path | None,
        begin: Callable[[Store], Journal],
        show: Callable[[Snapshot], None],
        fail: Callable[[InputError], None],
    ) -> None:
        try:
            with closing(Store(folder)) as store:
                follower = Follower(Referee(begin(store)), self._settings.delay, self._settings.declare_by_tap)
                self._serve(Feed(follower, LastMinute(follower) if self._saver else None), show)
        except Exception as error:
            self.source.close()
            fail(as_input_error(error))

    def _serve(self, feed: Feed, show: Callable[[Snapshot], None]) -> None:
        referee = feed.follower.referee
        shown, error, ticked = None, None, time.monotonic()
        while True:
            if (snapshot := self._snapshot(feed, error)) != shown:
                show(shown := snapshot)
            try:
                item = self._actions.get(timeout=_TICK_SECONDS)
            except queue.Empty:
                item = lambda _feed: None, False
            if item is None:
                return
            action, by_player = item
            try:
                action(feed)
                passed, ticked = time.monotonic() - ticked, time.monotonic()
                # A long gap is a laptop that slept, and nobody's thinking time.
                feed.advance_clock(min(passed, 2))
                # A play that could not be saved still waits, and is saved as soon as it can be.
                if isinstance(error, StorageError) and referee.waiting:
                    referee.go_on()
                    error = None
                if by_player:
                    error = None
                    self.reader.learn(referee.all_drafts)
            except Exception as failure:
                error = as_input_error(failure)

    def _snapshot(self, feed: Feed, error: InputError | None) -> Snapshot:
        follower, saver = feed.follower, self._saver
        referee, journal = follower.referee, follower.referee.journal
        return Snapshot(
            number=journal.number,
            stamp=follower.stamp,
            setup=journal.setup,
            game=journal.game,
            moves=journal.moves,
            lines=journal.lines,
            drafts=dict(referee.drafts),
            waiting=tuple(referee.waiting),
            proposal=feed.proposal,
            refusal=referee.refusal,
            ask=referee.ask,
            misfits=len(journal.misfits),
            seconds_left=follower.clock.seconds_left,
            paused=follower.clock.paused,
            camera=feed.state,
            notice=follower.notice,
            can_save=feed.minute is not None and feed.minute.size > 0,
            is_saving=saver is not None and saver.is_busy,
            saved=saver.outcome if saver else None,
            error=error,
        )
