"""The first screen of practice: the game, the opponents and the deal."""

from dataclasses import replace
from functools import partial
from typing import Any

from kivy.app import App
from kivy.properties import BooleanProperty, StringProperty

from companion_app.practice.options import OPPONENTS, Options
from companion_app.present.language import _
from companion_app.present.words.options import GAMES, PRESET_NAMES, RULE_NAMES
from companion_app.present.words.practice import LEVEL_NAMES, LEVEL_NOTES
from companion_app.present.words.table import count_text
from companion_app.ui.look.felt import load_layout
from companion_app.ui.widgets.basic import ENTER, Choice, Page
from daifugo import classic, prime
from daifugo.prime.variant import HAND_SIZES


def _switch_text(name: str, is_on: bool) -> str:
    return f"{'●' if is_on else '○'} {name}"


class PracticeSetup(Page):
    """It opens with the options of the last game."""

    is_prime = BooleanProperty(True)
    level_note = StringProperty()

    def __init__(self) -> None:
        super().__init__()
        self._app = App.get_running_app()
        self.choose(Options.from_json(self._app.settings.practice))

    def start(self) -> None:
        from companion_app.ui.practice.game import PracticeTable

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
        rules = options.rules
        self._offer_prime(rules) if isinstance(rules, prime.Rules) else self._offer_classic(rules)

    def _choice(self, text: str, **changes: Any) -> Choice:
        return text, partial(self.choose, replace(self.options, **changes))

    def _offer_prime(self, rules: prime.Rules) -> None:
        evens, knows = self.options.fewer_evens, self.options.knows_everything
        sizes = [self._choice(count_text(size), hand_size=size) for size in sorted(HAND_SIZES)]
        self.ids.deal.offer(sizes, [count_text(rules.hand_size)])
        switches = [
            self._choice(_switch_text(_("Fewer even cards"), evens), fewer_evens=not evens),
            self._choice(_switch_text(_("Knows every prime"), knows), knows_everything=not knows),
        ]
        self.ids.switches.offer(
            switches, [text for (text, _do), on in zip(switches, (evens, knows), strict=True) if on]
        )

    def _offer_classic(self, rules: classic.Rules) -> None:
        presets = [self._choice(_(PRESET_NAMES[preset]), preset=preset) for preset in classic.PRESETS]
        self.ids.deal.offer(presets, [_(PRESET_NAMES[self.options.preset])])
        text = _("Local rules") + f" ({len(rules.switches)})"
        self.ids.switches.offer([(text, lambda: self._app.show(LocalRulesPage(self)))])


class LocalRulesPage(Page):
    """The classic game's local rules, as switches. Those of the preset stay on."""

    def __init__(self, setup: PracticeSetup) -> None:
        super().__init__()
        self._setup = setup
        self._show()

    def done(self) -> None:
        App.get_running_app().show(self._setup)

    def pressed(self, key: int) -> None:
        if key == ENTER:
            self.done()

    def _toggle(self, rule: str) -> None:
        self._setup.choose(self._setup.options.toggled(rule))
        self._show()

    def _show(self) -> None:
        options, rows = self._setup.options, []
        for rule in classic.SWITCHES:
            (name, meaning), is_fixed = RULE_NAMES[rule], rule in classic.PRESETS[options.preset].switches
            is_on = is_fixed or rule in options.local_rules
            action = None if is_fixed else partial(self._toggle, rule)
            rows.append((f"{_(name)}\n{_(meaning)}", action, is_on))
        self.ids.rules.show(rows)


load_layout(__file__)
