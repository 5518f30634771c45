"""From tracks to plays, on sketched observations."""

import cmath
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from companion_app.camera.follower import Follower
from companion_app.camera.plays.situation import Situation
from companion_app.camera.plays.step import step
from companion_app.game.journal import Journal
from companion_app.game.questions import GONE, UNSEEN, YES
from companion_app.game.session import Session
from companion_app.game.setup import make_setup
from companion_app.storage.games import Store
from daifugo import DECK, JOKER
from tests.sketch import BOTTOM, LEFT, RIGHT, TOP, Piece, Sketch, arm, row

SIDES = [BOTTOM, LEFT, TOP, RIGHT]


class Game(Sketch):
    """`told` has every card that the players have been shown as a play, a refusal, a question or a notice."""

    def __init__(self, game="prime", players="AB", sides=(), rules=None, there_first=()):
        super().__init__(self._follow)
        self.session = Session(Journal.begin(Store(None), make_setup(game, rules, list(players), sides=sides)))
        self.referee = self.session.referee
        self.follower, self.told, self.pieces = Follower(self.session), set(), list(there_first)
        self.wait(0.5)

    def _follow(self, observation):
        self.follower.follow(observation)
        self.told.update(*(draft.cards for draft in self.referee.all_drafts))
        self.told.update(self.follower.notice.cards if self.follower.notice else ())

    @property
    def story(self):
        def told(line):
            return " ".join(sorted(str(line.play).split())) if line.play else "pass"

        return [f"{line.game.players[line.seat]}:{told(line)}" for line in self.referee.journal.lines]


def test_a_play_slid_across_the_table_is_neither_swept_nor_judged_again():
    game = Game()
    game.slide(game.lay(row("5S 3H", -3 + 1j), BOTTOM), 3 - 1.5j, BOTTOM, then=8)
    game.lay(row("6D 7C", 0.1 - 0.3j), TOP)
    assert (game.story, game.referee.ask) == (["A:53", "B:67"], None)


def test_the_last_games_cards_are_old_and_the_players_are_told():
    game = Game(there_first=row("KS KH"))
    assert (game.follower.notice.kind, set(map(str, game.follower.notice.cards))) == ("old", {"KS", "KH"})
    game.wait(5)
    game.lay(row("5S 3H", -0.9 - 0.3j), BOTTOM)
    assert (game.story, game.referee.ask) == (["A:53"], None)


@pytest.mark.parametrize("offset", [0.1, 0.35, 0.75])
def test_an_illegal_play_from_the_same_side_leaves_the_good_one_before_it_standing(offset):
    game = Game("classic", "ABC")
    for number, card in enumerate(["3H", "5H", "9S"]):
        game.lay(row(card, -1 + number * offset), BOTTOM, then=2.5)
    assert game.story == ["A:3H", "B:5H"]
    assert (str(game.referee.refusal.line.play), game.referee.refusal.line.ruling.reason) == ("9S", "suit_lock")


def test_a_poor_look_takes_no_card_from_an_open_play():
    game = Game()
    game.lay(row("6S QH AD"), BOTTOM, then=0.5)
    game.spoil = lambda seen: replace(seen, cards=seen.cards and seen.cards[:1])
    game.wait(0.6)
    game.spoil = lambda seen: seen
    game.wait(4)
    assert game.story == ["A:6QA"]


def test_a_second_reading_of_one_card_is_no_card():
    def echo(seen):
        nines = (one for one in seen.cards or () if str(one.card) == "9D")
        echoes = (replace(one, likely=(row("JD")[0].card,), confidence=0.9) for one in nines)
        return replace(seen, cards=seen.cards and (*seen.cards, *echoes))

    game = Game()
    game.spoil = echo
    game.lay(row("QD JC 9D"), BOTTOM)
    assert (game.story, game.referee.ask) == (["A:QJ9"], None)


