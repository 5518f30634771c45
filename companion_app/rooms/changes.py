"""What each order does to a room. `Room.check` has already said that its sender may give it."""

import itertools
import secrets
from dataclasses import replace
from random import Random

from companion_app.game.setup import LONGEST_NAME
from companion_app.rooms.actions import entry_of
from companion_app.rooms.errors import NotNowError
from companion_app.rooms.match import Match, ends_turn
from companion_app.rooms.room import AWAY_AFTER, GONE_AFTER, Room, is_away
from companion_app.rooms.terms import rules_of
from companion_app.storage.online import KEPT_ENTRIES
from companion_app.storage.online_schemas import Entry, Member, Person, Series, Terms
from daifugo import Reason, Ruling, classic
from daifugo.dealt import Action

MOST_MOVES = 2000
_KEPT_RANKINGS = 10


def note(room: Room, entry: Entry) -> Room:
    entry = replace(entry, id=room.log[-1].id + 1 if room.log else 1)
    return replace(room, log=(*room.log, entry)[-KEPT_ENTRIES:], last=entry if entry.kind == "play" else room.last)


# People


def enter(room: Room, person: Person) -> Room:
    if room.member(person.id):
        return room
    seat = room.match.seat_of(person.id) if room.match and room.playing else None
    name = room.match.players[seat].name if room.match and seat is not None else _free_name(room, person.name)
    return note(replace(room, members=(*room.members, Member(person.id, name))), Entry("enter", name))


def leave(room: Room, key: str) -> Room:
    member = room.member(key)
    if member is None:
        return room
    room = note(replace(room, members=_others(room, key)), Entry("leave", member.name))
    dealt_in = [player for player in room.match.players if not player.level] if room.match else []
    if room.playing and not (any(room.member(player.id) for player in dealt_in) if dealt_in else room.people):
        room = _call_off(room, "deserted")
    return room if room.people else replace(room, members=())


def join(room: Room, member: Member) -> Room:
    if member.joined:
        return room
    members = (*_others(room, member.id), replace(member, joined=True))
    return note(replace(room, members=members), Entry("join", member.name))


def watch(room: Room, member: Member) -> Room:
    return note(_put(room, replace(member, joined=False)), Entry("watch", member.name)) if member.joined else room


def come_back(room: Room, key: str) -> Room:
    member = room.member(key)
    return _put(room, replace(member, missed=0)) if member and member.missed else room


def seat_computer(room: Room, level: int) -> Room:
    return join(room, Member(secrets.token_hex(8), _free_name(room, f"CPU Lv{level}"), level))


def dismiss(room: Room, key: str) -> Room:
    member = room.member(key)
    if not (member and member.level) or room.is_playing(key):
        raise NotNowError("there is no such computer player, or it is playing")
    return leave(room, key)


def _free_name(room: Room, name: str) -> str:
    playing = room.match.players if room.match and room.playing else ()
    taken = {member.name.casefold() for member in (*room.members, *playing)}
    endings = itertools.chain([""], (f" ({number})" for number in itertools.count(2)))
    names = (name[: LONGEST_NAME - len(ending)] + ending for ending in endings)
    return next(one for one in names if one.casefold() not in taken)


def _others(room: Room, key: str) -> tuple[Member, ...]:
    return tuple(member for member in room.members if member.id != key)


def _put(room: Room, member: Member) -> Room:
    return replace(room, members=tuple(member if one.id == member.id else one for one in room.members))


# Games


def set_terms(room: Room, member: Member, terms: Terms) -> Room:
    """Other rules end the series, and clear the last game from the table."""
    if terms == room.terms:
        return room
    if rules_of(terms) != rules_of(room.terms):
        room = replace(room, series=Series(), match=None, last=None)
    return note(replace(room, terms=terms), Entry("rules", member.name))


def start(room: Room, member: Member, rng: Random, now: float | None = None) -> Room:
    joined, series = {one.id: one for one in room.joined}, room.series
    if set(joined) != {player.id for player in series.players}:
        series = Series(tuple(joined.values()), points=(0,) * len(joined))
    series = replace(series, players=tuple(joined[player.id] for player in series.players))
    previous = series.rankings[-1] if series.titles else ()
    match = Match.deal(series.players, rules_of(room.terms), previous, rng, now)
    room = replace(room, series=series, number=room.number + 1, last=None)
    return _moved(note(room, Entry("start", member.name, count=room.number)), match, 0)


def act(room: Room, action: Action | None, seconds: float = 0) -> tuple[Ruling, Room]:
    """For the seat on turn, `seconds` into it. None does the least that it can, as when time runs out."""
    assert room.match
    assert room.turn is not None
    ruling, match = room.match.act(action)
    if room.time.bank and match.turns > room.match.turns:
        match = match.with_bank_used(room.turn, room.time.bank - room.time.after(seconds).bank)
    return ruling, _moved(room, match, len(room.match.game.moves), action is None) if ruling.accepted else room


def take_hint(room: Room, member: Member) -> Room:
    """A second look in a row is no news."""
    is_told = room.log and room.log[-1].kind == "hint"
    return room if is_told else note(room, Entry("hint", member.name, seat=room.turn))


def time_out(room: Room) -> Room:
    member = room.member(room.on_turn.id) if room.on_turn else None
    assert member
    member, seconds = replace(member, missed=member.missed + 1), room.seconds or 0
    if member.missed >= GONE_AFTER:
        return leave(room, member.id)
    if member.missed == AWAY_AFTER:
        room = note(room, Entry("away", member.name, seat=room.turn))
    return act(_put(room, member), None, seconds)[1]


def _moved(room: Room, match: Match, told: int, is_late: bool = False) -> Room:
    """Logs the moves after the first `told`, and what comes next."""
    room, game = replace(room, match=match), match.game
    for move in game.moves[told:]:
        entry = entry_of(move, game.state.players, game.state.rules)
        room = note(room, replace(entry, reason=Reason.TIME_OUT.value) if is_late else entry)
    if room.on_turn is None:
        return _end(room, match)
    if len(game.moves) >= MOST_MOVES:
        return _call_off(room, "too_long")
    if game.moves and not ends_turn(game.moves[-1]):
        return room
    return note(room, Entry("turn", room.on_turn.name, seat=room.turn))


def _end(room: Room, match: Match) -> Room:
    state, old = match.game.state, room.series
    titles = classic.titles(state) if isinstance(state, classic.Game) else {}
    series = Series(
        old.players,
        old.games + 1,
        tuple(points + len(old.players) - state.places[seat] for seat, points in enumerate(old.points)),
        (*old.rankings, state.ranking)[-_KEPT_RANKINGS:],
        tuple(titles[seat].value for seat in sorted(titles)),
    )
    return _between_games(replace(room, series=series), Entry("end", state.players[state.ranking[0]]))


def _call_off(room: Room, why: str) -> Room:
    return _between_games(replace(room, match=room.match and room.match.call_off()), Entry("called_off", text=why))


def _between_games(room: Room, entry: Entry) -> Room:
    """Whoever is away is not dealt in again."""
    room = note(room, replace(entry, count=room.number))
    for member in filter(is_away, room.joined):
        room = watch(room, member)
    return room
