"""Where a player puts the cards of one play. Lengths are in card heights."""

import math
from dataclasses import dataclass, replace
from random import Random

from daifugo import classic, prime
from datasets.scenes import layouts
from datasets.scenes.layouts import Place

MAIN_ROW, FACTOR_ROW = -0.62, 0.95


@dataclass(frozen=True)
class Room:
    width: float  # that a row may take up
    card_width: float
    tightest: float  # the step that just leaves an index showing


def width_needed(play: prime.Play | classic.Play, card_width: float, tightest: float) -> float:
    widths = [card_width + (len(play.cards) - 1) * tightest * 1.07]
    if isinstance(play, prime.Play) and play.factors:
        numbers = play.numbers[1:]
        gaps = (len(play.factors) - 1) * card_width * 0.8
        widths.append(gaps + sum(card_width * 1.08 + (len(number) - 1) * tightest for number in numbers))
    return max(widths)


def place_play(play: prime.Play | classic.Play, room: Room, rng: Random, tossed: bool) -> list[Place]:
    """In the order of the play's cards. Half of them are upside down."""
    widest = (room.width - room.card_width) / max(1, len(play.cards) - 1) / 1.07
    overlapped = rng.uniform(room.tightest, max(room.tightest, room.card_width * 0.7))
    step = room.card_width * rng.uniform(1.0, 1.15) if rng.random() < 0.6 and not tossed else overlapped
    places = layouts.row(rng, len(play.cards), step if step <= widest else min(overlapped, widest))
    if isinstance(play, classic.Play):
        turn = rng.uniform(-1.2, 1.2) if tossed else rng.gauss(0, 0.08)
        places = _moved(places, rng.gauss(0, 0.4), rng.gauss(0, 0.25), turn)
    else:
        slack = min(0.3, max(0, room.width - room.card_width - places[-1].x * 2) / 2)
        places = _moved(places, rng.uniform(-slack, slack), MAIN_ROW + rng.uniform(-0.2, 0.15), 0)
        places += _factors(play, room, rng)
    return [replace(place, angle=place.angle + rng.choice([0, math.pi])) for place in places]


def _moved(places: list[Place], x: float, y: float, turn: float) -> list[Place]:
    cos, sin = math.cos(turn), math.sin(turn)
    return [Place(x + p.x * cos - p.y * sin, y + p.x * sin + p.y * cos, p.angle + turn) for p in places]


def _factors(play: prime.Play, room: Room, rng: Random) -> list[Place]:
    steps = len(play.all_cards) - len(play.cards) - len(play.numbers) + 1
    spare = room.width - width_needed(replace(play, cards=play.cards[:1]), room.card_width, room.tightest)
    step = min(room.card_width * rng.uniform(1, 1.08), room.tightest + max(0, spare) / max(1, steps))
    places, x = [], 0.0
    for term in play.factors:
        y = FACTOR_ROW
        for number in term:
            for at in range(len(number)):
                places.append(Place(x + at * step, y + rng.gauss(0, 0.015), rng.gauss(0, 0.02 * step)))
            x = places[-1].x + room.card_width * rng.uniform(1, 1.08)
            y -= rng.uniform(0.27, 0.4) if len(term) < 3 else 0.27
        x += room.card_width * rng.uniform(0.52, 0.8)
    return _moved(places, -places[-1].x / 2, 0, 0) if places else []
