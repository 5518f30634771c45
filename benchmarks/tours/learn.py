"""The lessons, the rules, the demo and Quick judge, for `benchmarks.screenshots`."""

from collections.abc import Iterator

from benchmarks.player import Player
from companion_app.demo import PICTURES
from companion_app.present.language import _
from daifugo import prime

NAMES = ("Aoi", "Ren")


def go_to_step(player: Player, task: str) -> None:
    """The first step of the open lesson that has this task."""
    page = player.app.page
    player.sees("1 / " if page.place == 0 else " / ")
    page.go_to(next(at for at, one in enumerate(page.steps) if one.step.task == task))
    player.sees(_(task))


def tour(player: Player) -> Iterator[str]:
    yield from _prime_lesson(player)
    yield from _classic_lesson(player)
    yield from _quick_judge(player)
    player.app.play_demo("classic")
    player.sees(*NAMES)
    yield "demo"


def _prime_lesson(player: Player) -> Iterator[str]:
    from companion_app.ui.learn.menu import start_lesson

    player.app.show_learn()
    yield "learn"
    start_lesson(prime.Rules())
    go_to_step(player, "Make 6121 of three cards.")
    player.type("6q")
    yield "lesson-prime"
    player.type("8\n")
    player.sees("= 2^4 × 383")
    yield "lesson-foul"
    go_to_step(player, "Get below 83.")
    player.type("97\n")
    yield "lesson-refused"
    go_to_step(player, "Go out with 48 = 2^4 × 3.")
    player.type("48=2^4*3")
    yield "lesson-factors"
    player.type("\n")
    yield "lesson-done"
    player.tap("Next")
    yield "lesson-end"
    player.tap("Rules")
    player.sees(_("The deal"))
    yield "rules-sheet"


def _classic_lesson(player: Player) -> Iterator[str]:
    player.app.show_learn()
    player.tap("Five-minute lesson")
    yield "lesson-rules"
    player.tap("Every local rule")
    go_to_step(player, "Make a pair with the joker, and beat the kings.")
    yield "lesson-classic"
    go_to_step(player, "The last two pairs both had a heart. Beat the 6s.")
    player.tap("Show me")
    yield "lesson-lock"
    go_to_step(player, "You are the daifugō. Give two cards back.")
    yield "lesson-exchange"
    player.tap_icon("menu")
    yield "lesson-steps"


def _quick_judge(player: Player) -> Iterator[str]:
    player.app.show_quick_judge()
    player.tap("Try the demo pictures")
    player.sees("6121")
    yield "quick-judge"
    player.app.page.use_picture(PICTURES[4])
    player.sees("13?3")
    yield "quick-judge-joker"
    player.type("k" * 15)
    player.sees(_("Foul: draw {count}.", count=15), "×")
    yield "quick-judge-30-digits"
    player.tap("Clear")
    player.type("kq7x3a9")
    player.tap("Find primes")
    player.sees(_("The largest prime for each number of cards"))
    yield "find-primes"
