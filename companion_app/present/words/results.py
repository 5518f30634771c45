"""The end of a game in words: places, titles and the exchange."""

from collections.abc import Mapping

from companion_app.present.language import _, later
from companion_app.present.words.options import TITLES
from daifugo import classic
from daifugo.records.record import Game


def result_rows(game: Game, points: Mapping[str, int] | None = None) -> list[str]:
    """`points` are the series' standings."""
    rows, titles = [], classic.titles(game) if isinstance(game, classic.Game) else {}
    for place, seat in enumerate(game.ranking or (), 1):
        name = game.players[seat]
        notes = [_(TITLES[titles[seat]])] if titles else []
        notes += [_("fell from daifugō")] * (isinstance(game, classic.Game) and game.fallen == seat)
        notes += [] if points is None else [_("series points: {points}", points=points[name])]
        rows.append(f"{place}. {name}\n{' · '.join(notes)}")
    for exchange in classic.exchanges(game) if isinstance(game, classic.Game) else ():
        giver, receiver = game.players[exchange.giver], game.players[exchange.receiver]
        message = later("{giver} gives {receiver} the strongest {count}, and gets {count} back.")
        rows.append(_(message, giver=giver, receiver=receiver, count=exchange.count))
    return rows
