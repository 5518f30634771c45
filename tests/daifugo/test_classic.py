from dataclasses import replace

import pytest

from daifugo import InputError, NotationError, Pass, Question, Recount, Topic, classic
from daifugo.classic import Answer, Exchange

REVOLT = "5S 5H 5D 5C / pass / pass / pass / "


def run(moves, *, preset="house", switches="", players=4, **table):
    """Plays `moves`, such as "3H / pass / 2: 5S", and gives the last ruling and the game."""
    rules = classic.PRESETS[preset]
    rules = replace(rules, switches=rules.switches | set(switches.split()))
    game, ruling = (classic.new_game("ABCDEF"[: len(table.get("hands") or range(players))], rules, **table), None)
    for move in moves if isinstance(moves, list) else [moves]:
        for event in map(parse, move.split("/")) if isinstance(move, str) else [move]:
            assert ruling is None or ruling.accepted, ruling
            ruling, game = classic.apply(game, event)
    return ruling, game


def parse(move):
    seat, _, text = move.rpartition(":")
    seat = int(seat) if seat else None
    return Pass(seat) if text.strip() == "pass" else classic.Lay(classic.parse_play(text), seat)


def check(moves, setup, expected):
    ruling, game = run(moves, **setup)
    seen = {
        "reason": ruling.reason, "effects": " ".join(ruling.effects), "ask": ruling.ask, "turn": game.turn,
        "reversed": game.reversed, "lock": game.lock, "places": game.places, "hands": game.hands,
        "ranking": game.ranking,
    }  # fmt: skip
    expected = {"reason": None} | expected
    assert {key: seen[key] for key in expected} == expected


