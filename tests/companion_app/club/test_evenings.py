"""Saved evenings and their players: changes between games, entered results, renaming, migration and kills."""

import csv
import io
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion_app.club.evening import Evening, Kind, Status
from companion_app.club.history import past_games, resume
from companion_app.club.matches import State, matches
from companion_app.club.organising import (
    begin_next,
    change_evening,
    enter_ranking,
    enter_score,
    open_evening,
    remove_score,
)
from companion_app.club.players import career, players, rename
from companion_app.game.commands import Undo
from companion_app.game.journal import Journal
from companion_app.game.session import Session
from companion_app.present.club.spreadsheet import as_text, standings_csv
from companion_app.present.language import speaking
from companion_app.storage.folders import StorageError
from companion_app.storage.games import Store
from daifugo import InputError
from tests.evenings import finish, plan, play_next, primes_met, table
from tests.table import begin, play

SAMPLES, ROOT = Path(__file__).parents[1] / "samples", Path(__file__).parents[3]


@pytest.fixture
def store():
    return Store(None)


def test_the_points_go_on_while_players_join_sit_out_change_seats_and_leave(store):
    series = plan(store, "ABC")
    play_next(store, series, "ABC")
    change_evening(store, series, lambda one: one.joined_by(" D ").with_status("B", Status.SITTING_OUT))
    assert play_next(store, series, "DCA").setup.names == ("A", "C", "D")
    change_evening(store, series, lambda one: one.joined_by("B").with_status("A", Status.LEFT).moved_up("D"))
    assert play_next(store, series, "BDC").setup.names == ("B", "D", "C")
    assert table(store, series) == "1B3 1D3 3A2 4C1"


def test_a_game_begun_elsewhere_with_other_players_says_who_is_playing(store):
    series = plan(store, "ABC")
    setup = play_next(store, series, "ABC").setup.renamed({0: "C", 1: "E", 2: "A"})
    finish(Journal.begin(store, setup), "ECA")
    evening = open_evening(store, series)
    assert (evening.playing, evening.members["B"]) == (("C", "E", "A"), Status.SITTING_OUT)
    assert table(store, series) == "1E2 1A2 3C1 3B1"


def test_titles_carry_over_only_while_the_players_stay_the_same(store):
    series = plan(store, "ABC", game="classic")
    play_next(store, series, "BCA")
    assert begin_next(store, series).game.previous == (1, 2, 0)
    change_evening(store, series, lambda one: one.joined_by("D"))
    assert begin_next(store, series).game.previous == ()


def test_a_game_from_another_table_is_entered_corrected_in_its_column_and_removed(store):
    series = plan(store, "ABC")
    enter_ranking(store, series, "CB")
    play_next(store, series, "ABC")
    evening = enter_ranking(store, series, "BCA", entry=1)
    assert [one.ranking for one in evening.finished] == [list("BCA"), list("ABC")]
    enter_ranking(store, series, "", entry=1)
    assert table(store, series) == "1A2 2B1 3C0"
    for ranking in ("A", "AA", "AZ", ""):
        with pytest.raises(InputError):
            enter_ranking(store, series, ranking)


def test_a_match_goes_on_until_it_is_won_with_the_lead_alternating_and_no_game_begun_twice(store):
    series = plan(store, "ABCD", Kind.KNOCKOUT, best_of=3)
    assert begin_next(store, series).number == begin_next(store, series).number
    assert [play_next(store, series, winner).setup.start.turn for winner in "ADD"] == [0, 1, 0]
    assert begin_next(store, series).setup.names == ("B", "C")
    enter_score(store, series, {"B": 0, "C": 2})
    assert play_next(store, series, "C", "C").setup.names == ("D", "C")
    assert table(store, series) == "1C2 2D1 3A0 3B0"
    with pytest.raises(InputError, match="no match to play"):
        begin_next(store, series)


def test_a_score_replaces_a_matchs_games_until_it_is_removed_and_later_games_add_to_it(store):
    series = plan(store, "AB", Kind.LEAGUE, best_of=5)
    play_next(store, series, "A")
    under_way = begin_next(store, series)
    enter_score(store, series, {"A": 0, "B": 2})
    finish(under_way, "B")
    assert (table(store, series), career(store, "B").wins, career(store, "A").games) == ("1B1 2A0", 3, 3)
    assert matches(remove_score(store, series, frozenset("AB")))[0].wins == (1, 1)
    for wins in ({"A": 3, "B": 3}, {"A": 4, "B": 0}, {"A": -1, "B": 0}, {"A": 1}, {"A": 1, "Z": 0}):
        with pytest.raises(InputError):
            enter_score(store, series, wins)


