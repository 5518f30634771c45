"""Teach my deck: by command, in the window and by corrections, and how decks are kept."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from companion_app.camera.deck_reader import LESSONS, DeckReader
from companion_app.camera.drafts import draft_of
from companion_app.cli.main import app
from companion_app.demo import PICTURES
from companion_app.storage.decks import DeckStore, deck_name
from companion_app.storage.folders import StorageError
from daifugo import JOKER, Card, InputError, classic
from datasets.cards.decks import design_deck
from datasets.cards.faces import print_face
from datasets.cards.ink import flat
from datasets.cards.kits import OWN_KIT
from datasets.cards.novelty import with_strange_ranks
from datasets.scenes import layouts
from datasets.scenes.composing import camera_view, lay_cards
from datasets.scenes.rows import lesson_picture
from vision import load_picture
from vision.nets.crops import PATCH_SIDE, Patch
from vision.read.indices import CARDS
from vision.read.thresholds import SURE
from vision.teach.matching import Matcher, Sample

RUNES = with_strange_ranks(replace(design_deck(OWN_KIT, Random(34)), four_indices=False, joker_mark="none"), Random(1))


def cards(text):
    return classic.parse_play(text).cards


def play(text, step=0.8, turn=0.1):
    image, faces = flat(1280, 720, (70, 100, 40)), [print_face(RUNES, card) for card in cards(text)]
    lay_cards(image, faces, layouts.row(Random(0), len(faces), step), camera_view((640, 360), 230, turn), Random(0))
    return image


def run(*arguments):
    result = CliRunner().invoke(app, [*map(str, arguments), "--json"], catch_exceptions=False)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def saved(path, image):
    cv2.imwrite(str(path), image)
    return path


def noise(card, seed):
    pixels = np.random.default_rng(seed).integers(0, 256, (12, 12, 3), np.uint8)
    return Sample(card, Patch(cv2.resize(pixels, (PATCH_SIDE, PATCH_SIDE)), is_face=False))


def test_a_deck_is_taught_read_listed_and_forgotten_by_command(tmp_path):
    lesson = saved(tmp_path / "hearts.png", lesson_picture(RUNES, LESSONS["H"], Random(0)))
    picture = saved(tmp_path / "play.png", play("6H QH AH", step=0.3))
    assert run("scan", picture)[1][0]["sure"] is False
    assert run("deck", "teach", "ルーン", lesson, "H") == (0, [{"deck": "ルーン", "known": 13}])
    [line] = run("scan", picture, "--deck", "ﾙｰﾝ")[1]
    assert (line["sure"], line["ruling"]["value"]) == (True, "6121")
    assert run("scan", PICTURES[0], "--deck", "ルーン")[1][0]["ruling"]["value"] == "6121"
    assert "13 whole cards are in view, not 2" in run("deck", "teach", "other", lesson, "AS", "2S")[1][0]["error"]
    assert run("deck", "list") == (0, [{"deck": "ルーン", "known": 13}])
    assert run("deck", "forget", "ルーン") == (0, [{"forgotten": "ルーン"}])
    status, [line] = run("scan", picture, "--deck", "ルーン")
    assert (status, line["error"]) == (2, "no deck is called “ルーン”")


def test_a_lesson_that_is_out_of_order_is_warned_of():
    assert run("deck", "teach", "mine", PICTURES[0], "6S QH AD") == (0, [{"deck": "mine", "known": 3}])
    [line] = run("deck", "teach", "mine", PICTURES[0], "6S AD QH")[1]
    assert "the place of A♦ seems to hold another card" in line["warning"]


def test_a_small_joker_with_no_index_is_no_question_once_it_is_taught(tmp_path):
    small = cv2.resize(play("X", turn=3), None, fx=0.32, fy=0.32, interpolation=cv2.INTER_AREA)
    picture = saved(tmp_path / "play.png", small)
    assert run("scan", picture)[1][0]["sure"] is False
    run("deck", "teach", "mine", saved(tmp_path / "joker.png", lesson_picture(RUNES, [JOKER], Random(0))), "X")
    [line] = run("scan", picture, "--deck", "mine")[1]
    assert ([card["card"] for card in line["cards"]], line["sure"]) == (["X"], True)


def test_a_match_is_doubted_if_the_classifier_knew_the_sample_and_now_reads_another_suit():
    sample, (spade, club) = noise(Card("3", "S"), 0), np.eye(len(CARDS))[[*map(CARDS.index, cards("3S 3C"))]]
    matcher = Matcher([sample], [spade])
    assert matcher.chances(sample.patch, club).max() < SURE < matcher.chances(sample.patch, spade).max()


def test_an_answer_teaches_the_chosen_deck_and_a_changed_sure_card_only_earns_a_question(tmp_path):
    with closing(DeckStore(tmp_path)) as decks:
        decks.teach("mine", [])
    reader = DeckReader(tmp_path, "mine")
    unread = reader.read(play("9D"))
    assert not unread.sure
    reader.learn([draft_of(unread).put(0, Card("9", "D"))])
    again = DeckReader(tmp_path, "mine").read(play("9D", turn=-0.2))
    assert (again.cards, again.sure) == (cards("9D"), True)
    ordinary = load_picture(PICTURES[0])
    reader.learn([draft_of(reader.read(ordinary)).put(0, Card("7", "S"))])
    assert [seen.sure for seen in reader.read(ordinary).seen] == [False, True, True]


def test_the_window_teaches_a_suit_and_then_reads_it(launch, tmp_path):
    clip = cv2.VideoWriter(str(tmp_path / "camera.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 4, (1280, 720))
    lesson = lesson_picture(RUNES, LESSONS["S"], Random(0))
    for _ in range(60):
        clip.write(lesson)
    clip.release()
    player = launch(tmp_path / "camera.avi")
    player.tap("Home screen", "Decks")
    player.app.page.ids.name.text = "[b]ルーン"
    player.tap("Teach my deck")
    player.sees("Check the names")
    player.tap("Learn these")
    player.sees("♠ ✓", "Lay every ♥")
    player = launch()
    player.tap("Quick judge")
    player.app.page.use_picture(saved(tmp_path / "play.png", play("6S QS AS")))
    assert player.sees("6121", "✓ prime")
    player.press("Escape")
    player.tap("Decks", "[b]ルーン", "Forget it", "Forget it")
    player.sees("Any ordinary deck")
    assert "ルーン" not in player.text()


@settings(max_examples=60)
@given(st.text(max_size=45))
def test_any_name_is_refused_or_finds_its_deck_again(name):
    decks, sample = DeckStore(None), noise(JOKER, 0)
    try:
        decks.teach(name, [sample])
    except InputError:
        assert decks.decks() == {}
    else:
        assert decks.decks() == {deck_name(name): 1}
        [kept] = decks.samples(deck_name(name))
        assert np.array_equal(kept.patch.pixels, sample.patch.pixels)


def test_a_new_name_for_the_same_print_replaces_the_old_and_a_card_keeps_its_newest_few():
    decks = DeckStore(None)
    decks.teach("a", [noise(Card("2", "S"), 0), noise(Card("3", "S"), 1)])
    decks.teach("a", [noise(Card("4", "S"), 0)])
    for seed in range(2, 14):
        decks.teach("a", [noise(JOKER, seed)])
    assert [str(sample.card) for sample in decks.samples("a")] == ["3S", "4S", *"X" * 8]


def test_a_damaged_deck_is_named_and_can_be_forgotten_while_the_others_stay(tmp_path):
    with closing(DeckStore(tmp_path)) as decks:
        for name in "ab":
            decks.teach(name, [noise(JOKER, 0)])
    with closing(sqlite3.connect(tmp_path / "decks.sqlite")) as connection, connection:
        connection.execute("UPDATE samples SET png = x'00' WHERE deck = 'a'")
    with closing(DeckStore(tmp_path)) as decks:
        with pytest.raises(StorageError, match="“a” is damaged"):
            decks.samples("a")
        decks.forget("a")
        assert decks.decks() == {"b": 1}


def test_format_1_still_opens_and_reads(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "samples/decks-1.sqlite", tmp_path / "decks.sqlite")
    reading = DeckReader(tmp_path, "ルーン").read(play("7C X"))
    assert (reading.cards, reading.sure) == (cards("7C X"), True)
