"""The newest play on the table, from its first card until the next play's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion_app.camera.plays import thresholds as t
from companion_app.camera.plays.seats import seat_at
from companion_app.camera.plays.situation import Situation
from companion_app.game.draft import Draft
from companion_app.game.moves import Kind, Move
from companion_app.game.questions import IN_HAND
from companion_app.game.referee import Attempt
from daifugo import Verdict
from vision.track.tracks import State, Track


@dataclass(frozen=True)
class Laying:
    """Some cards on the table that are taken for one play."""

    id: str
    tracks: tuple[Track, ...]  # as they were when `draft` was read from them
    draft: Draft
    side: float | None  # that the arm came from
    grown: float  # when its last card came
    still_since: float
    handled: float  # until when a hand has been on it since it grew, without a break
    to_beat: int = 0  # the cards of the field that it is played on
    declared: bool = False
    waited: float = 0  # the longest that it has lain still
    doubt: str = ""  # why the players must be asked whether it was played at all
    gone: float | None = None  # when its cards left, if only what comes next can tell whether they were played
    may_be_old: bool = False  # it turned up with no arm, just as the camera began

    @property
    def is_short(self) -> bool:
        return self.draft.main_count < self.to_beat

    def is_open(self, now: Situation) -> bool:
        """Undeclared or refused, so that its player may still change it or take it back."""
        return not self.declared or now.is_refused(self.id)

    def is_newest(self, now: Situation) -> bool:
        """Whether nothing has been played or passed since."""
        return self.is_open(now) or now.newest == self.id

    def wait(self, now: Situation, delay: float) -> float | None:
        """How long it must lie still to be declared. Too few cards never are."""
        if self.is_short and not now.waiting and not self.doubt:
            return None
        unfinished = not self.draft.order_sure or now.setup.variant.is_unfinished(self.draft.cards, now.game.rules)
        unfinished |= self.doubt == IN_HAND  # most such cards go back out of view
        return max(t.PAUSE * unfinished, delay + (0 if self.to_beat else t.LEAD_SECONDS - t.FOLLOW_SECONDS))

    def watched(self, tracks: Sequence[Track], time: float) -> "Laying":
        """After one more frame. A hand that only rests on it does not hold it up for ever."""
        touched = max(track.touched for track in tracks)
        is_moving = any(track.state in (State.HELD, State.MISSING) or track.misses for track in tracks)
        moved = time if is_moving else max(self.grown, *(track.arrived for track in tracks))
        still_since = max(self.still_since, moved, min(touched, moved + t.PAUSE))
        handled = max(self.handled, touched) if touched - self.handled < t.HANDFUL / 2 else self.handled
        return replace(self, still_since=still_since, handled=handled, waited=max(self.waited, time - still_since))

    def attempt(self, now: Situation, time: float) -> Attempt:
        seat, clear = seat_at(now.setup, self.side)
        in_doubt = not clear or (seat is None and bool(now.setup.sides))
        move = Move(Kind.PLAY, self.id, seat, seat_in_doubt=in_doubt, time=round(time, 2))
        return Attempt(move, now.drafts.get(self.id) or self.draft, doubt=self.doubt)

    def outlook(self, now: Situation) -> tuple[Verdict | None, bool]:
        """How it was or would be ruled, and whether it ends the trick."""
        line = now.line_of(self.id) or now.trial(self.draft, self.side, lead=not self.to_beat)
        verdict = line.ruling.verdict if line else None
        return verdict, verdict == Verdict.VALID and line is not None and line.game.field is None
