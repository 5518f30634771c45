"""Nothing that was acknowledged is lost: not to a kill, a full disk, a second copy or damage."""

import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion_app.club.history import past_games, resume, was_left_open
from companion_app.club.plays import index_plays
from companion_app.game.commands import Remove, SayLeft, Undo
from companion_app.game.journal import Journal
from companion_app.game.session import Session
from companion_app.game.setup import make_setup
from companion_app.present.form import Form
from companion_app.present.records import import_file
from companion_app.storage.database import ConflictError
from companion_app.storage.decks import DeckStore
from companion_app.storage.folders import StorageError
from companion_app.storage.games import Store
from companion_app.storage.settings import load_settings
from tests.evenings import primes_met
from tests.table import begin, play

SAMPLES = Path(__file__).parents[1] / "samples"
ROOT = Path(__file__).parents[3]
SETUP = make_setup("prime", players=["A", "B"])
PASSING_FOR_EVER = """
import sys
from pathlib import Path
from companion_app.club.history import resume
from companion_app.game.commands import Pass
from companion_app.game.session import Session
from companion_app.storage.games import Store

session = Session(resume(Store(Path(sys.argv[1]))))
while True:
    session.perform(Pass())
    print(session.journal.moves[-1].id, flush=True)
"""


def saved_ids(folder):
    with closing(Store(folder)) as store:
        assert store.set_aside is None
        return [move.id for move in resume(store).moves]


def test_a_process_killed_at_random_moments_loses_no_acknowledged_move(tmp_path):
    Journal.begin(Store(tmp_path), SETUP)
    rng, acknowledged = Random(0), []
    for _ in range(12):
        command = [sys.executable, "-c", PASSING_FOR_EVER, str(tmp_path)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT) as process:
            first = process.stdout.readline()
            time.sleep(rng.uniform(0, 0.03))
            process.kill()
            printed = (first + process.stdout.read()).split("\n")[:-1]
        assert printed
        acknowledged += printed
        assert [one for one in saved_ids(tmp_path) if one in acknowledged] == acknowledged


def test_a_full_disk_shows_nothing_unsaved_and_the_play_is_saved_once_there_is_room(tmp_path):
    session = begin(store=(store := Store(tmp_path)))
    store._connection.execute("PRAGMA max_page_count = 1")  # SQLite raises this to the present size
    while not session.referee.unsaved:
        play(session, "9A")
    shown = [move.id for move in session.journal.moves]
    assert (saved_ids(tmp_path), len(session.referee.waiting)) == (shown, 1)
    assert "disk is full" in str(session.referee.unsaved)
    store._connection.execute("PRAGMA max_page_count = 10000")
    session.tick(0)
    assert (len(saved_ids(tmp_path)), session.referee.unsaved) == (len(shown) + 1, None)


def test_a_second_copy_overwrites_nothing_and_catches_up(tmp_path):
    first, second = begin(store=Store(tmp_path)), Session(resume(Store(tmp_path)))
    play(first, "3")
    with pytest.raises(ConflictError):
        play(second, "5")
    play(second, "7")
    assert [move.text for move in resume(Store(tmp_path)).moves] == ["3", "7"]


def three_games(folder, plays=("3", "7")):
    with closing(Store(folder)) as store:
        for _ in range(3):
            play(begin(store=store), *plays)


def openable(folder):
    """The games that open, by number, with how many moves each has."""
    found = {}
    with closing(Store(folder)) as store:
        for game in past_games(store):
            with suppress(StorageError):
                found[game.number] = len(Journal.open(store, game.number).moves)
    return found


@pytest.mark.parametrize("table", ["games SET setup = ? WHERE id", "entries SET entry = ? WHERE number = 0 AND game"])
@pytest.mark.parametrize(
    "garbage",
    ["[]", "{", "null", b"\xff\x00", '{"undo": true}', '{"at": 9, "removed": 0, "moves": []}', '{"start": 3}', 7],
)
def test_one_garbled_row_costs_that_game_alone(tmp_path, table, garbage):
    three_games(tmp_path)
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as connection, connection:
        connection.execute(f"UPDATE {table} = 2", (garbage,))
    with pytest.raises(StorageError, match="saved game 2 is damaged"):
        Journal.open(Store(tmp_path), 2)
    assert (openable(tmp_path), list(tmp_path.glob("*damaged*"))) == ({3: 2, 1: 2}, [])


def test_a_garbled_result_is_worked_out_again(tmp_path):
    three_games(tmp_path)
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as connection, connection:
        connection.execute("UPDATE results SET result = '[]' WHERE game = 3")
    assert [game.result.moves for game in past_games(Store(tmp_path))] == [2, 2, 2]


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"not a database" * 99,
        lambda content: content[: len(content) // 2],
        lambda content: content[:4096] + b"\xff" * 4096 + content[8192:],
        lambda content: content.replace(b"CREATE TABLE games", b"CREATE \xff\xfeBLE games"),
    ],
    ids=["other", "cut", "page", "schema"],
)
def test_a_damaged_file_is_kept_as_it_is_and_new_games_can_be_played(tmp_path, damage):
    for number in (1, 2):
        three_games(tmp_path)
        file = tmp_path / "games.sqlite"
        file.write_bytes(damaged := damage(file.read_bytes()))
        with closing(Store(tmp_path)) as store:
            assert (store.set_aside.name, store.set_aside.read_bytes()) == (f"games-damaged-{number}.sqlite", damaged)
            assert Journal.begin(store, SETUP).moves == ()


