"""Prime Daifugō (素数大富豪). The rules are in docs/prime-daifugo.md."""

from daifugo.prime.events import Draw, Elapse, Event, Lay, Return, TimeOut
from daifugo.prime.game import Game, new_game
from daifugo.prime.hands import Hand
from daifugo.prime.judging import judge
from daifugo.prime.moves import apply
from daifugo.prime.notation import parse_play
from daifugo.prime.numbers import Factors, factorise
from daifugo.prime.plays import JOKER_VALUES, Play
from daifugo.prime.rules import PRESETS, Rules

__all__ = [
    "JOKER_VALUES",
    "PRESETS",
    "Draw",
    "Elapse",
    "Event",
    "Factors",
    "Game",
    "Hand",
    "Lay",
    "Play",
    "Return",
    "Rules",
    "TimeOut",
    "apply",
    "factorise",
    "judge",
    "new_game",
    "parse_play",
]
