"""`daifugo doctor`: what a bug report needs. It changes nothing, and saves no picture."""

import os
import platform
import shutil
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import closing
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from companion_app.camera.failures import as_input_error
from companion_app.cli.output import Output
from companion_app.present.language import LANGUAGES, _, error_text
from companion_app.storage.folders import home_folder

_PACKAGES = (
    "kivy", "opencv-python-headless", "numpy", "pillow", "pillow-heif", "sympy", "gmpy2", "aiohttp", "pyttsx3",
)  # fmt: skip
_READS = 5
_Report = tuple[dict[str, Any], list[str]]  # for scripts, and in lines for people


def run_doctor(output: Output) -> None:
    """Each check imports what it needs, so that a broken library fails its own checks and no others."""
    checks: dict[str, Callable[[], _Report]] = {
        "versions": _versions,
        "cameras": _cameras,
        "sound": _sound,
        "voices": _voices,
        "folder": _folder,
        "read": _read,
    }
    for name, check in checks.items():
        try:
            data, lines = check()
        except Exception as error:
            output.error({"check": name}, name, as_input_error(error))
        else:
            for text in [""] if output.as_json else lines:
                output.line({"check": name} | data, text)


def _versions() -> _Report:
    app, python, system = _version("daifugo-referee"), platform.python_version(), platform.platform()
    is_download, packages = getattr(sys, "frozen", False), {name: _version(name) for name in _PACKAGES}
    data = {"app": app, "download": is_download, "python": python, "system": system, "cores": os.cpu_count()}
    title = _("Daifugō referee {version}", version=app or "?") + (" " + _("(download)") if is_download else "")
    return data | {"packages": packages}, [
        title,
        _("System: {system}, {cores} cores, Python {python}", system=system, cores=os.cpu_count(), python=python),
        _("Libraries: {names}", names=", ".join(f"{name} {found or '?'}" for name, found in packages.items())),
    ]


def _version(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:
        return None


def _cameras() -> _Report:
    from vision.capture.devices import first_frame, list_devices
    from vision.capture.sources import Frame

    cameras, lines = [], []
    for device in list_devices():
        frame = first_frame(device)
        size = frame.image.shape[1::-1] if isinstance(frame, Frame) else None
        cause = None if isinstance(frame, Frame) else error_text(frame)
        cameras.append({"source": device.source, "name": device.name, "size": size, "cause": cause})
        state = f"{size[0]}×{size[1]}" if size else cause
        lines.append(_("Camera {number} ({name}): {state}", number=device.source, name=device.name, state=state))
    return {"cameras": cameras}, lines or [_("Cameras: none found")]


def _sound() -> _Report:
    from companion_app.ui.launch import set_kivy_environment
    from companion_app.ui.sounds import load_cue

    set_kivy_environment()
    has_device = load_cue("valid") is not None
    return {"device": has_device}, [_("Sound: a device opens") if has_device else _("Sound: no device opens")]


def _voices() -> _Report:
    from companion_app.ui.voice.process import Speaker

    with closing(Speaker()) as speaker:
        found = speaker.installed
    lines = [
        _("Voice for {language}: {name}", language=language, name=found.voices[language])
        if language in found.voices
        else _("Voice for {language}: none, so tones are played", language=language)
        for language in LANGUAGES
    ]
    lines += [_("Speech does not start: {cause}", cause=found.cause)] if found.cause else []
    return {"voices": found.voices, "cause": found.cause}, lines


def _folder() -> _Report:
    folder = home_folder().absolute()
    nearest = next(one for one in (folder, *folder.parents) if os.path.exists(one))  # it is made on first use
    is_writable, free = nearest.is_dir() and os.access(nearest, os.W_OK), shutil.disk_usage(nearest).free // 10**6
    files = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    state = _("{free} MB free", free=free) if is_writable else _("cannot be written to")
    return {"path": str(folder), "writable": is_writable, "free_mb": free, "files": files}, [
        _("Data folder: {path} ({state})", path=folder, state=state),
        *([_("In it: {names}", names=", ".join(files))] if files else []),
    ]


def _read() -> _Report:
    from companion_app.demo import PICTURES
    from vision import Reader, load_picture

    image, reader, times = load_picture(PICTURES[0]), Reader(), []
    for _each in range(_READS):
        start = time.perf_counter()
        reading = reader.read(image)
        times.append(time.perf_counter() - start)
    # The median leaves out the first read, which sets the networks up.
    cards, ms = [str(seen.card or "?") for seen in reading.seen], round(statistics.median(times) * 1000, 1)
    text = _("Test picture of 6S QH AD: read as {cards} in {ms} ms", cards=" ".join(cards), ms=ms)
    return {"cards": cards, "ms": ms}, [text]
