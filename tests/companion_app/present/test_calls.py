"""What is said aloud, and how Debian's espeak-ng pronounces it."""

import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file

from companion_app.camera.feed import Feed
from companion_app.camera.follower import Follower
from companion_app.game import commands as do
from companion_app.game.journal import Journal
from companion_app.game.notation import typed_draft
from companion_app.game.questions import CARD, FACTORS, FORBIDDEN, LAYOUT, NEW_LEAD, PLAYED, Prompt
from companion_app.game.session import Proposal, Session
from companion_app.game.setup import make_setup
from companion_app.live.snapshot import Snapshot
from companion_app.present import calls
from companion_app.present.calls import Call, Caller, Sentence
from companion_app.present.espeak import espeak_text, kana
from companion_app.present.language import _, set_language
from companion_app.present.words.rulings import REASONS
from companion_app.present.words.table import ask_text
from companion_app.storage.games import Store
from daifugo import Effect, Topic, classic
from tests.table import play


class Table:
    """A game that is listened to. Each step gives the new call's text: "" for silence, None for no change."""

    def __init__(self, game="prime", rules=None, names=("Aoi", "Ren", "Mio"), hands=(), clock=False):
        setup = replace(make_setup(game, rules, names, hands), clock=clock)
        self.session, self.caller = Session(Journal.begin(Store(None), setup)), Caller()
        self._feed = Feed(Follower(self.session))
        assert self.listen() is None

    def listen(self):
        call = self.caller.follow(Snapshot.of(self._feed))
        return call and call.text

    def step(self, step):
        if isinstance(step, str):
            play(self.session, step)
        elif isinstance(step, int):
            self.session.tick(step)
        else:
            self.session.perform(step)
        return self.listen()

    def draft(self, text):
        return typed_draft(text, self.session.setup.variant)


@pytest.mark.parametrize(
    ("cards", "english", "japanese"),
    [
        ("6 Q A", "6121 is prime.", "6121は素数です。"),
        ("9 A", "91 is not prime. Aoi, Draw 2 cards.", "91は素数ではありません。 Aoiさん、ペナルティは2枚です。"),
        ("5 7", "57: Grothendieck cut. The field clears.", "57、グロタンカットです。 場が流れます。"),
        ("A 7 2 9", "1729. Ramanujan revolution!", "1729。 ラマヌジャン革命です！"),
        ("4 6 = 2 × 2 3", "46 is correctly factorised.", "46、合成数出し成功です。"),
        ("X", "joker. The field clears.", "ジョーカー。 場が流れます。"),
        ("K K J", "king, king, jack is prime.", "キング、キング、ジャックは素数です。"),
        ("K T X|X=11", "king, 10, 11 is prime.", "キング、10、11は素数です。"),
        ("X A", "What does the joker stand for?", "ジョーカーは何として出しますか？"),
        (
            "2 3 4 5 6 7 8 9 T",
            "This number is not prime. Aoi, Draw 9 cards. The cards are 2, 3, 4, 5, 6, 7, 8, 9, 10.",
            "この数は素数ではありません。 Aoiさん、ペナルティは9枚です。 カードは、2、3、4、5、6、7、8、9、10です。",
        ),
    ],
)
def test_a_lead_in_the_prime_game(cards, english, japanese):
    assert Table().step(cards) == english
    set_language("ja")
    assert Table().step(cards) == japanese


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        (["KS KH"], "king, a pair."),
        (["8S"], "8. Eight cut."),
        (["5S 5H 5D 5C"], "5, 4 of a kind. Revolution!"),
        (["4S 4H", "6S 6H"], "6, a pair. Locked to spades, hearts."),
        (["9S", "4H"], "That cannot be played: it does not beat the field."),
        (["7S"], "7. Seven pass. Aoi, How many cards do you give?"),
        (["9S", do.Pass(), do.Pass()], "The field clears."),
    ],
)
def test_the_classic_game(steps, said):
    table = Table("classic", replace(classic.PRESETS["house"], switches={"seven_pass"}))
    assert [table.step(step) for step in steps][-1].removesuffix(" New lead?") == said


@pytest.mark.parametrize("cards", ["9 7", "9 A"])
def test_a_proposal_is_not_called(cards):
    table = Table()
    table.session.propose(Proposal("new", table.draft(cards), 0, 0.5, False))
    assert table.listen() is None


