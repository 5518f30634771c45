"""Seats, players and the beginners' set-up on the New game screen."""

import pytest

from companion_app.present.form import BEGINNERS_HANDS, Form
from companion_app.present.words.options import PRESET_NAMES, PRESET_NOTES


def hours(form):
    return [one.hour for one in form.players]


def test_seats_are_spread_evenly_until_one_is_placed_and_then_stay():
    form = Form().with_another_player()
    assert hours(form) == [6, 10, 2]
    assert hours(form.without_player(1)) == [6, 0]
    placed = form.with_seat(1, 7)
    assert (placed.seating, hours(placed.with_another_player())) == ("placed", [6, 7, 2, 10])
    assert hours(placed.without_player(0)) == [7, 2]


def test_twelve_players_never_share_a_seat():
    form = Form().with_preset("classic").with_seat(0, 1)
    for _player in range(10):
        form = form.with_another_player()
    assert sorted(form.with_seat(3, 1).setup().sides) == list(range(12))


@pytest.mark.parametrize(("leader", "removed", "leads"), [(2, 0, "C"), (0, 2, "A"), (1, 1, "C"), (2, 2, "A")])
def test_the_leader_stays_when_another_is_removed_and_else_the_next_player_leads(leader, removed, leads):
    form = Form(leader=leader).with_player_count(3)
    for at, name in enumerate("ABC"):
        form = form.with_player(at, name=name)
    form = form.without_player(removed)
    assert form.names[form.leader] == leads


@pytest.mark.parametrize("hand", BEGINNERS_HANDS)
def test_the_beginners_set_up_replaces_any_other(hand):
    form = Form(seating="none").with_preset("classic").with_player(0, hand=20).for_beginners(hand)
    rules = form.setup().start.rules
    assert (rules.hand_size, rules.deck_size, rules.turn_seconds, form.setup().seated) == (hand, 42, 60, True)
    assert (form.beginners_hand, form.players[0].hand, Form().beginners_hand) == (hand, None, 0)


def test_every_preset_is_explained():
    assert set(PRESET_NOTES) == set(PRESET_NAMES)


def test_the_notes_say_when_the_rules_or_the_deal_are_not_the_presets():
    assert ("No clock" in Form().preset_note, "No clock" in Form().for_beginners(5).preset_note) == (True, False)
    assert "each has 7" in Form().with_player_count(6).seating_note
