"""The primes that have been met, as an album of cards."""

from dataclasses import dataclass
from functools import partial

from kivy.app import App
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.club.collection import Collection, Met, collection
from companion_app.club.plays import index_plays
from companion_app.present.past.games import reading_text
from companion_app.present.past.primes import Album, Collector, Group, album, collectors, prime_parts
from companion_app.present.past.review import Story, saved_story
from companion_app.storage.games import Store
from companion_app.ui.look.felt import load_layout
from companion_app.ui.review import shelf  # noqa: F401 (the layout uses it)
from companion_app.ui.review.review import ReviewPage
from companion_app.ui.widgets.basic import Page, Sheet
from companion_app.ui.widgets.taps import Tappable


@dataclass(frozen=True)
class _Read:
    """What the worker has found."""

    found: Collection
    collectors: list[Collector]
    album: Album


class AlbumTile(Tappable, BoxLayout):
    """A cell of one of the page's shelves."""

    page = ObjectProperty(rebind=True)
    chosen = BooleanProperty(False)


class CollectorTile(AlbumTile):
    """A player and their largest prime."""

    collector = ObjectProperty(Collector("", 0, 0), rebind=True)

    def show(self, collector: Collector) -> None:
        self.collector = collector


class GroupTile(AlbumTile):
    """A count of cards, and how many of its primes have been met."""

    group = ObjectProperty(Group(0, (), 0, None), rebind=True)

    def show(self, group: Group) -> None:
        self.group = group


class PrimeTile(AlbumTile):
    """One prime, or the gap that waits for it."""

    met = ObjectProperty(None, allownone=True)

    def show(self, met: Met | None) -> None:
        self.met, self.ids.cards.parts = met, prime_parts(met, self.page.count)


class PrimeSheet(Sheet):
    """One prime, closely."""

    page = ObjectProperty()
    met = ObjectProperty()


class PrimesPage(Page):
    """One collector's primes of one count of cards at a time."""

    trouble = StringProperty()
    reading = StringProperty()
    player = StringProperty()  # or everyone
    count = NumericProperty(0)
    total = NumericProperty(0)
    largest = ObjectProperty(None, allownone=True)
    is_empty = BooleanProperty(False)  # the group on show

    def __init__(self) -> None:
        super().__init__()
        self._app, self._read = App.get_running_app(), _Read(Collection({}, []), [], Album((), None))
        self._review: ReviewPage | None = None
        for name, tile in (("collectors", CollectorTile), ("groups", GroupTile), ("primes", PrimeTile)):
            self.ids[name].make = partial(tile, page=self)
        self._app.with_store(_read, self._show_read)

    def leave(self) -> None:
        if self._review:
            self._review.leave()

    def _show_read(self, read: _Read | int) -> None:
        self.reading = reading_text(read) if isinstance(read, int) else ""
        if isinstance(read, int):
            self._app.with_store(_read, self._show_read)
        else:
            self._read = read
            self.ids.collectors.show(read.collectors)
            self._show_album("", read.album)

    def choose_player(self, name: str) -> None:
        self._app.with_store(lambda _store: album(self._read.found, name), partial(self._show_album, name))

    def _show_album(self, name: str, shown: Album) -> None:
        self.player, self.largest = name, shown.largest
        self.total = next((one.count for one in self._read.collectors if one.name == name), 0)
        self.ids.groups.show(shown.groups)
        fullest = max(shown.groups, key=lambda group: group.met)
        self.choose_group(next((one for one in shown.groups if one.count == self.count and one.met), fullest))

    def choose_group(self, group: Group) -> None:
        self.count, self.is_empty = group.count, not group.primes
        self.ids.primes.show(group.primes, rewind=True)
        self.ids.groups.reveal(self.ids.groups.items.index(group))

    def look_at(self, met: Met | None) -> None:
        if met:
            PrimeSheet(page=self, met=met).open(animation=False)

    def see_game(self, met: Met) -> None:
        """At the move that first laid it."""
        first = met.first

        def show(told: Story) -> None:
            self._review = ReviewPage(first.game, told, first.laid.move, partial(self._app.show, self))
            self._app.show(self._review)

        self._app.with_store(partial(saved_story, number=first.game), show)


def _read(store: Store) -> _Read | int:
    """Or else how many games are still to be read."""
    if unread := index_plays(store):
        return unread
    found = collection(store)
    return _Read(found, collectors(found), album(found))


load_layout(__file__)
