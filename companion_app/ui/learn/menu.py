"""The screens round the lessons: the choice of a game and its rules, and what to do afterwards."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.app import App
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.game.draft import Draft
from companion_app.game.setup import make_setup
from companion_app.practice.options import Options
from companion_app.present.language import _
from companion_app.present.lessons.view import classic_choices
from companion_app.present.rule_notes import special_rules
from companion_app.ui.learn.rules_sheet import show_rules
from companion_app.ui.look.felt import Well, load_layout
from companion_app.ui.widgets.basic import Page
from daifugo import prime
from daifugo.variants import VARIANTS, Rules, variant_of

_EMBLEMS = {"prime": "6S QH AD", "classic": "8S 8H 8D 8C"}


def _emblem(game: str) -> object:
    return Draft.from_play(VARIANTS[game].parse(_EMBLEMS[game])).slots


def start_lesson(rules: Rules) -> None:
    from companion_app.ui.learn.lesson import LessonPage  # the menu does not wait for its layouts

    App.get_running_app().go(partial(LessonPage, rules))


def _look_up(rules: Rules) -> None:
    show_rules(make_setup(variant_of(rules).name, rules))


class ChoicePage(Page):
    """A list to choose from, as a part of another screen."""

    title = StringProperty()

    def __init__(self, title: str, rows: Sequence[tuple[str, Callable[[], object], bool]]) -> None:
        super().__init__(title=title)
        self.ids.rows.show(rows)


class GameTile(Well):
    """One game, with its lesson, its rules and its demo."""

    game = StringProperty()
    title = StringProperty()
    note = StringProperty()
    cards = ObjectProperty(())
    is_roomy = BooleanProperty(False)

    def on_game(self, _tile: object, game: str) -> None:
        self.cards = _emblem(game)

    def start_lesson(self) -> None:
        self._with_rules(start_lesson)

    def show_rules(self) -> None:
        self._with_rules(_look_up)

    def _with_rules(self, use: Callable[[Rules], None]) -> None:
        """The prime game's presets differ in nothing that a beginner needs, but no two classic tables agree."""
        if self.game == "prime":
            use(prime.Rules())
            return
        app = App.get_running_app()
        choices = classic_choices(app.settings.house_rules).items()
        rows = [(f"{name}\n{special_rules(rules)}", partial(use, rules), False) for name, rules in choices]
        app.show(ChoicePage(_("Which rules?"), rows))


class BeginnersTile(BoxLayout):
    """The way into an easy first game at the table."""

    is_main = BooleanProperty(False)


class LearnPage(Page):
    """Both games, side by side or one above the other."""


class LessonEnd(Page):
    """What to do after a lesson."""

    game = StringProperty()
    cards = ObjectProperty(())

    def __init__(self, rules: Rules) -> None:
        game = variant_of(rules).name
        super().__init__(game=game, cards=_emblem(game))
        self._app, self._rules = App.get_running_app(), rules
        if game != "prime":
            self.ids.beginners.parent.remove_widget(self.ids.beginners)

    def go_back(self) -> None:
        self._app.show_learn()

    def show_rules(self) -> None:
        _look_up(self._rules)

    def practise(self) -> None:
        from companion_app.ui.practice.game import PracticeTable

        options = Options.after_lesson(self._rules)
        self._app.remember(practice=options.to_json())
        self._app.go(partial(PracticeTable, options))


load_layout(__file__)
