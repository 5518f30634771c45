"""Classic Daifugō (大富豪). The rules are in docs/classic-daifugo.md."""

from daifugo.classic.events import Answer, Event, Lay
from daifugo.classic.game import Game
from daifugo.classic.local_rules import SWITCHES
from daifugo.classic.moves import apply
from daifugo.classic.plays import Play, parse_play
from daifugo.classic.rules import PRESETS, Rules
from daifugo.classic.series import Exchange, Title, exchanges, next_game, titles
from daifugo.classic.setup import deal, judge, new_game

__all__ = [
    "PRESETS",
    "SWITCHES",
    "Answer",
    "Event",
    "Exchange",
    "Game",
    "Lay",
    "Play",
    "Rules",
    "Title",
    "apply",
    "deal",
    "exchanges",
    "judge",
    "new_game",
    "next_game",
    "parse_play",
    "titles",
]
