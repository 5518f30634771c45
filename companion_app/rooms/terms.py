"""The decks on offer, the public rooms, and the rules that a room's terms come to."""

from dataclasses import replace
from typing import Any

from companion_app.storage.online_schemas import Terms
from daifugo.variants import VARIANTS, Rules

DECKS: dict[str, dict[str, Any]] = {
    "standard": {"decks": 1, "removed": ""},
    "fewer-evens": {"decks": 1, "removed": "22446688TTQQ"},
    "fewer-evens-and-fives": {"decks": 1, "removed": "2244556688TTQQ"},
    "odd": {"decks": 1, "removed": "2222444466668888TTTTQQQQ"},
    "double": {"decks": 2, "removed": ""},
}
PUBLIC_ROOMS = {
    **{key: Terms("prime", "online", {}) for key in "12345"},
    "6": Terms("prime", "online", DECKS["fewer-evens"], hints=True),
    "7": Terms("prime", "online", DECKS["fewer-evens-and-fives"] | {"hand_size": 7}, hints=True),
    "8": Terms("prime", "online", DECKS["odd"]),
    "9": Terms("prime", "online", DECKS["double"]),
    "10": Terms("classic", "house", {}, hints=True),
    "11": Terms("classic", "federation", {}),
    "12": Terms("classic", "tycoon", {}),
}


def rules_of(terms: Terms) -> Rules:
    variant = VARIANTS[terms.game]
    rules: Rules = variant.with_turn_seconds(replace(variant.rules(terms.preset), **terms.options), terms.turn_seconds)
    return rules


def deck_of(rules: Rules) -> str | None:
    """Its name in `DECKS`. The classic game has no choice of deck."""
    fits = (name for name, options in DECKS.items() if all(getattr(rules, k, None) == v for k, v in options.items()))
    return next(fits, None)
