"""What a computer player says when it is asked to give, discard, bomb or stop."""

from daifugo.ai.classic.bits import bits_of
from daifugo.ai.classic.groups import traits_under
from daifugo.ai.classic.plans import plan
from daifugo.cards import Cards, without
from daifugo.classic import Game, Lay, apply
from daifugo.classic.combinations import STRENGTH
from daifugo.classic.legal import by_strength, legal_stops
from daifugo.dealt import Action, Ask, Bomb, Give, View
from daifugo.rulings import Topic
from daifugo.seats import Pass

_BOMB_AT_RIVALS = 0.3  # what it is worth to rid the others of the top rank, in leads


def simple_answer(view: View[Game], ask: Ask) -> Action:
    """Gets rid of its weakest cards, as many as it may, and stops an 8 whenever it has two 4s."""
    if ask.topic == Topic.STOP:
        return next((play for play in legal_stops(view.state, ask.seat, view.hand) if not play.jokers), Pass())
    cards = _weakest_first(view)
    if ask.topic == Topic.BOMB:
        return Bomb("".join(dict.fromkeys(card.rank for card in cards if not card.is_joker))[: ask.most])
    return Give(cards[: ask.most])


def planned_answer(view: View[Game], ask: Ask) -> Action:
    """Whatever leaves the best hand."""
    if ask.topic == Topic.STOP:
        return _stop(view, ask)
    return _bomb(view, ask) if ask.topic == Topic.BOMB else _give(view, ask)


def _weakest_first(view: View[Game]) -> Cards:
    cards = sorted(view.hand, key=by_strength, reverse=view.state.revolution)
    return tuple(sorted(cards, key=lambda card: card.is_joker))


def _cost(view: View[Game], hand: Cards) -> float:
    return plan(bits_of(hand), traits_under(view.state.rules), view.state.revolution).cost


def _give(view: View[Game], ask: Ask) -> Give:
    hand = _weakest_first(view)
    if len(hand) <= ask.most:
        return Give(hand)
    choices: list[Cards] = [()]
    for _ in range(ask.most):
        longer = ((*choices[-1], card) for card in without(hand, choices[-1]))
        choices.append(min(longer, key=lambda cards: _cost(view, without(hand, cards))))
    return Give(min(reversed(choices[ask.least :]), key=lambda cards: _cost(view, without(hand, cards))))


def _bomb(view: View[Game], ask: Ask) -> Bomb:
    held = "".join(dict.fromkeys(card.rank for card in view.hand))
    if held and "X" not in held and len(held) <= ask.most:
        return Bomb(held)
    order = STRENGTH[::-1] if view.state.revolution else STRENGTH
    live = {card.rank for card in without(view.state.rules.deck, view.hand) if card not in view.state.played}

    def cost(ranks: str) -> float:
        harm = sum(2 * order.index(rank) / (len(order) - 1) - 1 for rank in ranks if rank in live)
        return _cost(view, tuple(card for card in view.hand if card.rank not in ranks)) - _BOMB_AT_RIVALS * harm

    ranks = ""
    for _ in range(ask.most):
        ranks = min([ranks, *(ranks + rank for rank in order if rank not in ranks)], key=cost)
    return Bomb(ranks)


def _stop(view: View[Game], ask: Ask) -> Action:
    """A stop wins the lead, which is worth one play."""
    best: tuple[float, Action] = _cost(view, view.hand) + 1, Pass()
    for play in legal_stops(view.state, ask.seat, view.hand):
        rest = without(view.hand, play.cards)
        if not rest and ask.seat in apply(view.state, Lay(play, ask.seat))[1].standings.top:
            return play
        if rest and (cost := _cost(view, rest)) < best[0]:
            best = cost, play
    return best[1]
