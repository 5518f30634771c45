import pytest

from companion_app.camera.drafts import draft_of as read_draft
from tests.tabletop import APART, Tabletop, row

TOUCH, GAP, RAISE = 0.7, 1.08, 0.26  # the least that players are asked for, in card heights
NUMBER = row("4S 8H", y=-0.9)


def draft_of(reader, cards, flipped=False):
    table = Tabletop()
    table.cards = cards
    picture = table.picture()
    return read_draft(reader.read(picture[::-1, ::-1].copy() if flipped else picture), flipped=flipped)


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize(
    ("factors", "spelled"),
    [
        (row("2D", y=0.9) + row("3C", x=-1.2 + GAP, y=0.9), "48=2×3"),
        (row("2D", y=0.9) + row("2C 3S", x=-1.2 + GAP, y=0.9, step=TOUCH), "48=2×23"),
        (row("2D AC", y=0.9, step=0.25) + row("3S", x=-0.95 + GAP, y=0.9), "48=21×3"),
        (row("2D", y=0.9) + row("4C", x=-0.5, y=0.9 - RAISE) + row("3S", x=-0.5 + GAP, y=0.9), "48=2^4×3"),
        (row("2D", y=1.1) + row("2C", x=-0.5, y=0.6) + row("3S", x=0.2, y=0.3), "48=2^2^3"),
    ],
)
def test_operators_come_from_gaps_and_rises(reader, factors, spelled, flipped):
    draft = draft_of(reader, NUMBER + factors, flipped)
    assert (draft.spelled(), draft.order_sure) == (spelled, True)


def test_a_gap_in_a_single_row_is_no_operator(reader):
    assert draft_of(reader, row("4S 3H", step=1.4)).spelled() == "43"


@pytest.mark.parametrize("step", [APART, 0.93], ids=["no operator", "gap neither small nor large"])
def test_an_unclear_second_row_is_a_question(reader, step):
    assert not draft_of(reader, NUMBER + row("2D 3C", y=0.9, step=step)).order_sure


def test_flipping_a_composite_swaps_its_rows(reader):
    draft = draft_of(reader, row("3S", y=-0.9) + row("2H", x=-1.2 + GAP, y=-0.9) + row("6D", y=0.9))
    assert (draft.flip().spelled(), draft.flip().flip().spelled()) == ("6=2×3", draft.spelled())


@pytest.mark.parametrize(
    "factors",
    [
        row("2D", y=0.3) + row("3C", x=-1.2 + GAP, y=0.9),
        row("2D", y=0.9) + row("3C", x=0.2, y=0.9, angle=0.8),
    ],
    ids=["on no line", "askew"],
)
def test_scattered_cards_are_no_sure_composite(reader, factors):
    draft = draft_of(reader, NUMBER + factors)
    assert (draft.first_doubt, draft.order_sure) == (None, False)
