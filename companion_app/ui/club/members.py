"""Who is at an evening: joining, sitting out, changing the order, and leaving."""

import random
import re
from collections.abc import Callable, Sequence
from functools import partial

from kivy.app import App
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.club.evening import Evening, Status
from companion_app.club.organising import change_evening
from companion_app.club.players import players
from companion_app.present.language import _, error_sentence
from companion_app.present.past.games import folded
from companion_app.present.words.evenings import STATUSES
from companion_app.ui.club import tiles  # noqa: F401 (the layout uses it)
from companion_app.ui.look.felt import IconKey, Pill, load_layout
from companion_app.ui.widgets.basic import Page
from daifugo import InputError


class MemberTile(BoxLayout):
    """One member, with the keys that move them up, rest them and send them home."""

    page = ObjectProperty(rebind=True)
    name = StringProperty()
    position = NumericProperty(0)
    status = StringProperty()
    is_playing = BooleanProperty(True)
    has_left = BooleanProperty(False)

    def show(self, member: tuple[int, tuple[str, Status]]) -> None:
        self.position, (self.name, status) = member
        self.status, self.is_playing, self.has_left = (
            _(STATUSES[status]),
            status == Status.PLAYING,
            status == Status.LEFT,
        )


class MemberKey(IconKey):
    """Its `text` names the member, so that a double tap does not reach the next one too."""

    text = StringProperty()


class KnownPlayer(Pill):
    """Somebody from an earlier game, who joins with one tap."""

    page = ObjectProperty()
    name = StringProperty()

    def show(self, name: str) -> None:
        self.name = name


class MembersPage(Page):
    """Each change to a saved evening is saved at once. One that is being planned is handed to `back` or `done`."""

    evening = ObjectProperty(Evening("", 0), rebind=True)
    has_suggestions = BooleanProperty(False)
    trouble = StringProperty()

    def __init__(self, evening: Evening, back: Callable[[Evening], None], done: Callable[[Evening], None]) -> None:
        super().__init__()
        self._app, self._back, self._done = App.get_running_app(), back, done
        self._known: Sequence[str] = ()
        self.ids.members.make, self.ids.known.make = partial(MemberTile, page=self), partial(KnownPlayer, page=self)
        self._show(evening)
        self._app.with_store(players, self._know)

    def go_back(self) -> None:
        self._back(self.evening)

    def finish(self) -> None:
        """A name that is still in the field was meant to be added."""
        if self.ids.name.text.strip():
            self.add_typed()
        if not self.ids.name.text.strip():
            self._done(self.evening)

    def add_typed(self) -> None:
        """Several names may have commas between them."""
        text = self.ids.name.text.strip()
        names = [text] if text in self._known else [one for one in re.split("[,，、\t]", text) if one.strip()] or [""]
        if self._change(lambda evening: evening.joined_by(*names)):
            self.ids.name.text = ""
            self.ids.members.reveal(len(self.evening.members) - 1)

    def add(self, name: str) -> None:
        if self._change(lambda evening: evening.joined_by(name)):
            self.ids.name.text = ""

    def move_up(self, name: str) -> None:
        self._change(lambda evening: evening.moved_up(name))

    def shuffle(self) -> None:
        order = random.sample(list(self.evening.members), len(self.evening.members))
        self._change(lambda evening: evening.in_order(order))

    def toggle(self, name: str) -> None:
        status = Status.SITTING_OUT if name in self.evening.playing else Status.PLAYING
        self._change(lambda evening: evening.with_status(name, status))

    def send_home(self, name: str) -> None:
        self._change(lambda evening: evening.with_status(name, Status.LEFT))

    def _change(self, change: Callable[[Evening], Evening]) -> bool:
        """Gives whether it could be asked for. A saved evening is shown changed only once it has been saved."""
        try:
            changed, self.trouble = change(self.evening), ""
        except InputError as error:
            self.trouble = error_sentence(error)
            return False
        if changed.series:
            self._app.change_store(partial(change_evening, series=changed.series, change=change), self._show)
        else:
            self._show(changed)
        return True

    def _show(self, evening: Evening) -> None:
        self.evening = evening
        self.ids.members.show(list(enumerate(evening.members.items())))
        self.suggest()

    def _know(self, names: Sequence[str]) -> None:
        self._known = names
        # On a phone, the keyboard would hide the list.
        self.ids.name.focus = self._app.has_keys and self.parent is not None and not self.evening.is_drawn
        self.suggest()

    def suggest(self) -> None:
        typed, members = folded(self.ids.name.text.strip()), self.evening.members
        names = (
            [] if self.evening.is_drawn else [one for one in self._known if one not in members and typed in folded(one)]
        )
        self.has_suggestions = bool(names)
        self.ids.known.show(names, rewind=True)


load_layout(__file__)
