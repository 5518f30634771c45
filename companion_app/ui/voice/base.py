"""What every platform's voice shares: a thread of its own, on which only the newest call is said."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from companion_app.present.calls import Call


class Voice(ABC):
    """Nothing is loaded before `prepare`, and only `close` waits. A voice that fails has no languages from then on."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(1, "voice")
        self._languages: frozenset[str] = frozenset()
        self._newest = Call()
        self._prepared: Future[None] | None = None

    def prepare(self, done: Callable[[], object] = lambda: None) -> None:
        """`done` is called, on any thread, once the languages are known."""
        self._prepared = self._prepared or self._pool.submit(self._attempt, self._open)
        self._prepared.add_done_callback(lambda _future: done())

    def speaks(self, language: str) -> bool:
        return language in self._languages

    def say(self, call: Call) -> None:
        """Cuts short what is being said, and drops what is waiting."""
        self._newest = call
        if self._languages:
            self._pool.submit(self._attempt, lambda: self._replace(call))

    def close(self) -> None:
        self._newest = Call()
        self._interrupt()
        self._pool.shutdown(cancel_futures=True)
        self._release()

    def _replace(self, call: Call) -> None:
        self._hush()
        if call is self._newest and call.sentences and self.speaks(call.language):
            self._speak(call)

    def _attempt(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception:  # whatever the system's engine does, the game goes on with tones
            self._languages = frozenset()

    @abstractmethod
    def _open(self) -> None:
        """Starts the engine, and sets `_languages`."""

    @abstractmethod
    def _speak(self, call: Call) -> None:
        """Returns as soon as it has begun."""

    @abstractmethod
    def _hush(self) -> None:
        """Stops what is being said, if anything."""

    @abstractmethod
    def _interrupt(self) -> None:
        """Ends any wait for the engine, from another thread."""

    @abstractmethod
    def _release(self) -> None:
        """Stops the engine for good."""
