"""Sorts the lines of pasted 数譜 into names, hands, turns and comment.

A line that might be a move is never taken for comment: it is a turn, which may then fail to read, or an error.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from itertools import groupby, takewhile

from daifugo import prime
from daifugo.errors import InputError
from daifugo.prime.game import MOST_PLAYERS
from daifugo.records.lines import TextLine
from daifugo.records.names import find_seat, read_name, seat_of, split_label, split_loose_label
from daifugo.records.prose import is_date_or_score, looks_like_a_move, without_remark
from daifugo.records.sufu_hands import Hands, is_a_deal, is_about_a_hand, is_hands_heading, read_hands
from daifugo.records.sufu_moves import read_turn
from daifugo.text import excerpt, is_pass

# What stands before a colon in a title or a summary, where a number or a player's letter follows.
_TOPIC = re.compile(
    r"(?i)^(?:round|game|table|set|match|turn|move|room|date|year|score|result|winner|pile|field|no|vol|part)\b"
    r"|^第|回戦|試合|ゲーム|ラウンド|セット|テーブル|部屋|日[付時]|結果|勝者|優勝|山札|残り|判定員|審判|^[場卓局]$"
)
_LINKING_WORD = re.compile(r"[はがの]\s*|\s+(?:plays|played|lays|laid)\s+")
_NAMELESS = ("不明", "unknown", "?", "-")


@dataclass(frozen=True, slots=True)
class Turn:
    line: TextLine
    label: str | None  # None when time passes
    move: str


@dataclass(slots=True)
class Sorted:
    names: dict[str, str] = field(default_factory=dict)  # by label
    hands: dict[str, prime.Hand | None] = field(default_factory=dict)
    turns: list[Turn] = field(default_factory=list)
    passed_over: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Line:
    """A line split where a label would end."""

    source: TextLine
    label: str
    move: str
    remark: str
    colon: bool
    quoted: bool
    might_be_a_move: bool


def sort_lines(body: list[TextLine], listed: Sequence[str]) -> Sorted:
    """`listed` are the players, if the header gives them."""
    found = Sorted()
    lines = [_split(part) for line in body for part in _moves_on(line)]
    if not listed:
        lines = _take_names(lines, found)
    lines = _take_hands(lines, listed, found)
    players = listed or _players(lines, [*found.names, *found.hands])
    first_move = next(
        (line.move for line in lines if line.might_be_a_move and find_seat(players, line.label) is not None), ""
    )
    for line in lines:
        with line.source.blamed():
            if _is_time(line) and (found.turns or line.might_be_a_move):
                found.turns.append(Turn(line.source, None, line.move))
            elif find_seat(players, line.label) is not None and (line.colon or line.might_be_a_move):
                _check_remark(line.remark, players)
                found.turns.append(Turn(line.source, line.label, line.move))
            else:
                _check_comment(line, players, bool(listed), None if found.turns else first_move)
                found.passed_over.append(line.source.number)
    return found


@lru_cache(maxsize=256)  # each line is asked about several times
def _is_turn(move: str) -> bool:
    try:
        event, _ = read_turn(move, 0, 0)[-1]
    except InputError:
        return False
    return not (isinstance(event, prime.Lay) and event.play and event.play.malformed)


def _is_time(line: _Line) -> bool:
    return line.colon and not line.quoted and line.label.lower() == "time"


def _moves_on(line: TextLine) -> list[TextLine]:
    """Several moves may share a line, but two that are only cards are a pair of hands."""
    parts = re.split(r"[\s、,/→]+(?:[0-9]+\.\s*)?(?=[^\s:、,/→]+:)", line.text)
    moves = [split_label(part)[1] for part in parts]
    are_cards = all(re.fullmatch(r"\(?\w+\)?", move) and not is_pass(move) for move in moves)
    is_hands = are_cards and len({part[0] for part in parts}) == len(parts)
    if len(parts) == 1 or is_hands or not all(":" in part for part in parts) or not all(map(_is_turn, moves)):
        return [line]
    return [TextLine(line.number, part) for part in parts]


def _split(line: TextLine) -> _Line:
    sign = re.match(r"\[[Rr]\]\s*", line.text)
    text = line.text[sign.end() :] if sign else line.text
    label, rest = split_label(text)
    colon, gap = label is not None and not re.search("[\t、。]", label.strip('"') if label[0] != '"' else ""), ":"
    if not colon:
        label, gap, rest = split_loose_label(text)
    move = without_remark(rest, _is_turn)
    remark = rest[len(move) :]
    # "A 2 would have been better" is a sentence.
    sentence = gap == " " and len(remark.split()) > 3
    quoted = (label or "").startswith('"')
    dated = is_date_or_score(move) or (len(label or "") > 1 and not quoted and is_date_or_score(f"{label}{gap}{move}"))
    garbled = colon and re.fullmatch("[!-~]+", move) and not re.search("[a-z]{3}", move)
    might = label is not None and not (sentence or dated) and bool(garbled or _is_turn(move) or looks_like_a_move(move))
    with line.blamed():
        return _Line(line, read_name(label or ""), "[R]" + move if sign else move, remark, colon, quoted, might)


def _take_names(lines: list[_Line], found: Sorted) -> list[_Line]:
    """Takes the wiki's list of who is who, `A:name` and `B:name`, from in front of the game."""
    labelled = (line for line in lines if line.colon and len(line.label) == 1 and not _TOPIC.search(line.label))
    seen: set[str] = set()
    opening = []
    for line in takewhile(lambda line: line.label not in seen and not line.move.startswith("("), labelled):
        seen.add(line.label)
        opening.append(line)
    named = [line for line in opening if not line.might_be_a_move or re.fullmatch("[A-Z][a-z]+", line.move)]
    if named and any(
        is_about_a_hand(line.source.text) for line in lines if line.source.number > opening[-1].source.number
    ):
        # A name may look like cards, but no move comes before the hands.
        hands = next(line.source.number for line in lines if is_about_a_hand(line.source.text))
        named = [line for line in opening if line.source.number < hands]
    if len(named) < 2 or named != opening[: len(named)]:
        return lines
    found.names = {line.label: line.label if line.move.lower() in _NAMELESS else read_name(line.move) for line in named}
    return [line for line in lines if line not in named]


