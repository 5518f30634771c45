"""The shipped models on clean scenes. How often they are right is measured by `models.evaluate`."""

import math
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from daifugo import DECK, prime
from datasets.cards.decks import design_deck
from datasets.cards.faces import print_back, print_face
from datasets.cards.ink import flat
from datasets.cards.kits import OWN_KIT
from datasets.cards.other_games import print_other_game
from datasets.scenes import layouts
from datasets.scenes.composing import camera_view, lay_cards
from datasets.scenes.distractions import scatter_objects, speckle, weave_pattern
from datasets.scenes.layouts import Place
from datasets.scenes.optics import streak
from vision.nets.detector import Candidate
from vision.plane import Axes
from vision.read.pooling import pool
from vision.read.reader import read_with, reading_of
from vision.read.rows import Placed, find_gaps, find_rows
from vision.read.scanning import Scan, Scanner

PLAIN = replace(design_deck(OWN_KIT, Random(34)), four_indices=False, joker_mark="stacked")
FOUR = replace(PLAIN, four_indices=True)


def cards(text):
    return prime.parse_play(text).cards


def scene(text, places, deck=PLAIN, height=220, **view):
    image = flat(1280, 720, (70, 100, 40))
    faces = [print_back(deck) if word == "back" else print_face(deck, *cards(word)) for word in text.split()]
    labels = lay_cards(image, faces, places, camera_view((640, 360), height, **view), Random(0))
    return image, labels


def row(text, step=0.8):
    return layouts.row(Random(0), len(text.split()), step)


@pytest.mark.parametrize("deck", [PLAIN, FOUR], ids=["two-index", "four-index"])
@pytest.mark.parametrize("step", [0.8, 0.4, 0.2], ids=["apart", "half-covered", "indices-only"])
@pytest.mark.parametrize("text", ["9S", "6H 9H 6S 9C", "X X 3D", "KD X X", "X 7S X KH"])
def test_each_card_is_counted_once_in_order(reader, text, step, deck):
    places = [replace(place, angle=place.angle + math.pi * (at % 2)) for at, place in enumerate(row(text, step))]
    reading = reader.read(scene(text, places, deck)[0])
    assert (reading.cards, reading.sure, reading.one_row) == (cards(text), True, True)


@pytest.mark.parametrize("step", [0.8, 0.4, 0.2])
def test_the_same_card_twice_is_two_cards_and_a_question(reader, step):
    text = "7C 7C TH"
    reading = reader.read(scene(text, row(text, step))[0])
    assert (reading.cards, reading.sure) == (cards(text), False)
    assert not reader.read(scene(text, row(text, min(step, 0.3)), FOUR)[0]).sure


@pytest.mark.parametrize("deck", [PLAIN, FOUR], ids=["two-index", "four-index"])
def test_a_fan(reader, deck):
    text = "2S 9H X KD 6C TS AH 3D"
    assert reader.read(scene(text, layouts.fan(Random(0), 8, 0.2, 1.6), deck, height=280)[0]).cards == cards(text)


@pytest.mark.parametrize("places", [layouts.fan(Random(0), 5, 0.25, 1.05), row("1 2 3 4 5", 0.3)], ids=["fan", "row"])
@pytest.mark.parametrize("hidden", [0, 1])
def test_a_covered_card_whose_index_is_under_a_thumb_is_a_question(reader, places, hidden):
    image, labels = scene("KH 8S 5S 2C TC", places, height=280)
    cv2.circle(image, labels[hidden].indices[0].middle.astype(int).tolist(), 34, (130, 160, 215), -1)
    assert [seen.sure for seen in reader.read(image).seen] == [at != hidden for at in range(5)]


def test_a_first_card_whose_index_is_outside_the_picture_is_a_question(reader):
    text = "KH 8S 5S 2C"
    image, labels = scene(text, row(text, 0.45), height=280)
    reading = reader.read(image[:, round(labels[0].indices[0].middle[0]) + 25 :])
    assert [seen.sure for seen in reading.seen] == [False, True, True, True]


