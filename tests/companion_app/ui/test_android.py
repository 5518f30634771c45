"""The Android path against stand-ins for Java, which behave as Android's documentation says. No device is involved."""

import configparser
import queue
import re
import shutil
import subprocess
import sys
import threading
import tomllib
from pathlib import Path
from types import SimpleNamespace as Stub

import cv2
import numpy as np
import pytest
from PIL import Image

from companion_app.demo import CLIPS, PICTURES
from companion_app.present.calls import greeting
from companion_app.present.language import get_language
from companion_app.storage.folders import documents_folder, home_folder
from companion_app.ui.android import prepare_android
from companion_app.ui.voice.android import AndroidVoice
from vision import load_picture
from vision.capture.android import Cameras
from vision.capture.framing import Framing
from vision.capture.sources import Frame

ROOT = Path(__file__).parents[3]
UPRIGHT = load_picture(PICTURES[0])


class JavaError(Exception):
    pass


class Locale(str):
    getDefault = staticmethod(lambda: Stub(getLanguage=lambda: "ja"))  # noqa: N815


class Speech:
    """TextToSpeech, and the one object that is made of it. It has English, and lacks the data for Japanese."""

    SUCCESS = LANG_AVAILABLE = QUEUE_FLUSH = 0

    def __init__(self):
        self.status, self.heard = self.SUCCESS, queue.SimpleQueue()
        self.isLanguageAvailable = {"en": 1, "ja": -1}.get
        self.getDefaultEngine = lambda: "com.google.android.tts"
        self.setLanguage, self.stop = self.heard.put, lambda: None
        self.shutdown = lambda: self.heard.put("shutdown")

    def __call__(self, _context, listener):
        if self.status is not None:
            threading.Timer(0.01, listener.onInit, [self.status]).start()
        return self

    def speak(self, text, mode, _options, _name):
        self.heard.put((text, mode))
        return self.SUCCESS


