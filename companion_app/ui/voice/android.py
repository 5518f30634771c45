"""The voice on Android: its `TextToSpeech`."""

import queue
from typing import Any

from companion_app.present.calls import Call
from companion_app.present.espeak import espeak_text
from companion_app.present.language import LANGUAGES
from companion_app.ui.voice.base import Voice


class AndroidVoice(Voice):
    """Make it on Kivy's thread, the only one on which Java finds the app's own classes."""

    def __init__(self) -> None:
        from jnius import PythonJavaClass, autoclass, java_method

        super().__init__()
        self._autoclass = autoclass
        self._activity = autoclass("org.kivy.android.PythonActivity").mActivity
        self._engine: Any = None
        self._statuses = statuses = queue.SimpleQueue[int | None]()

        class Listener(PythonJavaClass):
            __javainterfaces__ = ("android/speech/tts/TextToSpeech$OnInitListener",)

            @java_method("(I)V")
            def onInit(self, status: int) -> None:  # noqa: N802
                statuses.put(status)

        self._listener = Listener()  # Java's reference alone would not keep it alive

    def _open(self) -> None:
        self._speech = self._autoclass("android.speech.tts.TextToSpeech")
        self._locales = {language: self._autoclass("java.util.Locale")(language) for language in LANGUAGES}
        self._engine = self._speech(self._activity, self._listener)
        if self._statuses.get() == self._speech.SUCCESS:
            self._languages = frozenset(filter(self._is_installed, LANGUAGES))

    def _is_installed(self, language: str) -> bool:
        return bool(self._engine.isLanguageAvailable(self._locales[language]) >= self._speech.LANG_AVAILABLE)

    def _speak(self, call: Call) -> None:
        text = espeak_text(call) if "espeak" in (self._engine.getDefaultEngine() or "") else call.text
        self._engine.setLanguage(self._locales[call.language])
        words = self._autoclass("java.lang.String")(text)  # `speak` takes a CharSequence
        if self._engine.speak(words, self._speech.QUEUE_FLUSH, None, "call") != self._speech.SUCCESS:
            self._languages = frozenset()

    def _hush(self) -> None:
        self._engine.stop()

    def _interrupt(self) -> None:
        self._statuses.put(None)

    def _release(self) -> None:
        if self._engine:
            self._engine.stop()
            self._engine.shutdown()
