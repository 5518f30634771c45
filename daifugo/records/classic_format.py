"""The record of a game of classic Daifugō. docs/records.md describes it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from daifugo import classic
from daifugo.classic.local_rules import switches_named
from daifugo.classic.setup import MOST_PLAYERS
from daifugo.errors import InputError
from daifugo.prime.hands import parse_ranks
from daifugo.records import headers
from daifugo.records.lines import Header, TextLine
from daifugo.records.names import find_seat, read_name, read_names, seat_of, split_label, split_loose_label, write_name
from daifugo.records.prose import looks_like_a_move, without_remark
from daifugo.records.record import Claims, Record
from daifugo.records.replaying import Step, went_out
from daifugo.seats import Pass, Recount, Resign, check_players
from daifugo.text import is_pass, is_resignation


def read_classic(header: Header, body: list[TextLine], preset: str | None) -> Record:
    start = _read_start(header, preset)
    first_header = min(line.number for line in header.values())
    events, claims, passed_over = [], [], []
    for line in body:
        label, move = _split_move(line.text, start.players)
        move = without_remark(move, _is_move)
        if label is None and (line.number < first_header or not looks_like_a_move(move)):  # above it is a title
            passed_over.append(line.number)
            continue
        with line.blamed():
            events.append(_read_event(label, move, start.players))
        claims.append(Claims(line.number, out=move.endswith("#")))
    return Record(start, tuple(events), tuple(claims), tuple(passed_over))


def _split_move(text: str, players: Sequence[str]) -> tuple[str | None, str]:
    """The label, if it is a player's or stands before cards, and the rest."""
    label, move = split_label(text)
    if label is None:
        label, _, move = split_loose_label(text)
        is_player = label is not None and find_seat(players, read_name(label)) is not None and not _is_move(text)
        return (label, move) if is_player and looks_like_a_move(without_remark(move, _is_move)) else (None, text)
    is_label = label.lower() == "answer" or find_seat(players, read_name(label)) is not None or _is_move(move)
    return (label, move) if is_label else (None, text)


def _is_move(text: str) -> bool:
    try:
        _read_event(None, text, ())
    except InputError:
        return False
    return True


def _read_start(header: Header, preset: str | None) -> classic.Game:
    if "players" not in header:
        raise InputError("a classic record needs a “players:” line")
    with header["players"].blamed():
        players = check_players(read_names(header["players"].text), MOST_PLAYERS)
    rules = headers.read_rules(header, classic.PRESETS, preset)
    if preset is None and (line := header.get("switches")):
        with line.blamed():
            names = {switch.name for switch in switches_named(headers.words(line.text.lower()))}
            rules = replace(rules, switches=rules.switches | names)
    ranked = header.get("previous", TextLine(header["players"].number, ""))
    with ranked.blamed():
        return classic.new_game(
            players,
            rules,
            hands=headers.read_counts(header, players),
            leader=headers.read_seat(header, "leader", players) or 0,
            daifugo=headers.read_seat(header, "daifugo", players),
            previous=[seat_of(players, name) for name in read_names(ranked.text)],
        )


def _read_event(label: str | None, move: str, players: Sequence[str]) -> classic.Event:
    if (label or "").lower() == "answer":
        return _read_answer(move)
    seat = None if label is None else seat_of(players, read_name(label))
    if is_pass(move):
        return Pass(seat)
    if is_resignation(move):
        return Resign(seat)
    if seat is not None and (recount := re.fullmatch(r"count\s*\((.*)\)", move, re.IGNORECASE)):
        return Recount(seat, headers.read_number(recount[1].strip()))
    return classic.Lay(classic.parse_play(move.removesuffix("#")), seat, last=move.endswith("#"))


def _read_answer(text: str) -> classic.Answer:
    ranks, _, numbers = text.rpartition("/")
    counts = () if text.lower() == "none" else tuple(map(headers.read_number, headers.words(numbers)))
    return classic.Answer(counts, parse_ranks(ranks))


def write_classic(start: classic.Game, steps: Sequence[Step]) -> list[str]:
    names = [write_name(name) for name in start.players]
    lines = headers.write_header("classic", start.rules, classic.PRESETS, start.players)
    lines += headers.write_counts(start.hands)
    optional = {
        "switches": " ".join(name for name in classic.SWITCHES if name in start.rules.switches),
        "leader": names[start.turn] if start.turn else "",
        "daifugo": "" if start.daifugo is None else names[start.daifugo],
        "previous": " ".join(names[seat] for seat in start.previous),
    }
    lines += [f"{key}: {value}" for key, value in optional.items() if value]
    for step in steps:
        label = "answer" if isinstance(step.event, classic.Answer) else names[step.seat or 0]
        lines.append(f"{label}: {write_move(step)}")
    return lines


def write_move(step: Step) -> str:
    match event := step.event:
        case classic.Lay():
            return f"{event.play} #" if event.last and went_out(step) else str(event.play)
        case classic.Answer():
            numbers = " ".join(map(str, event.numbers))
            return f"{event.ranks} / {numbers}".strip() if event.ranks else numbers or "none"
        case Recount():
            return f"count({event.count})"
        case Resign():
            return "resign"
    return "pass"
