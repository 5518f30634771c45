"""The list of saved games, and searching it."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache

from companion_app.club.history import past_games
from companion_app.club.plays import index_plays
from companion_app.present.language import LANGUAGES, _, speaking
from companion_app.present.words.options import GAMES
from companion_app.storage.games import Listing, Store
from daifugo.variants import PRIME

_DATE = re.compile(r"(?:(\d{4})[-/.年])?(?:(\d\d?)[-/.月]?)?(?:(?<=[-/.月])(\d\d?)日?)?", re.ASCII)
_NUMBER = re.compile(r"\d[\d,]*", re.ASCII)
_KANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


@dataclass(frozen=True)
class GameRow:
    """One game in the list."""

    number: int
    started: float
    is_prime: bool
    players: str  # by their places, once it is over
    note: str
    tag: str  # who won, or why nobody did
    is_over: bool
    move: int | None  # where the number that was searched for was played


@dataclass(frozen=True)
class Found:
    """The newest games that match."""

    rows: tuple[GameRow, ...] = ()
    count: int = 0  # of all that match
    unread: int = 0  # games whose numbers have yet to be searched


def find_games(store: Store, query: str, most: int) -> Found:
    """Each word must be part of a name or of the game's name, or be the game's date or a number that was played."""
    words = _folded(query).split()
    numbers = [word for word in words if _NUMBER.fullmatch(word)]
    unread = index_plays(store) if numbers else 0
    played = {word: store.games_with(word.replace(",", "")) for word in numbers}
    games = [one for one in past_games(store) if all(_matches(one, word, played.get(word, {})) for word in words)]
    rows = (
        _row(one, next((moves[one.number] for moves in played.values() if one.number in moves), None))
        for one in games[:most]
    )
    return Found(tuple(rows), len(games), unread)


@lru_cache(maxsize=4096)
def _folded(text: str) -> str:
    """Without width, case, Latin accents, or the difference between hiragana and katakana."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_KANA))
    unaccented = "".join(char for char in letters if not "\u0300" <= char <= "\u036f")
    return unicodedata.normalize("NFC", unaccented).casefold().translate(_KANA)


@cache
def _game_names(game: str) -> str:
    names = []
    for language in LANGUAGES:
        with speaking(language):
            names.append(_(GAMES.get(game, "")))
    return _folded("\n".join(names))


def _matches(game: Listing, word: str, played: Mapping[int, int]) -> bool:
    if game.number in played or _is_on(word, game.started):
        return True
    if game.result is None:
        return False
    # A letter or two is a player's name, though "Classic" has an A and a C as well.
    names_game = (len(word) > 2 or not word.isascii()) and word in _game_names(game.result.game)
    return names_game or any(word in _folded(name) for name in game.result.players)


def _is_on(word: str, started: float) -> bool:
    """For 2026, 2026-03, 3/14, 3月14日 and the like."""
    wanted = _date_parts(word)
    if wanted is None:
        return False
    day = datetime.fromtimestamp(started)
    return all(part in (None, actual) for part, actual in zip(wanted, (day.year, day.month, day.day), strict=True))


@lru_cache(maxsize=64)
def _date_parts(word: str) -> tuple[int | None, ...] | None:
    if word.isascii() and word.isdigit():
        return (int(word), None, None) if len(word) == 4 else None
    found = _DATE.fullmatch(word)
    return tuple(int(part) if part else None for part in found.groups()) if found else None


def date_text(started: float) -> str:
    return f"{datetime.fromtimestamp(started):%Y-%m-%d}"


def _row(game: Listing, move: int | None) -> GameRow:
    when, result = f"{datetime.fromtimestamp(game.started):%Y-%m-%d %H:%M}", game.result
    if result is None or result.game not in GAMES:
        players = _("This game is damaged, and cannot be opened.")
        return GameRow(game.number, game.started, False, players, when, "", False, None)
    ranked = [result.players[seat] for seat in result.ranking or ()] if result.players else []
    return GameRow(
        number=game.number,
        started=game.started,
        is_prime=result.game == PRIME.name,
        players=" · ".join(ranked or result.players) or _("No seats"),
        note=f"{when} · {_(GAMES[result.game])}",
        tag=_("{name} wins", name=ranked[0]) if ranked else _("unfinished") if result.players else "",
        is_over=bool(ranked),
        move=move,
    )
