"""A record for other people to read: standard 数譜 under comments that say when, where, who and how it ended."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from daifugo import options, prime
from daifugo.errors import InputError
from daifugo.records import headers
from daifugo.records.deducing import with_hands, without_going_out_counts
from daifugo.records.files import read_record, write_record
from daifugo.records.notes import LETTERS, write_note, write_player
from daifugo.records.record import Record
from daifugo.records.replaying import Replay, replay
from daifugo.rulings import Verdict


def publish_record(
    record: Record, *, date: datetime.date | None = None, event: str = "", hands: Sequence[str] = ()
) -> str:
    """Text that `read_record` turns into the same game. `hands` are a prime game's opening hands, by seat."""
    full = write_record(record)  # which refuses a record that does not replay
    notes = {"event": " ".join(event.split()), "date": date.isoformat() if date else ""}
    if not isinstance(record.start, prime.Game):
        return _notes(notes | {"result": _result(replay(record))}) + full
    deduced = with_hands(record, hands) if any(hands) else None
    record = deduced.record if deduced else record
    start, played = record.start, replay(record)
    assert isinstance(start, prime.Game)
    notes |= dict(zip(LETTERS, map(write_player, start.players), strict=False))
    notes |= {"ruleset": _ruleset(start.rules), "result": _result(played)}
    if deduced and deduced.guessed:
        moves = ", ".join(map(str, deduced.guessed))
        notes["note"] = f"nobody noted the draws at these moves, and they may have come earlier: {moves}"
    lettered = Record(
        replace(start, players=tuple(LETTERS[: len(start.players)])),
        tuple(step.event for step in without_going_out_counts(played.steps)),
    )
    counts = "".join(headers.write_counts([hand.count for hand in start.hands])).removeprefix("hands: ")
    is_odd_deal = any(not hand.exact and hand.count not in (None, start.rules.hand_size) for hand in start.hands)
    for dealt in (counts,) if is_odd_deal else ("", counts):  # a usual deal is told if it decides a place or a penalty
        with suppress(InputError):
            text = _notes(notes | {"dealt": dealt}) + write_record(lettered, plain=True)
            if _story(replay(read_record(text))) == _story(played):
                return text
    # Standard 数譜 has no way to say some things, such as cards put under a short pile.
    return _notes({key: value for key, value in notes.items() if key not in (*LETTERS, "ruleset")}) + write_record(
        record
    )


def _notes(notes: dict[str, str]) -> str:
    return "".join(write_note(key, value) for key, value in notes.items() if value)


def _ruleset(rules: prime.Rules) -> str:
    """The nearest preset, and how these rules differ from it."""
    values = options.write_options(rules)
    changes = {
        name: [
            f"{option}={values[option]}"
            for option, value in options.write_options(preset).items()
            if value != values[option]
        ]
        for name, preset in prime.PRESETS.items()
    }
    nearest = min(changes, key=lambda name: len(changes[name]))
    return "" if rules == prime.Rules() else " ".join([nearest, *changes[nearest]])


def _result(played: Replay) -> str:
    game = played.game
    places = (f"{place}. {write_player(game.players[seat])}" for place, seat in enumerate(game.ranking or (), 1))
    return "  ".join(places) or "unfinished"


def _story(played: Replay) -> tuple[object, ...]:
    """All that a reader of the record would call the game."""
    turns = [
        (step.seat, step.ruling.verdict, step.ruling.value, step.ruling.penalty)
        for step in played.steps
        if isinstance(step.event, prime.Lay) or step.ruling.verdict == Verdict.PASS
    ]
    return played.fault, played.game.players, played.game.ranking, turns
