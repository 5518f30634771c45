"""Records and plays as people type and paste them."""

import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daifugo import NotationError, RecordError, classic, prime, read_record, replay
from daifugo.text import is_pass

GAME = [("A", "53"), ("B", "D(2)88,P(2K)"), ("A", "4A"), ("B", "%"), ("A", "57[GC]"), ("A", "6=2*3")]


def typed(form="{who}:{move}", names="AB"):
    return [form.format(n=n, who=names[who == "B"], move=move) for n, (who, move) in enumerate(GAME, 1)]


def told(text):
    result = replay(read_record(text if isinstance(text, str) else "\n".join(text)))
    return result.fault, [(step.seat, step.ruling) for step in result.steps]


NAMES = ["AB", "甲乙", ("Alice", "Bob"), ("もりしー", "カステラ"), ("先攻", "後攻"), ("Mary Ann", "Jo")]
FORMS = [
    "{n}\t{who}:{move}",
    "{n}\t{who}\t{move}\t",
    "({n}) {who} : {move}",
    "{n}手目 {who}：{move}",
    "- {who}: {move}",
    "> {n}. {who}:{move}",
    "**{who}:{move}**",
    "| {n} | {who} | {move} |",
    "{who};{move}",
    "{who}:{move}、ここは悩みました。",
    "{who}:{move} 2枚出しで様子見",
    "{who}:{move} (a quiet move)",
    "{who}:{move}, a quiet move",
    "{who}:{move} // 1213 was safer",
    "{who}:{move} ← 好手！",
    "{who}:{move}（悪手）",
    "{who}:{move}!",
]


@pytest.mark.parametrize("form", FORMS)
def test_a_line_may_be_dressed_in_many_ways(form):
    for names in NAMES:
        assert told(typed(form, names)) == told(typed()), names


@pytest.mark.parametrize(
    "form", ["{who} {move}", "{n} {who}:{move}", "{n}:{who}:{move}", "{who}→{move}", "①{who}:{move}"]
)
def test_short_labels_need_no_colon(form):
    for names in NAMES[:-1]:
        assert told(typed(form, names)) == told(typed()), names


def test_moves_may_share_a_line():
    assert told(" ".join(typed())) == told("、".join(typed())) == told(typed())


TITLES = ["Round: 3", "Board: 12", "第3局: 5", "Game: 2", "2026-03-01 10:30", "Time: 19:00", "開催:2026/3/1", "2026"]
PROSE = [
    "ここは小さく様子を見ました。",
    "A good start, but B holds 1213.",
    "A 2 would have been better",
    "Aは53を出した",
    "解説: 1213は素数",
    "13111211は4枚最大の素数です",
    "https://example.org/entry/2024/06/28",
    "-----",
    "山札:19",
    "Winner: A",
    "Result: 2-1",
    "素数判定員:不明",
    "Yes, 2 of them",
]


@given(st.sampled_from(NAMES), st.lists(st.sampled_from(TITLES), max_size=3), st.data())
def test_comment_is_passed_over_and_named(names, titles, data):
    lines = typed(names=names)
    for prose in data.draw(st.lists(st.sampled_from(PROSE), max_size=4)):
        lines.insert(data.draw(st.integers(0, len(lines))), prose)
    lines = [*dict.fromkeys(titles), *lines]
    assert told(lines) == told(typed())
    comment = [number for number, line in enumerate(lines, 1) if line in TITLES + PROSE]
    assert list(read_record("\n".join(lines)).passed_over) == comment


@given(st.sampled_from(NAMES), st.integers(0, len(GAME) - 1), st.integers(0, 30), st.sampled_from(["", *" ;.Zz,/"]))
def test_a_slip_of_one_key_never_turns_a_move_into_comment(names, number, position, key):
    lines = typed(names=names)
    position %= len(lines[number])
    lines[number] = lines[number][:position] + key + lines[number][position + 1 :]
    with suppress(RecordError):
        assert read_record("\n".join(lines)).passed_over == ()


