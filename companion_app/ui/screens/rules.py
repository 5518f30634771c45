"""The Rules screen of a new game: the deck, the clock, each rule with its explanation, and saved house rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kivy.app import App
from kivy.properties import StringProperty

from companion_app.present.form import COMMON_RULES, REDUCED_DECKS, Form
from companion_app.present.language import _, error_sentence
from companion_app.present.words.options import RULE_NAMES
from companion_app.ui.widgets.basic import Page
from daifugo import InputError, classic, prime
from daifugo.prime.variant import HAND_SIZES

Row = tuple[str, Callable[[], object] | None, bool]


class RulesPage(Page):
    """Every rule of the chosen game, as a list of switches."""

    trouble = StringProperty()

    def __init__(self, form: Form, done: Callable[[Form], None]) -> None:
        super().__init__()
        self._done, self._app = done, App.get_running_app()
        self._show(form)

    def done(self) -> None:
        self._done(self._form)

    def _show(self, form: Form) -> None:
        self._form, self.trouble, rules = form, "", form.rules
        rows = [self._switch(_("Clock"), _("A minute for each turn."), form.clock, replace(form, clock=not form.clock))]
        rows += self._prime_rows(rules) if isinstance(rules, prime.Rules) else self._classic_rows(rules)
        for name in self._app.settings.house_rules:
            rows.append((_("Use “{name}”", name=name), partial(self._use, name), False))
        self.ids.rules.show(rows)

    def _switch(self, name: str, meaning: str, is_on: bool, toggled: Form) -> Row:
        return f"{'●' if is_on else '○'} {name}\n{meaning}", partial(self._show, toggled), is_on

    def _prime_rows(self, rules: prime.Rules) -> list[Row]:
        form, shown = self._form, rules.show_factors
        meaning = _("After a foul, show the factors, and on request a prime of the same cards.")
        rows = [self._switch(_("Explain fouls"), meaning, shown, form.with_options(show_factors=not shown))]
        for size in HAND_SIZES:
            advice = _("The usual hand.") if size == HAND_SIZES[0] else _("A shorter game, easier for beginners.")
            name = _("{count} cards each", count=size)
            rows.append(self._switch(name, advice, rules.hand_size == size, form.with_options(hand_size=size)))
        meanings = {
            54: _("The whole deck, with both jokers."),
            42: _("For beginners: take out two each of 2, 4, 6, 8, 10 and Q."),
            40: _("Easier still: take out two 5s as well."),
        }
        for size, removed in REDUCED_DECKS.items():
            name = _("A deck of {count}", count=size)
            rows.append(
                self._switch(name, meanings[size], rules.removed == removed, form.with_options(removed=removed))
            )
        return rows

    def _classic_rows(self, rules: classic.Rules) -> list[Row]:
        form = self._form
        jokers = _("Jokers: {count}", count=rules.jokers) + "\n" + _("Tap to change.")
        rows: list[Row] = [(jokers, partial(self._show, form.with_options(jokers=(rules.jokers - 1) % 3)), False)]
        for rule in (*COMMON_RULES, *classic.SWITCHES):
            name, meaning = RULE_NAMES[rule]
            rows.append(self._switch(_(name), _(meaning), form.is_on(rule), form.toggled(rule)))
        return rows

    def _use(self, name: str) -> None:
        self.ids.name.text = name
        try:
            self._show(self._form.with_json(self._app.settings.house_rules[name]))
        except InputError as error:
            self.trouble = error_sentence(error)

    def save(self) -> None:
        self._keep(self._form.house_rules(), _("Saved as “{name}”.", name=self.ids.name.text.strip()))

    def forget(self) -> None:
        self._keep(None, "")

    def _keep(self, rules: object, confirmation: str) -> None:
        if name := self.ids.name.text.strip():
            self._app.remember(house_rules={name: rules})
            self._show(self._form)
        self.trouble = confirmation if name else _("Type a name for these rules first.")
