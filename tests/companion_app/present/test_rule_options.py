"""The rules that players can set: on a form, in saved house rules, and as a page sends them."""

import json
from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion_app.present.form import Form
from companion_app.present.rule_options import NUMBERS, SWITCHES
from companion_app.present.words.options import PRESET_NAMES, PRESET_NOTES
from companion_app.web.rule_fields import field_values, with_field_values
from daifugo import InputError, prime
from daifugo.variants import VARIANTS

PRESETS = [Form().with_preset(game, preset) for game, variant in VARIANTS.items() for preset in variant.presets]


@pytest.mark.parametrize("form", PRESETS, ids=lambda form: form.preset)
def test_each_switch_changes_only_itself_and_comes_back_as_the_preset_has_it(form):
    switches = SWITCHES[form.game]
    for rule in switches:
        assert [name for name in switches if form.toggled(rule).is_on(name) != form.is_on(name)] == [rule]
        assert form.toggled(rule).toggled(rule) == form


def test_every_preset_has_words_and_every_prime_option_can_be_set():
    assert set(PRESET_NAMES) == set(PRESET_NOTES) == {form.preset for form in PRESETS}
    offered = {*NUMBERS["prime"], *(switch.option for switch in SWITCHES["prime"].values()), "removed", "decks"}
    assert offered == {option.name for option in fields(prime.Rules)}


@settings(max_examples=30)
@given(st.sampled_from(PRESETS), st.data())
def test_any_choices_come_back_from_a_page_and_from_saved_house_rules(form, data):
    numbers = {option: data.draw(st.sampled_from(one.allowed)) for option, one in NUMBERS[form.game].items()}
    switches = [name for name in SWITCHES[form.game] if data.draw(st.booleans())]
    values = field_values(form) | numbers | {"switches": switches}
    chosen = with_field_values(form, values)
    assert field_values(chosen) == values
    assert Form().with_json(json.loads(json.dumps(chosen.house_rules()))).rules == chosen.rules


@pytest.mark.parametrize(
    ("values", "message"),
    [({"most_cards": -1}, "from 0 to 54"), ({"bank_seconds": "5"}, "wrong type"), ({"switches": ["nope"]}, "nope"),
     ({"removed": "22222"}, "removed"), ({"turn_seconds": 0}, "from 1 to 3600")],
)  # fmt: skip
def test_a_value_that_makes_no_sense_is_named(values, message):
    with pytest.raises(InputError, match=message):
        with_field_values(Form(), values).setup()


@pytest.mark.parametrize(
    ("preset", "options", "clock", "seconds"),
    [("basic", {"turn_seconds": 0}, True, (60, 0)), ("online", {"turn_seconds": 60}, False, (0, 0)),
     ("sapporo-open", {}, True, (15, 300)), ("sapporo-open", {}, False, (0, 0))],
)  # fmt: skip
def test_the_clock_is_a_minute_unless_the_rules_say_and_nothing_when_it_is_off(preset, options, clock, seconds):
    rules = Form().with_json({"preset": preset, "options": options, "clock": clock}).setup().start.rules
    assert (rules.turn_seconds, rules.bank_seconds) == seconds
