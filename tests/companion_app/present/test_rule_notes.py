from dataclasses import fields, replace

import pytest

from companion_app.game.setup import make_setup
from companion_app.present.language import speaking
from companion_app.present.rule_notes import rule_notes
from daifugo import classic, prime

OTHER_VALUES = {
    "prime": {
        "hand_size": [5],
        "decks": [2],
        "removed": ["22TX"],
        "study_seconds": [30],
        "turn_seconds": [20],
        "bank_seconds": [300],
        "most_cards": [6],
        "losing_hand": [20],
        "penalty": ["one-card"],
        "time_out": ["disqualify"],
        "short_pile": ["others-discard"],
        "ending": ["first-out"],
    },
    "classic": {
        "jokers": [0, 1],
        "set_aside": [2],
        "first_lead": ["three-of-diamonds"],
        "later_lead": ["three-of-diamonds"],
        "largest_set": [4],
        "joker_beyond_run": ["past-top-and-clears", "either-end"],
        "revolution_set": [0, 3],
        "revolution_run": [0, 5],
        "eight_cut": ["sets", "none"],
        "forbid_eight_finish": ["sets", "none"],
        "fall": ["above-forbidden", "none"],
        "switches": [{name} for name in classic.SWITCHES],
    },
}


def notes(game, rules, clock=True):
    return tuple(rule_notes(replace(make_setup(game, rules, ["A", "B"]), clock=clock)))


@pytest.mark.parametrize(("game", "usual"), [("prime", prime.Rules(turn_seconds=60)), ("classic", classic.Rules())])
def test_every_value_of_every_option_and_each_local_rule_is_explained(game, usual):
    variations = [usual]
    for option in fields(usual):
        value = getattr(usual, option.name)
        others = [not value] if isinstance(value, bool) else OTHER_VALUES[game][option.name]
        variations += [replace(usual, **{option.name: other}) for other in others]
    assert len({notes(game, rules) for rules in variations}) == len(variations)


@pytest.mark.parametrize(("game", "presets"), [("prime", prime.PRESETS), ("classic", classic.PRESETS)])
def test_each_preset_has_notes_of_its_own_in_both_languages(game, presets):
    english = [notes(game, preset) for preset in presets]
    with speaking("ja"):
        japanese = [notes(game, preset) for preset in presets]
    assert len(set(english)) == len(set(japanese)) == len(presets)
    assert not {text for one in english for note in one for text in note} & {
        text for one in japanese for note in one for text in note
    }


def test_a_rule_that_is_off_is_left_out():
    tycoon = dict(notes("classic", "tycoon", clock=False))
    assert {"Spade three", "Revolution"} <= set(tycoon)
    assert not {"Runs", "Suit lock", "Eleven-back", "Forbidden finish", "The clock"} & set(tycoon)
    assert dict(notes("prime", "official"))["The clock"].endswith("60 seconds. Run out of time and you come last.")
