"""The lessons' steps, which the rules themselves must find right."""

import pytest

from companion_app.practice.lesson import action_of
from companion_app.practice.match import PLAYER
from companion_app.present.lessons.captions import caption
from companion_app.present.lessons.classic_steps import classic_lesson
from companion_app.present.lessons.prime_steps import prime_lesson
from companion_app.present.lessons.view import classic_choices, step_shown, step_view
from daifugo import classic
from tests.table import begin, play


def step_of(task):
    return next(one for one in prime_lesson() if one.step.task == task)


def tried(exercise, *moves):
    for move in moves:
        exercise = exercise.with_match(exercise.match.act(PLAYER, action_of(move, exercise.match.game.state.rules)))
    return exercise


@pytest.mark.parametrize("rules", [None, *classic_choices({}).values()], ids=["prime", *classic_choices({})])
def test_each_step_opens_on_the_learners_turn_and_its_answer_reaches_its_goal(rules):
    lesson = classic_lesson(rules) if rules else prime_lesson()
    assert len(lesson) >= 8
    for exercise in lesson:
        before, after = step_view(exercise), step_view(exercise.solved())
        assert (exercise.match.is_my_turn, before.is_done, after.is_done) == (True, False, True), exercise.step.task
        assert all([before.heading, before.text, before.remark])


@pytest.mark.parametrize("switch", classic.SWITCHES)
def test_a_local_rule_is_taught_if_and_only_if_it_is_in_force(switch):
    lesson = classic_lesson(classic.Rules(switches={switch}))
    assert {one.step.topic for one in lesson} & set(classic.SWITCHES) == {switch}


def test_any_right_answer_will_do():
    assert tried(step_of("Beat 23 with a prime of two cards."), "6A").is_done


@pytest.mark.parametrize(
    ("move", "remark", "on_show"),
    [
        pytest.param("9", "× A foul: not prime. Try again.", "9", id="a-foul"),
        pytest.param("3", "× That cannot be done", "5", id="too-small"),
        pytest.param("pass", "That is allowed, but it is not the task.", "", id="beside-the-point"),
    ],
)
def test_a_wrong_try_is_explained_and_costs_nothing(move, remark, on_show):
    start = step_of("Beat the 5 with a prime.")
    missed = tried(start, move)
    assert step_view(missed).remark.startswith(remark)
    assert (step_shown(missed).number, missed.match.game) == (on_show, start.match.game)
    assert tried(missed, "7").is_done


def test_saved_rules_can_be_learnt_unless_they_are_damaged():
    saved = {"club": {"game": "classic", "preset": "house"}, "primes": {"game": "prime"}, "damaged": {"game": 3}}
    assert [name for name in classic_choices(saved) if "★" in name] == ["★ club"]


@pytest.mark.parametrize(
    ("game", "plays", "said"),
    [
        ("prime", [], "A demo"),
        ("prime", ["4A", "9A"], "A number that is not prime is a foul. B takes"),
        ("prime", ["57"], "57 is not prime"),
        ("prime", ["6=2*3"], "A composite may be played"),
        ("classic", ["4S"], "A leads."),
        ("classic", ["4S", "9H"], "B answers"),
    ],
)
def test_the_demos_caption_is_about_the_newest_play(game, plays, said):
    session = begin(game)
    for text in plays:
        play(session, text)
    assert caption(session.setup, session.journal.lines).startswith(said)
