"""The Settings screen: the camera with its preview, and language, sound and declaring."""

import threading
from dataclasses import replace
from functools import partial

import numpy as np
from kivy.app import App
from kivy.clock import Clock
from kivy.graphics import Color, Line
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import ObjectProperty, StringProperty

from companion_app.live.camera_search import search_cameras
from companion_app.present.calls import greeting
from companion_app.present.language import _, error_sentence
from companion_app.present.words.camera import camera_names
from companion_app.ui import theme
from companion_app.ui.look.felt import load_layout
from companion_app.ui.widgets.basic import Choice, Page, on_ui_thread
from companion_app.ui.widgets.viewer import Viewer
from daifugo import InputError
from vision.capture.devices import Device
from vision.capture.framing import WHOLE
from vision.capture.sources import CameraError, Source

_SMALLEST_AREA = 0.15  # of each side; anything less was a tap
_DELAYS = (1, 2, 4, 6)


class AreaPicker(Viewer):
    """Dragging over the picture marks the play area."""

    __events__ = ("on_picked",)
    area = ObjectProperty(WHOLE)

    def on_picked(self, area: tuple[float, ...]) -> None:
        """A drag has ended."""

    def on_area(self, *_args: object) -> None:
        self.redraw()

    def redraw(self, *_args: object) -> None:
        super().redraw()
        if self.picture_size is not None:
            left, top, right, bottom = self.area
            corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)]) * self.picture_size
            with self.canvas:
                Color(*theme.GOLD)
                Line(points=self.to_screen(corners).ravel().tolist(), close=True, width=dp(2))

    def _dragged(self, touch: MotionEvent) -> tuple[float, ...] | None:
        if self.picture_size is None or self not in touch.ud:
            return None
        first, last = self.to_screen([(0, 0), self.picture_size])
        ends = ((np.array([touch.ud[self], touch.pos]) - first) / (last - first)).clip(0, 1).round(3)
        return (
            (*ends.min(axis=0).tolist(), *ends.max(axis=0).tolist())
            if np.ptp(ends, axis=0).min() > _SMALLEST_AREA
            else None
        )

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if self.collide_point(*touch.pos):
            touch.ud[self] = touch.pos
        return self in touch.ud

    def on_touch_move(self, touch: MotionEvent) -> None:
        self.area = self._dragged(touch) or self.area

    def on_touch_up(self, touch: MotionEvent) -> None:
        if self in touch.ud:
            self.dispatch("on_picked", self._dragged(touch) or self.area)


class SettingsPage(Page):
    """The settings, beside a preview of the camera."""

    notice = StringProperty()
    trouble = StringProperty()
    cameras_note = StringProperty()
    sound_title = StringProperty()

    def __init__(self) -> None:
        super().__init__()
        self._app = App.get_running_app()
        self._source: Source | None = None
        self._error: InputError | None = None
        self._preview = Clock.schedule_interval(self._show_frame, 1 / 10)
        self._cameras: list[Device] | None = None  # until the search has ended
        # The chosen camera cannot be opened twice, so its preview is what shows that it gives a picture.
        chosen = self._app.settings.camera
        self._unproven: str | None = chosen
        self._search = search_cameras(
            on_ui_thread,
            self._app.list_cameras,
            lambda device: device.source == chosen or self._app.gives_picture(device),
            self._show_cameras,
            self._show_search_error,
        )
        self._open_camera()
        self._knows_voices = False
        self._refresh()
        self._app.voice.prepare(partial(on_ui_thread, self._know_voices))

    def leave(self) -> None:
        self._search.cancelled.set()
        self._preview.cancel()
        if self._source:
            self._source.close()

    def _open_camera(self) -> None:
        def follow() -> None:
            for frame in source.frames():
                if source is self._source:
                    self._error = frame if isinstance(frame, CameraError) else None

        if self._source:
            self._source.close()
        settings = self._app.settings
        source = self._source = self._app.open_own_camera(settings.camera, replace(settings.framing, area=WHOLE))
        self._error = None
        threading.Thread(target=follow, name="preview", daemon=True).start()

    def _show_frame(self, _elapsed: float) -> None:
        frame, error = self._source and self._source.newest, self._error
        self.notice = error_sentence(error) if error else "" if frame else _("Opening the camera…")
        if frame:
            self.ids.viewer.show_picture(frame.image, frame.image.shape[1::-1])
            if self._unproven == self._app.settings.camera:
                self._unproven = None
                self._offer_cameras()

    def _show_cameras(self, cameras: list[Device]) -> None:
        self._cameras = cameras
        self._offer_cameras()

    def _show_search_error(self, error: InputError) -> None:
        self.trouble = error_sentence(error)
        self._show_cameras([])

    def _offer_cameras(self) -> None:
        names = camera_names([one for one in self._cameras or () if one.source != self._unproven])
        choices = [(name, partial(self.change, camera=source, area=WHOLE)) for source, name in names.items()]
        self.ids.cameras.offer(choices, [names.get(self._app.settings.camera, "")])
        if self._cameras is None:
            self.cameras_note = _("Looking for cameras…")
        else:
            self.cameras_note = "" if names else _("No camera gives a picture")

    def change(self, **changes: object) -> None:
        self._app.remember(**changes)
        if {"camera", "turn", "mirror"} & set(changes):
            self._open_camera()
        if "sound" in changes:
            self._app.announce(greeting(), "valid")
        self._refresh()

    def _know_voices(self) -> None:
        self._knows_voices = True
        self._offer_sounds()

    def _offer_sounds(self) -> None:
        now, voice, tones, off = self._app.settings, _("Voice"), _("Tones"), _("Off")
        chosen = (voice if now.voice else tones) if now.sound else off
        choices: list[Choice] = [
            (voice, partial(self.change, sound=True, voice=True)),
            (tones, partial(self.change, sound=True, voice=False)),
            (off, partial(self.change, sound=False)),
        ]
        self.ids.sound.offer(choices, [chosen])
        lacks_voice = chosen == voice and self._knows_voices and not self._app.voice.speaks(self._app.language)
        self.sound_title = _("Sound: tones, as this language has no voice") if lacks_voice else _("Sound")

    def _refresh(self) -> None:
        now, ids = self._app.settings, self.ids
        ids.viewer.area = now.area
        self._offer_cameras()
        framing: list[Choice] = [
            (_("Turn"), partial(self.change, turn=(now.turn + 90) % 360, area=WHOLE)),
            (_("Mirror"), partial(self.change, mirror=not now.mirror, area=WHOLE)),
            (_("Whole view"), partial(self.change, area=WHOLE)),
        ]
        ids.framing.offer(framing, [_("Mirror")] * now.mirror)
        waits = {_("{seconds} s", seconds=delay): delay for delay in _DELAYS}
        declaring: list[Choice] = [
            (text, partial(self.change, declare_by_tap=False, delay=delay)) for text, delay in waits.items()
        ]
        chosen = _("By tap") if now.declare_by_tap else _("{seconds} s", seconds=now.delay)
        ids.declaring.offer([*declaring, (_("By tap"), partial(self.change, declare_by_tap=True))], [chosen])
        self._offer_sounds()
        languages = {"ja": "日本語", "en": "English"}
        choices = [(name, partial(self.change, language=code)) for code, name in languages.items()]
        ids.language.offer(choices, [languages[self._app.language]])


load_layout(__file__)
