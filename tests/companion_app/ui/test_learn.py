"""The lessons, the rules sheet and the demo in the real window."""

from benchmarks.tours.learn import go_to_step
from benchmarks.tours.practice import tap_cards


def test_a_prime_lesson_is_played_by_tapping_and_leads_to_a_beginners_table(player):
    player.tap("Learn")
    player.tap_key(next(one for one in player.widgets() if getattr(one, "gold", False)))
    assert player.sees("1 / 13", "Beat the 5 with a prime.")
    tap_cards(player, 3)
    player.tap("Lay it", times=2)
    assert player.sees("× A foul: not prime. Try again.", "= 3^2")
    tap_cards(player, 2)
    player.tap("Lay it")
    assert player.sees("1 / 13", "That's it.")
    player.tap("Next")
    assert player.sees("2 / 13")
    go_to_step(player, "Go out with 48 = 2^4 × 3.")
    player.tap("Show me", "Next", "Start with 5 cards")
    assert player.app.page.form.rules.hand_size == 5


def test_a_classic_lesson_leads_to_practice_with_its_rules_which_can_be_looked_up(player):
    player.tap("Learn", "Five-minute lesson", "Every local rule")
    go_to_step(player, "You are the daihinmin. Go out first.")
    player.type("44\n")
    player.tap("Next", "Practise against the computer")
    assert player.sees("CPU3")
    player.tap_icon("menu")
    player.tap("Rules")
    assert player.sees("Sandstorm")
    player.press("Escape")
    assert player.sees("CPU3")


def test_the_demo_explains_a_play_once_it_is_ruled_on(player):
    player.tap("Demo game")
    assert player.sees("Nobody touches the screen.")
    assert player.sees("41", "✓ prime", "Cards side by side are one number")