@pytest.mark.parametrize(
    "line",
    ["A53", "53", "A:5Z", "A:53 Z", "A:53 4Z", "A:2枚出し", "A:88,P(2Z) oops", "S:53", "A\t5\t57", "A:ぱs", "A:KWJ"],
)
def test_a_first_move_that_cannot_be_read_is_an_error(line):
    with pytest.raises(RecordError) as caught:
        read_record("\n".join(["A title", line, *typed()[1:]]))
    assert caught.value.line == 2


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(
    "rows",
    [
        [[line] for line in typed()],
        GAME,
        [["Player", "Move"], *GAME],
        [["#", "プレイヤー", "手", "メモ"], *([n, *move, "見送り,\t23"] for n, move in enumerate(GAME, 1))],
        [["", n, line, "fine"] for n, line in enumerate(typed(), 1)],
        [
            ["player", "draw", "play", "value", "penalty"],
            *([who, "2", "88", "88", "2K"] if "P" in move else [who, "", move, "7", ""] for who, move in GAME),
        ],
    ],
    ids=["one column", "two", "headings", "Japanese headings", "padded", "a column for each part"],
)
def test_spreadsheets(rows, delimiter, quoting):
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=delimiter, quoting=quoting).writerows(rows)
    assert told(sheet.getvalue()) == told(typed())


@pytest.mark.parametrize(
    "hands",
    [
        "A初期:2345689\nB初期:A479JQK",
        "Aの初期手札：2 3 4 5 6 8 9（7枚）\nBの初期手札：[A479JQK]",
        "初期手札\nA:2345689\nB:A479JQK",
        "A's hand: 2345689\nB hand: A479JQK",
        "A初期,2345689\nB初期,A479JQK",
        "Table: 4\nA:(2345689) 7枚\nB:(A479JQK)",
    ],
)
def test_opening_hands(hands):
    record = read_record(f"{hands}\nA:23\nAの手札:45689\nB:QK")
    assert (record.start.players, [hand.ranks for hand in record.start.hands]) == (("A", "B"), ["2345689", "A479JQK"])
    assert told(f"{hands}\nA:23\nB:QK") == told("A:23\nB:QK")


@pytest.mark.parametrize(
    ("opening", "players"),
    [
        ("A:一番\nB:二番\n素数判定員:三番", ("一番", "二番")),
        ("A:Taka\nB:Mary Ann", ("Taka", "Mary Ann")),
        ("A:もりしー\nB:3TK\nA初期:不明\nB初期:不明", ("もりしー", "3TK")),
        ("A:不明\nB:Jo", ("A", "Jo")),
        ("A:Jo\nB:Jo", ("A", "B")),
    ],
)
def test_the_wikis_header_names_the_players(opening, players):
    assert read_record(f"{opening}\nA:23\nB:QK").start.players == players
    assert told(f"{opening}\nA:23\nB:QK") == told("A:23\nB:QK")


@pytest.mark.parametrize(
    ("loose", "standard"),
    [
        *(
            (f"88{penalty}", "88,P(??)")
            for penalty in (",P", " P", "P", " ペナルティ", " ペナルティ2枚", "(反則)", " foul")
        ),
        *((f"{foul},P", "カマトト") for foul in ("全出しカマトト", "全出し", "カマトト(全出し)")),
        *((f"{draw}53", "D(5)53") for draw in ("D5 ", "D5,", "d(5) ", "ドロー(5)", "D[5]")),
        ("88カマトト", "88,P(??)"),
        ("6 Q A nice one", "6QA"),
        ("53 2 cards only", "53"),
        ("6 = 2 x 3 a composite", "6=2*3"),
        ("57(GC)", "57"),
        ("57 グロタンカット", "57"),
        ("67 上がり！", "67#"),
        ("67# これで勝ち", "67#"),
        ("QK(1213)", "QK"),
        ("2X(X=3) 苦しい", "2X|X=3"),
        ("♦5", "5"),
        ("Pass.", "%"),
        ("時間切れ", "%%"),
    ],
)
def test_other_spellings_of_a_turn(loose, standard):
    assert told(f"A:{loose}") == told(f"A:{standard}")
    assert told(f"A:{standard}")[0] is None


