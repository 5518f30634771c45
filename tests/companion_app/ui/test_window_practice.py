"""Plays against the computer in the real window."""

import pytest

from benchmarks.tours.practice import chosen_match, sit_down, tap_cards
from companion_app.live import practice
from companion_app.practice.options import Options


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(practice, "PAUSE", 0)


def test_a_prime_game_is_two_taps_from_home_and_is_won_by_tapping(player):
    player.tap("Practise", "Start")
    assert player.sees("Your turn", "11 | cards")
    page = sit_down(player, chosen_match(Options(), "57X9", "44"))
    tap_cards(player, 0, times=2)
    tap_cards(player, 2, 1)
    tap_cards(player, 1, frame="play", times=2)
    assert page.ids.frames.number == "57"
    player.tap("Lay it", times=2)
    tap_cards(player, 1)
    player.tap("8")
    player.type("9\n")
    assert player.sees("89", "✓ prime", "The game is over.")
    player.tap("Result")
    assert player.sees("Out with 89", "No missed win was found.")


def test_a_classic_joker_and_bomber_are_asked_about_and_a_hint_is_put_ready(player):
    options = Options("classic", local_rules=("queen_bomber",))
    page = sit_down(player, chosen_match(options, "3S JH KH X 4D 4C QS", "5S 5D 9C"))
    player.type("q\n")
    player.tap("Name a rank", "5")
    assert player.sees("named 5", "Any lead")
    assert len(page.live.match.game.hands[1]) == 1
    player.tap_icon("hint")
    assert player.sees("wins, whatever")
    assert page.has_cards
    sit_down(player, chosen_match(options, "5H 6H X 3S", "9C"))
    player.type("56x\n")
    player.tap("4")
    assert player.sees("CPU1 · Pass", "Any lead")
    assert [part.value for part in player.app.page.ids.moves.data[-1]["row"].slots if part.is_joker] == [4]
    player.press("Escape")
    player.tap("Leave")
    assert player.sees("Opponents")