def test_a_pass_lets_a_ruling_go_on_and_undoing_it_stops_it_without_repeating_the_one_before():
    steps = ["A 3", "4 A", do.Pass(), do.Undo(), do.Undo(), "4 A"]
    assert list(map(Table().step, steps)) == ["13 is prime.", "41 is prime.", None, None, "", "41 is prime."]


def test_a_front_that_missed_snapshots_hears_only_the_newest_ruling_that_stands():
    table = Table()
    play(table.session, "A 3", "4 A", "9 7")
    table.session.perform(do.Undo())
    assert table.listen() == "41 is prime."


def test_a_correction_is_called_as_one():
    table = Table()
    table.step("9 A")
    move = table.session.journal.moves[0].id
    assert table.step(do.Play(move, table.draft("A 9"))) == "Correction. 19 is prime."


def test_a_question_is_asked_once_and_going_out_is_added_to_the_ruling():
    table = Table(names=("Aoi", "Ren"), hands=(2, 5))
    assert [table.step("A X"), table.step(1)] == ["What does the joker stand for?", None]
    assert table.step(do.Answer("3")) == "13 is prime."
    assert table.step(do.SayLeft(table.session.journal.moves[0].id, 0)) == "Aoi, You are out! The game is over."


def test_the_time_left():
    said = list(map(Table(clock=True).step, [29, 1, 1, 19, 10]))
    assert said[:4] == [None, "30 seconds left.", None, "10 seconds left."]
    assert said[4].startswith("Aoi, Time is up.")


@pytest.mark.parametrize(
    ("name", "address"),
    [('<silence msec="9"/>', "silence msec 9, "), ("[[volm 0]]葵", "volm 0 葵, "), ("$(a);`b`", "a b, "), ("🂡", "")],
)
def test_a_name_is_never_a_command(name, address):
    assert Table(names=(name, "Ren")).step("4") == f"4 is not prime. {address}Draw 1 card."


def test_every_effect_has_a_call():
    assert set(calls.EFFECTS) == {*Effect, *classic.SWITCHES}


def phonemes(text, language):
    if not shutil.which("espeak-ng"):
        pytest.skip("install espeak-ng")
    command = ["espeak-ng", "-q", "--ipa", "-v", language, "--stdin"]
    return re.sub(r"[\sˈˌ]", "", subprocess.run(command, input=text, capture_output=True, text=True).stdout)


def test_espeak_reads_every_japanese_call_as_japanese():
    set_language("ja")
    found = extract_from_file("python", Path(calls.__file__), dict.fromkeys(["_", "later"]))
    messages = [message for _line, message, *_rest in found] + list(REASONS.values())
    texts = [_(message, **dict.fromkeys(re.findall(r"{(\w+)}", message), 1)) for message in messages]
    topics = [CARD, LAYOUT, NEW_LEAD, PLAYED, Topic.JOKER, Topic.CHECK_CARDS, Topic.STOP, Topic.PREVIOUS_RANKING]
    texts.append(ask_text(Prompt(FORBIDDEN, ""), ()))
    texts += [ask_text(Prompt(topic, "", choices), ()) for topic in topics for choices in [(), (FACTORS,)]]
    assert [text for text in map(kana, texts) if not re.fullmatch("[ぁ-んァ-ヴー、。！？ ]*", text)] == []
    # What it cannot read it names in English, and marks so.
    assert "(en)" in phonemes("素数", "ja")
    assert "(en)" not in phonemes("\n".join(map(kana, [*texts, *map(str, range(0, 10000, 101))])), "ja")


@pytest.mark.parametrize(
    ("words", "read"),
    [
        ("6121は素数です。", "ろくせん ひゃく にじゅう いち わ そすうです。"),
        ("3847", "さんぜん はっぴゃく よんじゅう なな"),
        ("1009", "せん きゅう"),
        ("残り10秒です。", "のこり じゅう びょうです。"),
    ],
)
def test_readings(words, read):
    assert kana(words) == read


@pytest.mark.parametrize(
    ("language", "address", "is_read"),
    [("ja", "あおいさん、", True), ("ja", "葵さん、", False), ("en", "Zoë, ", True), ("en", "葵, ", False)],
)
def test_espeak_is_given_only_names_that_it_can_read(language, address, is_read):
    assert espeak_text(Call((Sentence("!", address),), language)) == address * is_read + "!"
