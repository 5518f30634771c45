"""What the host of a private room may choose, and the terms that it comes to."""

from collections.abc import Collection
from dataclasses import replace

from companion_app.game.clock import MINUTE
from companion_app.game.setup import LONGEST_NAME
from companion_app.present.form import Form
from companion_app.present.language import _
from companion_app.present.rule_options import TABLE_OPTIONS
from companion_app.present.words.online import DECK_NAMES, LEVEL_NAMES, PRESET_NOTES
from companion_app.present.words.options import GAMES, PRESET_NAMES
from companion_app.rooms.terms import DECKS, deck_of, rules_of
from companion_app.storage.checking import Json
from companion_app.storage.online_schemas import Terms
from companion_app.web.online.api.requests import one_line, read_key, read_number
from companion_app.web.rule_fields import KEYS, field_values, fields_on_offer, with_field_values
from daifugo import InputError, prime
from daifugo.options import bad_option, options_of
from daifugo.text import excerpt
from daifugo.variants import VARIANTS

_USUAL_PRESETS = {"prime": "online", "classic": "house"}
_TURN_SECONDS = range(10, 601)
_NOT_FIELDS = ("turn_seconds", *TABLE_OPTIONS)  # a room has a time for either game
_KEYS = ("title", "game", "preset", "hints", "deck", *KEYS)


def read_terms(body: Json) -> Terms:
    """Choices that belong to the other game are passed over."""
    if strays := set(body) - set(_KEYS):
        raise InputError("there is no option “{name}”", name=excerpt(min(strays)))
    title, game = read_key(body, "title", str, ""), _one_of(body, "game", VARIANTS)
    if len(title) > LONGEST_NAME:
        raise InputError("a room’s title may have {limit} characters", limit=LONGEST_NAME)
    form = Form().with_preset(game, read_key(body, "preset", str, _USUAL_PRESETS[game]).lower())
    seconds, hints = (
        read_number(body, "turn_seconds", _TURN_SECONDS, _usual_seconds(form)),
        read_key(body, "hints", bool, False),
    )
    if isinstance(form.rules, prime.Rules) and body.get("deck") is not None:
        form = form.with_options(**DECKS[_one_of(body, "deck", DECKS)])
    form = with_field_values(form, body)
    form.variant.new_game(("0", "1"), form.rules, form.usual_hands)  # refuses rules by which no game could start
    return Terms(game, form.preset, options_of(form.rules), seconds, hints, one_line(title))


def _one_of(body: Json, key: str, known: Collection[str]) -> str:
    """The first by default."""
    if (value := read_key(body, key, str, next(iter(known)))) not in known:
        raise bad_option(key, value)
    return value


def write_terms(terms: Terms) -> Json:
    rules = rules_of(terms)
    data = dict.fromkeys(_KEYS) | {"title": terms.title, "game": terms.game, "preset": terms.preset}
    data |= field_values(Form(terms.game, terms.preset, options_of(rules)))
    if isinstance(rules, prime.Rules):
        data["deck"] = deck_of(rules) or deck_of(replace(rules, removed=""))
    return data | {"turn_seconds": terms.turn_seconds, "hints": terms.hints}


def on_offer() -> Json:
    return {
        "games": [
            {"id": game, "title": _(GAMES[game]), "presets": _presets(game)} | fields_on_offer(game, _NOT_FIELDS)
            for game in VARIANTS
        ],
        "decks": [{"id": deck, "title": _(name)} | DECKS[deck] for deck, name in DECK_NAMES.items()],
        "levels": [{"id": level, "title": _(name)} for level, name in LEVEL_NAMES.items()],
    }


def _presets(game: str) -> list[Json]:
    """The usual one first."""
    return [
        {"id": name, "title": _(PRESET_NAMES[name]), "description": _(PRESET_NOTES[name])}
        | {"turn_seconds": _usual_seconds(Form(game, name))}
        | field_values(Form(game, name))
        for name in sorted(VARIANTS[game].presets, key=lambda name: name != _USUAL_PRESETS[game])
    ]


def _usual_seconds(form: Form) -> int:
    return form.variant.turn_seconds(form.rules) or MINUTE
