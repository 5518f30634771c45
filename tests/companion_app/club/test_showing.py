"""What is shown and published of an evening."""

import json
from contextlib import closing
from datetime import date

import pytest
from typer.testing import CliRunner

from benchmarks.tours.review import classic_game, prime_game, save
from companion_app.cli.main import app
from companion_app.club.evening import Kind, Status
from companion_app.club.organising import begin_next, change_evening, enter_score
from companion_app.game.setup import make_setup
from companion_app.present.club.export import export_evening
from companion_app.present.club.lists import match_row
from companion_app.present.club.standings import lone_night, read_night, standings
from companion_app.present.form import Form, form_of
from companion_app.storage.folders import home_folder
from companion_app.storage.games import Store
from daifugo import read_record, replay
from tests.evenings import plan, play_next


@pytest.fixture
def store():
    return Store(None)


def test_equal_totals_share_the_lead_and_a_latecomer_has_gaps(store):
    for order in ("AB", "BAC"):
        save(store, prime_game(order), "evening")
    shown = standings(read_night(store, "evening"))
    assert (shown.winner, [part.card.rank for part in shown.parts], shown.finish) == ("B", [*"KKJ"], "Out with 131311")
    rows = [(row.place, row.name, row.points, row.leads) for row in shown.rows]
    assert rows == [(1, "B", (0, 2), True), (1, "A", (1, 1), True), (3, "C", (None, 0), False)]
    assert standings(read_night(store, "evening", number=1)).label == "Winner of game 1"


def test_a_classic_result_has_titles_and_an_exchange_until_the_players_change(store):
    timeline = save(store, classic_game("ABCD"), "evening").timeline
    shown = standings(lone_night(timeline))
    first, second, third, last = (row.name for row in shown.rows)
    assert shown.rows[0].title == "Daifugō"
    assert [(one.giver, one.receiver, one.count) for one in shown.exchanges] == [(last, first, 2), (third, second, 1)]
    assert not read_night(store, "evening").asks_who_leads
    change_evening(store, "evening", lambda one: one.with_status(first, Status.SITTING_OUT))
    shown = standings(night := read_night(store, "evening"))
    assert (shown.exchanges, shown.rows[0].title, night.asks_who_leads) == ((), "Sitting out", True)


def test_a_knockout_is_told_from_its_draw_to_its_champion(store):
    def told():
        shown = standings(read_night(store, series))
        return shown.label, shown.winner, shown.round, shown.going_on * shown.can_go_on

    series = plan(store, "ABC", Kind.KNOCKOUT, best_of=3)
    assert told() == ("Knockout · Best of 3", "3 players", "Next: Semi-final", "Next match")
    night = read_night(store, series)
    assert [match_row(night.evening, one).names for one in night.matches] == [
        ("A", "Bye"),
        ("B", "C"),
        ("A", "To be decided"),
    ]
    play_next(store, series, "C")
    assert told() == ("Winner of game 1", "C", "Next: Semi-final", "Next game")
    begin_next(store, series)
    assert told()[-1] == "Back to the game"
    play_next(store, series, "C")
    assert told() == ("Semi-final: winner", "C", "Next: Final", "Next match")
    enter_score(store, series, {"A": 2, "C": 1})
    assert told() == ("Champion", "A", "", "")


def test_those_who_stay_keep_their_chairs_and_hands_and_the_rules_go_on():
    table = make_setup("prime", "tournament most_cards=6", "ABC", (11, 7, 11), (6, 10, 2))
    form = form_of(table).with_names("CDB")
    assert [(one.name, one.hand, one.hour) for one in form.players] == [("C", None, 10), ("D", None, 6), ("B", 7, 2)]
    assert (form.preset, form.options, form.seating) == ("tournament", {"most_cards": 6}, "placed")
    assert len(Form().with_names("A").players) == 2


def test_an_export_has_each_finished_game_as_a_record_that_reads_back(store, tmp_path):
    series = plan(store, "ABC", title="金曜の会")
    games = [save(store, record, series) for record in (prime_game("BCA"), classic_game("ABC"))]
    store.save_openings(games[0].number, ["2", "3", "5"])  # which do not fit it
    begin_next(store, series)
    folder = export_evening(store, series, tmp_path)
    assert export_evening(store, series, tmp_path) != folder
    assert sorted(file.name for file in folder.iterdir()) == ["game-1.txt", "game-2.txt", "standings.csv"]
    for number, game in enumerate(games, 1):
        text = (folder / f"game-{number}.txt").read_text("utf-8")
        again = replay(read_record(text))
        assert ("金曜の会" in text, date.today().isoformat() in text, again.fault) == (True, True, None)
        assert (again.game.players, again.game.ranking) == (game.game.players, game.game.ranking)


def test_the_terminal_prints_standings_and_players_and_exports(tmp_path):
    def run(*arguments):
        result = CliRunner().invoke(app, [*arguments, "--json"])
        return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]

    assert run("standings") == (2, [{"error": "there is no such evening"}])
    with closing(Store(home_folder())) as store:
        save(store, prime_game("BA"), plan(store, "AB", Kind.LEAGUE))
    status, (first, _second, saved) = run("standings", "--export", str(tmp_path / "out"))
    assert (status, first) == (0, {"place": 1, "name": "B", "won": 1, "lost": 0, "games_won": 1, "games_lost": 0})
    assert saved["path"].startswith(str(tmp_path / "out"))
    assert {"name": "B", "games": 1, "wins": 1, "fouls": 0, "largest_prime": "131311"} in run("players")[1]
