"""Saved minutes: each is a folder with a video and all that a replay needs. docs/storage.md has the format."""

import errno
import itertools
import json
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import cv2
import numpy as np

from companion_app.storage.checking import Json
from companion_app.storage.folders import StorageError
from daifugo import InputError
from vision.arrays import Pixels

FORMAT = 1
_START, _OBSERVATIONS, _TAPS, _RULINGS = "minute.json", "observations.jsonl", "taps.jsonl", "rulings.jsonl"
_VIDEOS = {"clip.mp4": "mp4v", "clip.avi": "MJPG"}  # the second needs no FFmpeg, which Android's OpenCV lacks
_FPS = 10
_MOST_BYTES = 32 * 2**20  # of each text file


@dataclass(frozen=True)
class Minute:
    """A stretch of a live game."""

    start: Json  # the game, and how it was followed, before the first observation
    observations: Sequence[str]  # each in JSON
    taps: Sequence[Json]
    rulings: Sequence[Json]
    frames: Sequence[tuple[float, bytes]] = ()  # times and JPEGs; they are not read back


def minutes_folder(home: Path) -> Path:
    return Path(os.environ.get("DAIFUGO_MINUTES") or home / "minutes")


def write_minute(parent: Path, minute: Minute) -> Path:
    """Into a new folder, all of it or none. Raises `StorageError`."""
    folder = None
    try:
        folder = _new_folder(parent)
        _write_video(folder, minute.frames)
        _write_lines(folder / _OBSERVATIONS, minute.observations)
        _write_lines(folder / _TAPS, map(json.dumps, minute.taps))
        _write_lines(folder / _RULINGS, map(json.dumps, minute.rulings))
        # Last, so that a folder which a crash cut short is not taken for whole.
        about = {"format": FORMAT, "video_from": round(minute.frames[0][0], 3), "observed": len(minute.observations)}
        _write_lines(folder / _START, [json.dumps(about | minute.start, ensure_ascii=False, indent=1)])
    except Exception as error:
        if folder:
            shutil.rmtree(folder, ignore_errors=True)
        if not isinstance(error, OSError):
            raise
        if error.errno == errno.ENOSPC:
            raise StorageError("the disk is full, so this was not saved; make room and try again") from None
        raise StorageError("cannot write {path}: {cause}", path=parent, cause=error.strerror) from None
    return folder


def read_minute(folder: Path) -> Minute:
    """Raises `InputError` if it is none, or is damaged, or is from a later version."""
    if not (folder / _START).exists():
        if inner := max(folder.glob(f"*/{_START}"), default=None):
            raise InputError("this folder holds saved minutes; name one, such as {path}", path=inner.parent)
        raise InputError("this folder is not a saved minute: it has no {name}", name=_START)
    with checking(_START):
        start = json.loads(_read(folder / _START))
        found = start["format"]
        if type(found) is not int or found < 1:
            raise ValueError(found)
    if found > FORMAT:
        raise StorageError("{path} is from a later version of the app (format {found})", path=folder, found=found)
    lines = {}
    for name in (_OBSERVATIONS, _TAPS, _RULINGS):
        with checking(name):
            lines[name] = [line for line in _read(folder / name).split("\n") if line.strip()]
            if any(type(json.loads(line)) is not dict for line in lines[name]):
                raise ValueError(name)
            if name == _OBSERVATIONS and len(lines[name]) < start.get("observed", 0):
                raise ValueError("it was cut short")
    return Minute(start, lines[_OBSERVATIONS], *([*map(json.loads, lines[name])] for name in (_TAPS, _RULINGS)))


@contextmanager
def checking(name: str) -> Iterator[None]:
    """Whatever makes no sense within it is put down to that file."""
    try:
        yield
    except (OSError, LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError, InputError):
        raise InputError("this saved minute is damaged: {name} cannot be read", name=name) from None


def _read(path: Path) -> str:
    if path.stat().st_size > _MOST_BYTES:
        raise ValueError(path)
    return path.read_text("utf-8-sig")


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    with path.open("x", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)


def _new_folder(parent: Path) -> Path:
    parent.mkdir(parents=True, exist_ok=True)
    stem = f"{datetime.now():%Y-%m-%d-%H%M%S}"
    for number in itertools.count(1):
        with suppress(FileExistsError):
            (folder := parent / (stem if number == 1 else f"{stem}-{number}")).mkdir()
            break
    return folder


def _write_video(folder: Path, frames: Sequence[tuple[float, bytes]]) -> None:
    height, width = (max(2, side - side % 2) for side in _decoded(frames[-1][1]).shape[:2])
    for name, codec in _VIDEOS.items():
        path = str((folder / name).absolute())
        writer, count = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*codec), _FPS, (width, height)), 0
        try:
            for image in _evenly(frames, width, height) if writer.isOpened() else ():
                writer.write(image)
                count += 1
        finally:
            writer.release()
        # The writer says nothing when it fails, as on a full disk.
        written = cv2.VideoCapture(path)
        is_whole = count > 0 and written.get(cv2.CAP_PROP_FRAME_COUNT) >= count
        written.release()
        if is_whole:
            return
        (folder / name).unlink(missing_ok=True)
    raise StorageError("the video could not be written; the disk may be full")


def _evenly(frames: Sequence[tuple[float, bytes]], width: int, height: int) -> Iterator[Pixels]:
    """At a steady rate, with the last picture held over any gap, so that the video keeps the table's time."""
    count, shown, image = 0, b"", np.zeros((height, width, 3), np.uint8)
    ends = [time for time, _ in frames[1:]] + [frames[-1][0] + 1 / _FPS]
    for (_, jpeg), end in zip(frames, ends, strict=True):
        while count < round((end - frames[0][0]) * _FPS):
            if jpeg is not shown:
                shown, image = jpeg, _fitted(_decoded(jpeg), width, height)
            count += 1
            yield image


def _decoded(jpeg: bytes) -> Pixels:
    image = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    assert image is not None
    return image


def _fitted(image: Pixels, width: int, height: int) -> Pixels:
    """A phone may have been turned, or have taken over from another camera."""
    if not (0 <= image.shape[0] - height < 2 and 0 <= image.shape[1] - width < 2):
        scale = min(width / image.shape[1], height / image.shape[0])
        return cv2.warpAffine(image, np.eye(2, 3) * scale, (width, height))
    return np.ascontiguousarray(image[:height, :width])
