"""A process that says one call with pyttsx3, which is reliable only once, and only on a main thread.

It prints the voices as a line of JSON, and then waits for a line with the language and the text.
"""

import json
import re
import shutil
import sys
import threading
from collections.abc import Sequence
from typing import Any

ARGUMENT = "--speaker"
_LANGUAGES = ("en", "ja")  # importing the app's own list would load the rules for every call
_PLAIN_VOICES = re.compile("Samantha|Kyoko")  # a Mac's list begins with joke voices
_ESPEAK_RATE = 160  # words a minute; it is hard to follow at pyttsx3's 200
_LONGEST_SECONDS = 60


def choose_voice(voices: Sequence[Any], default: str, language: str) -> Any:
    """The system's own choice if it speaks the language. None if no voice does."""
    fitting = [one for one in voices if any(re.match(f"{language}([-_]|$)", code or "") for code in one.languages)]
    return min(fitting, key=lambda one: (one.id != default, not _PLAIN_VOICES.match(one.name)), default=None)


def main() -> None:
    try:
        import pyttsx3

        engine = pyttsx3.init()
        is_espeak = engine.driver_name == "espeak"
        if is_espeak and not shutil.which("aplay"):
            raise FileNotFoundError("aplay, from alsa-utils, is not installed")  # pyttsx3 would just be silent
        installed, default = engine.getProperty("voices"), engine.getProperty("voice")
        voices = {one: voice for one in _LANGUAGES if (voice := choose_voice(installed, default, one))}
    except Exception as error:
        print(json.dumps({"voices": {}, "is_espeak": False, "cause": str(error)}), flush=True)
        return
    names = {language: voice.name for language, voice in voices.items()}
    print(json.dumps({"voices": names, "is_espeak": is_espeak, "cause": None}), flush=True)
    if order := sys.stdin.readline():
        language, text = json.loads(order)
        engine.setProperty("voice", voices[language].id)
        if is_espeak:
            # After the voice: eSpeak sets a rate on a thread of its own, and loading a voice meanwhile can undo it.
            engine.setProperty("rate", _ESPEAK_RATE)
        _say(engine, text)


def _say(engine: Any, text: str) -> None:
    finished, errors = threading.Event(), list[Exception]()
    engine.connect("finished-utterance", lambda **_details: finished.set())
    engine.connect("error", lambda exception, **_details: errors.append(exception))
    engine.say(text)
    engine.runAndWait()
    if errors:
        raise errors[0]
    finished.wait(_LONGEST_SECONDS)  # with eSpeak, runAndWait returns before it has spoken
