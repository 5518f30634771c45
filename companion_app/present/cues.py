"""Which sound, if any, a change at the table calls for."""

from companion_app.game.clock import WARNINGS
from companion_app.live.snapshot import Snapshot
from daifugo import Effect, Reason, Ruling, Verdict


def ruling_cue(ruling: Ruling, clears: bool) -> str:
    if ruling.verdict != Verdict.VALID:
        return "foul" if ruling.verdict == Verdict.FOUL else "refused"
    if {Effect.REVOLUTION, Effect.COUNTER_REVOLUTION} & set(ruling.effects):
        return "revolution"
    return "cut" if clears and not {Effect.ALL_PASS, Effect.GAME_OVER} & set(ruling.effects) else "valid"


def cue_between(before: Snapshot, now: Snapshot) -> str | None:
    """A proposal makes none: a sound would give away whether it is prime."""
    since = now.timeline.parts_from(before.timeline) if now.timeline is not before.timeline else len(now.moves)
    known = {move.id for move in before.moves[since:]}
    for line in reversed(now.lines[now.timeline.starts[since] :]):
        if line.move.id not in known and line.play:
            return ruling_cue(line.ruling, line.game.field is None)
        if line.move.id not in known and line.ruling.reason == Reason.TIME_OUT:
            return "time_up"
    if now.refusal and now.refusal.declared and not (before.refusal and before.refusal.line is now.refusal.line):
        return "refused"
    if now.ask and now.ask.holds_up and now.ask != before.ask:
        return "question"
    if before.seconds_left is None or now.seconds_left is None:
        return None
    if before.seconds_left > 0 == now.seconds_left:
        return "time_up"
    return "clock" if any(now.seconds_left <= warning < before.seconds_left for warning in WARNINGS) else None