def test_an_old_corner_that_is_read_as_another_suit_is_no_play():
    game = Game("classic", sides=(BOTTOM, TOP))
    [king] = game.lay(row("KC"), BOTTOM)
    game.spoil = lambda seen: replace(seen, cards=seen.cards and seen.cards[1:])
    game.lay(row("AS", king.at + 0.1 + 0.3j), TOP, then=1)

    def misread(one):
        # With half its suit covered, the corner's direction is wrong too, and so is the outline guessed from it.
        marks = tuple(replace(mark, span=mark.span * (0.9 + 0.4j)) for mark in one.marks)
        place = replace(one.place, center=one.place.center - 30)
        return replace(one, likely=(row("KS")[0].card,), marks=marks, place=place)

    game.spoil = lambda seen: replace(seen, cards=seen.cards and (misread(seen.cards[0]), *seen.cards[1:]))
    game.wait(10)
    assert (game.story, game.referee.ask, game.referee.refusal) == (["A:KC", "B:AS"], None, None)


def test_a_play_slid_to_the_rest_of_its_trick_is_not_pushed_aside():
    game = Game("classic", "ABC")
    game.lay(row("4H", 0), BOTTOM)
    game.slide(game.lay(row("7D", -2 - 1j), BOTTOM), 2.5 + 1.2j, BOTTOM)
    game.lay(row("9S", -1.2 - 0.5j), BOTTOM)
    assert game.story == ["A:4H", "B:7D", "C:9S"]


def test_a_lead_out_of_turn_that_leaves_before_its_ruling_is_asked_about():
    game = Game("classic", "ABCD", SIDES)
    game.take(game.lay(row("8S"), TOP, then=1.5), TOP)
    assert (game.story, game.referee.ask.doubt) == ([], GONE)


def test_a_play_that_follows_within_the_second_is_another_players():
    game = Game(sides=(BOTTOM, TOP))
    first, second = row("5S 3H"), row("6D 7C", -0.9 + 0.6j)
    game.pieces += first
    game.frame([arm(BOTTOM, first[0].at)])
    game.frame()
    game.pieces += second
    game.frame([arm(TOP, second[0].at + 0.4 + 0.3j)])
    game.frame([arm(TOP, second[1].at)])
    game.wait(4)
    assert game.story == ["A:53", "B:67"]


def test_a_foul_that_is_picked_up_and_laid_again_with_more_cards_is_two_plays():
    game = Game(sides=(BOTTOM, TOP))
    foul = game.lay(row("8D 2D"), BOTTOM)
    game.pieces.clear()
    game.carry(BOTTOM, foul, foul[0].at, [0, 2, 4, 4, 2])
    game.lay(row("8D 2D 3S"), BOTTOM)
    assert game.story == ["A:82", "B:pass", "A:823"]


def test_a_fan_whose_hand_is_not_found_is_no_play_even_when_one_of_its_cards_is_missed():
    def fanned(seen, missed):
        turns = (cmath.rect(1, 0.2 * (number - 1)) for number in range(3))
        places = (
            replace(one, place=replace(one.place, across=one.place.across * turn, down=one.place.down * turn))
            for one, turn in zip(seen.cards or (), turns, strict=False)
        )
        return replace(seen, cards=seen.cards and tuple(places)[missed:])

    game = Game()
    game.pieces += row("2D 3S 6S", -3.9 + 0.5j, step=0.15)
    for missed in (0, 1):
        game.spoil = partial(fanned, missed=missed)
        game.wait(4)
    assert (game.story, game.follower.proposal) == ([], None)


def test_a_doubtful_card_laid_squarely_on_an_old_one_is_asked_about():
    def doubted(one):
        return replace(one, confidence=0.6, sure=False, rank_sure=False) if str(one.card) == "JH" else one

    game = Game()
    game.spoil = lambda seen: replace(seen, cards=seen.cards and tuple(map(doubted, seen.cards)))
    game.lay(row("9C"), BOTTOM)
    game.lay(row("JH"), TOP, then=6)
    assert (game.story, game.referee.ask.topic) == (["A:9"], "card")