def test_a_correction_undo_or_deletion_reaches_the_later_rounds(store):
    series = plan(store, "ABC", Kind.KNOCKOUT)
    first = play_next(store, series, "B")
    play_next(store, series, "B")
    assert matches(enter_score(store, series, {"B": 0, "C": 1}))[-1].state == State.OPEN
    assert matches(remove_score(store, series, frozenset("BC")))[-1].winner == "B"
    Session(first).perform(Undo())
    assert begin_next(store, series).number == first.number
    store.delete(first.number)
    assert begin_next(store, series).number == 3


def test_a_walkover_outlasts_its_winners_leaving_and_nobody_returns_to_a_knockout_that_has_gone_on(store):
    series = plan(store, "ABCD", Kind.KNOCKOUT)
    play_next(store, series, "A")
    change_evening(store, series, lambda one: one.with_status("C", Status.LEFT))
    play_next(store, series, "B")
    change_evening(store, series, lambda one: one.with_status("B", Status.LEFT))
    with pytest.raises(InputError, match="gone on without"):
        change_evening(store, series, lambda one: one.joined_by("C"))
    assert table(store, series) == "1B2 2A1 3C0 3D0"


def test_a_renamed_player_keeps_everything_even_in_a_game_that_is_open(store):
    series = plan(store, "AB")
    session = Session(begin_next(store, series))
    play(session, "QK", "KJ")
    enter_ranking(store, series, "BA")
    rename(store, "A", " 葵 ")
    play(session, "9A")
    finish(session.journal, "AB")
    play(begin(players="AB", store=store), "7")  # somebody else, who has the old name
    assert (table(store, series), primes_met(store)) == ("1葵1 1B1", {"葵": [1213], "A": [7]})
    assert past_games(store)[1].result.players == Journal.open(store, 1).setup.names == ("葵", "B")
    found = career(store, "葵")
    assert (found.games, found.wins, found.fouls, found.largest_prime) == (2, 1, 1, 1213)


def test_two_spellings_become_one_player_unless_they_have_met(store):
    series = plan(store, ["Mei", "B"])
    play_next(store, series, ["Mei"])
    change_evening(store, series, lambda one: one.with_status("Mei", Status.LEFT).joined_by("mei"))
    play_next(store, series, ["mei"])
    with pytest.raises(InputError, match="played each other"):
        rename(store, "mei", "B")
    assert past_games(store)[0].result.players == ("B", "mei")
    rename(store, "mei", "Mei")
    assert (table(store, series), sorted(players(store))) == ("1Mei2 2B0", ["B", "Mei"])


def test_the_first_releases_names_become_players_with_their_results(tmp_path):
    with closing(Store(shutil.copytree(SAMPLES / "home-ec4c740", tmp_path / "old"))) as store:
        games = [one.result for one in past_games(store)]
        assert set(players(store)) == {name for one in games for name in one.players}
        for name in players(store):
            ended = [one for one in games if one.ranking and name in one.players]
            found, wins = career(store, name), sum(one.players[one.ranking[0]] == name for one in ended)
            assert (found.games, found.wins) == (len(ended), wins)
            assert found.largest_prime == primes_met(store).get(name, [None])[0]
        rename(store, "Mei", "芽衣")
        assert all("Mei" not in Journal.open(store, one.number).setup.names for one in past_games(store))


def from_sample(folder, version):
    with closing(sqlite3.connect(folder / "games.sqlite")) as connection:
        connection.executescript((SAMPLES / f"games-{version}.sql").read_text("utf-8"))
    return closing(Store(folder))


def test_an_upgrade_keeps_which_game_was_played_last(tmp_path):
    with from_sample(tmp_path, 2) as store:
        store._connection.execute("UPDATE results SET played = 2e9 WHERE game = 1")
        assert (resume(store).number, players(store)[0]) == (1, "山田 太郎")


def test_the_evenings_of_format_4_open_and_are_rescued_from_a_damaged_file(tmp_path):
    with from_sample(tmp_path, 4) as store:
        expected = {"金曜リーグ": "1C1 2葵1 3B0", "": "1B2 2葵1 3C0"}
        assert {one.title: table(store, one.series) for one in store.evenings()} == expected
        [page] = store._connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'results'").fetchone()
    with (tmp_path / "games.sqlite").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    (tmp_path / "games.suspect").touch()
    with closing(Store(tmp_path)) as store:
        assert store.set_aside
        assert store.load_openings(3) == ("A23456789TJ", "")
        assert {one.title: table(store, one.series) for one in store.evenings()} == expected


