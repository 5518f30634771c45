"""The game as the camera needs to know it, at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from companion_app.camera.plays.seats import seat_at
from companion_app.game.draft import Draft
from companion_app.game.inference import Line, field_size, game_before_play, lines_of
from companion_app.game.moves import Kind, Move
from companion_app.game.referee import Attempt, Refusal
from companion_app.game.session import Session
from companion_app.game.setup import Setup
from daifugo import Card, InputError, Verdict
from daifugo.records.record import Game

_LATEST = 200  # lines. No trick is longer, and a frame must not cost more as the game goes on.


@dataclass(frozen=True)
class Situation:
    """A copy of the session's state, which nothing here changes."""

    setup: Setup
    game: Game
    lines: tuple[Line, ...]
    moves: tuple[Move, ...]
    waiting: tuple[Attempt, ...]
    refusal: Refusal | None
    drafts: Mapping[str, Draft]

    @staticmethod
    def of(session: Session) -> "Situation":
        journal, referee = session.journal, session.referee
        drafts = referee.drafts | {one.move.id: one.draft for one in referee.unsettled}
        lines, moves = journal.lines[-_LATEST:], journal.moves[-_LATEST:]
        return Situation(journal.setup, journal.game, lines, moves, tuple(referee.waiting), referee.refusal, drafts)

    @cached_property
    def trick(self) -> list[str]:
        """The plays that make up the field, oldest first."""
        plays: list[str] = []
        for line in self.lines:
            if line.game.field is None:
                plays = []
            elif line.play and line.ruling.verdict == Verdict.VALID:
                plays.append(line.move.id)
        for attempt in self.waiting:
            plays = [*plays, attempt.move.id] if attempt.move.kind == Kind.PLAY else []
        return plays

    @cached_property
    def spent(self) -> set[Card]:
        """Cards that cannot be part of a new play."""
        on_field = (line.play for line in self.lines if line.play and line.move.id in self.trick)
        return self.setup.variant.spent(self.game, [card for play in on_field for card in play.cards])

    @property
    def newest(self) -> str | None:
        """The last play, pass or sweep."""
        moves = [*self.moves, *(attempt.move for attempt in self.waiting)]
        return next((move.id for move in reversed(moves) if move.kind in (Kind.PLAY, Kind.PASS, Kind.SWEEP)), None)

    def is_waiting(self, play: str) -> bool:
        return any(attempt.move.id == play for attempt in self.waiting)

    def is_entered(self, play: str) -> bool:
        return self.is_waiting(play) or any(move.id == play for move in reversed(self.moves))

    def is_refused(self, play: str) -> bool:
        return bool(self.refusal and self.refusal.attempt and self.refusal.line.move.id == play)

    def line_of(self, play: str) -> Line | None:
        return next((line for line in reversed(self.lines) if line.move.id == play and line.play), None)

    def has_stood(self, play: str) -> bool:
        line = self.line_of(play)
        is_waiting = any(one.move.id == play and not one.doubt for one in self.waiting)
        return is_waiting or (line is not None and line.ruling.verdict == Verdict.VALID)

    def cards_to_beat(self, side: float | None) -> int:
        """For a play by that arm, once the silent passes before it are inferred."""
        if self.waiting:
            return self.waiting[-1].draft.main_count
        seat, clear = seat_at(self.setup, side)
        game = game_before_play(self.game, seat if clear else None)
        # A player may beat their own play under some rules, but far more often leads afresh.
        return 0 if clear and self.setup.variant.may_beat_own_play(game, seat) else field_size(game)

    def trial(self, draft: Draft, side: float | None, lead: bool) -> Line | None:
        """How it would be ruled, if that can be known yet. This is shown to nobody."""
        if self.waiting:
            return None
        move = Move(Kind.PLAY, "", seat_at(self.setup, side)[0], draft.text(self.setup.variant), lead=lead)
        try:
            return next((line for line in lines_of(self.game, move) if line.play), None)
        except InputError:  # none of its cards has a name yet
            return None

    def is_no_play(self, draft: Draft) -> bool:
        """Whether it would be refused even as a lead."""
        line = self.trial(draft, None, lead=True)
        return line is not None and line.ruling.verdict == Verdict.UNPLAYABLE

    def fits(self, draft: Draft, side: float | None) -> bool:
        """Whether it could be played on the field as that is."""
        line = self.trial(draft, side, lead=False)
        return line is not None and line.ruling.verdict != Verdict.UNPLAYABLE
