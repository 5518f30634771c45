"""A game on threads of its own, for a front that must never wait: it sends commands and receives snapshots."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from companion_app.camera.deck_reader import DeckReader
from companion_app.camera.failures import as_input_error
from companion_app.camera.feed import Feed
from companion_app.camera.follower import Follower
from companion_app.camera.frame_reader import FrameReader, SeenFrame
from companion_app.camera.saver import Saver
from companion_app.camera.stalls import Unstalled
from companion_app.game.commands import Command, Stamp
from companion_app.game.journal import Journal
from companion_app.game.session import Session
from companion_app.live.pictures import Pictures
from companion_app.live.snapshot import Snapshot
from companion_app.storage.games import Store
from companion_app.storage.minutes import minutes_folder
from companion_app.storage.settings import Settings
from daifugo import InputError
from vision import Reading
from vision.capture.sources import CameraError, Frame, Source

Begin = Callable[[Store], Journal]
Show = Callable[[Snapshot], None]
Fail = Callable[[InputError], None]
_Action = Callable[[Feed], object]
_TICK_SECONDS = 0.25


class LiveGame:
    """One thread owns the session, and another reads the camera.

    `begin` gives the journal from the store in `folder`. `show` and `fail` are called on the session's thread.
    """

    def __init__(
        self, folder: Path | None, begin: Begin, settings: Settings, source: Source, show: Show, fail: Fail
    ) -> None:
        self.source, self.reader = Unstalled(source), DeckReader(folder, settings.deck)
        self._settings, self._folder = settings, folder
        self._pictures = Pictures()
        self._actions: queue.Queue[tuple[_Action, Future[None] | None] | None] = queue.Queue()
        # The session's thread outlives the window, so that a last tap is still saved.
        self._thread = threading.Thread(target=self._run, args=(begin, show, fail), name="session")
        self._thread.start()
        threading.Thread(target=self._watch, name="watcher").start()

    def perform(self, command: Command) -> Future[None]:
        """The future fails with an `InputError` if it was not done. It is settled once the snapshot has been shown."""
        return self._ask(partial(Feed.perform, command=command))

    def take_photo(self, photo: Reading, stamp: Stamp | None) -> Future[None]:
        return self._ask(partial(Feed.take_photo, photo=photo, stamp=stamp))

    def close(self) -> None:
        """What was asked for before this is still done."""
        self._actions.put(None)
        self.source.close()

    def wait(self) -> None:
        """Until it has closed, and its clock has been stored."""
        self._thread.join()

    def _ask(self, action: _Action) -> Future[None]:
        done: Future[None] = Future()
        self._actions.put((action, done))
        return done

    def _watch(self) -> None:
        frames = FrameReader(self.reader.scan, keeps_pictures=self._folder is not None)
        for frame in self.source.frames():
            self._actions.put((partial(self._take, frame, frames.see(frame)), None))
        self._actions.put((Feed.finish, None))

    def _take(self, frame: Frame | CameraError, seen: SeenFrame | CameraError, feed: Feed) -> None:
        feed.take(seen)
        if isinstance(frame, Frame):
            self._pictures.note(feed.session, frame.image)

    def _run(self, begin: Begin, show: Show, fail: Fail) -> None:
        try:
            with closing(Store(self._folder)) as store, closing(Session(begin(store))) as session:
                follower = Follower(session, self._settings.delay, self._settings.declare_by_tap)
                saver = Saver(minutes_folder(self._folder)) if self._folder else None
                self._serve(Feed(follower, saver, self.reader), show)
        except Exception as error:
            self.source.close()
            fail(as_input_error(error))

    def _serve(self, feed: Feed, show: Show) -> None:
        show(shown := Snapshot.of(feed))
        error, ticked = None, time.monotonic()
        while True:
            item: tuple[_Action, Future[None] | None] | None = (lambda _feed: None, None)
            with suppress(queue.Empty):
                item = self._actions.get(timeout=_TICK_SECONDS)
            if item is None:
                return
            action, done = item
            if done and not done.set_running_or_notify_cancel():
                continue
            failure = _attempt(action, feed)
            passed, ticked = time.monotonic() - ticked, time.monotonic()
            # A command's trouble is its sender's alone. Any other is shown to everyone, until the next command.
            error = _attempt(partial(Feed.tick, seconds=passed), feed) or (None if done else failure or error)
            if (snapshot := Snapshot.of(feed, error, self._pictures.of(feed.session.referee.ask))) != shown:
                show(shown := snapshot)
            if done:
                done.set_exception(failure) if failure else done.set_result(None)


def _attempt(action: _Action, feed: Feed) -> InputError | None:
    try:
        action(feed)
    except Exception as error:
        return as_input_error(error)
    return None
