from dataclasses import replace

import pytest

from companion_app.camera.drafts import draft_of, moved_to
from companion_app.game.draft import Draft, Slot
from companion_app.game.notation import with_key
from companion_app.present.quick import quick_judgement
from companion_app.ui.widgets.fitting import fit_text
from daifugo import Card
from daifugo.variants import PRIME
from vision import Reading, SeenCard


def typed(keys):
    draft = Draft()
    for key in keys:
        draft = with_key(draft, key, PRIME)
    return draft


def reading(*cards, shift=0, sure=True):
    places = [(at * 100.0 + shift, 0.0) for at in range(len(cards))]
    return Reading(tuple(SeenCard(c, 0.9, sure, (), p, (), (), 0) for c, p in zip(cards, places, strict=True)), True)


@pytest.mark.parametrize(
    ("keys", "tone", "number"),
    [
        ("6QA", "valid", "6121"),
        ("103", "valid", "103"),
        ("1009", "valid", "1009"),
        ("20003", "foul", "20003"),
        ("9A", "foul", "91"),
        ("57", "special", "57"),
        ("X", "special", "Joker"),
        ("X3", "ask", "?3"),
        ("46=", "idle", "46 ="),
        ("46=2*23", "valid", "46"),
        ("4*6", "unplayable", "4 × 6"),
    ],
)
def test_what_is_shown(keys, tone, number):
    shown = quick_judgement(typed(keys)).shown
    assert (shown.tone, shown.number) == (tone, number)


@pytest.mark.parametrize("keys", ["97", "9A"])
def test_nothing_about_primality_shows_while_a_card_or_the_order_is_in_doubt(keys):
    draft = typed(keys)
    doubtful = Draft((draft.slots[0], replace(draft.slots[1], sure=False)))
    for unsure in (doubtful, replace(draft, order_sure=False)):
        shown = quick_judgement(unsure).shown
        assert (shown.tone, shown.to_factorise, "prime" in shown.word + shown.detail) == ("ask", None, False)


def test_each_joker_keeps_its_own_value_through_a_flip():
    draft = typed("X2X").declare(2, 3)
    assert quick_judgement(draft).about == 0
    assert str(PRIME.parse(draft.declare(0, 13).flip().text(PRIME))) == "X2X|X=3|X=K"


def test_corrections_survive_a_nudge():
    before, now = (reading(Card("3", "S"), None, shift=shift, sure=False) for shift in (0, 9))
    draft = moved_to(draft_of(before).put(1, Card("7")).insert(0, Slot(Card("A"))), before, now)
    assert (draft.spelled(), draft.first_doubt, draft.slots[2].seen.center) == ("137", 1, (109, 0))


def test_a_play_stops_growing_at_the_limit():
    assert typed("3" * 120).card_count == 108


def test_a_long_number_is_broken_into_even_lines_and_a_short_word_is_not():
    size, text = fit_text("7" * 72, 320, 160, 170)
    assert (text.replace("\n", ""), size > 20, len({len(line) for line in text.split()}) <= 2) == ("7" * 72, True, True)
    assert fit_text("English", 50, 48, 18)[1] == "English"
