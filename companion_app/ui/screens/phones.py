"""The Phones screen: turns the link on and off, and shows a code for each page."""

from collections.abc import Callable
from functools import partial

import numpy as np
from kivy.app import App
from kivy.graphics.texture import Texture
from kivy.properties import NumericProperty, ObjectProperty, StringProperty
from kivy.uix.widget import Widget

from companion_app.present.language import _
from companion_app.present.words.link import CERTIFICATE_WARNING, ROLE_NAMES
from companion_app.ui.look.felt import load_layout
from companion_app.ui.widgets.basic import Page


class CodePicture(Widget):
    """A QR code, or an icon while there is none."""

    code = ObjectProperty(None, allownone=True)
    icon = StringProperty()
    side = NumericProperty(1)


class PhonesPage(Page):
    """The link's switch, and a QR code for each role."""

    code = ObjectProperty(None, allownone=True)
    about = StringProperty()
    url = StringProperty()
    advice = StringProperty()
    trouble = StringProperty()

    def __init__(self, back: Callable[[], None]) -> None:
        super().__init__()
        self._back, self._app = back, App.get_running_app()
        self._show("camera")

    def go_back(self) -> None:
        self._back()

    def switch(self) -> None:
        self.trouble = ""
        self._app.switch_link(partial(self._show, "camera"))

    def renew(self) -> None:
        self.trouble = ""
        self._app.switch_link(partial(self._show, "camera"), new_keys=True)

    def _show(self, role: str) -> None:
        link = self._app.link
        roles = [(_(name), partial(self._show, one)) for one, (name, _about) in ROLE_NAMES.items()]
        self.ids.roles.offer(roles if link else [], [_(ROLE_NAMES[role][0])])
        self.url = link.urls[role] if link else ""
        self.code = qr_texture(self.url) if link else None
        if link:
            self.about, self.advice = _(ROLE_NAMES[role][1]), _(CERTIFICATE_WARNING)
            if role == "spectator":
                self.url += "\n" + _("For streaming software on this computer: {url}", url=link.overlay_url)
        else:
            self.about = _("Any phone on this network can be the camera, a remote or a spectator's screen.")
            self.advice = _("Nothing is installed, and nothing leaves this network.")


def qr_texture(url: str) -> Texture:
    import segno  # Android has no link

    dark = np.array(list(segno.make(url).matrix_iter(border=4)), bool)
    texture = Texture.create(dark.shape, colorfmt="rgba")
    texture.mag_filter = "nearest"
    texture.blit_buffer(np.where(dark[::-1, :, None], (0, 0, 0, 255), 255).astype(np.uint8).tobytes(), colorfmt="rgba")
    return texture


load_layout(__file__)
