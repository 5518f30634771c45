"""The rules that a page lets players set, as JSON: what is on offer, its values, and the form that they make."""

from collections.abc import Collection

from companion_app.present.form import Form
from companion_app.present.language import _
from companion_app.present.rule_options import CLOCK_OPTIONS, NUMBERS, SWITCHES
from companion_app.storage.checking import Json, checked
from daifugo import InputError, prime
from daifugo.options import bad_option

KEYS = ("switches", "removed", *(option for numbers in NUMBERS.values() for option in numbers))


def fields_on_offer(game: str, without: Collection[str] = ()) -> Json:
    """`without` names options that this front has no use for, or asks for in its own way."""
    numbers = [
        {"id": option, "title": _(one.title), "description": one.note and _(one.note)}
        | {"least": one.allowed[0], "most": one.allowed[-1], "zero": one.zero and _(one.zero)}
        | {"needs_clock": option in CLOCK_OPTIONS}
        for option, one in NUMBERS[game].items()
        if option not in without
    ]
    switches = [
        {"id": name, "title": _(one.title), "description": _(one.note), "needs_clock": one.option in CLOCK_OPTIONS}
        for name, one in SWITCHES[game].items()
        if one.option not in without
    ]
    return {"numbers": numbers, "switches": switches}


def field_values(form: Form) -> Json:
    values: Json = {option: form.number(option) for option in NUMBERS[form.game]}
    removed = {"removed": form.rules.removed} if isinstance(form.rules, prime.Rules) else {}
    return values | removed | {"switches": list(filter(form.is_on, SWITCHES[form.game]))}


def with_field_values(form: Form, data: Json) -> Form:
    """What is left out or null stays as it is, and what belongs to the other game is passed over."""
    values = field_values(form)
    values |= {key: _typed_like(values[key], key, data[key]) for key in values if data.get(key) is not None}
    if strays := set(values["switches"]).difference(*SWITCHES.values()):
        raise bad_option("switches", min(strays))
    for name in SWITCHES[form.game]:
        if form.is_on(name) != (name in values["switches"]):
            form = form.toggled(name)
    for option in NUMBERS[form.game]:
        if values[option] != form.number(option):
            form = form.with_number(option, values[option])
    return form.with_options(removed=values["removed"]) if "removed" in values else form


def _typed_like(present: object, key: str, value: object) -> object:
    try:
        return checked(value, list[str] if isinstance(present, list) else type(present))
    except ValueError:
        raise InputError("“{key}” has the wrong type of value", key=key) from None
