"""`daifugo arena`: computer players against each other."""

from collections.abc import Sequence
from dataclasses import replace

from rich.console import Console
from rich.progress import track

from companion_app.cli.output import Output
from companion_app.present.language import _
from daifugo import InputError, ai, prime
from daifugo.ai.arena import MOST_MOVES, Player, at_level, mirrored, score
from daifugo.seats import check_players
from daifugo.text import excerpt, half_width
from daifugo.variants import VARIANTS

EVERYTHING = "all"


def run_arena(levels: Sequence[str], game: str, preset: str | None, games: int, seed: int, output: Output) -> None:
    levels = half_width(" ".join(levels)).lower().replace(",", " ").split()
    variant, players = VARIANTS[game], list(map(_player, levels))
    rules = variant.rules(preset)
    check_players([str(seat) for seat in range(len(players))], variant.most_players)
    if isinstance(rules, prime.Rules):  # five or six players get smaller hands
        rules = replace(rules, hand_size=variant.usual_hands(rules, len(players))[0])
    console = Console(stderr=True)
    seeds = range(seed, seed + -(-games // len(players)))
    shown = track(seeds, _("Playing"), console=console, transient=True, disable=not console.is_terminal)
    deals = [list(mirrored(players, rules, one)) for one in shown]
    for at, level in enumerate(levels):
        result = score(at, deals)
        data = {"level": level, "wins": result.wins, "games": result.games, "low": result.low, "high": result.high}
        name = _("Level 4, knowing every prime") if level == EVERYTHING else _("Level {level}", level=level)
        text = _(
            "{name}: first in {wins} of {games} games, {share:.1%} (95% interval {low:.1%} to {high:.1%})",
            name=name,
            share=result.share,
            **data,
        )
        output.line(data | {"share": result.share}, text)
    if unfinished := sum(winners.count(None) for winners in deals):
        text = _("Nobody was out after {moves} moves in {count} of the games.", moves=MOST_MOVES, count=unfinished)
        output.notice(text, unfinished=unfinished)


def _player(level: str) -> Player:
    if level not in (*map(str, ai.LEVELS), EVERYTHING):
        raise InputError("a player is 1, 2, 3, 4 or all, not “{text}”", text=excerpt(level))
    return at_level(4, knows_everything=True) if level == EVERYTHING else at_level(int(level))