def _take_hands(lines: list[_Line], listed: Sequence[str], found: Sorted) -> list[_Line]:
    rest: list[_Line] = []
    announced = begun = False
    for line in lines:
        text = line.source.text
        is_player = find_seat(listed, line.label) is not None
        with line.source.blamed():
            if begun and not is_player and is_about_a_hand(text) and not (is_a_deal(text) and line.might_be_a_move):
                hands: Hands | None = []
            elif is_player and not line.move.startswith("(") and text.count(":") == 1:
                hands = None
            else:
                hands = read_hands(text, announced=announced and not begun and line.label not in found.hands)
            for label, hand in hands or []:
                if begun or label in found.hands:
                    raise InputError("each hand is given once, before the first move; a file holds one game")
                found.hands[label] = hand
        announced = announced or is_hands_heading(text)
        if hands is None:
            rest.append(line)
            # "Round: 2" may stand above the hands, but a player's move may not.
            begun = begun or (line.might_be_a_move and (bool(found.hands) or len(line.label) == 1) and line.colon)
        elif not hands:
            found.passed_over.append(line.source.number)
    return rest


def _players(lines: list[_Line], given: list[str]) -> list[str]:
    """The labels that are players'. One that comes once only may be a title's, as in `Board: 4`."""
    moves = [line for line in lines if line.might_be_a_move and not _is_time(line)]
    moves = [line for line in moves if line.quoted or not _TOPIC.search(line.label)]
    moves = [line for line in moves if line.colon or not re.fullmatch("[0-9TJQKX]+", line.label)]
    # A label with no colon counts only in a record that has few colons, as a spreadsheet's does.
    if 2 * sum(line.colon for line in moves) > len(moves):
        moves = [line for line in moves if line.colon or re.fullmatch("[A-F]", line.label)]
    order = [line.label.casefold() for line in moves]
    counts = Counter(order)
    sure = given + [line.label for line in moves if counts[line.label.casefold()] > 1]
    sure += [line.label for line in lines if line.colon and re.fullmatch("[A-F]", line.label)]
    by_letters = len({one.casefold() for one in [*sure, *order] if len(one) == 1}) > 1 and all(
        len(one) == 1 for one in sure
    )
    once = [at for at, label in enumerate(order) if counts[label] == 1][: 2 * MOST_PLAYERS]
    for at in once:
        left = moves[at].move.endswith(("#", "%%"))
        missed_a_turn = _comes_round(order[:at]) or (not left and _comes_round(order[at + 1 :]))
        if not missed_a_turn and not (by_letters and len(order[at]) > 1):
            sure.append(moves[at].label)
    return list(dict.fromkeys(sure))[: 3 * MOST_PLAYERS]  # enough to show that there are too many


def _comes_round(labels: list[str]) -> bool:
    turns = [label for label, _ in groupby(labels)]
    return len(set(turns)) < len(turns)


def _is_mistyped(label: str, players: Sequence[str]) -> bool:
    """Whether it is about one key away from a player's name."""
    cutoff = min(0.75, 0.99 - 1 / max(len(label), 2))
    return bool(get_close_matches(label.casefold(), [name.casefold() for name in players], cutoff=cutoff))


def _check_remark(remark: str, players: Sequence[str]) -> None:
    """Raises if it begins with a player's label, as a second move on the line does when it is mistyped."""
    label, _ = split_label(text := remark.lstrip(" 、,/→"))
    if label and (re.fullmatch("[A-Fa-f]", label) or find_seat(players, label) is not None):
        raise InputError("“{text}” is not a move that can be read", text=excerpt(text))


def _check_comment(line: _Line, players: Sequence[str], listed: bool, first_move: str | None) -> None:
    """Raises if the line may be a move. `first_move` is given if the line comes before it."""
    text = line.source.text
    if line.might_be_a_move and _TOPIC.search(line.label):
        return
    if line.might_be_a_move and (line.colon or _is_mistyped(line.label, players)):
        before_the_game = first_move is not None and not line.move.isdigit() and line.move not in players
        lacking = len(players) < 2 or len(line.label) == 1
        if listed or before_the_game or lacking or _is_mistyped(line.label, players):
            seat_of(players, line.label)
        return
    rests = [text[len(name) :] for name in players if text.startswith(name)]
    for move in (rest[word.end() :].rstrip(".。") for rest in rests if (word := _LINKING_WORD.match(rest))):
        if _is_turn(move) and not (first_move is not None and _is_no_move(move, first_move)):
            raise InputError("“{text}” looks like a move; write it as in A:57", text=excerpt(text))
    glued = any(map(looks_like_a_move, rests))
    if (glued or looks_like_a_move(text)) and not (first_move is not None and _is_no_move(text, first_move)):
        raise InputError("“{text}” does not say whose move it is, as in A:57", text=excerpt(text))


def _is_no_move(text: str, first_move: str) -> bool:
    """Above the game, bare cards may be a hand that holds the first play, and bare digits a year."""
    cards = re.sub(r"[()\s]", "", text.upper())
    is_hand = len(cards) >= 7 or text.startswith("(") or not Counter(first_move.upper()) - Counter(cards)
    return bool(re.fullmatch("20[0-9]{2}", cards) or (is_hand and re.fullmatch("[0-9ATJQKX?]+", cards)))
