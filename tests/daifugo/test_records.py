from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daifugo import InputError, Pass, Record, RecordError, classic, prime, read_record, replay, write_record

SAMPLES = Path(__file__).parent / "samples"
SUFU = "A:(A2357QK6X)\nB:(A2349TJ)\nA:D(4)57[GC]\nA:QK\nB:D(K)KJ,P(88)\nA:6=2*3\nB:%\nA:4XA|X=0#\n"
CLASSIC = "game: classic\nrules: house\nplayers: 花子 B\nhands: 3 3\n5H X=5S\npass\n花子: KD\n"


def outcome(content, **options):
    result = replay(read_record(content, **options))
    return result.fault, result.game, [step.ruling for step in result.steps]


def full_width(text):
    return "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else "\u3000" if c == " " else c for c in text)


SAVED = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "shift jis": lambda text: ("# 決勝戦\n" + text.replace("*", "×")).encode("cp932"),
    "full width": lambda text: full_width(text).encode("cp932"),
    "lower case": str.lower,
    "upper case": str.upper,
    "windows": lambda text: text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "empty lines": lambda text: "\n \n" + text.replace("\n", " \t\n\n"),
    "title": lambda text: "第3回 大会\n" + text,
    "title with a colon": lambda text: "Round 2: the final\n2026-03-01 10:30\nTable: 4\n\n" + text,
    "no last line end": str.rstrip,
}


@pytest.mark.parametrize("text", [SUFU, CLASSIC], ids=["prime", "classic"])
@pytest.mark.parametrize("way", SAVED)
def test_files_as_people_save_them(text, way):
    assert outcome(text)[1].ranking == (0, 1)
    assert outcome(SAVED[way](text)) == outcome(text)


@pytest.mark.parametrize(
    ("loose", "standard"),
    [
        ("01. A : 67 #", "A:67#"),
        ("初期手札 A:(67) B:(22)\n1.A:67#", "A:(67)\nB:(22)\nA:67#"),
        ("A:67、B:22\nA:67#", "A:(67)\nB:(22)\nA:67#"),
        ("初期手札(267)\nA:67", "A:67"),
        ("267\nA:67\n手札 : 2", "A:67"),
        ("A:D{Q} 9A P{23}", "A:D(Q)9A,P(23)"),
        ("A:D(4),9A(P=23)", "A:D(4)9A,P(23)"),
        ("A:D,9A,P2", "A:D(?)9A,P(??)"),
        ("A:9A(P)", "A:9A,P(??)"),
        ("A:9A(ペナルティ)", "A:9A,P(??)"),
        ("A:パス\nB:T.O.", "A:%\nB:%%"),
        ("A:57[グロタンカット]\nA:57", "A:57[GC]\nA:57[GC]"),
        ("A:XXQTJ|X=K,K", "A:XXQTJ|X=K|X=K"),
        ("A:223\nB:1213", "A:223\nB:A2K"),
        ("A:A729\nB:[R]A237", "A:A729[RR]\nB:A237"),
    ],
)
def test_loose_spellings(loose, standard):
    fault, game, rulings = outcome(loose)
    assert (fault, game.turn, game.hands, rulings) == (
        None,
        outcome(standard)[1].turn,
        outcome(standard)[1].hands,
        outcome(standard)[2],
    )


def test_a_foul_with_unknown_cards_ends_the_turn():
    fault, game, rulings = outcome("太郎:7\n花子:D,カマトト")
    assert (fault, game.players, game.turn, rulings[-1].effects) == (None, ("太郎", "花子"), 0, ("all_pass",))


