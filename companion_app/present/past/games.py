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
from companion_app.present.past.hands import FACE_DOWN, Parts
from companion_app.present.words.options import GAMES
from companion_app.present.words.table import short_name
from companion_app.storage.games import Listing, Store
from daifugo import Card
from daifugo.variant import Part

_DATE = re.compile(r"(?:(\d{4})[-/.年])?(?:(\d\d?)[-/.月]?)?(?:(?<=[-/.月])(\d\d?)日?)?", re.ASCII)
_SCREENFUL = 60
_NUMBER = re.compile(r"\d[\d,]*", re.ASCII)
_EMBLEMS = {
    "prime": (Part(Card("5", "S")), Part(Card("7", "H"))),
    "classic": (Part(Card("2", "D")), Part(Card("2", "C"))),
}
_KANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


@dataclass(frozen=True)
class GameRow:
    """One game in the list."""

    players: str = ""  # by their places, once it is over
    note: str = ""
    is_over: bool = False
    parts: Parts = ()  # the game's emblem


@dataclass(frozen=True)
class Found:
    """The games that match, newest first."""

    games: list[Listing]
    moves: dict[int, int]  # for a game, the position of a number that was searched for
    unread: int  # how many games have yet to be searched for numbers


def newest_games(store: Store) -> Found:
    """Enough to fill a screen, while a long history is being read."""
    return Found(past_games(store, _SCREENFUL), {}, 0)


def find_games(store: Store, query: str) -> Found:
    """Each word must be part of a name or of the game's name, or be the game's date or a number that was played."""
    words = folded(query).split()
    numbers = [word for word in words if _NUMBER.fullmatch(word)]
    unread = index_plays(store) if numbers else 0
    played = {word: store.games_with(word.replace(",", "")) for word in numbers}
    games = past_games(store)
    for word in words:
        games = [one for one in games if _matches(one, word, played.get(word, {}))]
    return Found(games, {game: at for moves in played.values() for game, at in moves.items()}, unread)


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Without width, case, Latin accents, or the difference between hiragana and katakana."""
    letters = unicodedata.normalize("NFKD", text)
    unaccented = "".join(char for char in letters if not "\u0300" <= char <= "\u036f")
    return unicodedata.normalize("NFC", unaccented).casefold().translate(_KANA)


@cache
def _game_names(game: str) -> str:
    names = []
    for language in LANGUAGES:
        with speaking(language):
            names.append(_(GAMES.get(game, "")))
    return folded("\n".join(names))


def _matches(game: Listing, word: str, played: Mapping[int, int]) -> bool:
    if game.number in played or _is_on(word, game.started):
        return True
    if game.result is None:
        return False
    # A letter or two is a player's name, though "Classic" has an A and a C as well.
    names_game = (len(word) > 2 or not word.isascii()) and word in _game_names(game.result.game)
    return names_game or any(word in folded(name) for name in game.result.players)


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


def game_row(game: Listing) -> GameRow:
    when, result = f"{datetime.fromtimestamp(game.started):%Y-%m-%d %H:%M}", game.result
    if result is None or result.game not in GAMES:
        return GameRow(_("This game is damaged, and cannot be opened."), when, parts=(FACE_DOWN,))
    ranked = [result.players[seat] for seat in result.ranking or () if 0 <= seat < len(result.players)]
    return GameRow(
        players=" · ".join(map(short_name, ranked or result.players)) or _("No seats"),
        note=" · ".join([when, _(GAMES[result.game]), *[_("unfinished")] * bool(result.players and not ranked)]),
        is_over=bool(ranked),
        parts=_EMBLEMS[result.game],
    )


def reading_text(unread: int) -> str:
    return _("Reading the saved games: {count} to go…", count=unread) if unread else ""