# fmt: off
HOUSE = {
    "D5 same card twice": ("5H 5H", {}, {"reason": "not_a_combination"}),
    "D6 no wrap": ("AS 2S 3S", {}, {"reason": "not_a_combination"}),
    "D7 shape": ("3S 4S 5S / 9S 9H 9D", {}, {"reason": "shape"}),
    "D8 runs overlap": ("3S 4S 5S / 4H 5H 6H", {}, {"turn": 2}),
    "D9 leader": ("pass", {}, {"reason": "must_lead"}),
    "D9 locked out": ("3H / pass / 1: 9S", {}, {"reason": "locked_out"}),
    "D10 no turn on own play": ("3H / pass / pass / 4S / pass", {}, {"effects": "all_pass", "turn": 3}),
    "D13 two jokers": ("2S 2H / X X", {}, {"effects": "joker_clear", "turn": 1}),
    "D14 declaration binds": ("6H X=9H 7H", {}, {"reason": "not_a_combination"}),
    "D14 a lead is a set": ("4H X X / 5S 6S 7S", {}, {"reason": "shape"}),
    "D14 follows as a run": ("3S 4S 5S / 4H X X", {}, {"effects": ""}),
    "D20 joker fills a lock": ("4S 4H / 6S 6H / 9S X", {}, {"lock": "SH"}),
    "D22 top rank when reversed": (REVOLT + "3S", {"hands": [5, 4, 4, 4]}, {"places": {0: 4}}),
    "D24 the last seat does not fall": ("5S", {"hands": [1, 3], "daifugo": 1}, {"effects": "finish game_over"}),
    "D28 the furthest reading": ("3S 4S 5S / 6S 7S 9S", {}, {"reason": "not_a_combination"}),
    "D28 lock is last": ("3S 3H 3D / 4S 4H 4D / 9C X X", {}, {"reason": "suit_lock"}),
    "D30 played": ("5H / 5H", {}, {"reason": "already_played", "ask": Question(Topic.CHECK_CARDS, 1)}),
    "D30 third joker": ("X / X / X", {}, {"reason": "too_many_jokers"}),
    "D30 count": ("5H 5S", {"hands": [1, 4]}, {"reason": "more_than_held"}),
    "D30 after the end": ("5H / 6H", {"hands": [1, 4]}, {"reason": "game_over"}),
    "D30 players say out": (["5H", Recount(0, 0)], {}, {"effects": "finish", "places": {0: 1}, "turn": 1}),
    "D30 last cards": ([classic.Lay(classic.parse_play("2H"), last=True)], {}, {"places": {0: 4}}),
}
REGRESSIONS = {
    "R1": ("6C / 9D / 2H", {"hands": [4, 4, 1, 4], "daifugo": 3}, {"effects": "forbidden_finish", "places": {2: 4}, "turn": 3}),
    "R2": ("8D", {"hands": [1, 4, 4, 4]}, {"places": {0: 4}, "turn": 1}),
    "R3": ("X / pass / pass / pass / 3S", {"switches": "spade_three"}, {"effects": "", "turn": 1}),
    "R4": ("QS QH QD QC X X", {}, {"effects": "revolution"}),
    "R5 lead": ("QD KD X", {}, {"effects": ""}),
    "R5": ("QD KD X / QS KS AS", {}, {"reason": "too_weak"}),
    "R6": (["5H / TS", Answer((1,))], {"switches": "ten_discard"}, {"effects": "", "lock": ""}),
    "R7 starts": ("4D / 6D", {}, {"effects": "suit_lock"}),
    "R7": ("4D / 6D / TD", {}, {"effects": "", "lock": "D"}),
    "R8": ("KS / AD", {}, {"lock": ""}),
    "R9": (["QH", Answer((0, 1, 0, 2), "9")], {"switches": "queen_bomber", "hands": [1, 4, 4, 4]}, {"places": {0: 1}, "turn": 1, "hands": (0, 3, 4, 2)}),
    "R10": (["7C", Answer((1,))], {"switches": "seven_pass", "hands": [2, 4, 4, 4]}, {"places": {0: 1}, "hands": (0, 5, 4, 4), "turn": 1}),
    "R11": (["QH", Answer((1, 1, 1, 1), "9"), "9S"], {"switches": "queen_bomber"}, {"reason": "already_played"}),
    "R12": ("JS JH JD X", {}, {"effects": "revolution eleven_back", "reversed": False}),
    "R13": ("JC / 8D / 4H / 6S", {}, {"reversed": False}),
    "R14": ("JD JC / 5S 5H", {}, {"reversed": True}),
    "R14 kings": ("JD JC / KS KH", {}, {"reason": "too_weak"}),
    "R15": ("9S 9C", {"switches": "ambulance", "hands": [2, 4, 4, 4]}, {"effects": "ambulance finish", "places": {0: 1}, "turn": 1}),
    "R16": ("X / X", {"switches": "spade_three"}, {"reason": "too_weak"}),
}
PRESETS = {
    "federation": [
        ("QS QH QD QC X X", {}, {"effects": "revolution joker_clear"}),
        ("AS 2S X", {}, {"effects": "joker_clear"}),
        (REVOLT + "3S 4S X", {}, {"effects": "joker_clear"}),
        ("7S 8S 9S TS JS", {}, {"effects": "", "turn": 1}),
        ("X / 3S", {}, {"effects": "spade_three", "turn": 1}),
        ("3S", {"hands": [1, 4, 4, 4]}, {"places": {0: 4}}),
        ("7S 8S 9S", {"hands": [3, 4, 4, 4]}, {"places": {0: 1}}),
        ("5S / 2H", {"hands": [1, 1, 4, 4], "daifugo": 2}, {"ranking": (0, 3, 2, 1)}),
    ],
    "uecda": [
        ("3S 4S 5S / 5H 6H 7H", {}, {"reason": "too_weak"}),
        ("QH KH AH / 2S X AS", {}, {"reason": "too_weak"}),
        ("TH JH QH / AS 2S X", {}, {"effects": ""}),
        ("pass", {}, {"turn": 1}),
        ("pass / pass / pass / pass", {}, {"effects": "all_pass", "turn": 0}),
        ("pass / 3H / pass / pass", {}, {"effects": "", "turn": 1}),
        ("3H / pass / pass / pass / 4H", {}, {"effects": "suit_lock", "turn": 0}),
        ("3H / pass / pass / pass / pass", {}, {"effects": "all_pass", "turn": 0}),
        ("3S 4S 5S 6S", {}, {"effects": ""}),
        ("4S 4H / 6S X=6H", {}, {"lock": "SH"}),
        ("4S 4H / 6S X", {}, {"lock": ""}),
        ("3S 4S 5S / 9S TS X", {}, {"lock": "S"}),
        ("X X", {}, {"reason": "too_many_jokers"}),
        ("2S", {"hands": [1, 4, 4], "daifugo": 1}, {"places": {0: 1}}),
    ],
    "tycoon": [
        ("3S 4S 5S", {}, {"reason": "not_a_combination"}),
        ("4S 4H 4D 4C X", {}, {"reason": "not_a_combination"}),
        ("3H / pass / 4H / pass / pass / 5H", {}, {"effects": "", "turn": 2}),
        ("JS", {}, {"reversed": False}),
        ("8S", {"hands": [1, 4, 4, 4], "daifugo": 1}, {"effects": "eight_cut finish fall", "turn": 2}),
    ],
}
LOCAL_RULES = {
    "spade_three": [
        ("4H / 5H / X / 3S", {}, {"effects": "spade_three", "turn": 3}),
        (REVOLT + "X / 3H", {}, {"reason": "too_weak"}),
        ("X X", {}, {"effects": "joker_clear"}),
    ],
    "five_skip": [
        ("5S", {}, {"effects": "five_skip", "turn": 2}),
        ("5S X", {}, {"turn": 3}),
        ("5S / 6H / pass / pass / 7D", {}, {"turn": 2}),
        ("5S 5H 5D", {}, {"effects": "five_skip all_pass", "turn": 0}),
        ("5S / pass / pass", {}, {"effects": "all_pass", "turn": 0}),
    ],
    "seven_pass": [
        ("7S 7H", {"hands": [3, 4]}, {"effects": "seven_pass", "ask": Question(Topic.GIVE, 0, 1)}),
        (["7S", Answer((2,))], {}, {"reason": "bad_answer"}),
        ("7S / 9H", {}, {"reason": "answer_needed"}),
        ("7S", {"hands": [1, 4, 4]}, {"effects": "finish", "ask": None}),
        (["7S 8S 9S", Answer((1,))], {"hands": [4, 4, 4]}, {"effects": "finish", "turn": 1}),
    ],
    "ten_discard": [
        ("TS TH", {}, {"ask": Question(Topic.DISCARD, 0, 2)}),
        (["TS TH", Answer((2,))], {"hands": [4, 4, 4]}, {"effects": "finish", "hands": (0, 4, 4)}),
    ],
    "nine_reverse": [
        ("9S", {}, {"effects": "nine_reverse", "turn": 3}),
        ("9S / pass / pass / pass / 3H", {}, {"turn": 3}),
        ("9S / pass / pass / pass / 9H", {}, {"turn": 1}),
    ],
    "number_lock": [
        ("3S / 4S", {}, {"effects": "suit_lock number_lock"}),
        ("3S / 4H / 6D", {}, {"reason": "number_lock"}),
        ("3S / 4S / 6D", {}, {"reason": "suit_lock"}),
        ("3S / 4H / 5D", {}, {"effects": ""}),
        ("3S / 4H / X", {}, {"effects": "joker_clear"}),
        ("7S / 8H", {}, {"effects": "eight_cut"}),
        ("TS / JH / TD", {}, {"reversed": True}),
    ],
    "partial_lock": [
        ("3S 3H / 4S 4D", {}, {"effects": "partial_lock", "lock": "S"}),
        ("3S 3H / 4S 4D / 5H 5D", {}, {"reason": "suit_lock"}),
        ("3S 3H / 4S 4D / 5H X", {}, {"lock": "S"}),
        ("3S 3H / 4S 4D / 5S 5D", {}, {"effects": "suit_lock", "lock": "SD"}),
        ("3S 3H / 4S X", {}, {"lock": ""}),
    ],
    "ambulance": [("9S X", {}, {"effects": "ambulance", "turn": 0}), ("9S 9H 9D", {}, {"effects": ""})],
    "rokurokubi": [("6S 6H", {}, {"effects": "rokurokubi", "turn": 0}), ("6S", {}, {"effects": ""})],
    "sandstorm": [
        ("4H / 2H / 3S 3H 3D", {}, {"effects": "sandstorm", "turn": 2}),
        ("4H / 3S 3H X", {}, {"reason": "shape"}),
    ],
    "queen_bomber": [
        ("QS QH", {}, {"ask": Question(Topic.BOMB, 0, 2)}),
        (["QS", Answer((), "34")], {}, {"reason": "bad_answer"}),
        (["QS", Answer((0, 3, 2, 0), "3")], {}, {"reason": "bad_answer"}),
        (["3S / QH", Answer((1, 0, 0, 1), "4")], {"hands": [2, 5, 5, 1]}, {"places": {3: 1, 0: 2}, "turn": 2}),
    ],
    "coup": [("9S 9H 9D", {}, {"effects": "revolution coup", "reversed": True})],
    "emperor": [
        ("3S 4H 5D 6C", {}, {"effects": "revolution emperor"}),
        ("3S 4H 5D 6D", {}, {"reason": "not_a_combination"}),
        ("4S 5H 6D X", {}, {"reason": "joker_undeclared", "ask": Question(Topic.JOKER, 0, 1)}),
        ("4S 5H 6D X=7C", {}, {"effects": "revolution emperor"}),
        ("4S 5H 6D 7C / 4H 5D 6C X", {}, {"effects": "counter_revolution emperor"}),
        ("4S 5H 6D 7C / 3H 3S 3D 3C", {}, {"reason": "shape"}),
    ],
    "four_stop": [
        ("8S", {}, {"effects": "eight_cut", "ask": Question(Topic.STOP, 0)}),
        (["8S", Answer()], {}, {"turn": 0}),
        ("8S / 2: 4S 4H", {}, {"effects": "four_stop", "turn": 2}),
        ("8S / 2: 4S 4H", {"hands": [3, 3, 2, 3]}, {"places": {2: 1}, "turn": 3}),
        ("3S / pass / 8H / 1: 4S 4H", {}, {"reason": "answer_needed"}),
        ("8S 8H", {}, {"ask": None}),
    ],
    "gekokujo": [
        ("5S", {"hands": [1, 3, 3], "previous": (2, 1, 0)}, {"effects": "gekokujo finish game_over", "ranking": (0, 1, 2)}),
        ("5S", {"hands": [1, 3, 3, 3], "previous": (2, 0, 3, 1)}, {"effects": "finish fall"}),
        ("2S", {"hands": [1, 3, 3], "previous": (2, 1, 0)}, {"effects": "forbidden_finish"}),
        ("5S", {"hands": [1, 3, 3], "daifugo": 2}, {"ask": Question(Topic.PREVIOUS_RANKING)}),
        (["5S", Answer((2, 1, 0))], {"hands": [1, 3, 3], "daifugo": 2}, {"ranking": (0, 1, 2)}),
        ("5S", {"hands": [1, 3, 3]}, {"effects": "finish", "ask": None}),
    ],
}
# fmt: on


