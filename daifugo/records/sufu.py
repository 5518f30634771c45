"""数譜, the record of a game of Prime Daifugō. docs/records.md describes it."""

import re
from collections.abc import Sequence

from daifugo import prime
from daifugo.errors import InputError
from daifugo.prime.game import MOST_PLAYERS
from daifugo.records import headers
from daifugo.records.lines import Header, TextLine
from daifugo.records.names import QUOTED, find_seat, is_plain, read_name, read_names, seat_of, split_label, write_name
from daifugo.records.record import Claims, Record
from daifugo.records.replaying import Step
from daifugo.records.sufu_moves import Entry, read_turn, write_action
from daifugo.rulings import Verdict
from daifugo.seats import Recount, check_players
from daifugo.text import excerpt

_CARDS = "[0-9ATJQKXatjqkx?]+"
_LONGEST_TITLE = 40  # lines
_TIME_OF_DAY = re.compile(r"(^|\s)[0-9]{1,2}:[0-5][0-9]\b")
_HAND_WORD = re.compile(r"^(?:初期)?手札\s*:?\s*")
_UNOWNED_HAND = re.compile(rf"\(?{_CARDS}\)?")
_OWNED_HAND = re.compile(rf"({QUOTED}|[^:]+?)\s*:\s*(?:\(([^()]*)\)|({_CARDS})(?![^\s,、]))[\s,、]*")


def read_sufu(header: Header, body: list[TextLine], preset: str | None) -> Record:
    hands: dict[str, prime.Hand] = {}
    turns: list[TextLine] = []
    for line in _without_title(body):
        with line.blamed():
            dealt = _read_hands(line.text, mid_game=bool(turns))
            if dealt is None:
                turns.append(line)
            for name, hand in dealt or []:
                if turns or name in hands:
                    raise InputError("each hand is given once, before the first move; a file holds one game")
                hands[name] = hand
    if not (turns or hands or "players" in header):
        raise InputError("there is no game in this text")
    players = _players(header, list(hands), turns)
    entries = [entry for line in turns for entry in _read_line(line, players)]
    leader = headers.read_seat(header, "leader", players)
    if leader is None:
        leader = next((event.seat for event, _ in entries if not isinstance(event, prime.Elapse)), 0) or 0
    known = {seat_of(players, name): hand for name, hand in hands.items()}
    counted = (prime.Hand.about(n) if n else prime.Hand.unknown() for n in headers.read_counts(header, players))
    rules = headers.read_rules(header, prime.PRESETS, preset)
    start = prime.new_game(players, rules, hands=[known.get(s, hand) for s, hand in enumerate(counted)], leader=leader)
    return Record(start, tuple(event for event, _ in entries), tuple(claims for _, claims in entries))


def _without_title(body: list[TextLine]) -> list[TextLine]:
    """Drops opening lines that are prose. A line of a player who moves later is never prose."""
    opening = body[:_LONGEST_TITLE]
    labels = [(split_label(line.text)[0] or "").casefold() for line in opening]
    for position, (line, label) in enumerate(zip(opening, labels, strict=True)):
        if len(label) == 1 or (label and label in labels[position + 1 :]) or _is_hands(line):
            return body[position:]
        # "Round: 2" and "1 May 10:30" would pass for moves, but no move comes before the hands.
        before_hands = any(_is_hands(later) and ":(" in later.text for later in opening[position:])
        if _is_turn(line) and not before_hands and not _TIME_OF_DAY.search(line.text):
            return body[position:]
    return body[_LONGEST_TITLE:]


def _is_hands(line: TextLine) -> bool:
    try:
        return _read_hands(line.text) is not None
    except InputError:
        return False


def _is_turn(line: TextLine) -> bool:
    try:
        return bool(_read_line(line, [_label(line)]))
    except InputError:
        return False


def _read_hands(text: str, mid_game: bool = False) -> list[tuple[str, prime.Hand]] | None:
    """The hands on a line, or None if it is not a line of hands. One with no owner is skipped."""
    rest = _HAND_WORD.sub("", text)
    # Bare cards in mid-game are more likely a play that lacks its label.
    if _UNOWNED_HAND.fullmatch(rest.replace(" ", "")) and (rest != text or not mid_game):
        return []
    found, position = [], 0
    while position < len(rest) and (hand := _OWNED_HAND.match(rest, position)):
        found.append(hand)
        position = hand.end()
    is_move = len(found) == 1 and found[0][2] is None and rest == text
    if not found or position < len(rest) or is_move:
        return None
    return [(read_name(hand[1]), prime.Hand.of(hand[2] or hand[3] or "")) for hand in found]


def _split_turn(line: TextLine) -> tuple[str, str]:
    revolution = re.match(r"\[[Rr]\]\s*", line.text)
    label, rest = split_label(line.text[revolution.end() :] if revolution else line.text)
    if label is None:
        raise InputError("“{text}” does not say whose move it is, as in A:57", text=excerpt(line.text))
    return label, "[R]" + rest if revolution else rest


def _label(line: TextLine) -> str:
    with line.blamed():
        return read_name(_split_turn(line)[0])


def _is_time(line: TextLine) -> bool:
    return line.text.lower().replace(" ", "").startswith("time:")


def _read_line(line: TextLine, players: Sequence[str]) -> list[Entry]:
    with line.blamed():
        label, rest = _split_turn(line)
        if not _is_time(line):
            return read_turn(rest, seat_of(players, read_name(label)), line.number)
        try:
            return [(prime.Elapse(float(rest)), Claims(line.number))]
        except ValueError:
            raise InputError("{seconds} is not a length of time", seconds=excerpt(rest)) from None


def _players(header: Header, holders: list[str], turns: list[TextLine]) -> Sequence[str]:
    """Seats follow the `players:` line, or else the hands if all are given, or else the moves."""
    if line := header.get("players"):
        with line.blamed():
            return check_players(read_names(line.text), MOST_PLAYERS)
    movers: list[str] = []
    for line in (line for line in turns if not _is_time(line)):
        if find_seat(movers, name := _label(line)) is None:
            movers.append(name)
        if len(movers) > MOST_PLAYERS:
            with line.blamed():
                check_players(movers, MOST_PLAYERS)
    all_dealt = all(find_seat(holders, name) is not None for name in movers)
    players = holders if all_dealt else movers + [name for name in holders if find_seat(movers, name) is None]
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
        if isinstance(step.event, prime.Elapse) and not plain:
            lines.append(f"time: {float(step.event.seconds)}")
        elif step.seat == drawer and not isinstance(step.event, Recount):
            lines[-1] += write_action(step)
        else:
            lines.append(f"{names[step.seat or 0]}:{write_action(step)}")
        drawer = step.seat if isinstance(step.event, prime.Draw) else None
    return lines[:-1] if plain and drawer is not None else lines


def _is_standard(step: Step) -> bool:
    return isinstance(step.event, prime.Draw | prime.Lay) or step.ruling.verdict == Verdict.PASS


def _write_header(start: prime.Game, names: list[str]) -> list[str]:
    return [
        *headers.write_header("prime", start.rules, prime.PRESETS, start.players),
        *headers.write_counts([None if hand.exact else hand.count for hand in start.hands]),
        f"leader: {names[start.leader]}",
    ]
