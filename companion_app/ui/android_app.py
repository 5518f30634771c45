"""What differs on Android: the camera, pausing, the Back key, and no phone link."""

from kivy.core.window import Window

from companion_app.present.calls import Call
from companion_app.storage.folders import documents_folder
from companion_app.ui.app import RefereeApp
from companion_app.ui.screens.home import HomePage
from companion_app.ui.voice.android import AndroidVoice
from companion_app.ui.voice.base import Voice
from companion_app.ui.widgets.basic import ESCAPE
from vision.capture.android import Cameras
from vision.capture.devices import Device
from vision.capture.framing import Framing
from vision.capture.sources import Source


class AndroidApp(RefereeApp):
    """The app on a phone, where asking for the keyboard would put one on the screen."""

    has_link = has_keys = False

    def __init__(self, camera: str | None = None, picture: None = None, language: str | None = None) -> None:
        super().__init__(camera, picture, language)
        self.first_folder = documents_folder()
        self._cameras = Cameras()
        Window.softinput_mode = "below_target"

    def open_own_camera(self, source: str, framing: Framing) -> Source:
        return (
            self._cameras.open(int(source), framing) if source.isdecimal() else super().open_own_camera(source, framing)
        )

    def list_cameras(self) -> list[Device]:
        return self._cameras.list_devices()

    def gives_picture(self, device: Device) -> bool:
        """Android lists only real cameras, and trying one would take the preview's away."""
        return True

    def make_voice(self) -> Voice:
        return AndroidVoice()

    def on_pause(self) -> bool:
        self.announce(Call())
        self._cameras.pause()
        return True

    def on_resume(self) -> None:
        self._cameras.resume()
        # It gives up on a camera that fails, as this one did while paused.
        if getattr(self.page, "source", "") == "camera":  # Quick judge, which must not be imported before the layouts
            self.page.use_camera()

    def _pressed(self, window: object, key: int, *details: object) -> bool:
        """Back comes as Escape. Unless it is used up here, Kivy leaves the app."""
        leaves = key == ESCAPE and isinstance(self._on_top, HomePage)
        return not leaves and super()._pressed(window, key, *details)
