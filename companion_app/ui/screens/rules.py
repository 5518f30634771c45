"""The Rules screen: saved house rules, the deal, the clock, and each rule with its explanation."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.app import App
from kivy.clock import Clock
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.game.setup import LONGEST_NAME
from companion_app.present.form import Form
from companion_app.present.language import _, error_sentence
from companion_app.present.rule_options import CLOCK_OPTIONS, NUMBERS, SWITCHES, TABLE_OPTIONS
from companion_app.present.words.options import PRESET_NAMES
from companion_app.ui.look.felt import Question, load_layout
from companion_app.ui.look.forms import SwitchRow
from companion_app.ui.screens.rule_choices import DeckChoice, NumberChoice
from companion_app.ui.widgets.basic import Choice, Page
from daifugo import InputError

_CLOCK, _DECK = "clock", "removed"
_SECONDS_A_FRAME = 0.004


class SavedRules(BoxLayout):
    """A name to use or to forget."""

    page = ObjectProperty()
    name = StringProperty()
    in_use = BooleanProperty(False)


class RulesPage(Page):
    """Every rule of the chosen game. Away from a table there is no clock, and the presets are offered here."""

    trouble = StringProperty()
    at_table = BooleanProperty(True)

    def __init__(self, form: Form, done: Callable[[Form], None], at_table: bool = True) -> None:
        super().__init__(at_table=at_table)
        self._done, self._app = done, App.get_running_app()
        self._saved: list[SavedRules] = []
        self.rows: dict[str, Any] = {}  # by the rule's name
        self._go_on = Clock.create_trigger(lambda _elapsed: self._show_rules())
        self._show(form)

    def go_back(self) -> None:
        if self._take_typed():
            self._done(self._form)

    def _show(self, form: Form) -> None:
        self._form, self.trouble = form, ""
        self._show_saved()
        if not self.at_table:
            self._show_presets()
        self._show_rules()

    def _show_presets(self) -> None:
        form = replace(self._form, clock=False)
        presets = {_(PRESET_NAMES[one]): Form(form.game, one) for one in form.variant.presets}
        chosen = [name for name, one in presets.items() if one.table_rules == form.table_rules]
        self.ids.presets.offer([(name, partial(self._show, one)) for name, one in presets.items()], chosen)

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

    def _offered(self) -> Iterator[tuple[Any, str]]:
        """The name of each rule that can be set now, with the grid that it belongs in."""
        form, ids = self._form, self.ids
        options = {name: name for name in NUMBERS[form.game]} | ({_DECK: _DECK} if form.game == "prime" else {})
        options |= {name: switch.option for name, switch in SWITCHES[form.game].items()}
        if self.at_table:
            yield ids.clock, _CLOCK
        for name, option in options.items():
            if option not in CLOCK_OPTIONS and (self.at_table or option not in TABLE_OPTIONS):
                yield ids.switches if name in SWITCHES[form.game] else ids.choices, name
            elif option in CLOCK_OPTIONS and self.at_table and form.clock:
                yield ids.clock if name in SWITCHES[form.game] else ids.times, name

    def _show_rules(self) -> None:
        """New rows come a few to a frame, as all at once would hold the window up."""
        offered, deadline = list(self._offered()), time.perf_counter() + _SECONDS_A_FRAME
        for name in self.rows.keys() - {name for _grid, name in offered}:
            row = self.rows.pop(name)
            row.parent.remove_widget(row)
        for grid, name in offered:
            if name not in self.rows:
                if time.perf_counter() > deadline:
                    self._go_on()
                    return
                self.rows[name] = self._new_row(name)
                grid.add_widget(self.rows[name])
            self._fill(name, self.rows[name])

    def _new_row(self, name: str) -> Any:
        if name in NUMBERS[self._form.game]:
            return NumberChoice(NUMBERS[self._form.game][name], partial(self._set_number, name))
        if name == _DECK:
            return DeckChoice(lambda removed: self._show(self._form.with_options(removed=removed)))
        return SwitchRow(action=partial(self._toggle, name))

    def _fill(self, name: str, row: Any) -> None:
        form = self._form
        if name == _CLOCK:
            meaning = _("Each turn is timed.") if form.game == "prime" else _("A minute for each turn.")
            row.text, row.chosen = f"{_('Clock')}\n{meaning}", form.clock
        elif switch := SWITCHES[form.game].get(name):
            row.text, row.chosen = f"{_(switch.title)}\n{_(switch.note)}", form.is_on(name)
        else:
            row.show(getattr(form.rules, name) if name == _DECK else form.number(name))

    def _toggle(self, name: str) -> None:
        form = self._form
        self._show(replace(form, clock=not form.clock) if name == _CLOCK else form.toggled(name))

    def _set_number(self, option: str, value: int) -> bool:
        try:
            self._show(self._form.with_number(option, value))
        except InputError as error:
            self.trouble = error_sentence(error)
        return not self.trouble

    def _take_typed(self) -> bool:
        """Whether any number that is still being typed makes sense."""
        return all(row.take_typed() for row in list(self.rows.values()) if isinstance(row, NumberChoice))

    def use(self, name: str) -> None:
        self.ids.name.text = name
        try:
            self._show(self._form.with_json(self._app.settings.house_rules[name]))
        except InputError as error:
            self.trouble = error_sentence(error)

    def save(self) -> None:
        if not self._take_typed():
            return
        if not (name := self.ids.name.text.strip()[:LONGEST_NAME]):
            self.trouble = _("Type a name for these rules first.")
            return
        try:
            Form().with_json(rules := self._form.house_rules()).setup()  # two players, at least, can use them
        except InputError as error:
            self.trouble = error_sentence(error)
        else:
            self._keep(name, rules)

    def ask_to_forget(self, name: str) -> None:
        answers: list[Choice] = [(_("Forget it"), partial(self._keep, name, None)), (_("Cancel"), lambda: None)]
        Question().ask(_("Forget “{name}”?", name=name), [], answers)

    def _keep(self, name: str, rules: object) -> None:
        self._app.remember(house_rules={name: rules})
        self._show(self._form)


load_layout(__file__)