@pytest.mark.parametrize("garbling", ["evenings SET plan = '['", "evenings SET kind = 7", "members SET status = ''"])
def test_a_garbled_evening_says_so_and_hides_no_other(store, garbling):
    broken, whole = plan(store, "AB"), plan(store, "AB")
    store._connection.execute(f"UPDATE {garbling} WHERE series = ?", (broken,))
    with pytest.raises(StorageError, match="evening is damaged"):
        open_evening(store, broken)
    assert (len(store.evenings()), table(store, whole)) == (2, "1A0 1B0")


ORGANISING_FOR_EVER = """
import sys
from pathlib import Path
from companion_app.club.matches import matches, next_match
from companion_app.club.organising import change_evening, enter_score, open_evening
from companion_app.storage.games import Store
from tests.evenings import play_next

store, series = Store(Path(sys.argv[1])), sys.argv[2]
while True:
    evening = open_evening(store, series)
    first, second = next_match(evening, matches(evening)).players
    if len(evening.finished) % 2:
        enter_score(store, series, {first: 1, second: 0})
    else:
        play_next(store, series, [first])
    print(first, second, flush=True)
    change_evening(store, series, lambda one: one.moved_up(second))
"""


def test_an_evening_killed_at_random_moments_keeps_every_result_and_goes_on(tmp_path):
    with closing(Store(tmp_path)) as store:
        series = plan(store, [f"P{number}" for number in range(30)], Kind.LEAGUE)
    rng, acknowledged = Random(0), {}
    for kills in range(1, 6):
        command = [sys.executable, "-c", ORGANISING_FOR_EVER, str(tmp_path), series]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT) as process:
            first = process.stdout.readline()
            time.sleep(rng.uniform(0, 0.1))
            process.kill()
            printed = (first + process.stdout.read()).split("\n")[:-1]
        assert printed
        acknowledged |= {frozenset(line.split()): line.split()[0] for line in printed}
        with closing(Store(tmp_path)) as store:
            evening = open_evening(store, series)
            decided = {one.pair: one.winner for one in matches(evening) if one.state == State.PLAYED}
            assert (store.set_aside, len(evening.members), len(evening.finished)) == (None, 30, len(decided))
            assert acknowledged.items() <= decided.items()
            assert len(decided) <= len(acknowledged) + kills


FORMULAS = ["=1+1", "+81", "-A1", "@SUM(A1)", "＝1", "\t=1", " =1", "'x"]
VALUES = ["007", "1-2", "1e5", "３月", "(1)", ".5", "¥100", "TRUE", "Mar-3", "R2.1.1", "令和2年1月1日", "#N/A"]


@pytest.mark.parametrize("name", [*FORMULAS, *VALUES])
def test_a_name_that_a_spreadsheet_would_change_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


def test_the_csv_has_a_byte_order_mark_numbers_as_numbers_and_ordinary_names_as_they_are(store):
    series = plan(store, ['葵,"あ"', "=1+1", "May"])
    evening = enter_ranking(store, series, ['葵,"あ"', "=1+1"])
    with speaking("ja"):
        text = '\ufeff"順位","名前","第1ゲーム","計"\r\n1,"葵,""あ""",1,1\r\n2,"\'=1+1",0,0\r\n2,"May","",0\r\n'
        assert standings_csv(evening) == text.encode()


@settings(max_examples=40)
@given(st.lists(st.text(st.characters(codec="utf-8"), min_size=1, max_size=8), min_size=2, max_size=4, unique=True))
def test_any_names_come_back_from_the_csv_and_none_begins_a_formula(names):
    evening = Evening("s", 0, Kind.LEAGUE, members=dict.fromkeys(names, Status.PLAYING))
    cells = [row[1] for row in csv.reader(io.StringIO(standings_csv(evening).decode("utf-8-sig"), newline=""))][1:]
    assert [cell.removeprefix("'") for cell in cells] == names
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)


def test_a_latecomer_waits_for_the_game_that_is_being_played(store):
    series = plan(store, "ABC")
    play(Session(journal := begin_next(store, series)), "7")
    change_evening(store, series, lambda one: one.joined_by("D"))
    assert begin_next(store, series).number == journal.number
    finish(journal, "ABC")
    assert begin_next(store, series).setup.names == ("A", "B", "C", "D")


def test_the_game_that_follows_a_finished_one_is_resumed_before_its_first_move(store):
    series = plan(store, "AB")
    play_next(store, series, "AB")
    assert begin_next(store, series).number == resume(store).number
