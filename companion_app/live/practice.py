"""A game against the computer as it runs: the thinking is done on threads, and the front is told of each change."""

import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from random import Random

from companion_app.live.workers import Deliver, Job, Worker
from companion_app.practice.hints import Hint, find_hint
from companion_app.practice.match import PLAYER, Match
from companion_app.practice.options import Options
from daifugo import InputError, Pass, Verdict, dealt, prime

PAUSE = 1.3  # seconds for which a move stays before the computer's next
_HURRIED = 0.3  # of that, once the player is out
_AFTER_A_PASS, _AFTER_A_FOUL = 0.6, 2.5  # a foul has its factors to read


class LivePractice:
    """All its methods are for the front's thread, on which `show` is called too."""

    def __init__(self, deliver: Deliver, show: Callable[[Match], None], fail: Callable[[InputError], None]) -> None:
        self.match: Match | None = None
        self._show = show
        self._computer = Worker("computer", deliver, fail)
        self._adviser = Worker("hints", deliver, fail)

    def close(self) -> None:
        self._computer.close(wait=False)
        self._adviser.close(wait=False)

    def deal(self, options: Options, previous: Sequence[int] = ()) -> None:
        def run(job: Job) -> None:
            _prepare(options.game)
            job.send(partial(self.update, Match.deal(options, Random(), previous)))

        self.match = None
        self._adviser.cancel()
        self._computer.start(run)

    def update(self, match: Match) -> None:
        """Whatever was being thought about an earlier position is dropped."""
        has_moved = self.match is None or match.game is not self.match.game
        self.match = match
        if has_moved:
            self._adviser.cancel()
            self._computer.cancel()
            if match.game.waiting not in (None, PLAYER):
                self._computer.start(partial(self._think, match))
        self._show(match)

    def ask_for_hint(self) -> None:
        if (match := self.match) and match.is_my_turn:
            self._adviser.start(lambda job: job.send(partial(self._hint, find_hint(match.game, Random(0)))))

    def _hint(self, hint: Hint) -> None:
        if self.match:
            self.update(self.match.with_hint(hint))

    def _think(self, match: Match, job: Job) -> None:
        due = time.monotonic() + _pause(match)
        action = match.computers_choice(Random())
        job.cancelled.wait(max(0, due - time.monotonic()))
        job.send(partial(self._move, match.game.waiting or 0, action))

    def _move(self, seat: int, action: dealt.Action) -> None:
        if self.match:
            self.update(self.match.act(seat, action))


@cache
def _prepare(game: str) -> None:
    if game == "prime":
        prime.factorise(4)  # loads SymPy, which the first play would otherwise wait for


def _pause(match: Match) -> float:
    game = match.game
    if PLAYER in game.state.places:
        return PAUSE * _HURRIED
    if game.moves and game.moves[-1].ruling.verdict == Verdict.FOUL:
        return PAUSE * _AFTER_A_FOUL
    return PAUSE * (_AFTER_A_PASS if game.moves and isinstance(game.moves[-1].action, Pass | dealt.Draw) else 1)
