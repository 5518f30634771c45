"""The practice screens' part of `benchmarks.screenshots`, and the moves that tests make on them."""

from collections.abc import Iterator
from typing import Any

from benchmarks.player import Player
from companion_app.practice.match import Match
from companion_app.practice.options import Options
from companion_app.present.language import _
from daifugo import Pass, classic, dealt, prime
from daifugo.ai.solver import parse_hand


def chosen_match(options: Options, *hands: str, leader: int = 0) -> Match:
    rules, names = options.rules, [str(seat) for seat in range(len(hands))]
    cards = [parse_hand(hand, rules) for hand in hands]
    return Match.of(options, dealt.from_hands(names, rules, cards, leader=leader))


def sit_down(player: Player, match: Match) -> Any:
    """Opens the table with that match in place of a shuffled one, and gives the page."""
    from companion_app.ui.practice.game import PracticeTable

    player.app.go(lambda: PracticeTable(match.options))
    player.app.page.live.update(match)
    player.frames()
    return player.app.page


def tap_cards(player: Player, *places: int, frame: str = "hand", times: int = 1) -> None:
    for place in places:
        x, y = player.app.page.ids.frames.ids[frame].center_of(place)
        player.tap_at(x, y, times)


def tour(player: Player) -> Iterator[str]:
    player.tap("Practise")
    yield "practice"
    player.tap("Prime drill")
    player.sees("???")
    player.tap("Show the answer")
    yield "drill"
    player.press("Escape")
    player.tap("Rules", "Sapporo Light")
    player.sees(_("Explain fouls"))
    yield "practice-rules"
    player.tap("Done")
    player.sees("*")
    yield "practice-with-rules"
    yield from _prime_tour(player)
    yield from _classic_tour(player)


def _prime_tour(player: Player) -> Iterator[str]:
    sit_down(
        player,
        chosen_match(Options(), "6S QH AD 2H 3C 5D 7S 8H TC KD X", "4D 2S AC 99JJ", leader=1).act(
            1, prime.parse_play("42A")
        ),
    )
    player.type("6qa")
    yield "practice-prime"
    player.type("x")
    yield "practice-joker"
    player.tap("Cancel")
    match = chosen_match(Options(opponents=5), "AA22334455667788899TTJJQQKKKXX", "A729J", "3", "4", "5", "6", leader=1)
    match = match.act(1, prime.parse_play("A729"))
    for seat in range(2, 6):
        match = match.act(seat, Pass())
    sit_down(player, match)
    player.type("48=2^4*3\n")
    yield "practice-30-cards"
    match = chosen_match(Options(), "5783", "QK2").act(0, prime.parse_play("83")).act(1, prime.parse_play("QK"))
    sit_down(player, match.act(0, Pass()).act(1, prime.parse_play("2")))
    player.tap("Result")
    player.sees("57 → 83")
    yield "practice-result"


def _classic_tour(player: Player) -> Iterator[str]:
    options = Options("classic", opponents=3, local_rules=("seven_pass",))
    match = chosen_match(options, "3S 4D 7H 7S 9C TD JH QS QC KD AS 2H X", "5S 5H 6C", "3D 3H", "4C 4H", leader=1)
    sit_down(player, match.act(1, classic.parse_play("5S 5H")).act(2, Pass()).act(3, Pass()))
    player.type("77\n3")
    yield "practice-classic"
