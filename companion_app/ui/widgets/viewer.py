"""The camera or picture, with an outline on each card. Tapping a card asks to correct it."""

from collections.abc import Sequence

import cv2
import numpy as np
from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Line, PopMatrix, PushMatrix, Rectangle, Rotate, RoundedRectangle, SmoothLine
from kivy.graphics.texture import Texture
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import BooleanProperty
from kivy.uix.stencilview import StencilView

from companion_app.game.draft import Slot
from companion_app.present.words.table import card_text
from companion_app.ui import theme
from vision import SeenCard
from vision.arrays import Floats, Pixels


class Viewer(StencilView):
    """A picture, with a label on each card that can be tapped."""

    __events__ = ("on_card",)
    names_cards = BooleanProperty(True)  # if not, one outline goes round them all

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        self._texture: Texture | None = None
        self._read_size = np.ones(2)
        self._slots: Sequence[Slot] = ()
        self.bind(pos=self.redraw, size=self.redraw)

    @property
    def picture_size(self) -> Floats | None:
        return None if self._texture is None else self._read_size

    def on_card(self, at: int) -> None:
        """The slot of a card that was tapped."""

    def show_picture(self, preview: Pixels, size: tuple[int, int]) -> None:
        """`size` is that of the picture which was read; `preview` may be smaller."""
        shape = preview.shape[1::-1]
        fresh = self._texture is None or tuple(self._texture.size) != shape or (self._read_size != size).any()
        if fresh or self._texture is None:
            self._texture = Texture.create(shape, colorfmt="rgba")
            self._texture.flip_vertical()
            self._read_size = np.array(size)
            self.redraw()
        self._texture.blit_buffer(cv2.cvtColor(preview, cv2.COLOR_BGR2RGBA).tobytes(), colorfmt="rgba")
        self.canvas.ask_update()

    def show_slots(self, slots: Sequence[Slot]) -> None:
        if slots != self._slots or self._texture is None:
            self._slots = slots
            self.redraw()

    def clear(self) -> None:
        self._texture = None
        self.show_slots(())

    def to_screen(self, points: object) -> Floats:
        scale = (np.array(self.size) / self._read_size).min()
        placed: Floats = (np.array(points) - self._read_size / 2) * (scale, -scale) + self.center
        return placed

    def redraw(self, *_args: object) -> None:
        self.canvas.clear()
        if self._texture is None:
            return
        bottom_left, top_right = self.to_screen([(0, self._read_size[1]), (self._read_size[0], 0)])
        placed = [(slot, slot.seen) for slot in self._slots if slot.seen]
        with self.canvas:
            Color(1, 1, 1)
            RoundedRectangle(
                texture=self._texture,
                pos=bottom_left.tolist(),
                size=(top_right - bottom_left).tolist(),
                radius=[dp(12)],
            )
            if placed and not self.names_cards:
                self._draw_round([seen for _slot, seen in placed])
                return
            for slot, seen in placed:
                Color(*(theme.MINT if slot.sure else theme.GOLD))
                Line(points=self.to_screen(seen.outline).ravel().tolist(), close=True, width=dp(1.3))
            for slot, seen in placed:
                self._draw_tag(slot, seen)

    def _draw_round(self, cards: Sequence[SeenCard]) -> None:
        corners = self.to_screen([point for card in cards for point in card.outline])
        center, (width, height), angle = cv2.minAreaRect(corners.astype(np.float32))
        width, height = width + dp(12), height + dp(12)
        PushMatrix()
        Rotate(angle=angle, origin=center)
        Color(*theme.MINT)
        box = center[0] - width / 2, center[1] - height / 2, width, height
        SmoothLine(rounded_rectangle=(*box, dp(6)), width=dp(1.2))
        PopMatrix()

    def _tag_center(self, seen: SeenCard) -> Floats:
        """Beside the highest index, which is the part of a covered card that shows."""
        center = self.to_screen(seen.center)
        if not seen.indices:
            return center
        index = self.to_screen(min(seen.indices, key=lambda point: point[1]))
        beside: Floats = index + (center - index) * (0.1, 0.6)
        return beside

    def _draw_tag(self, slot: Slot, seen: SeenCard) -> None:
        outline = self.to_screen(seen.outline)
        size = float(np.clip(np.linalg.norm(outline[0] - outline[3]) * 0.09, dp(10), dp(20)))
        label = CoreLabel(text=(card_text(slot.card) if slot.card else "") + ("" if slot.sure else "?"), font_size=size)
        label.refresh()
        width, height = label.texture.size
        x, y = (self._tag_center(seen) - (width / 2, height / 2)).tolist()
        Color(*(theme.MINT if slot.sure else theme.GOLD))
        RoundedRectangle(pos=(x - dp(3), y), size=(width + dp(6), height), radius=[dp(5)])
        Color(*theme.INK)
        Rectangle(texture=label.texture, pos=(x, y), size=(width, height))

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.collide_point(*touch.pos) or touch.is_mouse_scrolling:
            return False
        hits = [
            (float(np.linalg.norm(self._tag_center(slot.seen) - touch.pos)), at)
            for at, slot in enumerate(self._slots)
            if slot.seen
            and cv2.pointPolygonTest(self.to_screen(slot.seen.outline).astype(np.float32), touch.pos, False) >= 0
        ]
        if hits:
            self.dispatch("on_card", min(hits)[1])
        return bool(hits)
