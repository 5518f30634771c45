"""An evening's matches or games, and entering or correcting a result from another table."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.app import App
from kivy.properties import BooleanProperty, ListProperty, ObjectProperty, StringProperty

from companion_app.club.evening import Evening, Result
from companion_app.club.matches import Match, State, matches, next_match
from companion_app.club.organising import begin_next, enter_ranking, enter_score, remove_score
from companion_app.game.journal import Journal
from companion_app.present.club.lists import MatchRow, match_row, possible_scores, result_entry
from companion_app.present.language import _
from companion_app.present.past.games import folded
from companion_app.present.words.evenings import pairing_text
from companion_app.present.words.table import polite, short_name
from companion_app.storage.games import Store
from companion_app.ui.club.tiles import EntryTile, ListTile
from companion_app.ui.look.felt import Pill, Question, load_layout
from companion_app.ui.widgets.basic import Choice, Page


class MatchTile(ListTile):
    """Shows a `MatchRow`."""

    row = ObjectProperty(MatchRow(), rebind=True)


class MatchesPage(Page):
    """A tournament's matches, round by round. A tap enters a score, or brings the match to this table."""

    trouble = StringProperty()

    def __init__(self, evening: Evening, found: Sequence[Match], back: Callable[[], None]) -> None:
        super().__init__()
        self._app, self._back, self._evening, self._matches = App.get_running_app(), back, evening, found
        self.ids.matches.make = partial(MatchTile, lambda match: match_row(self._evening, match), self.offer)
        self.search()

    def go_back(self) -> None:
        self._back()

    def reveal_next(self) -> None:
        """With the match after it too, where there is room."""
        if (coming := next_match(self._evening, self._matches)) and not self.ids.query.text:
            self.ids.matches.reveal(len(self._matches) - 1)
            self.ids.matches.reveal(self._matches.index(coming))

    def search(self, rewind: bool = False) -> None:
        """Each word must be part of either name."""
        found = self._matches
        for word in folded(self.ids.query.text).split():
            names = {name for name in self._evening.members if word in folded(name)}
            found = [one for one in found if not names.isdisjoint(one.players)]
        self.ids.matches.show(found, rewind)

    def offer(self, match: Match) -> None:
        if len(match.players) < 2:
            return
        series, choices = self._evening.series, list[Choice]()
        for wins in possible_scores(self._evening):
            winner = polite(short_name(match.players[wins[1] > wins[0]]))
            score = f"{max(wins)}–{min(wins)}" if self._evening.best_of > 1 else ""
            enter = partial(enter_score, series=series, wins=dict(zip(match.players, wins, strict=True)))
            choices.append((_("{winner} won {score}", winner=winner, score=score).strip(), partial(self._save, enter)))
        if match.entry:
            choices.append(
                (_("Remove the result"), partial(self._save, partial(remove_score, series=series, pair=match.pair)))
            )
        if match.state == State.OPEN:
            choices.append(
                (_("Play it here"), partial(self._app.begin_game, partial(begin_next, series=series, pair=match.pair)))
            )
        Question().ask(pairing_text(match, short_name), [], choices)

    def _save(self, change: Callable[[Store], Evening]) -> None:
        def work(store: Store) -> tuple[Evening, list[Match]]:
            evening = change(store)
            return evening, matches(evening)

        self._app.change_store(work, self._show)

    def _show(self, read: tuple[Evening, list[Match]]) -> None:
        self.trouble, (self._evening, self._matches) = "", read
        self.search()


class GamesPage(Page):
    """The games of free play, newest first. One that was refereed is corrected at the table."""

    trouble = StringProperty()
    emptiness = StringProperty()

    def __init__(self, evening: Evening, back: Callable[[], None]) -> None:
        super().__init__()
        self._app, self._back = App.get_running_app(), back
        self.ids.games.make = partial(EntryTile, lambda result: result_entry(self._evening, result), self.open)
        self._show(evening)

    def go_back(self) -> None:
        self._back()

    def _show(self, evening: Evening) -> None:
        self._evening, self.emptiness = evening, "" if evening.results else _("No game has been played yet.")
        self.ids.games.show(evening.results[::-1])

    def open(self, result: Result | None = None) -> None:
        """With no result, a new one is entered."""

        def back(evening: Evening) -> None:
            self._show(evening)
            self._app.show(self)

        if result and not result.entry:
            self._app.open_game(partial(Journal.open, number=result.game))
        else:
            self._app.show(RankingPage(self._evening, result, back))


class Finisher(Pill):
    """A member, with their place once they have been tapped."""

    page = ObjectProperty(rebind=True)
    name = StringProperty()

    def show(self, name: str) -> None:
        self.name = name


class RankingPage(Page):
    """The places of one game at another table."""

    ranking: list[str] = ListProperty()
    is_correction = BooleanProperty(False)
    trouble = StringProperty()

    def __init__(self, evening: Evening, result: Result | None, back: Callable[[Evening], None]) -> None:
        super().__init__()
        self._app, self._evening, self._back = App.get_running_app(), evening, back
        self._entry = result.entry if result else None
        self.ranking = result.ranking if result else []
        self.is_correction = result is not None
        self.ids.members.make = partial(Finisher, page=self)
        self.ids.members.show(list(evening.members))

    def go_back(self) -> None:
        self._back(self._evening)

    def toggle(self, name: str) -> None:
        self.ranking = [one for one in self.ranking if one != name] if name in self.ranking else [*self.ranking, name]

    def save(self, ranking: Sequence[str]) -> None:
        enter = partial(enter_ranking, series=self._evening.series, ranking=tuple(ranking), entry=self._entry)
        self._app.change_store(enter, self._back, once=True)


load_layout(__file__)