@pytest.mark.parametrize(
    ("text", "fault", "move"),
    [
        ("A:9A", "unmarked_foul", 1),
        ("A:7\nB:K,P(2)", "not_a_foul", 2),
        ("A:(9A)\nB:(2)\nA:9A,P(2)", "wrong_penalty", 1),
        ("A:9A,P(234)", "wrong_penalty", 1),
        ("A:7[GC]", "wrong_mark", 1),
        ("A:[R]7", "wrong_mark", 1),
        ("A:(72)\nB:(2)\nA:D(3)7#", "not_out", 1),
        ("A:7\nA:K", "refused", 2),
        ("A:(2)\nB:(3)\nC:(5)\nA:%\nC:%", "refused", 2),
        ("A:7#\nB:K", "refused", 2),
        ("game: classic\nplayers: A B\n5H\n4H", "refused", 2),
    ],
)
def test_a_replay_stops_at_the_first_fault(text, fault, move):
    result = replay(read_record(text + "\nB:%"))
    assert (result.fault, result.steps[-1].move, result.steps[-1].line) == (fault, move, text.count("\n") + 1)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("A:7\n\nB:Z", 3, "“Z” is not a card"),
        ("A:6Z\nB:7", 1, "not a card"),
        ("Alice:(6Z)\nAlice:7", 1, "not a card"),
        ("A:7\n8KJJ3", 2, "whose move"),
        ("A:7\nB:(23)", 2, "before the first move"),
        ("A:D(23)7", 1, "one card"),
        ("A:?3", 1, "unknown card"),
        ("A:7\ntime: soon", 2, "length of time"),
        ("format: 4\nA:7", 1, "format 4"),
        ("options: decks=3\nA:7", 1, "decks"),
        ("game: poker", 1, "poker"),
        ("rules: house2\nA:7", 1, "no preset"),
        ("options: stalemate=maybe\nA:7", 1, "stalemate"),
        ("options: colour=red\nA:7", 1, "colour"),
        ("players: A B\nC:7", 2, "not one of the players"),
        ("game: classic\nplayers: A B\nhands: 3", 3, "1 hands for 2"),
        ("game: classic\nplayers: A B\nswitches: nope", 3, "nope"),
        ("game: classic\nplayers: " + " ".join("ABCDEFGHIJKLM"), 2, "2 to 12"),
        ("game: classic\nplayers: A B\n5", 3, "needs a suit"),
        (CLASSIC + CLASSIC, 8, "one game"),
    ],
)
def test_an_error_gives_the_line_and_the_cause(text, line, cause):
    with pytest.raises(RecordError, match=cause) as caught:
        read_record(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "no game"), (b"Dear diary", "no game"), (b"#" * (2**20 + 1), "1 MB"), (b"\x89PNG\0\0\0\x81", "not text")],
    ids=["empty", "prose", "huge", "binary"],
)
def test_what_is_no_record(content, cause):
    with pytest.raises(InputError, match=cause):
        read_record(content)


def test_a_preset_replaces_the_records_own_rules():
    assert read_record("rules: official\nA:7", preset="online").start.rules == prime.PRESETS["online"]


def test_plain_sufu_has_nothing_of_ours_in_it():
    assert write_record(read_record(SUFU), plain=True).splitlines()[2:] == SUFU.splitlines()[2:]
    start = prime.new_game(["山田 太郎", "花子"], prime.PRESETS["online"])
    record = Record(start).add(prime.Draw("5"), prime.Elapse(20), prime.Elapse(45), Pass())
    assert write_record(record, plain=True) == "A:D(5)%%\nB:%\n"


def test_a_record_that_would_read_back_differently_is_not_written():
    start = prime.new_game("AB")
    with pytest.raises(InputError, match="move 1"):
        write_record(Record(start).add(Pass(seat=1)))
    with pytest.raises(InputError, match="new game"):
        write_record(Record(prime.apply(start, prime.Draw())[1]))


@pytest.mark.parametrize(
    ("name", "ranking"),
    [("prime-1.txt", (1, 0, 2)), ("prime-2.txt", (0, 1)), ("prime-3.txt", (1, 2, 0)), ("classic-1.txt", (1, 2, 0))],
)
def test_stored_records_of_every_format_still_open(name, ranking):
    fault, game, _ = outcome((SAMPLES / name).read_bytes())
    assert (fault, game.ranking) == (None, ranking)


def test_only_a_game_with_two_decks_needs_format_2():
    two = read_record((SAMPLES / "prime-2.txt").read_bytes())
    assert (two.start.pile, write_record(two)) == (108 - 14, (SAMPLES / "prime-2.txt").read_text())
    one = write_record(read_record(SUFU))
    assert one.startswith("format: 1\n")
    assert "decks" not in one


def test_only_a_game_with_a_club_option_needs_format_3():
    text = (SAMPLES / "prime-3.txt").read_text()
    assert write_record(read_record(text)) == text
    assert write_record(read_record(SUFU, preset="official")).startswith("format: 1\n")
    assert write_record(read_record(CLASSIC, preset="warn_forbidden_finish=on")).startswith("format: 3\n")


@given(st.lists(st.text(min_size=1, max_size=8), min_size=2, max_size=4, unique=True), st.booleans())
def test_any_names_come_back(names, is_prime):
    if is_prime:
        record = Record(prime.new_game(names, hands=[prime.Hand.of("23")] * len(names), leader=1)).add(Pass())
    else:
        record = Record(classic.new_game(names, leader=1, daifugo=0)).add(classic.Lay(classic.parse_play("3S")))
    assert replay(read_record(write_record(record).encode())).game == replay(record).game


PIECES = [*"AB:()57X=|*^%#,?\n\n\n D", "A:", "B:", "P(", "[GC]", "players: A B\n", "game: classic\n", "5H", "answer:"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.binary(max_size=30))
def test_any_content_replays_or_gets_a_clear_error(content):
    try:
        record = read_record(content)
    except InputError as error:
        message = str(error)
    else:
        message = repr(replay(record).game)
    assert message
