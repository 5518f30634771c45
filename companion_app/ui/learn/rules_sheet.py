"""The rules in force, as a sheet over any screen."""

from kivy.clock import Clock
from kivy.properties import NumericProperty, StringProperty
from kivy.uix.label import Label

from companion_app.game.setup import Setup
from companion_app.present.language import _
from companion_app.present.rule_notes import rule_notes
from companion_app.present.words.options import GAMES
from companion_app.ui.look.felt import load_layout
from companion_app.ui.widgets.basic import Sheet
from companion_app.ui.widgets.fitting import fit_text

_NOTES_PER_FRAME = 3


class Paragraph(Label):
    """Text of a set size, as tall as its lines need."""

    content = StringProperty()
    letters = NumericProperty(16)

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        wrap = Clock.create_trigger(self._wrap, -1)
        self.bind(content=wrap, width=wrap, letters=wrap)
        wrap()

    def _wrap(self, _elapsed: float) -> None:
        self.font_size, self.text = fit_text(self.content, self.width, float("inf"), self.letters)


class NoteHeading(Paragraph):
    """A rule's name."""


class RulesSheet(Sheet):
    """A scrolling list of rules. They are added a few to a frame, as all at once would stall the window."""

    heading = StringProperty()
    letters = NumericProperty(16)

    def __init__(self, setup: Setup) -> None:
        super().__init__(heading=_("Rules") + " · " + _(GAMES[setup.variant.name]))
        self._waiting = rule_notes(setup)
        Clock.schedule_interval(self._add_notes, 0)

    def _add_notes(self, _elapsed: float) -> bool:
        notes, self._waiting = self._waiting[:_NOTES_PER_FRAME], self._waiting[_NOTES_PER_FRAME:]
        for heading, text in notes:
            for paragraph in (NoteHeading(content=heading), Paragraph(content=text)):
                paragraph.letters, paragraph.width = self.letters, self.ids.notes.width
                self.bind(letters=paragraph.setter("letters"))
                self.ids.notes.add_widget(paragraph)
        return bool(self._waiting)


def show_rules(setup: Setup) -> None:
    RulesSheet(setup).open(animation=False)


load_layout(__file__)
