"""A club's rules: setting them, and a table with a time bank, a resignation, the exchange and a warning."""

import time
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.player import Player
from benchmarks.tours.menus import NAMES
from benchmarks.tours.table import sit_down
from companion_app.game.setup import Setup, make_setup
from companion_app.present.language import _
from daifugo import classic


def tour(player: Player) -> Iterator[str]:
    player.tap("New game", "Sapporo Light", "Rules")
    player.sees(_("Out of time loses"))
    yield "club-rules"
    player.tap("Other")
    yield "cards-taken-out"
    player.press("Escape")
    for screen in _at_the_table(player):
        time.sleep(0.25)  # for the cards to arrive
        yield screen


def _at_the_table(player: Player) -> Iterator[str]:
    setup = make_setup("prime", "sapporo-light,losing_hand=12", NAMES[:3])
    sit_down(player, replace(setup, clock=True), "KKKKQ")
    yield "time-bank"
    player.tap_icon("menu")
    player.tap("Resign")
    yield "who-resigns"
    player.press("Escape")
    rules = classic.Rules(warn_forbidden_finish=True)
    sit_down(player, Setup(classic.new_game(NAMES[:4], rules, hands=[9, 9, 9, 1], leader=3, previous=range(4))))
    yield "exchange"
    player.type("2s")
    player.press("Return")
    player.sees(_("Let it stand"))
    yield "forbidden-finish"
