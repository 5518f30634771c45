"""The list of evenings, and planning a new one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.app import App
from kivy.properties import ObjectProperty, StringProperty

from companion_app.club.evening import BEST_OF, Evening, Kind
from companion_app.club.organising import evenings, plan_evening
from companion_app.present.club.lists import evening_entry
from companion_app.present.form import Form
from companion_app.present.language import _, error_sentence
from companion_app.present.words.evenings import KINDS, TIE_BREAKS, best_of_text
from companion_app.present.words.options import GAMES, PRESET_NAMES
from companion_app.storage.evenings import EveningListing
from companion_app.ui.club.members import MembersPage
from companion_app.ui.club.tiles import EntryTile
from companion_app.ui.look.felt import load_layout
from companion_app.ui.screens.rules import RulesPage
from companion_app.ui.widgets.basic import Page
from daifugo import InputError


class EveningsPage(Page):
    """Every evening, newest first."""

    trouble = StringProperty()
    emptiness = StringProperty()

    def __init__(self) -> None:
        super().__init__()
        self._app = App.get_running_app()
        self.ids.evenings.make = partial(EntryTile, evening_entry, lambda one: self._app.show_evening(one.series))
        self._app.with_store(evenings, self._list)

    def _list(self, found: Sequence[EveningListing]) -> None:
        self.ids.evenings.show(found)
        self.emptiness = "" if found else _("Keep an evening's points, or run a league or a knockout.")

    def plan(self) -> None:
        self._app.show(PlanPage())


class PlanPage(Page):
    """What kind of evening it is, and its rules. Its players come next."""

    form = ObjectProperty(Form(), rebind=True)
    evening = ObjectProperty(Evening("", 0), rebind=True)
    kind_note = StringProperty()
    trouble = StringProperty()

    def __init__(self) -> None:
        super().__init__()
        self._app = App.get_running_app()
        with suppress(InputError):
            # Only its rules are wanted.
            self.form = replace(
                Form().with_json(self._app.settings.last_table), seating="turns", players=Form().players, leader=0
            )
        self._show()

    def _choose(self, **choices: Any) -> None:
        self.evening = replace(self.evening, **choices)
        self._show()

    def _choose_rules(self, form: Form) -> None:
        self.form = form
        self._show()

    def _show(self) -> None:
        evening, form, ids = self.evening, self.form, self.ids
        self.kind_note = " ".join([_(KINDS[evening.kind][1]), _(TIE_BREAKS[evening.kind])])
        ids.kinds.offer(
            [(_(KINDS[kind][0]), partial(self._choose, kind=kind)) for kind in Kind], [_(KINDS[evening.kind][0])]
        )
        lengths = [(best_of_text(count), partial(self._choose, best_of=count)) for count in BEST_OF]
        ids.lengths.offer(lengths if evening.is_tournament else [], [best_of_text(evening.best_of)])
        games = [(_(name), partial(self._choose_rules, form.with_preset(game))) for game, name in GAMES.items()]
        ids.games.offer(games, [_(GAMES[form.game])])
        presets = {_(PRESET_NAMES[one]): form.with_preset(form.game, one) for one in form.variant.presets}
        ids.presets.offer(
            [(name, partial(self._choose_rules, one)) for name, one in presets.items()], [_(PRESET_NAMES[form.preset])]
        )

    def open_rules(self) -> None:
        def done(form: Form) -> None:
            self._choose_rules(form)
            self._app.show(self)

        self._app.show(RulesPage(self.form, done))

    def choose_players(self) -> None:
        try:
            self.evening, self.trouble = self.evening.with_title(self.ids.title.text), ""
            table = self.form.setup()
        except InputError as error:
            self.trouble = error_sentence(error)
            return

        def back(evening: Evening) -> None:
            self.evening = evening
            self._app.show(self)

        def begin(evening: Evening) -> None:
            plan = partial(plan_evening, table=table, draft=evening)
            self._app.change_store(plan, lambda saved: self._app.show_evening(saved.series), once=True)

        self._app.show(MembersPage(self.evening, back, begin))


load_layout(__file__)
