"""The newest play on the table, from its first card until the next play's."""

from dataclasses import dataclass, field

import numpy as np

from companion_app.referee.draft import Draft
from companion_app.referee.inference import Line, field_size, game_before_play, lines_of
from companion_app.referee.moves import Kind, Move, new_id
from companion_app.referee.referee import Attempt, Referee
from daifugo import InputError, Verdict, classic
from daifugo.classic.legality import could_grow_into_a_play
from vision import Reading
from vision.ledger import Ledger
from vision.read.layout import frame_of
from vision.watching import Glance

FOLLOW_SECONDS, LEAD_SECONDS = 2, 3  # by default
PAUSE_SECONDS = 7  # players pause for up to six between two cards
REOPEN_SECONDS = PAUSE_SECONDS + 2.5  # with the time to lay the next
_NEAR = 2  # card heights


@dataclass
class Laying:
    referee: Referee
    beneath: Ledger  # the table without it
    reading: Reading
    draft: Draft
    side: float | None  # that the arm came from
    grown: float  # when its last card came
    delay: float  # on a live field; a lead takes a second more
    id: str = field(default_factory=new_id)
    declared: bool = False
    waited: float = 0  # the longest that it has lain still

    def __post_init__(self) -> None:
        self.to_beat = self.cards_in_field()

    def cards_in_field(self) -> int:
        """That it would be played on, once the silent passes before it are inferred."""
        if self.referee.waiting:
            return self.referee.waiting[-1].draft.main_count
        seat, clear = self.referee.match.setup.seat_at(self.side)
        game = game_before_play(self.referee.match.game, seat if clear else None)
        # A player may beat their own play under some rules, but far more often leads afresh.
        return 0 if isinstance(game, classic.Game) and clear and seat == game.owner else field_size(game)

    @property
    def is_short(self) -> bool:
        return self.draft.main_count < self.to_beat

    @property
    def wait(self) -> float | None:
        """How long it must lie still to be declared. Too few cards never are."""
        rules = self.referee.match.game.rules
        if self.is_short and not self.referee.waiting:
            return None
        if isinstance(rules, classic.Rules):
            unfinished = not is_combination(self.reading, rules) and could_grow(self.reading, rules)
        else:
            unfinished = not self.draft.order_sure
        return max(PAUSE_SECONDS * unfinished, self.delay + (0 if self.to_beat else LEAD_SECONDS - FOLLOW_SECONDS))

    @property
    def is_entered(self) -> bool:
        waiting = any(attempt.move.id == self.id for attempt in self.referee.waiting)
        return waiting or self.referee.match.find(self.id) is not None

    @property
    def is_open(self) -> bool:
        """Undeclared or refused, so that its player may still change it or take it back."""
        refusal = self.referee.refusal
        return not self.declared or bool(refusal and refusal.attempt and refusal.line.move.id == self.id)

    @property
    def is_newest(self) -> bool:
        moves = [*self.referee.match.moves, *(attempt.move for attempt in self.referee.waiting)]
        acts = [move.id for move in moves if move.kind in (Kind.PLAY, Kind.PASS, Kind.SWEEP)]
        return self.is_open or acts[-1:] == [self.id]

    def is_disturbed_by(self, glance: Glance) -> bool:
        """At first any motion may be the next card coming. Later, people moving about must not hold the game up."""
        if glance.time - self.grown < PAUSE_SECONDS:
            return True
        cards = (frame_of(seen) for seen in self.reading.seen)
        return any(np.linalg.norm(glance.motion - card.center, axis=1).min() < card.height * _NEAR for card in cards)

    def attempt(self, time: float) -> Attempt:
        seat, clear = self.referee.match.setup.seat_at(self.side)
        move = Move(Kind.PLAY, self.id, seat, seat_in_doubt=not clear, time=round(time, 2))
        return Attempt(move, self.referee.draft_of(self.id) or self.draft)

    def outlook(self) -> tuple[Verdict | None, bool]:
        """How it was or would be ruled, and whether it ends the trick. This is shown to nobody."""
        line = self._line()
        verdict = line.ruling.verdict if line else None
        return verdict, verdict == Verdict.VALID and line is not None and line.game.field is None

    def _line(self) -> Line | None:
        match = self.referee.match
        lines = [line for line in match.lines if line.move.id == self.id]
        if not lines and not self.referee.waiting:
            seat, text = match.setup.seat_at(self.side)[0], self.draft.text(match.setup.is_prime)
            try:
                lines = lines_of(match.game, Move(Kind.PLAY, seat=seat, text=text, lead=not self.to_beat))
            except InputError:  # none of its cards has a name yet
                return None
        return next((line for line in lines if line.play), None)


def is_combination(reading: Reading, rules: classic.Rules) -> bool:
    return bool(reading.cards) and classic.judge(classic.Play(reading.cards), rules=rules).accepted


def could_grow(reading: Reading, rules: classic.Rules) -> bool:
    return bool(reading.cards) and could_grow_into_a_play(classic.Play(reading.cards), rules)
