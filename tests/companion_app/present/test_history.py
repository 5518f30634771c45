"""Records in and out, settings, house rules, the clock and the cues, with no window."""

import io
import json
import shutil
import wave
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion_app.club.publishing import export_record, publish_game
from companion_app.present.form import Form
from companion_app.present.records import import_file
from companion_app.present.words.table import demand_text
from companion_app.storage.folders import StorageError
from companion_app.storage.games import Store
from companion_app.storage.settings import Settings, load_settings, save_settings
from companion_app.ui.sounds import CUES, synthesise
from daifugo import classic, read_record, replay, write_record
from datasets.clips.bots import classic_record, prime_record

SAMPLES = Path(__file__).parents[1] / "samples"


def assert_comes_back_whole(path, folder):
    store, record = Store(None), read_record(path.read_bytes())
    journal = import_file(store, path).journal
    assert journal.game == replay(record).game
    exported = export_record(publish_game(store, journal.number), folder)
    assert told(import_file(store, exported).journal) == told(journal)


def told(journal):
    """Times and corrected counts are not published."""
    plays = [(line.seat, str(line.play), line.ruling.verdict) for line in journal.lines if line.play]
    return journal.game.players, journal.game.rules, journal.game.ranking, plays


def test_an_imported_record_is_exported_as_the_same_game(tmp_path):
    paths = list((SAMPLES.parents[1] / "daifugo/samples").iterdir())
    for number, record in enumerate([prime_record(Random(0), 3), classic_record(Random(0), 4)]):
        paths.append(tmp_path / f"{number}.txt")
        paths[-1].write_text(write_record(record), "utf-8")
    for path in paths:
        assert_comes_back_whole(path, tmp_path / "out")
    assert len(list((tmp_path / "out").iterdir())) == len(paths)


def test_real_records_are_imported_whole_or_not_at_all(corpus, tmp_path):
    refused = 0
    for path in [*(corpus / "prime/records").glob("*.txt"), *sorted((corpus / "classic/uecda").glob("*.txt"))[:5]]:
        if replay(read_record(path.read_bytes())).fault:
            store, refused = Store(None), refused + 1
            assert "line" in str(import_file(store, path).error)
            assert store.listings() == []
        else:
            assert_comes_back_whole(path, tmp_path)
    assert refused == 5


def test_two_copies_keep_each_others_settings(tmp_path):
    save_settings(tmp_path, {"sound": False, "house_rules": {"a": {"game": "prime"}, "b": {"game": "prime"}}})
    save_settings(tmp_path, {"area": (0.1, 0, 1, 0.9), "house_rules": {"a": None, "c": {"game": "classic"}}})
    settings, set_aside = load_settings(tmp_path)
    assert (settings.sound, settings.area, list(settings.house_rules), set_aside) == (
        False,
        (0.1, 0, 1, 0.9),
        ["b", "c"],
        None,
    )


def test_damaged_settings_are_set_aside_and_later_ones_left_alone(tmp_path):
    file = tmp_path / "settings.json"
    file.write_bytes(b'{"format": 1, "sou')
    settings, set_aside = load_settings(tmp_path)
    assert (settings, set_aside.read_bytes()) == (Settings(), b'{"format": 1, "sou')
    file.write_text('{"format": 3}')
    with pytest.raises(StorageError, match="format 3"):
        save_settings(tmp_path, {"sound": False})
    assert file.read_text() == '{"format": 3}'


ANYTHING = st.recursive(st.none() | st.booleans() | st.integers(-1, 400) | st.text(max_size=3), st.lists, max_leaves=5)


@given(st.dictionaries(st.sampled_from(list(vars(Settings()))), ANYTHING))
def test_no_value_in_the_settings_stops_the_app(tmp_path_factory, values):
    folder = tmp_path_factory.getbasetemp()
    (folder / "settings.json").write_text(json.dumps(values | {"format": 1}), "utf-8-sig")
    settings, _ = load_settings(folder)
    assert (settings.turn % 90, settings.delay > 0, len(settings.area), type(settings.camera)) == (0, True, 4, str)


@pytest.mark.parametrize(("number", "voice"), [(1, True), (2, False)])
def test_each_format_of_the_settings_still_opens(tmp_path, number, voice):
    shutil.copy(SAMPLES / f"settings-{number}.json", tmp_path / "settings.json")
    settings, _ = load_settings(tmp_path)
    assert settings.voice == voice
    assert (settings.language, settings.framing.turn, settings.delay) == ("ja", 180, 4)
    table = Form().with_json(settings.last_table).setup()
    assert (table.start.players, table.start.turn, table.start.rules.deck_size) == (("葵", "Player 2"), 1, 42)
    rules = Form().with_json(settings.house_rules["うちの"]).rules
    assert rules == replace(classic.PRESETS["house"], eleven_back=False, switches={"five_skip"})


def test_six_prime_players_get_a_hand_that_the_deck_allows():
    assert Form().with_player_count(6).setup().start.hands[0].count == 7


@pytest.mark.parametrize(
    ("record", "demand"),
    [
        ("A:A729\nB:A2A3", "4 cards, smaller than 1213"),
        ("game: classic\nplayers: A B C\n5S 5H\n9S 9H", "a pair in ♠♥, above 9"),
        ("game: classic\nplayers: A B C\n9D TD JD", "a run of 3, below 9–10–J (eleven-back)"),
        ("game: classic\nswitches: number_lock\nplayers: A B C\n4S\n5H", "one card, the very next rank after 5"),
    ],
)
def test_what_the_next_player_must_do(record, demand):
    assert demand_text(replay(read_record(record)).game) == demand


def test_each_cue_is_a_short_sound_of_its_own():
    sounds = [synthesise(cue) for cue in CUES]
    assert len(set(sounds)) == len(CUES)
    for sound in sounds:
        with wave.open(io.BytesIO(sound)) as file:
            assert 0.2 < file.getnframes() / file.getframerate() < 1.5
