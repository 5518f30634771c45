"""The tracker, on sketched observations."""

import cmath
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daifugo import DECK
from tests.sketch import BOTTOM, LEFT, RIGHT, TOP, Sketch, arm, row
from vision.track.geometry import Pose
from vision.track.health import Health
from vision.track.observations import Observation
from vision.track.tracker import Tracker
from vision.track.tracks import Origin


class Tracked(Sketch):
    def __init__(self, there_first=()):
        super().__init__(self._follow)
        self.tracker, self.seen, self.pieces = Tracker(), [], list(there_first)
        self.wait(0.5)

    def _follow(self, observation):
        self.seen.append(observation)
        self.table = self.tracker.update(observation)

    @property
    def states(self):
        return {str(track.card): track.state for track in self.table.tracks}

    @property
    def ids(self):
        return {str(track.card): track.id for track in self.table.tracks}


def test_a_card_is_held_lies_is_hidden_is_covered_shows_again_and_goes():
    table, [five] = Tracked(), row("5S")
    table.carry(BOTTOM, [five], five.at, [0] * 20)
    assert (table.states, len(table.table.held)) == ({}, 1)
    table.pieces.append(five)
    table.wait(0.5)
    assert table.states == {"5S": "lying"}

    table.idle_arms = [arm(LEFT, five.at + 1 + 0.3j * offset, moving=False) for offset in (-1, 0, 1)]
    table.wait(20)
    assert table.states == {"5S": "hidden"}
    table.idle_arms = []
    nine = table.lay(row("9D"), TOP, then=20)
    assert table.states == {"5S": "covered", "9D": "lying"}
    table.take(nine, TOP)
    assert table.states == {"5S": "lying"}
    table.take([five], TOP)
    assert table.states == {}


def test_a_slid_card_is_the_same_card():
    table = Tracked()
    laid = table.lay(row("5S X"), BOTTOM, then=1)
    before = table.ids
    table.slide(laid, 2.5 + 1j, BOTTOM)
    assert (table.ids, set(table.states.values())) == (before, {"lying"})


def test_cards_know_whether_they_were_there_first_laid_or_laid_unseen():
    table = Tracked(there_first=row("2C", -3))
    table.lay(row("5S"), BOTTOM)
    table.cover(3)
    assert table.table.health == Health.COVERED
    table.pieces += row("9D", 2)
    table.wait(1)
    assert [track.origin for track in table.table.tracks] == [Origin.THERE_FIRST, Origin.LAID, Origin.UNSEEN]


@pytest.mark.parametrize("side", [BOTTOM, LEFT, TOP, RIGHT])
def test_a_card_has_the_side_of_the_arm_that_brought_it_and_not_of_one_that_idles(side):
    table = Tracked()
    table.idle_arms = [arm(1.5, -0.3 - 0.9j)]
    table.wait(3)
    table.lay(row("5S"), side)
    assert [track.side for track in table.table.tracks] == [side]


def test_cards_that_come_over_the_edge_with_no_hand_in_view_may_be_held():
    table = Tracked()
    for depth in (3, 2.7, *[2.3] * 30):
        table.frame(held=row("KS KD", depth * 1j, step=0.25))
    assert [track.origin for track in table.table.tracks] == [Origin.GRIPPED] * 2
    for depth in (2.7, 3, *[9] * 15):
        table.frame(held=row("KS KD", depth * 1j, step=0.25))
    assert table.states == {}


def test_a_tossed_card_is_from_the_arm_that_reached_in_and_not_from_a_nearer_one_that_hovers():
    table, [five] = Tracked(), row("5S", 0)
    table.idle_arms = [arm(TOP, -1.2j)]
    for _ in range(30):
        table.frame()
    table.carry(RIGHT, [], 0, [4, 3, 2])
    table.pieces.append(five)
    table.carry(RIGHT, [], 0, [2, 3, 4])
    assert [track.side for track in table.table.tracks] == [RIGHT]


def test_a_card_that_is_laid_at_the_edge_lies_there():
    table = Tracked()
    table.lay(row("KS", 2.3j), LEFT, then=0.6)
    assert table.states == {"KS": "lying"}


@settings(max_examples=40)
@given(st.integers(0, 15), st.sampled_from(["nothing", "misread", "blind"]), st.sampled_from(DECK))
def test_one_bad_frame_changes_nothing(frame, fault, wrong):
    table = Tracked()
    table.lay(row("5S 3H"), BOTTOM, then=0.3 + frame / 10)
    before = table.ids
    table.spoil = {
        "nothing": lambda seen: replace(seen, cards=(), surface=()),
        "misread": lambda seen: replace(seen, cards=(replace(seen.cards[0], likely=(wrong,)), seen.cards[1])),
        "blind": lambda seen: replace(seen, cards=None, health=Health.DARK),
    }[fault]
    table.frame()
    table.spoil = lambda seen: seen
    table.wait(2)
    assert (table.ids, set(table.states.values())) == (before, {"lying"})


@settings(max_examples=40)
@given(st.lists(st.tuples(st.floats(-0.1, 0.1), st.integers(-60, 60), st.integers(-60, 60)), max_size=12))
def test_the_cameras_motion_moves_no_card(poses):
    table = Tracked()
    table.lay(row("5S 3H"), BOTTOM, then=1)
    before = [(track.id, track.state, track.arrived) for track in table.table.tracks]
    for angle, x, y in poses:
        table.pose = Pose(cmath.exp(angle * (0.3 + 1j)), complex(x, y))
        table.frame()
    assert [(track.id, track.state, track.arrived) for track in table.table.tracks] == before


def test_recorded_observations_give_the_same_tracks():
    table, again = Tracked(), Tracker()
    table.slide(table.lay(row("5S X 3H"), BOTTOM), 1j, LEFT)
    for seen in table.seen:
        replayed = again.update(Observation.from_json(json.loads(json.dumps(seen.to_json()))))
    told = [[(one.id, one.card, one.state, one.sides) for one in end.tracks] for end in (table.table, replayed)]
    assert told[0] == told[1] != []
