"""A room as one caller may see it. Only `_own` names the cards of a hand, and only of the caller's."""

import json
from dataclasses import asdict, dataclass, field
from itertools import takewhile
from typing import Any

from companion_app.present.language import _, get_language
from companion_app.present.words.online import ask_text, room_description, room_title
from companion_app.present.words.options import TITLES
from companion_app.present.words.table import badges, demand_text
from companion_app.rooms.retelling import Table
from companion_app.rooms.room import Room, is_away
from companion_app.storage.checking import Json
from companion_app.storage.online_schemas import Series, Terms
from companion_app.web.online.api.answers import cards_json, entry_json, hand_json, parts_json
from companion_app.web.online.api.choices import write_terms
from daifugo import Verdict, classic
from daifugo.dealt import DealtGame, Give, Move
from daifugo.variants import Play

_NO_GAME: Json = {
    **dict.fromkeys(["number", "turn", "ask", "value", "owner", "last", "ranking"]),
    **{key: [] for key in ("players", "counts", "banks", "field", "field_parts", "badges")},
    "pile": 0,
    "reversed": False,
    "demand": "",
}


@dataclass
class _Written:
    """The part of a room's view that is the same for everyone, in one language."""

    version: int = -1
    terms: Terms | None = None
    about: Json = field(default_factory=dict)  # what follows from the terms
    text: bytes = b""
    entries: dict[int, bytes] = field(default_factory=dict)


class Views:
    """Writes the common part of a view once for each change, and each entry of the log only once."""

    def __init__(self) -> None:
        self._written: dict[tuple[str, str], _Written] = {}

    def write(self, room: Room, person: str, seconds_left: float | None) -> bytes:
        """JSON on one line, in UTF-8."""
        written = self._written.setdefault((room.id, get_language()), _Written())
        if written.terms is not room.terms:
            written.terms, written.about = room.terms, _about(room) | {"rules": write_terms(room.terms)}
        if written.version != room.version:
            written.entries = {one.id: written.entries.get(one.id) or _dump(entry_json(one)) for one in room.log}
            common, log = _dump(written.about | _common(room)), b",".join(written.entries.values())
            written.text = b'%b,"log":[%b]' % (common[1:-1], log)
            written.version = room.version
        return b"%b,%b}" % (_dump(_own(room, person) | {"seconds_left": seconds_left})[:-1], written.text)

    def keep_only(self, rooms: set[str]) -> None:
        self._written = {key: written for key, written in self._written.items() if key[0] in rooms}


def _dump(data: Json) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def listing(room: Room) -> Json:
    return _about(room) | _company(room)


def _about(room: Room) -> Json:
    return {
        "id": room.id,
        "game": room.terms.game,
        "title": room_title(room.id, room.terms, bool(room.host)),
        "description": room_description(room.terms),
        "private": bool(room.host),
        "hints": room.terms.hints,
    }


def _company(room: Room) -> Json:
    return {"people": len(room.people), "names": [member.name for member in room.people], "playing": room.playing}


def _own(room: Room, person: str) -> Json:
    member = room.member(person)
    own: Json = {"you": member and member.id, "can": room.orders_for(person)}
    seat = room.match.seat_of(person) if room.match and (room.playing or member in room.joined) else None
    if room.match is None or seat is None:
        return own | {"seat": None, "hand": None, "gave": [], "got": []}
    gifts = [move for move in room.match.game.moves if isinstance(move.action, Give)]
    return own | {
        "seat": seat,
        "hand": hand_json(room.match.game.hands[seat], room.terms.game),
        "gave": cards_json(card for move in gifts if move.seat == seat for card in move.cards),
        "got": cards_json(card for move in gifts if move.receiver == seat for card in move.cards),
    }


def _common(room: Room) -> Json:
    members = [
        {"id": one.id, "name": one.name, "joined": one.joined, "level": one.level, "away": is_away(one)}
        for one in sorted(room.members, key=lambda one: not one.joined)
    ]
    return _company(room) | {
        "version": room.version,
        "members": members,
        "host": room.host,
        "stamp": room.stamp,
        "seconds": room.seconds,
        "series": _series(room.series),
        **(_game(room, room.match.game) if room.match else _NO_GAME),
    }


def _game(room: Room, game: DealtGame[Any]) -> Json:
    """Not from `game.view`, which costs more than all the rest of a move. A property test holds it to the same."""
    state, table, ask = game.state, Table.of(game), game.ask if room.playing else None
    since = list(takewhile(lambda move: not _stood(move), reversed(game.moves))) if table.field else []
    top = game.moves[-len(since) - 1] if table.field else None
    passed = {move.seat for move in since if move.ruling.verdict in (Verdict.PASS, Verdict.FOUL)}
    passed |= state.locked_out if isinstance(state, classic.Game) else set()
    return {
        "number": room.number,
        "players": [
            _player(room, seat) | {"place": state.places.get(seat), "passed": seat in passed}
            for seat in range(len(state.players))
        ],
        "turn": room.turn,
        "ask": ask and asdict(ask) | {"text": ask_text(ask, state.players)},
        "demand": demand_text(state) if room.playing else "",
        "counts": list(map(len, game.hands)),
        "banks": room.match.banks if room.match else (),
        "pile": table.pile,
        "field": cards_json(table.field),
        "value": table.value,
        "field_parts": parts_json(top.action) if top and isinstance(top.action, Play) else [],
        "owner": top.seat if top else None,
        "reversed": table.reversed,
        "badges": badges(state),
        "last": room.last and entry_json(room.last, with_parts=True),
        "ranking": state.ranking,
    }


def _stood(move: Move) -> bool:
    return isinstance(move.action, Play) and move.ruling.verdict == Verdict.VALID


def _player(room: Room, seat: int) -> Json:
    player = room.series.players[seat]
    member, title = room.member(player.id), room.series.titles[seat] if room.series.titles else None
    return {
        "name": player.name,
        "level": player.level,
        "away": member is not None and is_away(member),
        "left": member is None,
        "title": title,
        "title_text": title and _(TITLES[classic.Title(title)]),
    }


def _series(series: Series) -> Json:
    rows = [
        {"name": player.name, "points": points, "places": [ranking.index(seat) + 1 for ranking in series.rankings]}
        for seat, (player, points) in enumerate(zip(series.players, series.points, strict=True))
    ]
    best_first = sorted(range(len(rows)), key=lambda seat: -series.points[seat])
    return {"games": series.games, "rows": [rows[seat] for seat in best_first]}
