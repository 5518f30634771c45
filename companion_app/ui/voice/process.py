"""Starting a `speaker` process, giving it its words, and ending it."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from tempfile import TemporaryDirectory

from companion_app.storage.checking import checked
from companion_app.ui.voice.speaker import ARGUMENT


@dataclass(frozen=True)
class Installed:
    """What a speaker found: a voice's name for each language, or else why speech does not start."""

    voices: dict[str, str]
    is_espeak: bool
    cause: str | None


class Speaker:
    """One process, which can say one call."""

    def __init__(self) -> None:
        # With eSpeak, pyttsx3 plays a temporary file, which a process that is ended would leave behind.
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        module = [] if getattr(sys, "frozen", False) else ["-P", "-m", "companion_app"]
        self._process = subprocess.Popen(
            [sys.executable, *module, ARGUMENT],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("DAIFUGO_DEBUG") else subprocess.DEVNULL,
            env=os.environ | {"TMPDIR": self._folder.name},
            start_new_session=True,
        )

    @cached_property
    def installed(self) -> Installed:
        """It waits until the process is ready."""
        assert self._process.stdout
        if line := self._process.stdout.readline():
            return checked(json.loads(line), Installed)
        return Installed({}, False, f"exit status {self._process.wait()}")

    @property
    def has_failed(self) -> bool:
        return bool(self._process.poll())

    def say(self, language: str, text: str) -> None:
        assert self._process.stdin
        self._process.stdin.write(json.dumps([language, text]).encode() + b"\n")
        self._process.stdin.flush()

    def end(self) -> None:
        if sys.platform == "win32":
            self._process.kill()
        elif self._process.poll() is None:
            with suppress(OSError):  # it has just ended by itself
                os.killpg(self._process.pid, signal.SIGKILL)  # with its aplay

    def close(self) -> None:
        self.end()
        with suppress(OSError), self._process:  # which closes the pipes and waits
            pass
        self._folder.cleanup()
