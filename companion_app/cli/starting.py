"""From the options of `daifugo watch` to a stored game."""

import re
from dataclasses import replace

from companion_app.cli.output import Output
from companion_app.club.history import resume
from companion_app.game.clock import MINUTE
from companion_app.game.journal import Journal
from companion_app.game.moves import new_id
from companion_app.game.setup import Setup, make_setup
from companion_app.present.words.table import set_aside_text
from companion_app.storage.folders import home_folder
from companion_app.storage.games import Store
from daifugo import InputError
from daifugo.records.headers import read_number, words
from daifugo.text import excerpt, half_width
from daifugo.variants import VARIANTS

_SIDES = {"top": 12, "right": 3, "bottom": 6, "left": 9, "上": 12, "右": 3, "下": 6, "左": 9}


def read_setup(game: str, preset: str | None, players: str, hands: str, seats: str, clock: bool) -> Setup:
    names = [half_width(name) for name in re.split("[,，、]", players)] if players.strip() else []
    counts = [read_number(word) for word in words(half_width(hands))]
    if clock and not names:
        raise InputError("a clock needs players")
    variant, sides = VARIANTS[game], [_side(word) for word in words(half_width(seats).lower())]
    rules = variant.rules(preset)
    if clock:
        rules = variant.with_turn_seconds(rules, variant.turn_seconds(rules) or MINUTE)
    return replace(make_setup(game, rules, names, counts, sides), clock=clock, series=new_id())


def _side(word: str) -> float:
    if word in _SIDES:
        return _SIDES[word]
    if not re.fullmatch(r"[0-9]{1,2}(\.[0-9]+)?", word) or float(word) > 12:
        raise InputError("a seat is top, right, bottom, left or an hour up to 12, not “{text}”", text=excerpt(word))
    return float(word)


def open_store(output: Output) -> Store:
    store = Store(home_folder())
    if store.set_aside:
        output.notice(set_aside_text(store.set_aside))
    return store


def open_journal(setup: Setup | None, output: Output) -> Journal:
    """With no set-up, the game that was last played."""
    store = open_store(output)
    return Journal.begin(store, setup) if setup else resume(store)
