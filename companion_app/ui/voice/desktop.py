"""The voice on a desktop. Each call is said by a `speaker` process of its own, which is ended to cut it short."""

from companion_app.present.calls import Call
from companion_app.present.espeak import espeak_text
from companion_app.ui.voice.base import Voice
from companion_app.ui.voice.process import Speaker


class DesktopVoice(Voice):
    """The next speaker is started ahead, so that a call does not wait for Python and the engine to load."""

    def __init__(self) -> None:
        super().__init__()
        self._next: Speaker | None = None
        self._speaking: Speaker | None = None

    def speaks(self, language: str) -> bool:
        if (speaker := self._speaking) and speaker.has_failed and speaker is self._speaking:
            self._languages = frozenset()
        return super().speaks(language)

    def _open(self) -> None:
        self._next = Speaker()
        self._languages = frozenset(self._next.installed.voices)

    def _speak(self, call: Call) -> None:
        assert self._next
        self._languages = frozenset(self._next.installed.voices)
        if call is self._newest:  # that may have been a wait
            self._next.say(call.language, espeak_text(call) if self._next.installed.is_espeak else call.text)
            self._speaking, self._next = self._next, Speaker()

    def _hush(self) -> None:
        speaker, self._speaking = self._speaking, None
        if speaker:
            speaker.close()

    def _interrupt(self) -> None:
        if self._next:
            self._next.end()

    def _release(self) -> None:
        self._hush()
        if self._next:
            self._next.close()
