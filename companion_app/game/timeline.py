"""The moves of a game with their rulings, as a value. Every change gives a new timeline."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from companion_app.game.draft import Draft
from companion_app.game.inference import Line, deciding_line, lines_of
from companion_app.game.moves import Move
from companion_app.game.setup import Setup
from daifugo import InputError
from daifugo.records.record import Game

_RECENT = 500  # lines. Nothing further back bears on the next move, which so costs the same however long the game is.


@dataclass(frozen=True)
class Timeline:
    """A list of moves, and the lines that replaying them gives."""

    setup: Setup
    moves: tuple[Move, ...] = ()
    lines: tuple[Line, ...] = ()
    starts: tuple[int, ...] = (0,)  # where each move's lines begin, and then where the last one's end
    misfits: tuple[int, ...] = ()  # the positions of moves that a correction has made impossible

    @property
    def game(self) -> Game:
        return self.lines[-1].game if self.lines else self.setup.start

    @cached_property
    def recent(self) -> tuple[Line, ...]:
        return self.lines[-_RECENT:]

    def position(self, move_id: str) -> int | None:
        return next((at for at in reversed(range(len(self.moves))) if self.moves[at].id == move_id), None)

    def find(self, move_id: str) -> Move | None:
        at = self.position(move_id)
        return None if at is None else self.moves[at]

    def lines_at(self, position: int) -> tuple[Line, ...]:
        return self.lines[self.starts[position] : self.starts[position + 1]]

    def draft_at(self, position: int, seen: Draft | None) -> Draft:
        """That move's cards: as they were `seen`, with where they lie, unless it has been changed since."""
        if seen and seen.text(self.setup.variant) == self.moves[position].text:
            return seen
        return Draft.from_play(next((line.play for line in self.lines_at(position) if line.play), None))

    def owners(self, since: int) -> Iterator[tuple[Move, int | None]]:
        """Each move from that position on, with the seat that it is recorded for, if any."""
        for at in range(since, len(self.moves)):
            yield self.moves[at], _owner(self.lines_at(at)) if self.setup.seated else None

    def parts_from(self, other: "Timeline") -> int:
        """The first position at which the two differ."""
        shared = min(len(self.moves), len(other.moves))
        if self.moves[:shared] == other.moves[:shared]:
            return shared
        return next(at for at in range(shared) if self.moves[at] != other.moves[at])

    def spliced(self, at: int, removed: int, moves: Sequence[Move]) -> "Timeline":
        """Only the moves from `at` on are replayed."""
        tail, lines = (*moves, *self.moves[at + removed :]), list[Line]()
        starts, misfits = [self.starts[at]], [one for one in self.misfits if one < at]
        game = self.lines[starts[0] - 1].game if starts[0] else self.setup.start
        for position, move in enumerate(tail, at):
            lines += (its := lines_of(lines[-1].game if lines else game, move))
            starts.append(starts[0] + len(lines))
            misfits += [position] * any(not line.ruling.accepted for line in its)
        kept = self.lines[: starts[0]]
        return Timeline(self.setup, self.moves[:at] + tail, (*kept, *lines), (*self.starts[:at], *starts), (*misfits,))

    def adding(self, move: Move, before: str | None = None) -> "Timeline":
        return self.spliced(len(self.moves) if before is None else self._known(before), 0, [move])

    def changing(self, move: Move) -> "Timeline":
        return self.spliced(self._known(move.id), 1, [move])

    def removing(self, move_id: str) -> "Timeline":
        return self.spliced(self._known(move_id), 1, [])

    def with_owners_of(self, before: "Timeline") -> "Timeline":
        """Moves that went to whoever was on turn stay with that player. The passes between them are inferred."""
        since = self.parts_from(before)
        owners = {move.id: seat for move, seat in before.owners(since) if move.seat is None and seat is not None}
        game, moves = self.lines[self.starts[since] - 1].game if self.starts[since] else self.setup.start, []
        for move in self.moves[since:]:
            lines = lines_of(game, move)
            if move.seat is None and owners.get(move.id) not in (None, _owner(lines)):
                lines = lines_of(game, move := replace(move, seat=owners[move.id]))
            game = lines[-1].game if lines else game
            moves.append(move)
        return self.spliced(since, len(moves), moves)

    def reassigned_since(self, before: "Timeline") -> list[tuple[int, int]]:
        """The position and seat of each move that belonged to another player `before`, or came after the end."""
        since = self.parts_from(before)
        was = {move.id: seat for move, seat in before.owners(since)}
        now = enumerate(self.owners(since), since)
        return [(at, seat) for at, (move, seat) in now if seat is not None and was.get(move.id, seat) != seat]

    def _known(self, move_id: str) -> int:
        if (at := self.position(move_id)) is None:
            raise InputError("that move is no longer in the game")
        return at


def _owner(lines: Sequence[Line]) -> int | None:
    """A move that no longer fits still has its player."""
    return deciding_line(lines).seat if lines and lines[0].move.has_owner else None
