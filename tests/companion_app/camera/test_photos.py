"""Plays that come as photos, from people who send one twice or take it from across the table."""

import pytest

from companion_app.camera.feed import Feed
from companion_app.camera.follower import Follower
from companion_app.game import commands as do
from daifugo import InputError, classic
from tests.table import begin, story
from vision import Reading, SeenCard


def photo(*rows):
    def seen(card, x, y, row):
        outline = ((x - 35, y - 50), (x + 35, y - 50), (x + 35, y + 50), (x - 35, y + 50))
        return SeenCard(card, 0.99, True, (card,), (x, y), outline, (), row, rank_sure=True)

    cards = (enumerate(classic.parse_play(text).cards) for text in rows)
    found = [seen(card, 75 * at, 200 * row, row) for row, its in enumerate(cards) for at, card in its]
    return Reading(tuple(found), len(rows) == 1)


@pytest.fixture
def feed():
    return Feed(Follower(begin()))


@pytest.mark.parametrize("cards", ["9S AH", "5S 7H", "X", "4S AH", "AS X"])
def test_the_same_photo_twice_is_one_play(feed, cards):
    feed.take_photo(photo(cards))
    for _while_it_is_asked_about_and_after in range(2):
        with pytest.raises(InputError, match="no new play"):
            feed.take_photo(photo(cards))
        if ask := feed.session.referee.ask:
            feed.perform(do.Answer(ask.choices[0] if ask.topic == "layout" else "3"))
    assert len(feed.session.journal.moves) == 1


def test_the_last_plays_cards_after_a_pass_are_asked_about(feed):
    feed.take_photo(photo("X"))
    feed.perform(do.Pass())
    feed.take_photo(photo("X"))
    assert feed.session.referee.ask.doubt == "again"


def test_a_photo_that_would_be_a_foul_may_be_from_across_the_table_and_the_next_is_read_as_it_shows(feed):
    feed.take_photo(photo("AH 4S"))
    assert (story(feed.session), feed.session.referee.ask.choices) == ("", ("as-shown", "flip"))
    feed.perform(do.Answer("flip"))
    feed.take_photo(photo("7D 9C"))
    feed.perform(do.Flip(feed.session.in_focus[0].id))
    feed.perform(do.ClearField())
    feed.take_photo(photo("AS 3D"))
    assert story(feed.session) == "A:4A B:97 C:- A:- B:A3"


def test_a_played_card_is_left_out_if_it_lies_apart_and_asked_about_if_it_is_in_the_row(feed):
    feed.take_photo(photo("AS 3D"))
    feed.take_photo(photo("AS 3D", "4H AC"))
    feed.take_photo(photo("4H 7S"))
    assert (story(feed.session), feed.session.referee.ask.topic, feed.session.referee.ask.place) == (
        "A:A3 B:4A",
        "card",
        1,
    )
