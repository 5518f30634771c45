"""The first screen of Learn: a lesson, the rules and a demo for each game."""

from kivy.app import App

from companion_app.game.setup import make_setup
from companion_app.ui.learn.rules_sheet import show_rules
from companion_app.ui.look.felt import FeltPage, load_layout
from companion_app.ui.widgets.basic import ESCAPE


class LearnPage(FeltPage):
    """Both games, side by side or one above the other."""

    def show_rules(self, game: str) -> None:
        show_rules(make_setup(game))

    def pressed(self, key: int) -> None:
        if key == ESCAPE:
            App.get_running_app().show_home()


load_layout(__file__)
