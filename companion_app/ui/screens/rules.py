"""The Rules screen of a new game: saved house rules, the deck, the clock, and each rule with its explanation."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from kivy.app import App
from kivy.clock import Clock
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.game.setup import LONGEST_NAME
from companion_app.present.form import COMMON_RULES, REDUCED_DECKS, Form
from companion_app.present.language import _, error_sentence, later
from companion_app.present.words.options import RULE_NAMES
from companion_app.ui.look.felt import Question, load_layout
from companion_app.ui.look.forms import SwitchRow
from companion_app.ui.widgets.basic import Choice, Page
from daifugo import InputError, classic, prime
from daifugo.prime.variant import HAND_SIZES

_SWITCHES_A_FRAME = 2  # all at once would hold the window up
_DECK_NOTES = {
    REDUCED_DECKS[54]: later("The whole deck, with both jokers."),
    REDUCED_DECKS[42]: later("For beginners: take out two each of 2, 4, 6, 8, 10 and Q."),
    REDUCED_DECKS[40]: later("Easier still: take out two 5s as well."),
}


class SavedRules(BoxLayout):
    """A name to use or to forget."""

    page = ObjectProperty()
    name = StringProperty()
    in_use = BooleanProperty(False)


class RuleChoice(BoxLayout):
    """A rule that has one of several values."""

    title = StringProperty()
    note = StringProperty()


class RulesPage(Page):
    """Every rule of the chosen game."""

    trouble = StringProperty()

    def __init__(self, form: Form, done: Callable[[Form], None]) -> None:
        super().__init__()
        self._done, self._app = done, App.get_running_app()
        self._saved: list[SavedRules] = []
        self._show(form)

    def go_back(self) -> None:
        self._done(self._form)

    def _show(self, form: Form) -> None:
        self._form, self.trouble = form, ""
        self._show_saved()
        self._show_choices()
        self._show_switches()

    def _show_saved(self) -> None:
        named = self._app.settings.house_rules
        if [row.name for row in self._saved] != list(named):
            self.ids.saved.clear_widgets(self._saved)
            self._saved = [SavedRules(page=self, name=name) for name in named]
            for row in self._saved:
                self.ids.saved.add_widget(row, 1)
        for row in self._saved:
            with suppress(InputError):
                row.in_use = self._form.with_json(named[row.name]).house_rules() == self._form.house_rules()

    def _choices(self) -> Iterator[tuple[str, str, str, Mapping[int, object]]]:
        """Each is a title, a note, the option, and its values by the number that is shown."""
        rules = self._form.rules
        if isinstance(rules, prime.Rules):
            is_usual = rules.hand_size == HAND_SIZES[0]
            advice = _("The usual hand.") if is_usual else _("A shorter game, easier for beginners.")
            yield _("Cards in a hand"), advice, "hand_size", {size: size for size in HAND_SIZES}
            note = _DECK_NOTES.get(rules.removed)
            yield _("Cards in the deck"), _(note) if note else "", "removed", REDUCED_DECKS
        else:
            yield _("Jokers"), "", "jokers", {count: count for count in range(3)}

    def _show_choices(self) -> None:
        choices, grid = list(self._choices()), self.ids.choices
        if len(grid.children) != len(choices):
            grid.clear_widgets()
            for _choice in choices:
                grid.add_widget(RuleChoice())
        for row, (title, note, option, values) in zip(grid.children[::-1], choices, strict=True):
            row.title, row.note, now = title, note, getattr(self._form.rules, option)
            forms = {str(shown): self._form.with_options(**{option: value}) for shown, value in values.items()}
            row.ids.pills.offer(
                [(shown, partial(self._show, form)) for shown, form in forms.items()],
                [str(shown) for shown, value in values.items() if value == now],
            )

    def _switches(self) -> Iterator[tuple[str, str, bool, Form]]:
        """Each is a name, a meaning, whether it is on, and the form that a tap makes."""
        form, rules = self._form, self._form.rules
        yield _("Clock"), _("A minute for each turn."), form.clock, replace(form, clock=not form.clock)
        if isinstance(rules, prime.Rules):
            meaning = _("After a foul, show the factors, and on request a prime of the same cards.")
            yield (
                _("Explain fouls"),
                meaning,
                rules.show_factors,
                form.with_options(show_factors=not rules.show_factors),
            )
        else:
            for rule in (*COMMON_RULES, *classic.SWITCHES):
                name, meaning = RULE_NAMES[rule]
                yield _(name), _(meaning), form.is_on(rule), form.toggled(rule)

    def _show_switches(self, _elapsed: float = 0) -> None:
        switches, grid = list(self._switches()), self.ids.switches
        grid.clear_widgets(grid.children[::-1][len(switches) :])
        for _switch in switches[len(grid.children) :][:_SWITCHES_A_FRAME]:
            grid.add_widget(SwitchRow())
        for row, (name, meaning, is_on, toggled) in zip(grid.children[::-1], switches, strict=False):
            row.text, row.chosen, row.action = f"{name}\n{meaning}", is_on, partial(self._show, toggled)
        if len(grid.children) < len(switches):
            Clock.schedule_once(self._show_switches)

    def use(self, name: str) -> None:
        self.ids.name.text = name
        try:
            self._show(self._form.with_json(self._app.settings.house_rules[name]))
        except InputError as error:
            self.trouble = error_sentence(error)

    def save(self) -> None:
        if name := self.ids.name.text.strip()[:LONGEST_NAME]:
            self._keep(name, self._form.house_rules())
        else:
            self.trouble = _("Type a name for these rules first.")

    def ask_to_forget(self, name: str) -> None:
        answers: list[Choice] = [(_("Forget it"), partial(self._keep, name, None)), (_("Cancel"), lambda: None)]
        Question().ask(_("Forget “{name}”?", name=name), [], answers)

    def _keep(self, name: str, rules: object) -> None:
        self._app.remember(house_rules={name: rules})
        self._show(self._form)


load_layout(__file__)
