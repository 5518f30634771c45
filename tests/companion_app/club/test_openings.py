"""Opening hands and published records, with no window."""

from datetime import date
from random import Random

import pytest

from benchmarks.tours.review import save
from companion_app.club.openings import read_openings, save_opening
from companion_app.club.publishing import publish_game
from companion_app.game.draft import Draft
from companion_app.practice.match import Match
from companion_app.practice.options import Options
from companion_app.present.openings import opening_rows, with_typed
from companion_app.present.past.review import saved_story
from companion_app.present.practice import publication
from companion_app.present.records import import_pasted
from companion_app.storage.games import Store
from daifugo import InputError, ai, read_record, replay
from daifugo.cards import ranks_of

UNDER_WAY = "players: Aoi Ren\nhands: 4 3\nAoi:53\nRen:%\n"
OVER = f"{UNDER_WAY}Aoi:D(?)7\nRen:%\nAoi:6A#\n"


def stored(text, *hands):
    number = save(store := Store(None), read_record(text)).number
    for seat, ranks in enumerate(hands):
        save_opening(store, number, seat, ranks)
    return store, number


def faces(parts):
    return "".join(part.card.rank if part.card else "?" for part in parts)


def test_a_hand_is_nowhere_to_be_seen_until_the_game_is_over():
    store, number = stored(UNDER_WAY, "356A", "KQ8")
    published, rows = publish_game(store, number), opening_rows(read_openings(store, number))
    assert (published.text.endswith("dealt: 4 3\nA:53\nB:%\n"), published.hides_hands) == (True, True)
    assert [(row.status, faces(row.parts), row.draft) for row in rows] == [
        ("Saved, 4 cards", "????", Draft()),
        ("Saved, 3 cards", "???", Draft()),
    ]
    assert [faces(hand.parts) for hand in saved_story(store, number).hands(0)] == ["????", "???"]


def test_a_game_that_is_over_has_its_hands_and_the_draw_that_follows_from_them():
    store, number = stored(OVER, "356A", "KQ8")
    assert publish_game(store, number).text == (
        f"# date: {date.today()}\n# A: Aoi\n# B: Ren\n# result: 1. Aoi  2. Ren\n"
        "A:(A356)\nB:(8QK)\nA:53\nB:%\nA:D(7)7\nB:%\nA:6A#\n"
    )
    assert [faces(hand.parts) for hand in saved_story(store, number).hands(0)] == ["A356", "8QK"]


def test_a_review_opens_at_the_same_play_though_a_draw_was_put_before_it():
    store, number = stored(OVER.replace("D(?)", ""), "356A")
    told = saved_story(store, number)
    assert told.frames[told.frame_of(4)].shown.number == "61"


@pytest.mark.parametrize(
    ("record", "ranks", "error"),
    [
        pytest.param(UNDER_WAY, "35A", "Aoi was dealt 4 cards, not 3", id="too-few"),
        pytest.param(UNDER_WAY, "XXX3", "too many of “X”", id="more-than-the-deck"),
        pytest.param(UNDER_WAY, "KK53", "^with the other hands[^K]*$", id="the-other-hand-is-not-given-away"),
        pytest.param(UNDER_WAY, "2468", "Aoi cannot have had “53” at move 1", id="not-what-was-played"),
        pytest.param(OVER, "3562", "Aoi", id="could-not-have-gone-out"),
    ],
)
def test_an_impossible_hand_is_refused_and_changes_nothing(record, ranks, error):
    store, number = stored(record, "356A", "KKK")
    with pytest.raises(InputError, match=error):
        save_opening(store, number, 0, ranks)
    assert store.load_openings(number) == ("A356", "KKK")


def test_a_count_that_was_corrected_before_the_first_move_is_the_size_of_the_hand():
    store, number = stored("players: Aoi Ren\nhands: 4 3\nAoi: count(2)\n", "53")
    assert read_openings(store, number).counts == (2, 0)


def test_hands_that_turn_out_not_to_fit_are_kept_and_left_out():
    store, number = stored(OVER)
    store.save_openings(number, ["2468", ""])
    published = publish_game(store, number)
    assert None not in (published.misfit, saved_story(store, number).misfit)
    assert ("2468" in published.text, read_openings(store, number).shown) == (False, ("2468", ""))


def test_a_typed_hand_keeps_only_its_ranks():
    assert ranks_of(with_typed(Draft(), "as 10h, ｑ=2*0 joker").cards) == "ATQ2X"


def test_a_practice_game_is_published_under_the_names_that_were_shown():
    match = Match.deal(Options(hand_size=7), rng := Random(0))
    while (seat := match.game.waiting) is not None:
        match = match.act(seat, ai.choose(match.game.view(seat), 1, rng))
    text = publication(match, date(2026, 3, 1)).text
    assert text.startswith("# event: Practice game\n# date: 2026-03-01\n# A: You\n# B: CPU1\n")
    assert replay(read_record(text)).game.ranking == match.game.ranking


@pytest.mark.parametrize(
    ("line", "error"), [("B:2x9=", "line 3, “B:2x9=”: "), ("B:K", "line 3, “B:K”: move 2: ")], ids=["unread", "fault"]
)
def test_a_pasted_line_with_a_fault_is_quoted_and_can_be_mended(line, error):
    refused = import_pasted(store := Store(None), f"A fine game\r\nA:53\r\n{line}\r\nA:%")
    assert (str(refused.error).startswith(error), store.listings()) == (True, [])
    assert import_pasted(store, refused.mended("B:67")).passed_over == (1,)
