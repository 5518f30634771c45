"""What a refereed table shows, with no window."""

import pytest

from companion_app.camera.feed import Feed
from companion_app.camera.follower import Follower
from companion_app.game import commands as do
from companion_app.game.journal import Journal
from companion_app.game.notation import typed_draft
from companion_app.game.session import Proposal, Session
from companion_app.game.setup import Setup
from companion_app.live.snapshot import Snapshot
from companion_app.present.language import speaking
from companion_app.present.table import table_view
from companion_app.present.words.rulings import effect_name
from companion_app.storage.games import Store
from daifugo import Effect, classic
from daifugo.variants import PRIME
from tests.table import begin, play


def view(session):
    return table_view(Snapshot.of(Feed(Follower(session)))).with_factors()


def keys(question):
    return [text for text, _command in question.keys + question.others]


def test_a_foul_names_the_offender_and_the_turn_has_its_own_line():
    session = begin()
    play(session, "A729")
    session.perform(do.ClearField())
    play(session, "97", "9A")
    with speaking("ja"):
        shown = view(session)
    ruling = shown.ruling
    assert (ruling.who, ruling.number, ruling.word, ruling.factors) == ("Bさん", "91", "素数ではありません", "= 7 × 13")
    assert ruling.duty == "Bさんはカードを手札に戻し、\n山札から2枚引きます"
    assert (shown.turn, shown.need) == ("Cさん", "2枚で 97 より小さい数")
    assert (shown.banner, shown.is_reversed) == ("▼ 革命中　小さい数が強い", True)


def test_the_moves_have_factors_jokers_passes_and_the_pile():
    session = begin()
    play(session, "57", "48=2^4*3", "KK")
    session.perform(do.Pass())
    play(session, "AX|X=3", lead=True)
    assert [(row.who, row.what, row.tag) for row in view(session).rows] == [
        ("A", "13 (★=3)", "prime"),
        ("C", "Pass", ""),
        ("B", "1313 = 13 × 101", "+2 cards"),
        ("A", "48 = 2^4 × 3", "composite"),
        ("A", "57", "cut"),
    ]
    assert view(session).pile == "Pile: 26 cards"


def test_rules_that_hide_factors_hide_them_in_the_moves_too():
    session = begin(preset="tournament")
    play(session, "9A")
    assert (view(session).ruling.factors, view(session).rows[0].what) == ("", "91")


def test_a_pass_leaves_the_field_on_show_and_marks_the_seat_until_it_clears():
    session = begin()
    play(session, "97")
    session.perform(do.Pass())
    shown = view(session)
    assert (shown.ruling.number, shown.ruling.duty) == ("97", "B passes")
    assert [seat.tag for seat in shown.seats] == ["", "Pass", ""]
    session.perform(do.Pass())
    assert (view(session).ruling.slots, [seat.tag for seat in view(session).seats]) == ((), ["", "", ""])


def test_a_short_pile_and_a_second_draw_are_explained():
    session = begin(hands=(18, 18, 16))
    play(session, "888")
    assert "draws 2 from" in view(session).ruling.duty
    assert view(session).ruling.detail == "The penalty is 3, but the pile had only 2."
    session.perform(do.Draw())
    session.perform(do.Draw())
    assert view(session).ruling.word == "cannot draw"


def test_the_banner_goes_with_the_lock():
    session = begin("classic")
    play(session, "4S", "6S")
    assert (view(session).banner, view(session).ruling.word) == ("Locked to ♠", "Suit lock!")
    session.perform(do.ClearField())
    assert view(session).banner == ""


def test_classic_refusals_give_their_true_reason():
    session = begin("classic")
    play(session, "5S 5S")
    assert "same card is there twice" in view(session).ruling.detail
    play(session, "5S")
    session.perform(do.ClearField())
    play(session, "5S 5H")
    assert view(session).question.reason == "Played earlier in this game: 5♠"


def test_titles_are_shown_once_won_and_through_the_next_game():
    session = begin("classic", "AB")
    session.perform(do.SetCount(1, 0))
    assert [seat.tag for seat in view(session).seats] == ["Daihinmin", "Daifugō"]
    following = Setup(classic.next_game(session.journal.game, leader=0))
    assert [seat.tag for seat in view(Session(Journal.begin(Store(None), following))).seats] == ["Daihinmin", "Daifugō"]


def test_questions_come_one_at_a_time():
    session = begin(hands=(2, 5, 5))
    play(session, "97")
    assert (view(session).question.text, keys(view(session).question)) == ("Is A out?", ["Out!", "Has cards left"])
    session.propose(Proposal("new", typed_draft("3", PRIME), 1, 0.5, True))
    assert keys(view(session).question) == ["Judge now", "Not a play"]
    play(session, "3")
    assert (view(session).question.text, keys(view(session).question)) == ("New lead?", ["Yes", "No"])


@pytest.mark.parametrize("text", ["97", "9A"])
def test_a_proposal_shows_nothing_of_its_primality(text):
    session = begin()
    session.propose(Proposal("new", typed_draft(text, PRIME), 0, 0.5, False))
    ruling = view(session).ruling
    assert (ruling.tone, ruling.word, ruling.factors, ruling.duty, view(session).rows) == ("idle", "", "", "", ())


def test_every_effect_has_a_short_name():
    effects = {*Effect, *classic.SWITCHES} - {Effect.ALL_PASS, Effect.FINISH, Effect.GAME_OVER}
    assert len({effect_name(effect) for effect in effects}) == len(effects)


def test_out_may_be_tapped_after_the_other_player_has_passed():
    session = begin(players="AB", hands=(2, 5))
    play(session, "97")
    session.perform(do.Pass())
    session.perform(view(session).question.keys[0][1])
    assert (view(session).ruling.duty, list(session.journal.timeline.misfits)) == ("A is out!", [])


def test_a_forbidden_finish_comes_before_the_cards_own_effect():
    session = begin("classic", hands=(1, 5, 5))
    play(session, "8S")
    assert (view(session).ruling.word, view(session).ruling.tone) == ("Forbidden finish!", "foul")


def test_plays_that_wait_behind_a_question_are_shown():
    session = begin()
    play(session, "5X", "97")
    assert "To be judged next: 97" in view(session).ruling.detail