def test_an_arm_that_never_keeps_still_holds_up_no_ruling():
    game = Game()
    game.idle_arms = [arm(RIGHT, 1.2)]
    game.lay(row("5S 3H"), BOTTOM, then=3.1)
    assert game.story == ["A:53"]


@pytest.mark.parametrize("gap", ["covered", "lost"])
def test_a_gap_in_the_frames_costs_neither_the_play_before_it_nor_the_one_during_it(gap):
    game = Game()
    game.lay(row("5S 3H"), BOTTOM, then=0.5)
    if gap == "covered":
        game.cover(10)
    else:
        game.follower.lose_sight()
        assert (game.story, game.follower.proposal) == (["A:53"], None)
        game.frames += 100
    game.pieces += row("6D 7C", -0.9 - 0.3j)
    game.wait(4)
    assert (game.story, game.referee.ask.doubt) == (["A:53"], UNSEEN)
    game.referee.answer(YES)
    assert game.story == ["A:53", "B:67"]


def test_a_step_changes_nothing_that_it_is_given():
    game = Game()
    game.lay(row("5S 3H"), BOTTOM, then=1)
    given_ = game.follower.plays, replace(game.follower.table, time=60), Situation.of(game.session)
    before, first = repr(given_), step(*given_)
    assert first[1]
    assert (repr(given_), step(*given_), game.story) == (before, first, [])


def careless_game(kind, seed, has_seats):
    """Anything may be laid, slid, swept or hidden at any time, and no card comes twice. Gives the cards that lay."""
    rng = Random(seed)
    game = Game(kind, "ABCD", SIDES if has_seats else ())
    deck, lain, top, numbers = rng.sample([card for card in DECK if card != JOKER], 40), [], [], count()
    game.spoil = lambda seen: (
        replace(seen, cards=tuple(one for one in seen.cards if rng.random() > 0.03)) if seen.cards else seen
    )
    for _ in range(8):
        action, side, then = rng.random(), rng.choice(SIDES), rng.choice([0.6, 1.5, 4])
        if action < 0.55 or not top:
            at, step = complex(rng.uniform(-2, 0), rng.uniform(-1, 1)), rng.choice([0.35, 0.75])
            top = [Piece(deck[next(numbers)], at + number * step) for number in range(rng.choice([1, 1, 2, 3]))]
            lain += [one.card for one in game.lay(top, side, then)]
        elif action < 0.65:
            top = game.slide(top, complex(rng.uniform(-1, 1), rng.uniform(-1, 1)) - top[0].at / 2, side, then)
        elif action < 0.9:
            game.take(rng.choice([top, game.pieces]), side, then)
            top = []
        else:
            game.cover(then)
        while game.referee.ask and game.referee.ask.topic != "new_lead":
            game.referee.go_without_answer()
    game.wait(10)
    return game, lain


@settings(max_examples=30)
@given(st.sampled_from(["prime", "classic"]), st.integers(0, 10**6), st.booleans())
@example("prime", 0, False)  # too few cards, swept with the field
@example("classic", 1, False)  # no combination, swept with the field
@example("classic", 435, False)  # no combination, refused just before a sweep
def test_no_card_is_played_twice_and_none_that_lay_is_lost_without_a_trace(kind, seed, has_seats):
    game, lain = careless_game(kind, seed, has_seats)
    drafts = [game.referee.drafts[line.move.id] for line in game.referee.journal.lines if line.play]
    played = Counter(card for draft in drafts for card in draft.cards)
    assert played <= Counter(lain)
    proposal = game.follower.proposal
    assert set(lain) <= game.told | set(proposal.draft.cards if proposal else ())


def test_a_refused_play_that_is_pushed_as_the_field_goes_is_settled_once():
    game = Game()
    field = game.lay(row("5S 3H", -3 + 1j), BOTTOM)
    game.slide(game.lay(row("2D 3D", -1j), TOP), 2.5, TOP)
    game.take(field, TOP, 8)
    assert not step(game.follower.plays, game.follower.table, Situation.of(game.session))[1]
    assert game.story[:2] == ["A:53", "B:pass"]
