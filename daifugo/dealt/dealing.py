"""Starting a dealt game, from a shuffle or from given cards."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import Any

from daifugo import classic, prime
from daifugo.cards import Card, check_hand, ranks_of, without
from daifugo.classic.series import exchanges_after
from daifugo.dealt.classic_game import ClassicGame
from daifugo.dealt.game import DealtGame
from daifugo.dealt.hands import Hands
from daifugo.dealt.prime_game import PrimeGame
from daifugo.errors import InputError
from daifugo.records.record import Record
from daifugo.seats import check_players
from daifugo.variants import Rules, variant_of


def deal(
    players: Sequence[str], rules: Rules, seed: int | Random, *, leader: int = 0, previous: Sequence[int] = ()
) -> DealtGame[Any]:
    """The same seed gives the same deal. Where players must not guess it, give a `random.SystemRandom`.

    `previous` is the last classic game's ranking. The game then opens with the exchange, and the rules say who leads.
    """
    check_players(players, variant_of(rules).most_players)
    shuffled = list(rules.deck)
    (seed if isinstance(seed, Random) else Random(seed)).shuffle(shuffled)
    if isinstance(rules, prime.Rules):
        sizes = [hand.count or 0 for hand in prime.new_game(players, rules).hands]
    else:
        sizes = list(classic.deal(len(players), rules))
    cards = iter(shuffled)
    hands = [tuple(islice(cards, size)) for size in sizes]
    return from_hands(players, rules, hands, pile=tuple(cards), leader=leader, previous=previous)


def from_hands(
    players: Sequence[str],
    rules: Rules,
    hands: Sequence[Sequence[Card]],
    *,
    pile: Sequence[Card] = (),
    leader: int = 0,
    previous: Sequence[int] = (),
) -> DealtGame[Any]:
    """A game with chosen cards. `pile` is the top of the prime game's pile, and the rest of the deck lies under it."""
    named = [card for cards in (*hands, pile) for card in cards]
    check_hand(named, rules.deck)
    if isinstance(rules, classic.Rules):
        classic.Play(tuple(named) or rules.deck)  # insists on suits
        first = previous[-1] if previous else leader
        start = classic.new_game(players, rules, hands=list(map(len, hands)), leader=first, previous=previous)
        game = ClassicGame(state=start, record=Record(start), cards=Hands.dealt(hands))
        return game.begin(exchanges_after(start.previous) if previous else ())
    if previous:
        raise InputError("only the classic game has an exchange")
    real = Hands.dealt([rules.deck]).find(0, named) or ()
    supply = iter(real)
    cards = Hands.dealt([tuple(islice(supply, len(hand))) for hand in hands])
    stock = (*supply, *without(rules.deck, real))
    state = prime.new_game(players, rules, hands=[prime.Hand.of(ranks_of(hand)) for hand in hands], leader=leader)
    return PrimeGame(state=state, record=Record(state), cards=cards, pile=stock, face_up=(False,) * len(stock))
