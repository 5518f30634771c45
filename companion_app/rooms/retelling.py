"""A game that has ended, move by move and with every hand open."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from companion_app.rooms.actions import entry_of
from companion_app.rooms.match import positions
from companion_app.storage.database import stored_time
from companion_app.storage.online_schemas import Entry, StoredGame
from daifugo import prime, publish_record, write_record
from daifugo.cards import Cards, without
from daifugo.dealt import DealtGame
from daifugo.prime.notation import parse_cards


@dataclass(frozen=True)
class Table:
    """What everyone can see."""

    field: Cards = ()
    value: str | None = None
    pile: int = 0
    reversed: bool = False

    @staticmethod
    def of(game: DealtGame[Any]) -> "Table":
        state, field = game.state, game.table[-1] if game.table else ()
        if not isinstance(state, prime.Game):
            return Table(field, reversed=state.reversed)
        return Table(field, state.field.spelled()[0] if state.field else None, state.pile or 0, state.reversed)


@dataclass(frozen=True)
class Step:
    """One move, and how things lay before it."""

    entry: Entry
    cards: Cards  # drawn or given
    hands: tuple[Cards, ...]
    table: Table


@dataclass(frozen=True)
class Story:
    """All that there is to tell of a game."""

    steps: list[Step]
    ranking: tuple[int, ...]
    record: str
    sufu: str | None


def retell(stored: StoredGame) -> Story:
    steps: list[Step] = []
    hands, table = list(map(parse_cards, stored.hands)), Table()
    for game in positions(stored):
        # There are several only at the opening, where the exchange's first half is made for the players.
        for move in game.moves[len(steps) :]:
            steps.append(Step(entry_of(move, game.state.players, game.state.rules), move.cards, tuple(hands), table))
            if move.receiver is not None:
                hands[move.seat] = without(hands[move.seat], move.cards)
                hands[move.receiver] += move.cards
        hands, table = list(game.hands), Table.of(game)
    day = date.fromtimestamp(stored_time(stored.dealt_at)) if stored.dealt_at else None
    sufu = publish_record(game.record, date=day) if isinstance(game.state, prime.Game) else None
    return Story(steps, game.ranking or (), write_record(game.record), sufu)
