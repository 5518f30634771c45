"""The cues: short tunes that are synthesised here, so that each is ours and distinct by ear."""

import io
import tempfile
import wave
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

_RATE = 22050
# Each note is semitones above middle A, and the seconds until the next.
_TUNES: dict[str, list[tuple[int, float]]] = {
    "valid": [(7, 0.09), (12, 0.3)],
    "foul": [(-12, 0.2), (-13, 0.2), (-18, 0.5)],
    "cut": [(24, 0.04), (19, 0.04), (15, 0.04), (12, 0.04), (7, 0.2)],
    "revolution": [(0, 0.12), (4, 0.12), (7, 0.12), (12, 0.24), (7, 0.12), (16, 0.55)],
    "record": [(12, 0.08), (16, 0.08), (19, 0.08), (24, 0.08), (28, 0.5)],
    "refused": [(-5, 0.11), (-5, 0.16)],
    "question": [(2, 0.16), (8, 0.3)],
    "clock": [(19, 0.25), (19, 0.12)],
    "time_up": [(19, 0.1), (14, 0.1)] * 4,
}
CUES = tuple(_TUNES)


def synthesise(cue: str) -> bytes:
    """As a WAV file. Overtones carry the low notes on a laptop's small speaker."""
    notes = []
    for pitch, seconds in _TUNES[cue]:
        time = np.arange(round(seconds * _RATE)) / _RATE
        tone = sum(
            np.sin(2 * np.pi * 440 * 2 ** (pitch / 12) * overtone * time) / overtone**1.5 for overtone in (1, 2, 3)
        )
        notes.append(tone * np.exp(-2.5 * time / seconds) * np.minimum(1, np.minimum(time, seconds - time) * 200))
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        file.writeframes((np.concatenate(notes) * 14000).astype("<i2").tobytes())
    return content.getvalue()


def load_cue(cue: str) -> Any:
    """As Kivy's `Sound`, or None if no audio device opens."""
    from kivy.core.audio import SoundLoader

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{cue}.wav")
        path.write_bytes(synthesise(cue))
        sound = SoundLoader.load(str(path))
    return sound if sound and sound.length else None


class Sounds:
    """Opening an audio device can be slow, so it all happens on a thread. With no device, it is silent."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(1, "sounds")
        self._loaded: dict[str, Any] = {}
        self._has_device = True

    def play(self, cue: str) -> None:
        self._pool.submit(self._play, cue)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _play(self, cue: str) -> None:
        if cue not in self._loaded and self._has_device:
            self._loaded[cue] = load_cue(cue)
            self._has_device = self._loaded[cue] is not None
        if self._has_device:
            self._loaded[cue].play()
