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
from daifugo.text import excerpt, is_pass, is_resignation

Entry = tuple[prime.Event, Claims]
UNSEEN_FOUL = "カマトト"
_REVOLUTION = (Effect.REVOLUTION, Effect.COUNTER_REVOLUTION)
_MARKS = {"[GC]": (Effect.CUT,), "[RR]": _REVOLUTION, "[IN]": (Effect.JOKER_CLEAR,)}
_LOOSE_MARKS = {"[グロタンカット]": "[GC]", "[ラマヌジャン革命]": "[RR]", "[革命]": "[RR]"}
_MARK = re.compile(r"[(\[]?(GC|RR|(?<=[(\[])IN|グロタンカット|ラマヌジャン革命|革命)[)\]]?$", re.IGNORECASE)
_REVOLUTION_SIGN = re.compile(r"\[R\]\s*", re.IGNORECASE)
_DRAW = re.compile(
    r"(?:D|draw|ドロー)\s*(?:[({\[]([^(){}]*?)[)}\]]\s*[,\t]?|=?(10|[0-9ATJQKX?])[,\s]|[,\t]|$|(?=%|パス))\s*",
    re.IGNORECASE,
)
_FOUL = "(?:P|penalty|foul|ペナルティー?|ペナ|反則)"
_PENALTY = re.compile(
    rf"""[,\s]*(?:{_FOUL}\s*[({{](?P<cards>[^(){{}}枚]*)[)}}] | \(?{_FOUL}\s*=(?P<listed>[^()]*)\)?
        | \(?{_FOUL}\s*\(?(?:(?P<count>[0-9]+)\s*枚?)?\)?)$""",
    re.IGNORECASE | re.VERBOSE,
)
_OUT = re.compile(r"[,\s]*(?:#|\(?(?:上がり|あがり)\)?)[!。]*$")
_TIME_OUTS = ("%%", "T.O.", "T.O", "TO", "TIMEOUT", "TIME-OUT", "時間切れ", "タイムアウト")
_DELIBERATE = re.compile(r"[\s()]*(?:全出し|(?:合成数)?カマトト)[\s()]*")
_EXTENSION = re.compile(r"(RETURN|COUNT)\((.*)\)")


def read_turn(text: str, seat: int, line: int) -> list[Entry]:
    body, signs = _REVOLUTION_SIGN.subn("", text.replace("、", ",").strip())
    claims = Claims(line, revolution=signs > 0)
    entries: list[Entry] = []
    if draw := _DRAW.match(body):
        card = draw[1] if draw[2] is None else draw[2]
        entries.append((prime.Draw(UNSEEN if card is None else parse_ranks(card), seat), Claims(line)))
        body = body[draw.end() :]
    return entries if entries and not body else [*entries, _read_action(body, seat, claims)]


def _read_action(body: str, seat: int, claims: Claims) -> Entry:
    if extension := _EXTENSION.fullmatch("".join(body.upper().split())):
        if extension[1] == "COUNT":
            return Recount(seat, read_number(extension[2])), claims
        return prime.Return(parse_ranks(extension[2]), seat), claims
    body, outs = _OUT.subn("", body)
    claims = replace(claims, out=outs > 0)
    if is_pass(body):
        return Pass(seat), claims
    if is_resignation(body):
        return Resign(seat), claims
    if "".join(body.upper().split()) in _TIME_OUTS:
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
    if mark := _MARK.search(body.strip()):
        name = f"[{mark[1].upper()}]"
        claims, body = replace(claims, marks=_MARKS[_LOOSE_MARKS.get(name, name)]), body[: mark.start()]
    cards = _DELIBERATE.sub("", body).strip()
    if "\t" in cards:
        raise InputError("“{text}” is in more than one column", text=excerpt(cards))
    if UNSEEN in cards and not penalty:
        raise InputError("a play with an unknown card cannot be judged")
    play = None if UNSEEN in cards or (not cards and body.strip()) else prime.parse_play(cards)
    foul = bool(penalty) or play is None or UNSEEN_FOUL in body
    claims = replace(claims, foul=foul, penalty=None if drawn is None else len(drawn))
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
