"""Prime Daifugō as a `Variant`."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import takewhile

from daifugo.cards import JOKER, Card
from daifugo.errors import InputError
from daifugo.prime.events import Event, Lay, Return, TimeOut
from daifugo.prime.game import MOST_PLAYERS, Game, new_game
from daifugo.prime.hands import UNSEEN, Hand
from daifugo.prime.judging import judge
from daifugo.prime.notation import parse_play
from daifugo.prime.plays import JOKER_VALUES, Play
from daifugo.prime.rules import PRESETS, Rules
from daifugo.rulings import Ruling
from daifugo.seats import Pass
from daifugo.timing import Time
from daifugo.variant import BaseVariant, Part

HAND_SIZES = (11, 7, 5)


class PrimeVariant(BaseVariant[Game, Rules, Play, Event]):
    """Prime Daifugō."""

    name, presets, most_players, joker_values = "prime", PRESETS, MOST_PLAYERS, JOKER_VALUES
    spells_numbers = has_draws = True

    def usual_hands(self, rules: Rules, players: int, leader: int = 0) -> tuple[int, ...]:
        sizes = (size for size in (rules.hand_size, *HAND_SIZES) if size * players < rules.deck_size)
        return (next(sizes, max(1, (rules.deck_size - 1) // players)),) * players

    def new_game(self, players: Sequence[str], rules: Rules, hands: Sequence[int], leader: int = 0) -> Game:
        return new_game(players, rules, hands=[Hand.about(count) for count in hands] or None, leader=leader)

    def uncounted_game(self, players: Sequence[str], rules: Rules) -> Game:
        return new_game(players, rules, hands=[Hand.unknown()] * len(players))

    def next_game(self, start: Game, ended: Game, leader: int | None) -> Game:
        counts = [hand.count for hand in start.hands if hand.count]
        hands = counts if len(counts) == len(start.players) else self.usual_hands(start.rules, len(start.players))
        return self.new_game(start.players, start.rules, hands, leader or 0)

    def parse(self, text: str) -> Play:
        return parse_play(text)

    def parts(self, play: Play) -> list[Part]:
        values, parts = iter(play.jokers), list[Part]()
        signs = ["^" if at else "×" for term in play.factors for at in range(len(term))]
        for sign, number in zip(["", "=", *signs[1:]], play.numbers, strict=False):
            parts += [Part(sign=sign)] * bool(sign)
            parts += [Part(card, value=next(values, None) if card.is_joker else None) for card in number]
        return parts

    def write(self, parts: Sequence[Part]) -> str:
        cards = [part.card for part in parts if part.card]
        # Suits never matter here, and a misread one must not make two cards into one used twice.
        suited = len(set(cards)) == len(cards) - (cards.count(JOKER) > 1)
        words = (str(part.card if suited else part.card.rank) if part.card else part.sign for part in parts)
        values = takewhile(lambda value: value is not None, (part.value for part in parts if part.is_joker))
        return " ".join(filter(None, words)) + "".join(f"|X={value}" for value in values)

    def typed(self, text: str, field_size: int = 0) -> list[Part]:
        play = parse_play(text)
        if play.malformed:
            raise InputError("write the number, then = and factors joined by × or ^, with each card used once")
        if play.in_digits and field_size in play.counts:
            main = play.laid_as(field_size)
            play = Play(main.cards, play.factors, main.jokers + play.jokers[play.cards.count(JOKER) :])
        return self.parts(play)

    def judge(self, move: Play | Pass, on: Play | None, revolution: bool, rules: Rules) -> Ruling:
        return judge(move, on, revolution=revolution, rules=rules)

    def surplus(self, play: Play, rules: Rules) -> str:
        if play.in_digits:  # they do not say which cards were laid
            return ""
        deck = Counter(card.rank for card in rules.deck)
        return "".join(Counter(card.rank for card in play.all_cards) - deck)

    def lay(self, text: str, seat: int | None, drawn: str | None, last: bool) -> Event:
        """With no text, it is a foul whose cards nobody noted."""
        return Lay(parse_play(text) if text else None, seat, drawn=drawn, last=last)

    def time_out(self, seat: int | None) -> Event:
        return TimeOut(seat)

    def answer(self, ranks: str, numbers: tuple[int, ...]) -> Event:
        return Return(ranks or UNSEEN * sum(numbers))

    def cards_held(self, game: Game, seat: int) -> int | None:
        return game.hands[seat].count

    def field_size(self, game: Game) -> int:
        return len(game.field.cards) if game.field else 0

    def spent(self, game: Game, on_field: Collection[Card]) -> set[Card]:
        return set(on_field) - {JOKER}  # the rest go back under the pile

    def time(self, game: Game) -> Time | None:
        return game.time

    def banks(self, game: Game) -> tuple[float, ...]:
        return game.banks if game.rules.bank_seconds else ()

    def with_turn_seconds(self, rules: Rules, seconds: int) -> Rules:
        return replace(rules, turn_seconds=seconds, bank_seconds=rules.bank_seconds if seconds else 0)

    def turn_seconds(self, rules: Rules) -> int:
        return rules.turn_seconds

    def time_out_disqualifies(self, rules: Rules) -> bool:
        return rules.time_out == "disqualify"

    def shows_factors(self, rules: Rules) -> bool:
        return rules.show_factors
