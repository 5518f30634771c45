"""Short scenes through the real tracker, reader and referee. `benchmarks.live` measures whole games."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from companion_app.camera.follower import Follower
from companion_app.game import commands as do
from companion_app.game.journal import Journal
from companion_app.game.notation import typed_draft
from companion_app.game.session import Session
from companion_app.game.setup import make_setup
from companion_app.storage.games import Store
from daifugo import JOKER
from daifugo.variants import PRIME
from datasets.cards.decks import design_deck
from datasets.cards.faces import print_face
from datasets.cards.kits import OWN_KIT
from datasets.scenes.arms import design_arm, draw_arm
from datasets.scenes.layouts import Place
from tests.tabletop import APART, Tabletop, pack, row
from vision.capture.sources import Frame
from vision.track.observer import Observer

BOTTOM, LEFT, TOP, RIGHT = 6, 9, 12, 3
with_and_without_arms = pytest.mark.parametrize(("a", "b"), [(BOTTOM, TOP), (None, None)], ids=["arms", "cuts"])


class Scene(Tabletop):
    def __init__(self, scanner, game="prime", players="AB", sides=()):
        super().__init__(lambda time, image: self.follower.follow(self.observer.observe(Frame(time, image))))
        self.reads = 0
        self.observer = Observer(lambda *arguments: self._count() or scanner.scan(*arguments))
        self.session = Session(Journal.begin(Store(None), make_setup(game, players=list(players), sides=sides)))
        self.referee = self.session.referee
        self.follower = Follower(self.session)
        self.wait(0.3)

    def _count(self):
        self.reads += 1

    @property
    def story(self):
        def told(line):
            text = " ".join(sorted(str(line.play).split())) if line.play else "pass"
            return f"{line.game.players[line.seat]}:{text}{'!' * (line.ruling.verdict == 'foul')}"

        return [told(line) for line in self.referee.journal.lines]


@with_and_without_arms
def test_plays_on_top_a_foul_taken_back_and_a_sweep(scanner, a, b):
    table = Scene(scanner, players="ABC")
    table.lay(row("AS 3H"), a)
    table.lay(row("4D AC", x=-1.05, y=-0.4), b)
    table.take(table.lay(row("9S AH", x=-1.3, y=-0.7), a), a, then=3.5)
    assert table.story == ["A:A3", "B:4A", "C:9A!"]
    table.take(side=b)
    table.lay(row("9S 7H"), b)
    assert (table.story[3:], table.referee.ask) == (["A:pass", "B:97"], None)


def test_a_lead_that_hides_the_last_one_is_not_more_of_it(scanner):
    table = Scene(scanner, sides=(BOTTOM, TOP))
    table.lay(row("JS"), BOTTOM, then=4)
    table.lay(row("2D", x=-1.13), BOTTOM, then=4)
    assert table.story == ["A:J", "B:pass", "A:2"]


@pytest.fixture
def bare_jokers(monkeypatch):
    deck = replace(design_deck(OWN_KIT, Random(34)), joker_mark="none")
    monkeypatch.setitem(pack().faces, JOKER, print_face(deck, JOKER))


@pytest.mark.usefixtures("bare_jokers")
def test_a_covered_joker_with_no_index_holds_the_ruling_back(scanner):
    table = Scene(scanner)
    table.lay(row("X 5S 3D", step=0.35))
    assert table.story == []
    assert table.referee.ask is not None


@pytest.mark.usefixtures("bare_jokers")
def test_a_joker_with_no_index_laid_squarely_on_a_pile_is_seen(scanner):
    table = Scene(scanner, "classic", sides=(BOTTOM, TOP))
    for card, side in (("5S", BOTTOM), ("9D", TOP), ("X", BOTTOM)):
        table.lay(row(card), side)
    assert table.story == ["A:5S", "B:9D", "A:X"]


def test_a_proposal_waits_and_only_a_hand_on_its_cards_restarts_it(scanner):
    table = Scene(scanner)
    table.lay(row("AS 3H"), BOTTOM, then=0.3)
    assert table.follower.proposal.draft.spelled() == "13"
    table.wait(1)
    table.reach(LEFT, table.cards[0][1], table.cards, beyond=0.3)
    table.wait(1.2)
    table.reach(BOTTOM, Place(2, 1.2), table.cards)
    table.wait(0.5)
    assert table.story == []
    table.wait(0.6)
    assert (table.story, table.follower.proposal) == (["A:A3"], None)


@with_and_without_arms
def test_a_lead_that_grows_after_a_pause_is_one_play(scanner, a, b):
    table = Scene(scanner)
    for at, card in enumerate(["5S", "7H", "AD"]):
        table.lay(row(card, x=-1.2 + at * APART), a, then=6)
    assert table.story == ["A:57A"]
    table.session.perform(do.Undo())
    assert table.story == []


@with_and_without_arms
def test_too_few_cards_are_never_declared_by_waiting(scanner, a, b):
    table = Scene(scanner)
    table.lay(row("AS 3H"), a)
    table.lay(row("9D", y=-0.4), b, then=6)
    assert (table.story, table.referee.ask, table.follower.proposal.progress) == (["A:A3"], None, None)
    table.lay(row("7C", x=-1.2 + APART, y=-0.4), b)
    assert table.story == ["A:A3", "B:97"]


@with_and_without_arms
def test_factors_reopen_a_play_and_may_be_left_lying(scanner, a, b):
    table = Scene(scanner)
    main = table.lay(row("AS 8H"), a, then=5)
    assert table.story == ["A:A8!"]
    table.lay(row("2D", y=1) + row("3C", x=0, y=1) + row("2S", x=0.72, y=0.7), a)
    assert table.story == ["A:A8=2*3^2"]
    table.take(main, b, then=4)
    assert (table.story[1:], table.follower.proposal, table.referee.ask) == (["B:pass"], None, None)


def test_a_second_row_with_no_operator_is_a_question(scanner):
    table = Scene(scanner)
    table.lay(row("6S QH") + row("AD", y=0.7), then=8)
    assert (table.story, table.referee.ask.topic) == ([], "layout")
    table.referee.answer("as-shown")
    assert table.story == ["A:6QA"]


def test_a_jokers_value_is_asked_once_and_the_next_play_waits_for_it(scanner):
    table = Scene(scanner)
    table.lay(row("AS X"), BOTTOM)
    table.lay(row("9D 7C", x=-1, y=-0.4), TOP)
    assert (table.story, table.referee.ask.topic, table.referee.ask.likeliest) == ([], "joker", None)
    table.referee.answer("3")
    assert table.story == ["A:AX|X=3", "B:97"]


@with_and_without_arms
def test_a_quick_next_player_loses_nothing(scanner, a, b):
    table = Scene(scanner)
    table.lay(row("AS 3H"), a, then=0 if a else 0.5)
    table.lay(row("4D AC", x=-1.17, y=-0.58), b)
    assert table.story == ["A:A3", "B:4A"]


@with_and_without_arms
def test_a_refused_play_taken_back_is_no_move(scanner, a, b):
    table = Scene(scanner)
    table.lay(row("9S 7H"), a)
    small = table.lay(row("AD 3C", y=-0.3), b)
    assert (table.referee.refusal.line.ruling.reason, table.referee.ask.topic) == ("too_small", "new_lead")
    table.take(small, b, then=2)
    assert table.referee.ask is None
    table.lay(row("QD 7C", y=-0.3), b)
    assert table.story == ["A:97", "B:Q7"]


def test_a_refused_play_that_is_played_upon_was_a_lead(scanner):
    table = Scene(scanner)
    table.lay(row("9S 7H"), BOTTOM, then=11)
    table.lay(row("AD 3C", y=-0.3), BOTTOM)
    table.lay(row("4D AC", x=-1, y=-0.1), TOP)
    assert table.story == ["A:97", "B:pass", "A:A3", "B:4A"]


def test_a_lead_on_a_cut_that_was_not_swept(scanner):
    table = Scene(scanner)
    table.lay(row("5S 7H"), BOTTOM)
    table.lay(row("KD", x=-0.8, y=-0.35), BOTTOM)
    assert table.story == ["A:57", "A:K"]


def test_a_resting_arm_a_nudge_a_bump_and_the_light_change_nothing(scanner):
    table = Scene(scanner)
    table.lay(row("AS", x=0), BOTTOM, then=0.1)
    table.take(side=BOTTOM)
    [(card, place)] = table.lay(row("7S", x=0), BOTTOM)
    table.reach(LEFT, place, table.cards, stay=12, beyond=1.8)
    table.wait(1)
    table.change([(card, replace(place, x=0.3, angle=0.3))], place, TOP, then=4)
    table.shift = 35, -20
    table.wait(4)
    table.gain = 0.6
    table.wait(4)
    table.show(np.zeros((540, 960, 3), np.uint8), 2)
    table.wait(4)
    assert (table.story, table.follower.proposal, table.referee.ask) == (["A:7"], None, None)


def test_a_still_table_is_seldom_read_again_whatever_the_lamp_does(scanner):
    table, rng = Scene(scanner), Random(0)
    table.lay(row("AS 3H"))
    reads, picture = table.reads, table.picture()
    for step in range(60):
        table.gain = (1 - step / 200) * rng.uniform(0.94, 1.06)
        table.show(picture, 0.1)
    assert table.reads - reads <= 2


def test_a_card_in_a_play_keeps_the_patches_that_a_correction_teaches_from(scanner):
    table = Scene(scanner)
    table.lay(row("AS 3H"), then=0.5)
    assert [bool(slot.seen.patches) for slot in table.follower.proposal.draft.slots] == [True, True]


def test_face_down_piles_are_no_play(scanner):
    table = Scene(scanner)
    table.lay([(None, Place(2.2, 1)), (None, Place(2.25, 1.05, 0.2))], RIGHT, then=4)
    assert (table.story, table.follower.proposal) == ([], None)


def test_the_arm_says_who_played_and_the_passes_between_are_inferred(scanner):
    table = Scene(scanner, "classic", "ABCD", [BOTTOM, LEFT, TOP, RIGHT])
    table.lay(row("4S 4H", step=0.3), BOTTOM)
    table.lay(row("9D 9C", x=-0.9, y=-0.4, step=0.3, angle=0.4), RIGHT)
    table.take(side=LEFT)
    table.lay(row("5H"), RIGHT)
    table.lay(row("KC", x=-1, y=-0.5, angle=1), LEFT)
    story = ["A:4H 4S", "B:pass", "C:pass", "D:9C 9D", "A:pass", "D:5H", "A:pass", "B:KC"]
    assert table.story == story
    assert [line.inferred for line in table.referee.journal.lines] == ["pass" in told for told in story]


@pytest.mark.parametrize("run", ["4H 5H 6H", "8H 9H TH"])
def test_a_run_laid_slowly_is_one_play(scanner, run):
    table = Scene(scanner, "classic", "ABC")
    for at, card in enumerate(run.split()):
        table.lay(row(card, x=-1 + at * 0.35), BOTTOM, then=5)
    assert table.story == [f"A:{run}"]


def test_a_field_pushed_aside_face_up_is_swept_and_stays_old(scanner):
    table = Scene(scanner, "classic")
    table.lay(row("4S X", x=-1.6))
    table.change([(card, replace(place, x=place.x + 3.3)) for card, place in table.cards], None, None, then=4)
    table.lay(row("6D"))
    assert table.story == ["A:4S X", "B:pass", "A:6D"]


def test_flip_reads_the_play_from_the_other_side(scanner):
    table = Scene(scanner)
    table.lay(row("9S AH"), TOP)
    table.follower.flip()
    table.wait(3.5)
    assert table.story == ["A:A9"]


def test_plays_entered_by_hand_are_not_judged_again(scanner):
    table = Scene(scanner)
    table.session.perform(do.Play(draft=typed_draft("A3", PRIME)))
    table.lay(row("AS 3H"), BOTTOM)
    table.follower.lose_sight()
    table.observer.forget()
    table.session.perform(do.Play(draft=typed_draft("4A", PRIME)))
    table.lay(row("4D AC", y=-0.3))
    assert (table.story, table.referee.refusal) == (["A:A3", "B:4A"], None)
    table.take(then=2)
    assert table.story[2:] == ["A:pass"]


def test_a_camera_that_comes_back_to_the_same_table_sees_the_next_play(scanner):
    table = Scene(scanner)
    table.lay(row("AS 3H"), BOTTOM)
    table.follower.lose_sight()
    table.observer.forget()
    table.wait(2.5)
    table.lay(row("4D AC", y=-0.3), TOP)
    assert table.story == ["A:A3", "B:4A"]


def test_something_that_never_keeps_still_does_not_hold_the_game_up(scanner):
    table = Scene(scanner)
    for step in range(170):
        table.cards = row("AS 3H") if step > 55 else []
        picture = table.picture()
        picture[400:440, 800:850] = 255 * (step % 2)
        table.show(picture, 0.1)
    assert table.story == ["A:A3"]


def test_a_doubtful_play_is_not_lost_when_the_hand_vanishes_between_two_frames(scanner):
    table = Scene(scanner)
    table.cards = row("7S 7S")
    with_hand = table.picture()
    draw_arm(with_hand, design_arm(Random(0)), np.array([380, 200]), np.array([0, 1]), 140)
    table.show(with_hand, 0.5)
    table.wait(4)
    assert table.referee.ask.topic == "card"


def test_a_foul_that_was_taken_back_is_not_reopened_by_the_same_cards(scanner):
    table = Scene(scanner, sides=[BOTTOM, TOP])
    table.take(table.lay(row("8D 2D"), BOTTOM), BOTTOM)
    table.lay(row("2D 8D AS"), BOTTOM)
    assert table.story == ["A:82!", "B:pass", "A:28A"]


def test_a_lead_of_the_same_suit_on_an_unswept_field_is_no_run(scanner):
    table = Scene(scanner, "classic", sides=[BOTTOM, TOP])
    table.lay(row("KS"), BOTTOM)
    table.lay(row("2S", x=-0.8), BOTTOM)
    table.take(side=TOP)
    assert table.story == ["A:KS", "B:pass", "A:2S", "B:pass"]


@pytest.mark.parametrize("design", [34, 2])
def test_a_joker_nudged_is_old_and_one_laid_on_it_is_new(scanner, monkeypatch, design):
    deck = replace(design_deck(OWN_KIT, Random(design)), four_indices=False, joker_mark="stacked")
    for card, _ in row("AS 9D X"):
        monkeypatch.setitem(pack().faces, card, print_face(deck, card))
    table = Scene(scanner)
    [ace, (joker, place)] = table.lay(row("AS X"), BOTTOM)
    table.referee.answer("3")
    table.change([ace, (joker, replace(place, x=place.x + 0.25, angle=0.35))], place, TOP, then=3)
    assert (table.story, table.follower.proposal, table.referee.ask) == (["A:AX|X=3"], None, None)
    table.lay(row("9D X", x=-1, y=-0.5), TOP)
    table.referee.answer("7")
    assert table.story[1:] == ["B:9X|X=7"]
