"""Rules, positions and random moves for the tests of the dealt classic game and its players."""

from dataclasses import fields, replace
from typing import Literal, get_args, get_origin

from daifugo import Pass, Topic, classic
from daifugo.cards import RANKS
from daifugo.classic.legal import legal_plays, legal_stops
from daifugo.dealt import Bomb, Give, from_hands

NAMES = "ABCDEFGHIJKL"
HOUSE = classic.PRESETS["house"]
RULES = {
    **classic.PRESETS,
    **{name: replace(HOUSE, switches={name}) for name in classic.SWITCHES},
    "everything": replace(HOUSE, switches=classic.SWITCHES),
    "uecda-and-everything": replace(classic.PRESETS["uecda"], jokers=2, switches=classic.SWITCHES),
}


def cards(text):
    return classic.parse_play(text).cards if text else ()


def random_rules(rng):
    choices = {f.name: get_args(f.type) for f in fields(classic.Rules) if get_origin(f.type) is Literal}
    choices |= {f.name: (True, False) for f in fields(classic.Rules) if f.type is bool}
    choices |= {"jokers": (0, 1, 2, 2), "largest_set": (1, 2, 4, 5, 6, 6), "set_aside": (0, 0, 2, 40)}
    choices |= {"revolution_set": (0, 2, 3, 4), "revolution_run": (0, 3, 4)}
    switches = rng.sample(classic.SWITCHES, rng.randint(0, len(classic.SWITCHES)))
    return classic.Rules(switches=switches, **{name: rng.choice(values) for name, values in choices.items()})


def table(*hands, rules=HOUSE, moves="", **options):
    """A game with these hands, after the moves, which are separated by commas."""
    rules = RULES[rules] if isinstance(rules, str) else rules
    game = from_hands(NAMES[: len(hands)], rules, [cards(hand) for hand in hands], **options)
    return played(game, *(move.strip() for move in moves.split(",") if move))


def played(game, *actions):
    for action in actions:
        if isinstance(action, str):
            action = Pass() if action == "pass" else classic.parse_play(action)
        ruling, game = game.act(game.waiting, action)
        assert ruling.accepted, (action, ruling)
    return game


def random_action(game, rng):
    seat, ask = game.waiting, game.ask
    hand = game.hands[seat]
    if ask is None:
        plays = [reading.play for reading in legal_plays(game.state, hand)]
        may_pass = game.state.field or game.state.rules.leader_may_pass
        return Pass() if not plays or (may_pass and rng.random() < 0.15) else rng.choice(plays)
    if ask.topic == Topic.STOP:
        return rng.choice([Pass(), *legal_stops(game.state, seat, hand)])
    count = rng.randint(ask.least, ask.most)
    return Bomb("".join(rng.sample(RANKS, count))) if ask.topic == Topic.BOMB else Give(tuple(rng.sample(hand, count)))
