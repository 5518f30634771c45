"""The desktop's voice, through pyttsx3 and Debian's espeak-ng, as far as the program that would play it."""

import os
import select
import shutil
import signal
import subprocess
import sys
import threading
import wave
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace as Stub

import numpy as np
import pytest

from companion_app.game.commands import Play
from companion_app.game.notation import typed_draft
from companion_app.game.setup import make_setup
from companion_app.present.calls import Call, Sentence
from companion_app.ui.voice.desktop import DesktopVoice
from companion_app.ui.voice.process import Speaker
from companion_app.ui.voice.speaker import choose_voice
from daifugo.variants import PRIME


@pytest.fixture
def playing(monkeypatch, tmp_path):
    """Waits for the next sound, and gives its file. The stand-in for aplay plays until it is ended."""
    if not shutil.which("espeak-ng") or sys.platform != "linux":
        pytest.skip("needs Linux with espeak-ng")
    os.mkfifo(pipe := tmp_path / "played")
    (tmp_path / "aplay").write_text(f'#!/bin/sh\nexec > {pipe}\necho "$1"\nexec sleep 30\n')
    (tmp_path / "aplay").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as played, pipe.open("w") as held_open:

        def wait(is_last=False):
            if is_last:
                held_open.close()  # the pipe then ends when the last aplay has
            assert select.select([played], [], [], 20)[0], "nothing happened"
            return played.readline().strip()

        yield wait


def prepared():
    voice, known = DesktopVoice(), threading.Event()
    voice.prepare(known.set)
    assert known.wait(30)
    return closing(voice)


def call(words, language="en"):
    return Call((Sentence(words),), language)


def loudness(path):
    """For each twentieth of a second, up to the last sound."""
    with wave.open(str(path)) as file:
        samples = np.trim_zeros(np.frombuffer(file.readframes(file.getnframes()), "<i2")).astype(float)
    return np.array([part.std() for part in np.split(samples, range(1102, len(samples) - 1102, 1102))])


def assert_says(path, text, language, tmp_path):
    subprocess.run(["espeak-ng", "-v", language, "-s", "160", "-w", tmp_path / "wanted.wav", text], check=True)
    heard, wanted = loudness(path), loudness(tmp_path / "wanted.wav")
    assert abs(len(heard) - len(wanted)) <= 1
    assert np.corrcoef(heard[: len(wanted)], wanted[: len(heard)])[0, 1] > 0.9


def test_a_newer_call_cuts_the_last_short_and_replaces_those_that_wait(playing, tmp_path):
    with prepared() as voice:
        voice.say(call("6121は素数です。", "ja"))
        first = Path(playing())
        assert_says(first, "ろくせん ひゃく にじゅう いち わ そすうです。", "ja", tmp_path)
        with held_up(voice):
            for words in ("13 is prime.", "", "91 is not prime. Draw 2 cards."):
                voice.say(call(words) if words else Call())
        second = Path(playing())
        assert_says(second, "91 is not prime. Draw 2 cards.", "en", tmp_path)
        assert not first.exists()
    assert not second.exists()
    assert playing(is_last=True) == ""


@contextmanager
def held_up(voice):
    go = threading.Event()
    voice._pool.submit(go.wait)
    yield
    go.set()


def test_after_a_speaker_has_crashed_the_tones_are_used(playing):
    with prepared() as voice:
        voice.say(call("13 is prime."))
        playing()
        voice._pool.submit(int).result()
        assert voice.speaks("en")
        os.killpg(voice._speaking._process.pid, signal.SIGKILL)
        voice._speaking._process.wait()
        assert not voice.speaks("en")


@pytest.mark.usefixtures("playing")
def test_with_nothing_to_play_it_there_is_no_voice_and_a_cause(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with closing(Speaker()) as speaker:
        assert (speaker.installed.voices, "alsa-utils" in speaker.installed.cause) == ({}, True)


@pytest.mark.parametrize(
    ("default", "language", "chosen"),
    [("Daniel", "en", "Daniel"), ("Haruka", "en", "Samantha"), ("Daniel", "ja", "Haruka"), ("Daniel", "fr", None)],
)
def test_the_systems_own_voice_is_chosen_and_else_a_plain_one(default, language, chosen):
    codes = {"Bells": "en_US", "Daniel": "en_GB", "Samantha": "en_US", "Patois": "jam", "Haruka": "ja-JP", "?": None}
    voices = [Stub(id=name, name=name, languages=[code]) for name, code in codes.items()]
    assert getattr(choose_voice(voices, default, language), "name", None) == chosen


def test_the_window_speaks_in_place_of_the_tones_if_it_can_and_may(launch, monkeypatch):
    player = launch()
    heard, app = [], player.app
    monkeypatch.setattr("companion_app.ui.sounds.Sounds.play", lambda _sounds, cue: heard.append(cue))
    monkeypatch.setattr(app.voice, "say", lambda call: heard.append(call.text))
    app.show_settings()
    assert player.sees("this language has no voice")
    monkeypatch.setattr(app.voice, "speaks", lambda _language: True)
    app.page.change(sound=True, voice=False)
    app.page.change(sound=False)
    player.tap("Voice")
    assert heard == ["", "valid", "", "I will call the rulings."]
    heard.clear()
    app.start_game(make_setup("prime"))
    app.hub.live.perform(Play("", typed_draft("7", PRIME)))
    player.sees("✓ prime")
    app.show_home()
    assert heard == ["7 is prime.", ""]