class Phone:
    """Its sensor is mounted a quarter turn round, as nearly all are."""

    def __init__(self, folder):
        self.allowed, self.rotation, self.calls, self.is_open = True, 0, [], False
        self.dialog = None  # the callback of the request that is on the screen
        display = Stub(getDefaultDisplay=lambda: Stub(getRotation=lambda: self.rotation))
        activity = Stub(
            getWindowManager=lambda: display,
            getFilesDir=lambda: Stub(getAbsolutePath=lambda: str(folder / "files")),
            getExternalFilesDir=lambda _kind: Stub(getAbsolutePath=lambda: str(folder / "shared")),
        )
        self.speech = Speech()
        self.classes = {
            "org.kivy.android.PythonActivity": Stub(mActivity=activity),
            "android.hardware.Camera": Stub(getNumberOfCameras=lambda: 2, getCameraInfo=self.describe, open=self.open),
            "android.hardware.Camera$CameraInfo": Stub,
            "android.graphics.SurfaceTexture": lambda _name: object(),
            "java.util.Locale": Locale,
            "java.lang.String": str,
            "android.speech.tts.TextToSpeech": self.speech,
        }

    def ask(self, names, callback=lambda *_: None):
        self.calls.extend(names)
        if self.dialog:
            callback([], [])
        else:
            self.dialog = callback

    def answer(self, allowed):
        """The app is neither paused nor resumed for it."""
        self.allowed, callback, self.dialog = allowed, self.dialog, None
        callback(["android.permission.CAMERA"], [allowed])

    def describe(self, number, info):
        if number > 1:
            raise JavaError
        info.orientation, info.facing = (270, 1) if number else (90, 0)

    def open(self, number):
        if self.is_open or not self.allowed:
            raise JavaError
        self.is_open = True
        self.calls.append("open")
        # The picture is upright once it is turned clockwise by this many quarters.
        quarters = (3 + self.rotation if number else 1 - self.rotation) % 4
        sensed = np.ascontiguousarray(np.rot90(UPRIGHT, quarters))
        sizes = [Stub(width=160, height=120), Stub(width=sensed.shape[1], height=sensed.shape[0])]
        planes = cv2.cvtColor(sensed, cv2.COLOR_BGR2YUV_YV12).ravel()
        nv21 = planes[: sensed.size // 3].tobytes() + planes[sensed.size // 3 :].reshape(2, -1).T.tobytes()
        options = Stub(
            getSupportedPreviewSizes=lambda: Stub(get=sizes.__getitem__, size=sizes.__len__),
            getSupportedFocusModes=lambda: Stub(contains=lambda _mode: False),
            setPreviewSize=lambda *_size: None,
        )

        def deliver(listener):
            threading.Timer(0.01, listener.onPreviewFrame, (Stub(tostring=lambda: nv21), None)).start()

        quiet = dict.fromkeys(("setParameters", "setPreviewTexture", "startPreview"), lambda *_: None)
        return Stub(getParameters=lambda: options, setOneShotPreviewCallback=deliver, release=self.release, **quiet)

    def release(self):
        self.is_open = False
        self.calls.append("release")


@pytest.fixture
def phone(monkeypatch, tmp_path):
    phone = Phone(tmp_path)
    permissions = Stub(check_permission=lambda _name: phone.allowed, request_permissions=phone.ask)
    java = Stub(autoclass=phone.classes.get, JavaException=JavaError, PythonJavaClass=object)
    java.java_method = lambda _signature: lambda method: method
    monkeypatch.setitem(sys.modules, "jnius", java)
    monkeypatch.setitem(sys.modules, "android", Stub(permissions=permissions))
    monkeypatch.setenv("DAIFUGO_DOCUMENTS", str(tmp_path))
    monkeypatch.setenv("DAIFUGO_MINUTES", "")
    return phone


@pytest.mark.parametrize("rotation", range(4))
@pytest.mark.parametrize("number", [0, 1], ids=["rear", "front"])
def test_pixels_come_upright_and_in_their_own_colours(phone, number, rotation):
    phone.rotation = rotation
    frame = next(Cameras().open(number, Framing()).frames())
    assert cv2.absdiff(frame.image, UPRIGHT).mean() < 3


def test_permission_comes_first_and_the_camera_is_released_on_pause_and_reopened_on_resume(phone):
    phone.allowed, cameras = False, Cameras()
    frames = cameras.open(0, Framing()).frames()
    phone.answer(False)
    assert "allow the camera" in str(next(frames))
    phone.allowed = True
    assert isinstance(next(frames), Frame)
    cameras.pause()
    assert not phone.is_open
    assert not isinstance(next(frames), Frame)
    cameras.resume()
    assert isinstance(next(frames), Frame)
    frames.close()
    assert phone.calls == ["android.permission.CAMERA", "open", "release", "open", "release"]


def test_the_next_screen_takes_the_camera_over_and_a_missing_one_is_named(phone):
    cameras = Cameras()
    first = cameras.open(0, Framing()).frames()
    next(first)
    second = cameras.open(0, Framing()).frames()
    assert isinstance(next(second), Frame)
    first.close()
    assert phone.is_open
    assert "no camera was found" in str(next(cameras.open(5, Framing()).frames()))


def test_storage_is_the_apps_own_and_the_language_the_phones(phone, tmp_path):
    prepare_android()
    assert (home_folder(), documents_folder(), get_language()) == (
        tmp_path / "files/daifugo",
        tmp_path / "shared",
        "ja",
    )


def test_the_app_judges_what_the_camera_shows_and_back_goes_home(phone, launch, monkeypatch):
    from companion_app.ui.android_app import AndroidApp

    monkeypatch.setattr("companion_app.ui.app.RefereeApp", AndroidApp)
    player = launch("0", size=(360, 800))
    player.tap("Try a play")
    assert player.sees("6121", "✓ prime")
    assert player.app.on_pause()
    assert not phone.is_open
    player.sees("camera")
    player.app.on_resume()
    while not phone.is_open:
        player.frames()
    assert player.sees("6121", "✓ prime")
    assert player.window.dispatch("on_key_down", 27, 0, None, [])
    assert player.sees("New game")
    assert "Phones" not in player.text()


def test_quick_judge_goes_on_after_allow(phone, launch, monkeypatch):
    from companion_app.ui.android_app import AndroidApp

    monkeypatch.setattr("companion_app.ui.app.RefereeApp", AndroidApp)
    phone.allowed = False
    player = launch("0")
    player.tap("Try a play", "Camera")
    player.wait(0.3)
    phone.answer(True)
    assert player.sees("6121", "✓ prime")
    assert phone.calls.count("android.permission.CAMERA") == 1
    player.app.show_settings()
    player.sees("Rear camera")
    player.tap("Front camera")
    assert player.app.settings.camera == "1"


@pytest.mark.parametrize("status", [0, -1], ids=["starts", "fails"])
def test_the_voice_speaks_the_languages_that_are_installed_once_the_engine_has_started(phone, status):
    phone.speech.status, voice, known = status, AndroidVoice(), threading.Event()
    voice.prepare(known.set)
    assert known.wait(30)
    assert (voice.speaks("en"), voice.speaks("ja")) == (status == 0, False)
    voice.say(greeting())
    if status == 0:
        assert [phone.speech.heard.get(timeout=30) for _ in range(2)] == ["en", ("I will call the rulings.", 0)]
    voice.close()
    assert phone.speech.heard.get_nowait() == "shutdown"


def test_an_engine_that_never_answers_does_not_keep_the_app_from_closing(phone):
    phone.speech.status, voice = None, AndroidVoice()
    voice.prepare()
    voice.close()
    assert not voice.speaks("en")


def test_text_fields_ask_for_a_keyboard_that_composes_japanese(player):
    player.tap("New game")
    assert player.app.page.rows[0].ids.name.input_type == "text"


@pytest.mark.parametrize("game", CLIPS)
def test_the_demo_is_baseline_h264_which_every_android_decodes(game):
    _, found, configuration = CLIPS[game].read_bytes().rpartition(b"avcC")
    assert (found, configuration[1]) == (b"avcC", 66)


def test_pictures_with_a_pillow_that_has_no_colour_management_or_webp(tmp_path):
    Image.new("CMYK", (8, 8)).save(tmp_path / "cmyk.jpg", icc_profile=b"a profile")
    Image.new("RGB", (8, 8)).save(tmp_path / "a.webp")
    script = """
import sys
sys.modules.update(dict.fromkeys(["PIL._imagingcms", "PIL._webp", "pillow_heif"]))
from vision import load_picture
print(load_picture("cmyk.jpg").shape)
load_picture("a.webp")
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert done.stdout == "(8, 8, 3)\n"
    assert done.stderr.endswith("this is not a whole JPEG, PNG or BMP picture\n")


@pytest.fixture
def spec():
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(ROOT / "buildozer.spec", "utf-8")
    return parser["app"]


def test_the_spec_finds_the_version(spec):
    text = (ROOT / "pyproject.toml").read_text("utf-8")
    assert re.search(spec["version.regex"], text)[1] == tomllib.loads(text)["project"]["version"]


def test_the_packaged_files_run_with_no_desktop_library(spec, launch, tmp_path):
    left_out = [ROOT / folder for folder in spec["source.exclude_dirs"].split(",")]
    for package in ("companion_app", "daifugo", "vision"):
        for file in (ROOT / package).rglob("*.*"):
            if file.suffix[1:] in spec["source.include_exts"].split(",") and not set(left_out) & set(file.parents):
                copy = tmp_path / "app" / file.relative_to(ROOT)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, copy)
    for name in ("main.py", "benchmarks/player.py"):
        shutil.copy(ROOT / name, tmp_path / "app")
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    packed = {re.split("[=>]", name)[0] for name in spec["requirements"].split(",")} | {"opencv-python-headless"}
    absent = [name.replace("-", "_") for one in wanted if (name := re.split("[=>]", one)[0]) not in packed]
    script = f"""
import sys
sys.modules.update(dict.fromkeys({absent}))
import main
from player import Player, open_own_window
open_own_window()
import companion_app.ui.android_app
player = Player("99", language="ja")
try:
    player.tap("Try a play", "Try the demo pictures")
    player.sees("6121", "✓ 素数")
    print(companion_app.__file__)
finally:
    player.quit()
"""
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, cwd=tmp_path / "app", capture_output=True, text=True, timeout=100)
    assert "aiohttp" in absent
    assert done.stdout.startswith(str(tmp_path)), done.stderr
