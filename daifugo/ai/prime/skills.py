"""Skill: how a player chooses among the plays that it knows."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil
from random import Random

from daifugo import prime
from daifugo.ai.prime.book import Book, Entry
from daifugo.ai.prime.planning import Planner, endings, turns
from daifugo.ai.prime.playouts import Choice, Foul, Playouts, Table, field_of, whole_hand
from daifugo.cards import Cards, without
from daifugo.dealt import Action, Draw, View
from daifugo.prime.judging import judge
from daifugo.prime.legal.packed import ENDINGS, pack, value_of
from daifugo.seats import Pass

Skill = Callable[[View[prime.Game], Book, Random], Action]
_GUESSES = 0.25  # of a beginner's turns
_BATCHES = (24, 56, 100, 160)  # how many guesses at the hidden cards have been tried after each
_STEPS = 14_000  # of playouts, for one decision
_SHORTLIST = 10
# Playouts are few and rough, so each choice gets a head start or a handicap, in chances of winning.
_A_TURN_SAVED, _A_SURE_RUN, _A_FOUL = 0.03, 0.1, -0.05


def beginner(view: View[prime.Game], book: Book, rng: Random) -> Action:
    """Any play that it knows, and now and then a number that looks prime."""
    hand, field = pack(view.hand), field_of(view.state)
    known = list(book.members(book.fitting(hand, field, view.state.revolution)))
    count = field[0] if field else min(len(view.hand), rng.choice([2, 2, 3]))
    if book.complete < count <= min(3, len(view.hand)) and rng.random() < _GUESSES:
        guess = _arranged(tuple(rng.sample(view.hand, count)), rng)
        if endings(pack(guess.cards)) and _fits(view, guess) and _can_afford(view, count):
            return guess
    return rng.choice(known).laid_from(hand) if known else _draw_or_pass(view)


def greedy(view: View[prime.Game], book: Book, rng: Random) -> Action:
    """Leads its longest play and answers with its weakest. It draws when it has none."""
    entry = book.plainest(pack(view.hand), field_of(view.state), view.state.revolution)
    return entry.laid_from(pack(view.hand)) if entry else _draw_or_pass(view)


def planning(view: View[prime.Game], book: Book, rng: Random) -> Action:
    """Keeps a hand that can be laid. It does not count cards: any that it does not hold may be anywhere."""
    hand, others = pack(view.hand), without(view.state.rules.deck, view.hand)
    sizes = [count for seat, count in enumerate(view.counts) if seat != view.seat]
    rivals = [[pack(rng.sample(others, count)) for count in sizes] for _ in range(12)]
    planner = Planner(book, view.state.revolution, rivals)
    best = next(iter(planner.ranked(hand, field_of(view.state))), None)
    if best is None:
        return Pass() if book.is_one_play(hand) else _draw_or_pass(view)
    rest = best.taken_from(hand)
    spoils_hand = turns(book, rest) >= max(3, turns(book, hand))
    if spoils_hand and _may_draw(view) and turns(book, hand) > 2:
        return Draw()
    return best.laid_from(hand)


def sampling(view: View[prime.Game], book: Book, rng: Random) -> Action:
    """Counts cards, guesses the hidden ones many times, and plays out its likeliest moves on each guess."""
    hand, field = pack(view.hand), field_of(view.state)
    guesses = [Table.guess(view, rng) for _ in range(_BATCHES[-1])]
    # A rival may draw before it answers.
    rivals = [[hand + sum(guess.pile[:1]) for hand in guess.hands[1:]] for guess in guesses[:40]]
    planner = Planner(book, view.state.revolution, rivals)
    ranked = planner.ranked(hand, field, 40 if len(view.hand) < 15 else 15)  # a large hand is slow to score
    surest = max(ranked, key=lambda entry: planner.run(hand, entry), default=None)
    if surest and not surest.taken_from(hand):
        return surest.laid_from(hand)
    fouls = _fouls(view, book, rng)
    of_each_count = {len(entry.main): entry for entry in reversed(ranked)}.values()
    best = planner.score(hand, ranked[0]) if ranked else 0
    starts: dict[Choice | Draw, float] = {
        entry: _A_TURN_SAVED * (planner.score(hand, entry) - best) + _A_SURE_RUN * planner.run(hand, entry)
        for entry in (*ranked[:_SHORTLIST], *of_each_count, *filter(None, [surest]))
    }
    starts |= dict.fromkeys(fouls, _A_FOUL)
    starts |= dict.fromkeys([*[Draw()] * _may_draw(view), *[None] * (bool(field) or not ranked)], 0)
    choice = _best(starts, guesses, Playouts(book, planner))
    if isinstance(choice, Entry):
        return choice.laid_from(hand)
    return fouls[choice] if isinstance(choice, Foul) else choice or Pass()


def _best(starts: dict[Choice | Draw, float], guesses: list[Table], playouts: Playouts) -> Choice | Draw:
    """Drops the worse half of the choices after each batch of guesses."""
    wins, tried = dict.fromkeys(starts, 0.0), 0
    left = list(starts)
    for end in _BATCHES:
        while tried < end and len(left) > 1 and playouts.steps < _STEPS:
            for choice in left:
                wins[choice] += playouts.result(guesses[tried], choice, plain=tried % 2 == 0)
            tried += 1
        left.sort(key=lambda choice: wins[choice] / max(tried, 1) + starts[choice], reverse=True)
        left = left[: ceil(len(left) / 2)]
    return left[0]


def _fouls(view: View[prime.Game], book: Book, rng: Random) -> dict[Foul, prime.Play]:
    """None depends on whether its number is prime: the whole hand is a gamble, and the others end in an even card."""
    field, hand = view.state.field, view.hand
    fouls = {}
    if len(hand) > book.complete and _fits(view, everything := _arranged(hand, rng)):
        fouls[whole_hand(pack(hand))] = everything
    evens = [card for card in hand if not card.is_joker and value_of(card) % 2 == 0]
    if field and evens and 1 < len(field.cards) < len(hand):
        even = min(evens, key=value_of) if view.state.revolution else max(evens, key=value_of)
        rest = sorted(without(hand, [even]), key=value_of, reverse=not view.state.revolution)
        cards = (*rest[: len(field.cards) - 1], even)
        if not any(card.is_joker for card in cards) and _fits(view, play := prime.Play(cards)):
            fouls[Foul(len(cards))] = play
            # The rest of the hand as one factor can never be right, and doubles the hand.
            factor = _arranged(without(hand, cards), rng)
            if _fits(view, doubling := prime.Play(cards, ((factor.cards,),), factor.jokers)):
                fouls[Foul(len(hand))] = doubling
    # With no pile a foul gains nothing, and two players could foul for ever.
    return {
        replace(foul, cards=view.state.rules.penalty_for(foul.cards)): play
        for foul, play in fouls.items()
        if (view.pile or foul.chance) and _can_afford(view, foul.cards)
    }


def _arranged(cards: Cards, rng: Random) -> prime.Play:
    """In any order that has an ending last. The jokers keep it from being a multiple of three."""
    order = rng.sample(cards, len(cards))
    order.append(order.pop(next((at for at, card in enumerate(order) if value_of(card) in (0, *ENDINGS)), -1)))
    jokers = [rng.choice(ENDINGS) for card in order if card.is_joker]
    if jokers and (sum(map(value_of, order)) + sum(jokers)) % 3 == 0:
        jokers[-1] = 3 if jokers[-1] % 3 else 1
    return replace(prime.Play(tuple(order)), jokers=tuple(jokers))


def _fits(view: View[prime.Game], play: prime.Play) -> bool:
    """Whether the referee will take it, as a play or as a foul. That tells nothing of which."""
    return judge(play, view.state.field, revolution=view.state.revolution, rules=view.state.rules).accepted


def _can_afford(view: View[prime.Game], cards: int) -> bool:
    """Whether a foul with that many would leave it in the game."""
    rules = view.state.rules
    return not rules.loses_with(len(view.hand) + min(rules.penalty_for(cards), len(view.pile)))


def _may_draw(view: View[prime.Game]) -> bool:
    return bool(view.pile) and not view.state.drew and not view.state.rules.loses_with(len(view.hand) + 1)


def _draw_or_pass(view: View[prime.Game]) -> Action:
    return Draw() if _may_draw(view) else Pass()
