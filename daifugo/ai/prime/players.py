"""The computer players: each level is a knowledge and a skill."""

from random import Random

from daifugo import prime
from daifugo.ai.prime import skills
from daifugo.ai.prime.book import Book
from daifugo.ai.prime.knowledge import allowed_by, book_of
from daifugo.ai.prime.solver import best_plays, primes
from daifugo.budget import Budget
from daifugo.dealt import Action, Give, View
from daifugo.prime.legal.packed import ENDINGS, value_of

SKILLS = {1: skills.beginner, 2: skills.greedy, 3: skills.planning, 4: skills.sampling}


def choose(view: View[prime.Game], level: int, rng: Random, book: Book | None = None) -> Action:
    """`book` replaces the level's own knowledge."""
    if view.ask:
        worst_first = sorted(view.hand, key=lambda card: (card.is_joker, value_of(card) in ENDINGS, value_of(card)))
        return Give(tuple(worst_first[: view.ask.least]))
    return SKILLS[level](view, allowed_by(view.state.rules, book or book_of(level)), rng)


def choose_knowing_everything(view: View[prime.Game], level: int, rng: Random) -> Action:
    """Goes out, or leads, with the longest prime that there is, and answers what no book could."""
    if view.ask:
        return choose(view, level, rng)
    state, hand = view.state, view.hand
    for count in [len(hand)] if state.field else range(len(hand), book_of(4).complete, -1):
        if play := next(primes(state, hand, Budget(20_000), count), None):
            return play
    action = choose(view, level, rng, book_of(4))
    if isinstance(action, prime.Play) and prime.judge(action).verdict == "valid":
        return action
    return next(best_plays(state, hand, Budget(50_000)), action)
