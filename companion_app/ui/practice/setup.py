"""The first screen of practice: the game, the opponents and the deal."""

from dataclasses import replace
from functools import partial
from typing import Any

from kivy.app import App
from kivy.properties import BooleanProperty, StringProperty

from companion_app.practice.options import OPPONENTS, Options
from companion_app.present.form import Form
from companion_app.present.language import _, error_sentence
from companion_app.present.rule_options import REDUCED_DECKS
from companion_app.present.words.options import GAMES, PRESET_NAMES
from companion_app.present.words.practice import LEVEL_NAMES, LEVEL_NOTES
from companion_app.present.words.table import count_text
from companion_app.ui.look.felt import load_layout
from companion_app.ui.screens.rules import RulesPage
from companion_app.ui.widgets.basic import ENTER, Choice, Page
from daifugo import InputError, classic, prime
from daifugo.options import options_of
from daifugo.prime.variant import HAND_SIZES


def _switch_text(name: str, is_on: bool) -> str:
    return f"{'●' if is_on else '○'} {name}"


class PracticeSetup(Page):
    """It opens with the options of the last game."""

    is_prime = BooleanProperty(True)
    has_changes = BooleanProperty(False)  # that only the Rules screen shows
    level_note = StringProperty()
    trouble = StringProperty()

    def __init__(self) -> None:
        super().__init__()
        self._app = App.get_running_app()
        self.choose(Options.from_json(self._app.settings.practice))

    def start(self) -> None:
        from companion_app.ui.practice.game import PracticeTable

        try:
            self.options.check()
        except InputError as error:
            self.trouble = error_sentence(error)
        else:
            self._app.remember(practice=self.options.to_json())
            self._app.go(partial(PracticeTable, self.options))

    def start_drill(self) -> None:
        from companion_app.ui.practice.drill import DrillPage

        self._app.go(DrillPage)

    def pressed(self, key: int) -> None:
        if key == ENTER:
            self.start()

    def choose(self, options: Options) -> None:
        self.options, self.is_prime, ids = options, options.game == "prime", self.ids
        self.level_note = _(LEVEL_NOTES[options.game][options.level])
        if self.is_prime and options.knows_everything:
            self.level_note = _("It may lay its whole hand as one prime. Nobody can expect to win.")
        games = [(_(name), partial(self.choose, options.with_game(game))) for game, name in GAMES.items()]
        ids.game.offer(games, [_(GAMES[options.game])])
        levels = {level: f"{level}\n{_(name)}" for level, name in LEVEL_NAMES.items()}
        ids.level.offer([self._choice(text, level=level) for level, text in levels.items()], [levels[options.level]])
        ids.opponents.offer([self._choice(str(n), opponents=n) for n in OPPONENTS], [str(options.opponents)])
        self.has_changes = bool(options.changes.get(options.game) or (options.local_rules and not self.is_prime))
        rules, self.trouble = options.rules, ""
        self._offer_prime(rules) if isinstance(rules, prime.Rules) else self._offer_classic()

    def _choice(self, text: str, **changes: Any) -> Choice:
        return text, partial(self.choose, replace(self.options, **changes))

    def _offer_prime(self, rules: prime.Rules) -> None:
        knows = self.options.knows_everything
        sizes = [self._choice(count_text(size), hand_size=size) for size in sorted(HAND_SIZES)]
        self.ids.deal.offer(sizes, [count_text(rules.hand_size)])
        evens = self.options.fewer_evens
        deck = replace(rules, hand_size=self.options.hand_size, removed=REDUCED_DECKS[54 if evens else 42])
        switches = [
            (_switch_text(_("Fewer even cards"), evens), partial(self.choose, self.options.with_rules(deck))),
            self._choice(_switch_text(_("Knows every prime"), knows), knows_everything=not knows),
        ]
        self.ids.switches.offer(
            switches, [text for (text, _do), on in zip(switches, (evens, knows), strict=True) if on]
        )

    def _offer_classic(self) -> None:
        presets = [
            (_(PRESET_NAMES[one]), partial(self.choose, self.options.with_preset(one))) for one in classic.PRESETS
        ]
        self.ids.deal.offer(presets, [_(PRESET_NAMES[self.options.preset])])
        self.ids.switches.offer([])

    def open_rules(self) -> None:
        def done(form: Form) -> None:
            options = self.options.with_preset(form.preset) if form.game == "classic" else self.options
            self.choose(options.with_rules(form.rules))
            self._app.show(self)

        options = self.options
        form = Form(options.game, "online" if self.is_prime else options.preset)
        self._app.show(RulesPage(form.with_options(**options_of(options.chosen_rules)), done, at_table=False))


load_layout(__file__)
