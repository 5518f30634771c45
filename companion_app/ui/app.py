"""The application: font, language, keyboard and dropped files."""

import os
from pathlib import Path

from kivy.app import App
from kivy.core.text import DEFAULT_FONT, LabelBase
from kivy.core.window import Window
from kivy.lang import Builder
from kivy.properties import ObjectProperty, StringProperty
from noto_cjk_sans_jp_regular import FONT_PATH

from companion_app.referee.draft import Draft
from companion_app.ui import theme, viewer  # noqa: F401  (the layouts name its widget)
from companion_app.ui.quick_judge import QuickJudge
from companion_app.words.language import _, get_language, set_language
from daifugo.text import plain_cards

_BACKSPACE, _ESCAPE = 8, 27


class RefereeApp(App):
    language = StringProperty()
    say = ObjectProperty()  # replaced when the language changes, which makes the layouts ask again

    def __init__(self, camera: str, picture: Path | None) -> None:
        super().__init__()
        self._camera, self._picture = camera, picture
        self._speak(get_language())

    def build(self) -> QuickJudge:
        LabelBase.register(DEFAULT_FONT, str(FONT_PATH))
        Window.clearcolor = theme.NIGHT
        for name in ("widgets", "card_editor", "picture_chooser", "quick_judge"):
            Builder.load_file(str(Path(__file__).with_name(f"{name}.kv")), encoding="utf-8")
        Window.bind(on_textinput=self._typed, on_key_down=self._pressed, on_drop_file=self._dropped)
        return QuickJudge(self._camera)

    def on_start(self) -> None:
        self.root.use_picture(self._picture) if self._picture else self.root.use_camera()

    def close_workers(self) -> None:
        if self.root:
            self.root.close()

    def switch_language(self) -> None:
        self._speak("ja" if self.language == "en" else "en")
        self.root.retranslate()

    def _speak(self, language: str) -> None:
        set_language(language)
        self.language, self.title = language, _("Daifugō referee")
        self.say = lambda message: _(message)

    def _typed(self, _window: object, text: str) -> None:
        for char in "" if self.root.is_busy else plain_cards(text):
            if Draft().typed(char).slots or char == "0":
                self.root.use_keypad()
                self.root.edit(self.root.draft.typed(char))

    def _pressed(self, _window: object, key: int, *_details: object) -> None:
        if self.root.source == "keypad" and not self.root.is_busy:
            if key == _BACKSPACE:
                self.root.delete_last()
            elif key == _ESCAPE:
                self.root.edit(Draft())

    def _dropped(self, _window: object, name: bytes, *_place: object) -> None:
        if not self.root.is_busy:
            self.root.use_picture(Path(os.fsdecode(name)))
