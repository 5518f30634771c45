"""A game in progress: its journal, and the moves and rulings that replaying the journal gives."""

from collections.abc import Sequence

from companion_app.game.inference import Line, lines_of
from companion_app.game.moves import Move
from companion_app.game.setup import Setup
from companion_app.storage.database import ConflictError, StorageError
from companion_app.storage.games import Json, Store
from daifugo import InputError
from daifugo.records.record import Game


class Journal:
    """Every change is stored before it takes effect. If it cannot be, `StorageError` is raised."""

    def __init__(self, store: Store, number: int) -> None:
        self._store, self.number = store, number
        self._load()

    @staticmethod
    def begin(store: Store, setup: Setup, moves: Sequence[Move] = ()) -> "Journal":
        return Journal(store, store.add_game(setup.to_json(), _entry(0, 0, moves) if moves else None))

    @staticmethod
    def resume(store: Store) -> "Journal":
        if not (games := store.games()):
            raise InputError("there is no saved game to resume")
        return Journal(store, games[0][0])

    @property
    def game(self) -> Game:
        return self.lines[-1].game if self.lines else self.setup.start

    @property
    def misfits(self) -> list[Line]:
        """Moves that a correction has made impossible. They are passed over, and kept for correcting."""
        return [line for line in self.lines if not line.ruling.accepted]

    @property
    def revision(self) -> int:
        """It grows with every change, an undo included."""
        return self._entries

    @property
    def can_undo(self) -> bool:
        return bool(self._undoing)

    def find(self, move_id: str) -> Move | None:
        return next((move for move in self.moves if move.id == move_id), None)

    def add(self, move: Move, before: str | None = None) -> None:
        self._splice(len(self.moves) if before is None else self._position(before), 0, [move])

    def change(self, move: Move) -> None:
        self._splice(self._position(move.id), 1, [move])

    def remove(self, move_id: str) -> None:
        self._splice(self._position(move_id), 1, [])

    def retract(self, move_id: str) -> None:
        """Takes back a move of the referee's own, so that no later Undo brings it back."""
        while self._undoing and self._last_changed() == [move_id]:
            self.undo()
        if self.find(move_id):
            self.remove(move_id)

    def _last_changed(self) -> list[str]:
        at, count, _ = self._undoing[-1]
        return [move.id for move in self.moves[at : at + count]]

    def undo(self) -> None:
        if self._undoing:
            self._write({"undo": True})

    def _position(self, move_id: str) -> int:
        if (move := self.find(move_id)) is None:
            raise InputError("that move is no longer in the game")
        return self.moves.index(move)

    def _splice(self, at: int, removed: int, moves: Sequence[Move]) -> None:
        for move in moves:
            lines_of(self.setup.start, move)  # what cannot be read must not get into the journal
        self._write(_entry(at, removed, moves))

    def _write(self, entry: Json) -> None:
        try:
            self._store.append(self.number, self._entries, entry)
        except ConflictError:
            self._load()
            raise
        self._follow(entry)
        self._replay()

    def _load(self) -> None:
        setup, entries = self._store.load(self.number)
        self.moves: tuple[Move, ...] = ()
        self.lines: tuple[Line, ...] = ()
        self._undoing: list[tuple[int, int, tuple[Move, ...]]] = []
        self._entries = 0
        try:
            self.setup = Setup.from_json(setup)
            for entry in entries:
                self._follow(entry)
            self._replay()
        except (LookupError, TypeError, ValueError) as error:
            raise StorageError("saved game {number} is damaged, and is left as it is", number=self.number) from error

    def _follow(self, entry: Json) -> None:
        self._entries += 1
        if entry.get("undo"):
            at, removed, moves = self._undoing.pop()
        else:
            at, removed, moves = entry["at"], entry["removed"], tuple(map(Move.from_json, entry["moves"]))
            self._undoing.append((at, len(moves), self.moves[at : at + removed]))
        self.moves = self.moves[:at] + moves + self.moves[at + removed :]

    def _replay(self) -> None:
        lines: list[Line] = []
        for move in self.moves:
            lines += lines_of(lines[-1].game if lines else self.setup.start, move)
        self.lines = tuple(lines)


def _entry(at: int, removed: int, moves: Sequence[Move]) -> Json:
    return {"at": at, "removed": removed, "moves": [move.to_json() for move in moves]}