def test_a_classic_record_may_have_comment_too():
    plain = "game: classic\nplayers: A B\n5H 5S\nB: pass\nA: KD"
    pasted = (
        "The final\ngame,classic\nplayers,A,B\n1. 5H 5S a low pair\nB has no pair.\nB,Pass.\nNote: tense\nA ♦K、強気"
    )
    assert told(pasted) == told(plain)
    assert read_record(pasted).passed_over == (1, 5, 7)
    with pytest.raises(RecordError, match="line 3"):
        read_record(plain.replace("5S", "5Z"))
    assert read_record(plain).events[0] == classic.Lay(classic.parse_play("5H 5S"))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((text, 13111211) for text in ("[KJQJ]", "「KJQJ」", "(KJQJ)", "[K][J][Q][J]", "13,111,211", "K・J・Q・J")),
        *((text, 6121) for text in ("6-12-1", "♠6 ♥Q ♦A", "♠6♥Q♦A", "s6 h12 d1", "6、Q、A", "6+Q+A", "6,12,1")),
        *((text, 23) for text in ("2X(X=3)", "2X(3)", "2x x=3", "2X, X=3", "2 joker [X=3]")),
        *((text, 6) for text in ("6=2x3", "6=2X3", "6 = 2 x 3")),
        ("2 / 11", 211),
        ("48=2^4x3", 48),
        ("Q=2x2x3", 12),
    ],
)
def test_typed_plays(text, value):
    ruling = prime.judge(prime.parse_play(text))
    assert (ruling.verdict, ruling.value) == ("valid", value)


def test_a_joker_among_factors_stays_a_joker():
    assert prime.judge(prime.parse_play("6 = 2 X 3")).reason == "joker_undeclared"
    assert prime.judge(prime.parse_play("6=2*X")).reason == "joker_undeclared"
    assert prime.judge(prime.parse_play("KQ=2^5*4x|X=1")).verdict == "valid"


@pytest.mark.parametrize(
    ("text", "quoted"), [("6 | 2 3", "|"), ("Paas.", "Paas."), ("6 q z", "z"), ("6=12/2", "/"), ("-7", "-")]
)
def test_an_error_quotes_what_was_typed(text, quoted):
    with pytest.raises(NotationError) as caught:
        prime.parse_play(text)
    assert caught.value.values["text"] == quoted


def test_a_pass_may_be_a_sentence():
    assert all(map(is_pass, ["Pass.", "パス。", "ＰＡＳＳ！"]))
    assert not is_pass("passage")


@pytest.mark.parametrize("line", ["A:53 B:psas", "Ａ：Ｑk　Ｂ：パす", "Aは53", "Aのパス。", "A plays 53"])
def test_a_move_is_not_taken_for_a_remark_or_a_sentence(line):
    with pytest.raises(RecordError) as caught:
        read_record(f"A:2\nB:3\nA:5\nB:%\n{line}")
    assert caught.value.line == 5


@pytest.mark.parametrize("line", ["Aは53を出せばよかった", "A won 2-1", "Aの勝ち"])
def test_a_sentence_about_a_player_is_comment(line):
    assert read_record(f"A:2\nB:3\n{line}").passed_over == (3,)


def test_a_play_and_a_pass_on_one_line_are_no_pair_of_hands():
    assert told("A:53 B:pass") == told("A:53\nB:%")


def test_a_mistyped_word_is_quoted_whole():
    with pytest.raises(NotationError, match="psas"):
        prime.parse_play("psas")
