"""What the host of a private room may choose, and the terms that it comes to."""

from collections.abc import Collection

from companion_app.game.clock import MINUTE
from companion_app.game.setup import LONGEST_NAME
from companion_app.present.form import Form
from companion_app.present.language import _
from companion_app.present.words.online import DECK_NAMES, LEVEL_NAMES, PRESET_NOTES
from companion_app.present.words.options import GAMES, PRESET_NAMES, RULE_NAMES
from companion_app.rooms.terms import DECKS, deck_of, options_of, rules_of
from companion_app.storage.checking import Json
from companion_app.storage.online_schemas import Terms
from companion_app.web.online.api.requests import one_line, read_key, read_number
from daifugo import InputError, prime
from daifugo.options import bad_option
from daifugo.text import excerpt
from daifugo.variants import VARIANTS

_USUAL_PRESETS = {"prime": "online", "classic": "house"}
_TURN_SECONDS, _HAND_SIZES = range(10, 601), range(1, 27)
_KEYS = ("title", "game", "preset", "turn_seconds", "hints", "deck", "hand_size", "switches")


def read_terms(body: Json) -> Terms:
    """Choices that belong to the other game are passed over."""
    if strays := set(body) - set(_KEYS):
        raise InputError("there is no option “{name}”", name=excerpt(min(strays)))
    title, game = read_key(body, "title", str, ""), _one_of(body, "game", VARIANTS)
    if len(title) > LONGEST_NAME:
        raise InputError("a room’s title may have {limit} characters", limit=LONGEST_NAME)
    form = Form().with_preset(game, read_key(body, "preset", str, _USUAL_PRESETS[game]).lower())
    if isinstance(form.rules, prime.Rules):
        hand_size = read_number(body, "hand_size", _HAND_SIZES, form.rules.hand_size)
        form = form.with_options(**DECKS[_one_of(body, "deck", DECKS)], hand_size=hand_size)
    else:
        for name in sorted({*read_key(body, "switches", list[str], _switches(form))} ^ {*_switches(form)}):
            if name not in RULE_NAMES:
                raise bad_option("switches", name)
            form = form.toggled(name)
    seconds, hints = read_number(body, "turn_seconds", _TURN_SECONDS, MINUTE), read_key(body, "hints", bool, False)
    return Terms(game, form.preset, options_of(form.rules), seconds, hints, one_line(title))


def _one_of(body: Json, key: str, known: Collection[str]) -> str:
    """The first by default."""
    if (value := read_key(body, key, str, next(iter(known)))) not in known:
        raise bad_option(key, value)
    return value


def write_terms(terms: Terms) -> Json:
    rules = rules_of(terms)
    data = dict.fromkeys(_KEYS) | {"title": terms.title, "game": terms.game, "preset": terms.preset}
    data |= {"turn_seconds": terms.turn_seconds, "hints": terms.hints}
    if isinstance(rules, prime.Rules):
        return data | {"deck": deck_of(rules), "hand_size": rules.hand_size}
    return data | {"switches": _switches(Form(terms.game, terms.preset, options_of(rules)))}


def on_offer() -> Json:
    return {
        "games": [{"id": game, "title": _(GAMES[game]), "presets": _presets(game)} for game in VARIANTS],
        "decks": [{"id": deck, "title": _(name)} for deck, name in DECK_NAMES.items()],
        "switches": [{"id": key, "title": _(name), "description": _(line)} for key, (name, line) in RULE_NAMES.items()],
        "levels": [{"id": level, "title": _(name)} for level, name in LEVEL_NAMES.items()],
    }


def _presets(game: str) -> list[Json]:
    """The usual one first."""
    return [
        {"id": name, "title": _(PRESET_NAMES[name]), "description": _(PRESET_NOTES[name])}
        | ({"switches": _switches(Form(game, name))} if game == "classic" else {})
        for name in sorted(VARIANTS[game].presets, key=lambda name: name != _USUAL_PRESETS[game])
    ]


def _switches(form: Form) -> list[str]:
    return list(filter(form.is_on, RULE_NAMES))
