"""Nothing that was acknowledged is lost: not to a kill, a full disk, a second copy or damage."""

import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion_app.game.journal import Journal
from companion_app.game.moves import Kind, Move
from companion_app.game.questions import typed_draft
from companion_app.game.referee import Referee
from companion_app.game.setup import make_setup
from companion_app.storage.database import ConflictError, StorageError
from companion_app.storage.games import Store

ROOT = Path(__file__).parents[3]
SETUP = make_setup("prime", players=["A", "B"])
PASSING_FOR_EVER = """
import sys
from pathlib import Path
from companion_app.game.journal import Journal
from companion_app.game.moves import Kind, Move
from companion_app.game.referee import Referee
from companion_app.storage.games import Store

referee = Referee(Journal.resume(Store(Path(sys.argv[1]))))
while True:
    referee.act(Move(Kind.PASS))
    print(referee.journal.moves[-1].id, flush=True)
"""


def saved_ids(folder):
    with closing(Store(folder)) as store:
        assert store.set_aside is None
        return [move.id for move in Journal.resume(store).moves]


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
    store = Store(tmp_path)
    referee = Referee(Journal.begin(store, SETUP))
    store._connection.execute("PRAGMA max_page_count = 1")  # SQLite raises this to the present size

    def fill():
        for _ in range(500):
            referee.put(Move(Kind.PLAY), typed_draft("9A", True))

    with pytest.raises(StorageError, match="disk is full"):
        fill()
    shown = [move.id for move in referee.journal.moves]
    assert (saved_ids(tmp_path), len(referee.waiting)) == (shown, 1)
    store._connection.execute("PRAGMA max_page_count = 10000")
    referee.go_on()
    assert len(saved_ids(tmp_path)) == len(shown) + 1


def test_a_second_copy_overwrites_nothing_and_catches_up(tmp_path):
    first, second = Journal.begin(Store(tmp_path), SETUP), Journal.resume(Store(tmp_path))
    first.add(Move(Kind.PLAY, text="3"))
    with pytest.raises(ConflictError):
        second.add(Move(Kind.PLAY, text="5"))
    second.add(Move(Kind.PLAY, text="7"))
    assert [move.text for move in Journal.resume(Store(tmp_path)).moves] == ["3", "7"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"not a database" * 99,
        lambda content: content[: len(content) // 2],
        lambda content: content[:4096] + b"\xff" * 4096 + content[8192:],
        lambda content: content.replace(b'{"at"', b'\x00"at"'),
        lambda content: content.replace(b"CREATE TABLE games", b"CREATE \xff\xfeBLE games"),
    ],
    ids=["other", "cut", "page", "entry", "schema"],
)
def test_a_damaged_database_is_set_aside_whole(tmp_path, damage):
    for number in (1, 2):
        with closing(Store(tmp_path)) as store:
            Journal.begin(store, SETUP).add(Move(Kind.PASS))
        file = tmp_path / "games.sqlite"
        file.write_bytes(damaged := damage(file.read_bytes()))
        with closing(Store(tmp_path)) as store:
            assert (store.set_aside.name, store.games()) == (f"games-damaged-{number}.sqlite", [])
            assert store.set_aside.read_bytes() == damaged


def test_a_later_format_and_an_unusable_folder_are_refused_by_name(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as connection:
        connection.execute("PRAGMA user_version = 2")
    content = (tmp_path / "games.sqlite").read_bytes()
    with pytest.raises(StorageError, match="format 2"):
        Store(tmp_path)
    assert (tmp_path / "games.sqlite").read_bytes() == content
    with pytest.raises(StorageError, match="cannot use"):
        Store(tmp_path / "games.sqlite" / "below")


@given(st.lists(st.text(min_size=1, max_size=12), min_size=2, max_size=4, unique=True))
def test_any_names_come_back_as_they_were(names):
    store = Store(None)
    Journal.begin(store, make_setup("classic", players=names))
    assert list(Journal.resume(store).game.players) == names


def test_format_1_still_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as connection:
        connection.executescript((Path(__file__).parents[1] / "samples/games-1.sql").read_text("utf-8"))
    prime, classic = (Journal(Store(tmp_path), number) for number in (1, 2))
    told = [(line.seat, str(line.play or line.ruling.verdict), line.inferred) for line in prime.lines]
    assert told == [
        *[(0, "valid", False), (0, "AX|X=3", False), (1, "pass", True), (2, "46=2*23", False)],
        *[(0, "pass", False), (1, "pass", True), (1, "valid", False)],
    ]
    assert (prime.setup.sides, prime.game.players[0], prime.game.places) == ((6, 10, 2), "山田 太郎", {2: 1})
    assert (classic.setup.seated, classic.game.lock, classic.game.eleven_back) == (False, "H", True)