@pytest.mark.parametrize("name", HOUSE | REGRESSIONS)
def test_house_rules(name):
    check(*(HOUSE | REGRESSIONS)[name])


@pytest.mark.parametrize(("preset", "case"), [(name, case) for name, cases in PRESETS.items() for case in cases])
def test_presets(preset, case):
    check(case[0], case[1] | {"preset": preset}, case[2])


@pytest.mark.parametrize(("switch", "case"), [(name, case) for name in classic.SWITCHES for case in LOCAL_RULES[name]])
def test_local_rules(switch, case):
    check(case[0], case[1] | {"switches": switch}, case[2])


def test_an_unknown_local_rule_is_refused():
    with pytest.raises(InputError, match="six_skip"):
        run("3S", switches="six_skip")


def test_a_series_carries_over_titles_and_nothing_else():
    _, game = run("3S 3H 3D 3C / pass / pass / pass / pass / 9S / 7H / 6D / 5C", hands=[5, 1, 1, 1, 2])
    assert list(classic.titles(game).values()) == ["daifugo", "fugo", "heimin", "hinmin", "daihinmin"]
    assert classic.exchanges(game) == (Exchange(4, 0, 2), Exchange(3, 1, 1))
    following = classic.next_game(game, hands=classic.deal(5))
    assert (game.reversed, following.reversed, following.turn, following.daifugo) == (True, False, 4, 0)
    assert following.hands == (11, 11, 11, 11, 10)