def test_a_row_laid_from_right_to_left_still_reads_from_the_left(reader):
    text = "AS 3H 7D QC"
    assert reader.read(scene(text, [replace(p, layer=-p.layer) for p in row(text, 0.25)])[0]).cards == cards(text)


@pytest.mark.parametrize(("degrees", "text"), [(35, "AS 3H 7D"), (-50, "AS 3H 7D"), (180, "7D 3H AS")])
def test_a_turned_and_tilted_camera(reader, degrees, text):
    image, _ = scene("AS 3H 7D", row(text), turn=math.radians(degrees), tilt=0.6)
    assert reader.read(image).cards == cards(text)


def test_thirty_two_cards(reader):
    text = " ".join(map(str, Random(1).sample(DECK, 32)))
    assert reader.read(scene(text, row(text, 0.2), height=160)[0]).cards == cards(text)


def test_a_whole_deck_reads_row_by_row(reader):
    places = [Place((at % 14 - 6.5) * 0.55, (at // 14 - 1.5) * 1.1, 0, at) for at in range(54)]
    reading = reader.read(scene(" ".join(map(str, DECK)), places, height=150)[0])
    assert (reading.cards, reading.one_row) == (DECK, False)
    assert [seen.row for seen in reading.seen] == [at // 14 for at in range(54)]


def test_a_row_down_the_picture_has_no_sure_order(reader):
    reading = reader.read(scene("AS 3H", row("AS 3H"), turn=math.pi / 2)[0])
    assert (reading.cards, reading.one_row) == (cards("AS 3H"), False)


def test_centres_are_in_the_pictures_own_pixels(reader):
    image, labels = scene("AS 3H", row("AS 3H"))
    reading = reader.read(cv2.resize(image, None, fx=4, fy=4))
    assert np.abs(np.array([s.center for s in reading.seen]) / 4 - [label.center for label in labels]).max() < 6


def test_backs_are_ignored(reader):
    reading = reader.read(scene("5S back 3H", row("5S back 3H"))[0])
    assert (reading.cards, len(reading.seen)) == (cards("5S 3H"), 2)


@pytest.mark.parametrize("mark", ["star", "sign", "sideways", "star_and_stacked"])
@pytest.mark.parametrize("step", [0.8, 0.25], ids=["apart", "covered"])
def test_a_joker_is_known_by_any_mark_in_its_corner(reader, mark, step):
    text = "5S X JD 3H"
    reading = reader.read(scene(text, row(text, step), replace(PLAIN, joker_mark=mark))[0])
    assert tuple(seen.likely[0] for seen in reading.seen) == cards(text)
    # This deck's sign is a J over a star, which may be a jack's index.
    assert reading.sure or mark == "sign"


@pytest.mark.parametrize("mark", ["none", "across"])
@pytest.mark.parametrize(("text", "step"), [("5S X 3H", 0.8), ("5S 8D X", 0.35)], ids=["apart", "on-top"])
def test_a_joker_with_no_index_is_known_by_its_picture(reader, mark, text, step):
    reading = reader.read(scene(text, row(text, step), replace(PLAIN, joker_mark=mark))[0])
    assert (reading.cards, reading.sure) == (cards(text), True)


@pytest.mark.parametrize("text", ["X 5S 8D", "5S X 8D", "5S 8D X 3H 9C"])
def test_a_covered_joker_with_no_index_is_a_question_in_its_place(reader, text):
    reading = reader.read(scene(text, row(text, 0.33), replace(PLAIN, joker_mark="none"))[0])
    assert [(seen.likely[0], seen.sure) for seen in reading.seen] == [(one, not one.is_joker) for one in cards(text)]


def test_a_jack_whose_suit_is_covered_is_no_joker(reader):
    image, [label] = scene("JS", [Place(0, 0)], height=300)
    for index in label.indices:
        cv2.circle(image, (index.middle + index.span * 0.6).astype(int).tolist(), 15, (130, 160, 215), -1)
    assert [seen.likely[0].rank for seen in reader.read(image).seen] == ["J"]


@pytest.mark.parametrize("seed", range(3))
def test_a_casino_deck_with_rank_and_suit_side_by_side(reader, seed):
    text, deck = "3C 7H QS TD 6S", replace(design_deck(OWN_KIT, Random(seed)), index_place="ends")
    reading = reader.read(scene(text, row(text), deck)[0])
    assert (reading.cards, reading.sure) == (cards(text), True)


def test_a_clear_index_that_a_closer_scan_misses_stays_as_a_question():
    first = Scanner().scan(scene("3C 7H QS", layouts.row(Random(0), 3, 0.25))[0])
    pooled = pool(first, Scan((), (), ()), [index.candidate.card for index in first.indices])
    assert [(seen.likely[0], seen.sure) for seen in reading_of(pooled).seen[:2]] == [
        (card, False) for card in cards("3C 7H")
    ]


@pytest.mark.parametrize("place", ["none", "middle"])
def test_faces_with_no_index_are_questions(reader, place):
    text = "3C 7H QS"
    reading = reader.read(scene(text, row(text), replace(PLAIN, index_place=place))[0])
    assert [seen.sure for seen in reading.seen] == [False] * 3


def test_white_cards_with_shapes_or_words_are_nearly_all_ignored(reader):
    places, seen = [Place((at % 6 - 2.5) * 0.85, (at // 6 - 0.5) * 1.2) for at in range(12)], []
    for rng in map(Random, range(3)):
        image = flat(1280, 720, (70, 100, 40))
        white = [face for face in (print_other_game(PLAIN, rng) for _ in range(40)) if face.marks]
        lay_cards(image, white[:12], places, camera_view((640, 360), 220), rng)
        seen += reader.read(image).seen
    assert [one.sure for one in seen] in ([], [False])  # of 36. A many-lobed blot passes for a joker's picture.


@pytest.mark.parametrize("seed", range(3))
def test_a_speckled_table_hides_no_card_and_adds_none(reader, seed):
    image, rng = flat(1280, 720, (110, 115, 120)), Random(seed)
    speckle(image, rng)
    lay_cards(
        image, [print_face(PLAIN, one) for one in cards("KS 4H")], row("KS 4H"), camera_view((640, 360), 150), rng
    )
    reading = reader.read(image)
    assert (reading.cards, reading.sure) == (cards("KS 4H"), True)


@pytest.mark.parametrize("part", [np.s_[:360], np.s_[370:], np.s_[:, :810]], ids=["bottom", "top", "side"])
def test_cards_cut_by_the_pictures_edge(reader, part):
    reading = reader.read(scene("5S QD 3H", row("5S QD 3H"))[0][part])
    assert (reading.cards, reading.sure) == (cards("5S QD 3H"), True)


@pytest.mark.parametrize("angle", [0, 0.8, 1.6])
def test_motion_blur(reader, angle):
    assert reader.read(streak(scene("5S QD 3H", row("5S QD 3H"))[0], 4, angle)).cards == cards("5S QD 3H")


@pytest.mark.parametrize("deck", [PLAIN, FOUR], ids=["two-index", "four-index"])
@pytest.mark.parametrize("towards", [0, math.pi / 2], ids=["from-the-front", "from-the-side"])
def test_the_low_view_of_a_laptop(reader, deck, towards):
    text = "5S QD 3H"
    reading = reader.read(scene(text, row(text), deck, 280, tilt=1, towards=towards, distance=4)[0])
    assert reading.cards == cards(text)


def test_indices_squeezed_past_reading_are_no_jokers(reader):
    text = "5S QD 3H"
    reading = reader.read(scene(text, row(text), FOUR, 280, tilt=1.1, distance=4)[0])
    assert {seen.card for seen in reading.seen if seen.sure} <= set(cards(text))


@pytest.mark.parametrize("table", [(20, 20, 20), (70, 100, 40), (200, 205, 210)])
@pytest.mark.parametrize("height", [50, 75, 110])
def test_small_cards_on_a_plain_table(reader, table, height):
    image, faces = flat(1280, 720, table), [print_face(PLAIN, card) for card in cards("KS 4H")]
    lay_cards(image, faces, row("KS 4H"), camera_view((640, 360), height), Random(0))
    assert reader.read(image).cards == cards("KS 4H")


def test_a_card_whose_indices_are_hidden_is_a_question(reader):
    image, labels = scene("5S 8D 3H", row("5S 8D 3H"))
    for index in labels[1].indices:
        cv2.circle(image, index.middle.astype(int).tolist(), 26, PLAIN.paper, -1)
    assert [seen.sure for seen in reader.read(image).seen] == [True, False, True]


@pytest.mark.parametrize("rank", "Q8T3")
@pytest.mark.parametrize("spoil", ["smeared", "blotted"])
def test_a_rank_that_is_past_reading_is_a_question(reader, rank, spoil):
    text = f"5S {rank}D 3H"
    image, labels = scene(text, row(text), height=260)
    for index in labels[1].indices:
        (x, y), half = (index.middle - index.span / 2).astype(int), round(abs(index.span[1]) * 0.5)
        area = image[y - half : y + half, x - half + 2 : x + half - 2]
        area[:] = cv2.blur(area, (31, 31)) if spoil == "smeared" else (90, 90, 110)
    assert [seen.sure for seen in reader.read(image).seen] == [True, False, True]


def test_three_corners_outvote_a_fourth(reader):
    image, other = (scene(text, [Place(0, 0)], FOUR, height=300)[0] for text in ("6C", "8C"))
    image[440:, 690:] = other[440:, 690:]
    reading = reader.read(image)
    assert (reading.cards, reading.sure) == (cards("6C"), True)


def test_uneven_steps_between_whole_cards_hide_no_card():
    def card(x, *sides):
        axes = Axes(complex(x, 0), 70, 100j)
        return Placed(axes, tuple(Candidate(1, axes.at(side * 0.8, -0.8), 20j, axes) for side in sides))

    # Steps this short between whole cards come of a steep view, in which their width is overrated.
    whole, covered = ([card(x, *sides) for x in (0, 70, 200, 270)] for sides in ((-1, 1), (-1,)))
    assert [list(find_gaps(one, *find_rows(one))) for one in (whole, covered)] == [[], [1]]


@pytest.mark.parametrize("seed", range(3))
def test_a_hand_fanned_down_to_its_indices(reader, seed):
    rng = Random(seed)
    text = " ".join(map(str, rng.sample(DECK[:52], 13)))
    places = layouts.held_fan(rng, 13, 0.14, -0.27 - 0.36j)
    image, _ = scene(text, [replace(place, y=place.y - 0.6) for place in places], height=260)
    reading = reader.read(image)
    assert {seen.likely[0] for seen in reading.seen} >= set(cards(text))
    assert reading.cards == cards(text) if seed < 2 else not reading.one_row  # the last is curled into a half circle


def test_a_space_in_a_row_that_the_search_passed_over_is_scanned(scanner, monkeypatch):
    text = "5S 8D QH 3C 9S"
    image, _ = scene(text, row(text), height=120)
    without = image.copy()
    without[:, 598:682] = image[0, 0]
    scan = scanner.scan(without)
    monkeypatch.setattr(scanner, "scan", lambda _image: replace(scan, passes=scan.passes[:1]))
    assert read_with(scanner, image).cards == cards(text)


def test_corners_that_disagree_are_one_card_and_a_question(reader):
    image, other = (scene(text, [Place(0, 0)], height=300)[0] for text in ("8S", "3S"))
    image[360:] = other[360:]
    assert [seen.sure for seen in reader.read(image).seen] == [False]


@pytest.mark.parametrize("seed", range(4))
def test_patterns_print_and_chips_are_no_cards(reader, seed):
    image, rng = flat(1280, 720, (70, 100, 40)), Random(seed)
    weave_pattern(image, rng, OWN_KIT)
    scatter_objects(image, rng, 15, OWN_KIT, ())
    assert reader.read(image).cards == ()


@pytest.mark.parametrize("shape", [(1, 1), (2, 5000), (5000, 2), (31, 33), (720, 1280)])
def test_any_size_of_blank_picture(reader, shape):
    assert reader.read(np.zeros((*shape, 3), np.uint8)).seen == ()


def test_other_kinds_of_array_are_refused(reader):
    with pytest.raises(ValueError, match="height × width × 3"):
        reader.read(np.zeros((9, 9)))
