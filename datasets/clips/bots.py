"""Simple players that make records for tables which no published record covers."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from random import Random

from daifugo import DECK, JOKER, Card, Pass, Record, Verdict, classic, prime
from daifugo.classic.combinations import STRENGTH

NAMES = ("Aoi", "Ren", "Mei", "Sora", "Yui")
_MOST_EVENTS = 300


def classic_record(rng: Random, players: int) -> Record:
    deck = rng.sample(DECK, len(DECK))
    hands = [deck[seat::players] for seat in range(players)]
    game = classic.new_game(NAMES[:players], hands=[len(hand) for hand in hands])
    record = Record(game)
    while (seat := game.turn) is not None:
        plays = [play for play in _combinations(hands[seat]) if classic.apply(game, classic.Lay(play))[0].accepted]
        event: classic.Event = Pass()
        if plays and (game.field is None or rng.random() < 0.8):
            weights = [len(play.cards) ** 2 / (1 + 4 * play.jokers) / (2 + _weakest(play)) ** 2 for play in plays]
            [play] = rng.choices(plays, weights)
            event = classic.Lay(play)
            for card in play.cards:
                hands[seat].remove(card)
        record, game = record.add(event), classic.apply(game, event)[1]
    return record


def _weakest(play: classic.Play) -> int:
    return min((STRENGTH.index(card.rank) for card in play.naturals), default=len(STRENGTH))


def _combinations(hand: list[Card]) -> Iterator[classic.Play]:
    for size in range(1, 5):
        for cards in combinations(sorted(hand, key=lambda card: STRENGTH.find(card.rank)), size):
            naturals = [card for card in cards if card != JOKER]
            if len({card.rank for card in naturals}) <= 1 or (size > 2 and len({card.suit for card in naturals}) == 1):
                yield classic.Play(cards)


def prime_record(rng: Random, players: int) -> Record:
    deck = [Card(card.rank) for card in rng.sample(DECK, len(DECK))]
    hands = [deck[seat * 9 : seat * 9 + 9] for seat in range(players)]
    pile = deck[players * 9 :]
    game = prime.new_game(NAMES[:players], hands=[prime.Hand.of("".join(map(str, hand))) for hand in hands])
    record, field = Record(game), list[Card]()
    while (seat := game.turn) is not None and len(record.events) < _MOST_EVENTS:
        events: list[prime.Event] = []
        play = _choose_number(rng, hands[seat], game)
        if play is None:
            events += [prime.Draw(pile[0].rank)] * (bool(pile) and rng.random() < 0.4) if pile else []
            hands[seat] += [pile.pop(0) for _ in events]
            events.append(Pass())
        elif (ruling := prime.judge(play, game.field, revolution=game.revolution)).verdict == Verdict.FOUL:
            drawn, pile = pile[: ruling.penalty], pile[ruling.penalty :]
            hands[seat] += drawn
            events.append(prime.Lay(play, drawn="".join(map(str, drawn))))
        else:
            for card in play.all_cards:
                hands[seat].remove(card)
            field += play.cards
            pile += play.all_cards[len(play.cards) :]
            events.append(prime.Lay(play))
        for event in events:
            record, game = record.add(event), prime.apply(game, event)[1]
        if game.field is None:
            pile, field = pile + field, []
    return record


def _choose_number(rng: Random, hand: list[Card], game: prime.Game) -> prime.Play | None:
    """The first valid play among some tries, or now and then a foul."""
    size = len(game.field.cards) if game.field else rng.randint(1, min(5, len(hand)))
    careless = rng.random() < 0.15
    for _ in range(rng.choice([4, 30]) if size <= len(hand) else 0):
        cards = tuple(rng.sample(hand, size))
        play = prime.Play(cards, jokers=tuple(rng.randint(1, 13) for card in cards if card == JOKER and size > 1))
        verdict = prime.judge(play, game.field, revolution=game.revolution).verdict
        if verdict == Verdict.FOUL and (factored := _with_factors(play, hand)):
            return factored
        if verdict == Verdict.VALID or (verdict == Verdict.FOUL and careless):
            return play
    return None


def _with_factors(play: prime.Play, hand: list[Card]) -> prime.Play | None:
    value = int(play.spelled()[0])
    text = str(prime.factorise(value))
    if value == 1 or "0" in text:
        return None
    factored = replace(play, factors=prime.parse_play(f"{value}={text}").factors)
    held = all(factored.all_cards.count(card) <= hand.count(card) for card in factored.all_cards)
    return factored if held else None
