"""数譜, the record of a game of Prime Daifugō. docs/records.md describes it."""

from collections.abc import Sequence

from daifugo import prime
from daifugo.errors import InputError
from daifugo.prime.game import MOST_PLAYERS
from daifugo.records import headers
from daifugo.records.lines import Header, TextLine
from daifugo.records.names import find_seat, is_plain, read_names, seat_of, write_name
from daifugo.records.record import Claims, Record
from daifugo.records.replaying import Step
from daifugo.records.sufu_lines import Sorted, Turn, sort_lines
from daifugo.records.sufu_moves import Entry, read_turn, write_action
from daifugo.rulings import Effect, Verdict
from daifugo.seats import Recount, Resign, check_players
from daifugo.text import excerpt


def read_sufu(header: Header, body: list[TextLine], preset: str | None) -> Record:
    listed: Sequence[str] = ()
    if line := header.get("players"):
        with line.blamed():
            listed = check_players(read_names(line.text), MOST_PLAYERS)
    lines = sort_lines(body, listed)
    if not (lines.turns or lines.hands or listed):
        raise InputError("there is no game in this text")
    labels = listed or _seating(lines)
    entries = [entry for turn in lines.turns for entry in _read_turn(turn, labels)]
    leader = headers.read_seat(header, "leader", labels)
    if leader is None:
        leader = next((event.seat for event, _ in entries if not isinstance(event, prime.Elapse)), 0) or 0
    known = {seat_of(labels, label): hand for label, hand in lines.hands.items() if hand}
    counted = (prime.Hand.about(n) if n else prime.Hand.unknown() for n in headers.read_counts(header, labels))
    rules = headers.read_rules(header, prime.PRESETS, preset)
    names = [lines.names.get(label, label) for label in labels]
    start = prime.new_game(
        names if len(set(names)) == len(names) else labels,
        rules,
        hands=[known.get(seat, hand) for seat, hand in enumerate(counted)],
        leader=leader,
    )
    events, claims = (event for event, _ in entries), (claims for _, claims in entries)
    return Record(start, tuple(events), tuple(claims), tuple(sorted(lines.passed_over)))


def _read_turn(turn: Turn, players: Sequence[str]) -> list[Entry]:
    with turn.line.blamed():
        if turn.label is not None:
            return read_turn(turn.move, seat_of(players, turn.label), turn.line.number)
        try:
            return [(prime.Elapse(float(turn.move)), Claims(turn.line.number))]
        except ValueError:
            raise InputError("{seconds} is not a length of time", seconds=excerpt(turn.move)) from None


def _seating(lines: Sorted) -> Sequence[str]:
    """Seats follow the list of names or the hands, if everyone is in it, or else the moves."""
    movers: list[str] = []
    for turn in lines.turns:
        if turn.label is not None and find_seat(movers, turn.label) is None:
            movers.append(turn.label)
        if len(movers) > MOST_PLAYERS:
            with turn.line.blamed():
                check_players(movers, MOST_PLAYERS)
    given = list(dict.fromkeys([*lines.names, *lines.hands]))
    all_given = all(find_seat(given, name) is not None for name in movers)
    players = given if all_given else movers + [name for name in given if find_seat(movers, name) is None]
    # A record may stop before the second player has moved.
    return players if len(players) > 1 else [*players, "B" if find_seat(players, "B") is None else "A"]


def write_sufu(start: prime.Game, steps: Sequence[Step], plain: bool) -> list[str]:
    names = [write_name(name) for name in start.players]
    if plain:
        names = names if all(map(is_plain, start.players)) else list("ABCDEF")
        steps = [step for step in steps if _is_standard(step)]
    lines = [] if plain else _write_header(start, names)
    lines += [f"{names[seat]}:({hand.ranks})" for seat, hand in enumerate(start.hands) if hand.exact]
    drawer = None
    for step in steps:
        action = "投了" if plain and isinstance(step.event, Resign) else write_action(step)
        if isinstance(step.event, prime.Elapse) and not plain:
            lines.append(f"time: {float(step.event.seconds)}")
        elif step.seat == drawer and not isinstance(step.event, Recount):
            lines[-1] += action
        else:
            lines.append(f"{names[step.seat or 0]}:{action}")
        is_mid_turn = isinstance(step.event, prime.Draw) and Effect.BURST not in step.ruling.effects
        drawer = step.seat if is_mid_turn else None
    return lines[:-1] if plain and drawer is not None else lines


def _is_standard(step: Step) -> bool:
    return isinstance(step.event, prime.Draw | prime.Lay | Resign) or step.ruling.verdict == Verdict.PASS


def _write_header(start: prime.Game, names: list[str]) -> list[str]:
    return [
        *headers.write_header("prime", start.rules, prime.PRESETS, start.players),
        *headers.write_counts([None if hand.exact else hand.count for hand in start.hands]),
        f"leader: {names[start.leader]}",
    ]