def test_a_small_table_has_no_fugo():
    _, game = run("3S / 4H", hands=[1, 1, 2])
    assert classic.titles(game) == {0: "daifugo", 1: "heimin", 2: "daihinmin"}
    assert classic.exchanges(game) == (Exchange(2, 0, 2),)


def test_where_the_three_of_diamonds_leads_the_players_must_say_who_has_it():
    _, game = run("3S", hands=[1, 2], preset="uecda")
    with pytest.raises(InputError, match="3 of diamonds"):
        classic.next_game(game)
    assert classic.next_game(game, leader=0).turn == 0


def test_federation_deals_thirteen_each():
    assert classic.deal(4, classic.PRESETS["federation"]) == (13,) * 4


@pytest.mark.parametrize("text", ["TH TS", "th,ts", "10H 10S", "THTS", "10♥ 10♠", "♥10 ♠10", "ＴＨ　ＴＳ"])
def test_spellings(text):
    assert str(classic.parse_play(text)) == "TH TS"


@pytest.mark.parametrize("text", ["", "5 5", "5Z", "5H=6H", "X=X", "5H " * 109])
def test_what_is_not_cards_raises(text):
    with pytest.raises(NotationError):
        classic.parse_play(text)


@pytest.mark.parametrize(
    ("play", "on", "revolution", "reason"),
    [
        ("9S", "5H", False, None),
        ("9S", "5H", True, "too_weak"),
        ("9S", "JH", False, None),
        ("9S 9H", "5H", False, "shape"),
    ],
)
def test_one_play_against_a_field(play, on, revolution, reason):
    assert classic.judge(classic.parse_play(play), classic.parse_play(on), revolution=revolution).reason == reason
