"""What idle hands do while the game goes on: tap, rest, hover, and hold a fan of cards in view."""

import math
from bisect import bisect_left
from dataclasses import replace
from random import Random

import numpy as np

from daifugo import Card
from datasets.clips.rough.handling import Hands
from datasets.clips.rough.motion import Piece, on_card, point, shifted
from datasets.clips.rough.refusals import could_hold
from datasets.clips.rough.staging import Habits, RoughStage
from datasets.scenes import layouts
from datasets.scenes.layouts import Place
from datasets.vectors import length, rightwards

_IN_THE_AIR = 10_000  # a layer above every card on the table
_LONGEST_ENTRANCE = 1.2


def add_fidgets(stage: RoughStage, habits: Habits, rng: Random) -> None:
    """Fits them round a game that is already staged, so that they never cost a play its moment in clear view."""
    for _ in stage.turns:
        kinds = ["fan"] * (rng.random() < habits.fan)
        kinds += [rng.choice(["tapping", "resting", "hovering"])] * (rng.random() < habits.fidget)
        for kind in kinds:
            for _ in range(10):
                if _add(stage, kind, rng):
                    break


def _add(stage: RoughStage, kind: str, rng: Random) -> bool:
    framing, seat, hand = stage.framing, rng.randrange(len(stage.framing.sides)), rng.choice([-1, 1])
    start, seconds = rng.uniform(-_LONGEST_ENTRANCE, stage.seconds - 3), rng.uniform(2.5, 8)
    home = framing.homewards(seat, hand, Place(0, 0))
    edge = framing.edge(shifted(Place(0, 0), rightwards(home) * hand * rng.uniform(0, 1.8)), home)
    depth = rng.uniform(*{"fan": (0.3, 0.9), "hovering": (1.2, 2.4)}.get(kind, (0.7, 1.7)))
    # It is rehearsed apart, and joins the clip only if it is in nobody's way.
    hands = Hands(framing, rng, start)
    reach, coming = hands.enter(seat, hand, shifted(edge, -home * depth))
    tip, tremor = reach.tip, {"fan": 0.07, "hovering": 0.3}.get(kind, 0.008)
    staying = hands.stay(reach, seconds, tremor, taps=rng.uniform(1.5, 4) if kind == "tapping" else 0)
    going = hands.leave(reach)
    others = [other for other in stage.hands.reaches if (other.seat, other.hand) == (seat, hand)]
    if any(other.start < reach.end and start < other.end for other in others):
        return False
    cards = _fan_cards(stage, seat, start, reach.end, rng) if kind == "fan" else []
    if kind == "fan" and len(cards) < 3:
        return False
    pivot = replace(shifted(tip, -home * 0.25), angle=math.atan2(-home[0], home[1]) + rng.uniform(-0.4, 0.4))
    fan = (
        layouts.fan(rng, len(cards), framing.room.tightest * rng.uniform(0.9, 1.3), 0.16 * len(cards)) if cards else []
    )
    for card, spot in zip(cards, fan, strict=True):
        x, y = on_card(pivot, point(spot))
        place = Place(float(x), float(y), pivot.angle + spot.angle, _IN_THE_AIR + spot.layer)
        piece = Piece(card, shifted(place, point(reach.legs[0].first) - point(tip)), start, gone=True)
        piece.move(coming, place)
        piece.move(staying, place)
        piece.move(going, shifted(place, point(reach.tip) - point(tip)))
        hands.pieces.append(piece)
    if _in_the_way(stage, hands):
        return False
    stage.hands.reaches.append(reach)
    stage.hands.pieces += hands.pieces
    stage.log.append((max(start, 0), " ".join([f"{kind} by seat {seat}", *map(str, cards)])))
    return True


def _fan_cards(stage: RoughStage, seat: int, start: float, end: float, rng: Random) -> list[Card]:
    played = bisect_left(stage.laid_between, (start,))
    shown = {piece.card for piece in stage.hands.pieces if piece.shows_between(start - 1, end + 1)}
    cards = [card for card in could_hold(seat, stage.turns, played) if card not in shown]
    return rng.sample(cards, min(len(cards), rng.randint(3, 7)))


def _in_the_way(stage: RoughStage, hands: Hands) -> bool:
    [reach] = hands.reaches
    for sight in stage.sights:
        for time in np.arange(max(sight.start, reach.start), min(sight.end, reach.end), 0.1).tolist():
            held = [
                leg.at(time) for piece in hands.pieces for leg in piece.legs if leg.pace.start <= time < leg.pace.end
            ]
            if stage.framing.arm_hides(reach.seat, reach.hand, reach.at(time), sight.places) or any(
                length(point(card) - point(place)) < 1.25 for card in held for place in sight.places
            ):
                return True
    return False
