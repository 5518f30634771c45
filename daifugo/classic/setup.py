"""Starting a game of classic Daifugō, or taking one up at a given field."""

from collections.abc import Sequence
from dataclasses import replace

from daifugo.classic.events import Lay
from daifugo.classic.game import Game
from daifugo.classic.legality import choose_reading
from daifugo.classic.local_rules import switches_named
from daifugo.classic.moves import apply
from daifugo.classic.plays import Play
from daifugo.classic.rules import HOUSE, Rules
from daifugo.errors import InputError
from daifugo.rulings import Ruling
from daifugo.seats import Pass, Standings, check_deal, check_players, check_seat, seats_after

MOST_PLAYERS = 12


def deal(players: int, rules: Rules = HOUSE) -> tuple[int, ...]:
    """Hand sizes when the cards are dealt one at a time from seat 0 (D2)."""
    each, extra = divmod(len(rules.deck) - rules.set_aside, players)
    return tuple(each + (seat < extra) for seat in range(players))


def new_game(
    players: Sequence[str],
    rules: Rules = HOUSE,
    *,
    hands: Sequence[int | None] | None = None,
    leader: int = 0,
    daifugo: int | None = None,
    previous: Sequence[int] = (),
) -> Game:
    """`hands` are card counts; without them, nobody goes out until the players say so.

    `previous` is the last game's ranking. Where only its winner is known, give `daifugo`.
    """
    names = check_players(players, MOST_PLAYERS)
    counts = (None,) * len(names) if hands is None else tuple(hands)
    check_deal(counts, names)
    check_seat(leader, names)
    check_seat(daifugo, names)
    switches_named(rules.switches)
    if previous and (sorted(previous) != list(range(len(names))) or daifugo not in (None, previous[0])):
        raise InputError("the previous ranking must list every player once, the daifugō first")
    return Game(
        players=names,
        rules=rules,
        hands=counts,
        standings=Standings(len(names)),
        due=tuple(seats_after(leader - 1, len(names))),
        daifugo=previous[0] if previous else daifugo,
        previous=tuple(previous),
    )


def full_table(on: Play | None = None, *, revolution: bool = False, rules: Rules = HOUSE) -> Game:
    """A game with seat 0 on turn, where nobody has passed and nobody is about to go out.

    `on` is taken to have been led, so a jack in it has turned eleven-back on.
    """
    game = replace(new_game([str(seat) for seat in range(MOST_PLAYERS)], rules), revolution=revolution)
    if on is None:
        return game
    field = choose_reading(game, on)
    if isinstance(field, Ruling):
        raise InputError("“{field}” cannot be the field: it is not a combination", field=on)
    return replace(game, field=field, owner=MOST_PLAYERS - 1, eleven_back=rules.eleven_back and "J" in field.ranks)


def judge(play: Play | Pass, on: Play | None = None, *, revolution: bool = False, rules: Rules = HOUSE) -> Ruling:
    """Rules on one play at a `full_table`."""
    game = full_table(on, revolution=revolution, rules=rules)
    ruling, _ = apply(game, Pass() if isinstance(play, Pass) else Lay(play))
    return replace(ruling, ask=ruling.ask and replace(ruling.ask, seat=None))
