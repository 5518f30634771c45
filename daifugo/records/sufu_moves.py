"""One turn of 数譜, in the standard notation or a loose spelling of it."""

import re
from dataclasses import replace

from daifugo import prime
from daifugo.errors import InputError
from daifugo.prime.hands import UNSEEN, parse_ranks
from daifugo.records.headers import read_number
from daifugo.records.record import Claims
from daifugo.records.replaying import Step, went_out
from daifugo.rulings import Effect, Verdict
from daifugo.seats import Pass, Recount, Resign
from daifugo.text import is_pass, is_resignation, plain_cards

Entry = tuple[prime.Event, Claims]
UNSEEN_FOUL = "カマトト"
_REVOLUTION = (Effect.REVOLUTION, Effect.COUNTER_REVOLUTION)
_MARKS = {"[GC]": (Effect.CUT,), "[RR]": _REVOLUTION, "[IN]": (Effect.JOKER_CLEAR,)}
_LOOSE_MARKS = {"[グロタンカット]": "[GC]", "[ラマヌジャン革命]": "[RR]", "[革命]": "[RR]"}
_DRAW = re.compile(r"D(?:[({]([^(){}]*)[)}],?|,|$)")
_PENALTY = re.compile(
    r",?(?:P[({](?P<cards>[^(){}]*)[)}]|\(P=(?P<listed>[^()]*)\)|P(?P<count>[0-9]+)|\((?:P|ペナルティー?)\))$"
)
_EXTENSION = re.compile(r"(RETURN|COUNT)\((.*)\)")


def read_turn(text: str, seat: int, line: int) -> list[Entry]:
    body = "".join(plain_cards(text).replace("、", ",").split())
    claims = Claims(line, revolution=body.startswith("[R]"))
    body = body.removeprefix("[R]")
    entries: list[Entry] = []
    if draw := _DRAW.match(body):
        card = UNSEEN if draw[1] is None else parse_ranks(draw[1])
        entries.append((prime.Draw(card, seat), Claims(line)))
        body = body[draw.end() :].removeprefix("[R]")
    return entries if entries and not body else [*entries, _read_action(body, seat, claims)]


def _read_action(body: str, seat: int, claims: Claims) -> Entry:
    if extension := _EXTENSION.fullmatch(body):
        if extension[1] == "COUNT":
            return Recount(seat, read_number(extension[2])), claims
        return prime.Return(parse_ranks(extension[2]), seat), claims
    claims = replace(claims, out=body.endswith("#"))
    body = body.removesuffix("#")
    if is_pass(body):
        return Pass(seat), claims
    if is_resignation(body):
        return Resign(seat), claims
    if body in ("%%", "T.O.", "T.O", "TO"):
        return prime.TimeOut(seat), claims
    return _read_play(body, seat, claims)


def _read_play(body: str, seat: int, claims: Claims) -> Entry:
    drawn = None
    if penalty := _PENALTY.search(body):
        listed = penalty["cards"] if penalty["listed"] is None else penalty["listed"]
        if listed is not None:
            drawn = parse_ranks(listed)
        elif penalty["count"]:
            drawn = UNSEEN * read_number(penalty["count"])
        body = body[: penalty.start()]
    for loose, mark in _LOOSE_MARKS.items():
        body = body.replace(loose, mark)
    if body[-4:] in _MARKS:
        claims, body = replace(claims, marks=_MARKS[body[-4:]]), body[:-4]
    if UNSEEN in body and not penalty:
        raise InputError("a play with an unknown card cannot be judged")
    play = None if body == UNSEEN_FOUL or UNSEEN in body else prime.parse_play(body)
    claims = replace(claims, foul=bool(penalty) or play is None, penalty=None if drawn is None else len(drawn))
    return prime.Lay(play, seat, drawn=drawn, last=claims.out), claims


def write_action(step: Step) -> str:
    event, ruling = step.event, step.ruling
    match event:
        case prime.Draw():
            return f"D({event.card})"
        case prime.Return():
            return f"return({event.cards})"
        case Recount():
            return f"count({event.count})"
        case Resign():
            return "resign"
        case prime.Lay(play=None, drawn=None):
            return UNSEEN_FOUL
        case prime.Lay() if ruling.verdict == Verdict.FOUL:
            listed = event.drawn is not None and len(event.drawn) == ruling.penalty
            return f"{event.play or UNSEEN_FOUL},P({event.drawn if listed else UNSEEN * ruling.penalty})"
        case prime.Lay():
            marks = "".join(mark for mark, effects in _MARKS.items() if set(effects) & set(ruling.effects))
            return f"{event.play}{marks}{'#' * went_out(step)}"
    return "%" if isinstance(event, Pass) else "%%"