def test_a_damaged_page_costs_only_the_games_on_it(tmp_path):
    three_games(tmp_path, ["9A"] * 60)
    file = tmp_path / "games.sqlite"
    with closing(Store(tmp_path)) as store:
        page = file.read_bytes().index(Journal.open(store, 2).moves[30].id.encode()) // 4096 * 4096
    file.write_bytes(file.read_bytes()[:page] + b"\xff" * 4096 + file.read_bytes()[page + 4096 :])
    for _before_and_after_the_rescue in range(2):
        assert openable(tmp_path) == {3: 60, 1: 60}
    assert (tmp_path / "games-damaged-1.sqlite").exists()


def test_stored_results_follow_corrections_and_undo():
    session = begin(players="AB", hands=[2, 9], store=(store := Store(None)))
    first = play(session, "3")
    play(session, "7")
    session.perform(SayLeft(play(session, "J").id))
    assert (primes_met(store), past_games(store)[0].result.ranking) == ({"A": [11, 3], "B": [7]}, (0, 1))
    session.perform(Undo())
    session.perform(Remove(first.id))
    assert (primes_met(store), past_games(store)[0].result.ranking) == ({"A": [11], "B": [7]}, None)
    assert store.largest_primes(other_than=0) == {"A": 11, "B": 7}


def test_resume_opens_the_game_that_was_last_played_and_not_an_import_or_an_empty_one():
    store = Store(None)
    old = Session(Journal.begin(store, replace(SETUP, in_window=True)))
    play(begin(store=store), "5")
    play(old, "3")
    import_file(store, ROOT / "tests/daifugo/samples/prime-1.txt")
    begin(store=store)
    assert (resume(store).number, was_left_open(store)) == (1, True)


def test_a_home_folder_of_the_first_release_opens_whole(tmp_path):
    home = shutil.copytree(SAMPLES / "home-ec4c740", tmp_path / "old")
    expected, store = json.loads((SAMPLES / "home-ec4c740.json").read_text("utf-8")), Store(home)
    found = {}
    for game in past_games(store):
        lines = Journal.open(store, game.number).lines
        told = [f"{line.seat} {line.play or line.move.kind} {line.ruling.verdict}" for line in lines]
        found[str(game.number)] = {"lines": told, "ranking": game.result.ranking and list(game.result.ranking)}
    assert (found, primes_met(store), store.set_aside) == (expected["games"], expected["primes"], None)
    session = Session(resume(store))
    session.perform(Undo())
    assert (session.journal.number, session.journal.moves[0].text) == (2, "4S")
    settings, _ = load_settings(home)
    assert (settings.language, settings.delay, DeckStore(home).decks()) == ("ja", 3, {settings.deck: 3})
    assert Form().with_json(settings.last_table).names[:2] == ["Mei", "[b]Kai"]
    assert Form().with_json(settings.house_rules["うちの"]).is_on("seven_pass")


def test_a_migration_that_fails_leaves_the_old_format_as_it_was(tmp_path, monkeypatch):
    home = shutil.copytree(SAMPLES / "home-ec4c740", tmp_path / "old")
    monkeypatch.setattr(Store, "MIGRATIONS", (*Store.MIGRATIONS, ("nonsense",)))
    with pytest.raises(StorageError, match="cannot use"):
        Store(home)
    assert (home / "games.sqlite").read_bytes() == (SAMPLES / "home-ec4c740/games.sqlite").read_bytes()


def test_a_later_format_and_an_unusable_folder_are_refused_by_name(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as connection:
        connection.execute("PRAGMA user_version = 99")
    content = (tmp_path / "games.sqlite").read_bytes()
    with pytest.raises(StorageError, match="format 99"):
        Store(tmp_path)
    assert (tmp_path / "games.sqlite").read_bytes() == content
    with pytest.raises(StorageError, match="cannot use"):
        Store(tmp_path / "games.sqlite" / "below")


@given(st.lists(st.text(min_size=1, max_size=12), min_size=2, max_size=4, unique=True))
def test_any_names_come_back_as_they_were(names):
    store = Store(None)
    Journal.begin(store, make_setup("classic", players=names))
    assert list(resume(store).game.players) == names


@pytest.mark.parametrize("version", [1, 2, 3])
def test_each_format_still_opens(tmp_path, version):
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as connection:
        connection.executescript((SAMPLES / f"games-{version}.sql").read_text("utf-8"))
    prime, classic = (Journal.open(Store(tmp_path), number) for number in (1, 2))
    told = [(line.seat, str(line.play or line.ruling.verdict), line.inferred) for line in prime.lines]
    assert told == [
        *[(0, "valid", False), (0, "AX|X=3", False), (1, "pass", True), (2, "46=2*23", False)],
        *[(0, "pass", False), (1, "pass", True), (1, "valid", False)],
    ]
    assert (prime.setup.sides, prime.game.players[0], prime.game.places) == ((6, 10, 2), "山田 太郎", {2: 1})
    assert (classic.setup.seated, classic.game.lock, classic.game.eleven_back) == (False, "H", True)
    store = Store(tmp_path)
    assert (index_plays(store), store.games_with("46"), [one.number for one in past_games(store)]) == (
        0,
        {1: 2},
        [2, 1],
    )
    assert [(one.player, one.laid.cards) for one, _times in store.first_primes()] == [("山田 太郎", "AS X|X=3")]
    store.restore(3)
    assert len(past_games(store)) == (3 if version == 3 else 2)  # its sample has a deleted game
