"""Classic Daifugō as a `Variant`."""

from collections.abc import Collection, Sequence

from daifugo import classic
from daifugo.cards import JOKER, RANKS, Card
from daifugo.classic.events import Answer, Event, Lay
from daifugo.classic.game import Game
from daifugo.classic.legality import could_grow_into_a_play
from daifugo.classic.plays import Play
from daifugo.classic.rules import PRESETS, Rules
from daifugo.classic.setup import MOST_PLAYERS
from daifugo.rulings import Effect, Ruling
from daifugo.seats import Pass, check_players
from daifugo.variant import BaseVariant, Part


class ClassicVariant(BaseVariant[Game, Rules, Play, Event]):
    """Classic Daifugō."""

    name, presets, most_players, joker_values = "classic", PRESETS, MOST_PLAYERS, range(1, len(RANKS) + 1)
    spells_numbers = has_draws = False

    def usual_hands(self, rules: Rules, players: int, leader: int = 0) -> tuple[int, ...]:
        dealt = classic.deal(players, rules)
        return dealt[-leader:] + dealt[:-leader]

    def new_game(self, players: Sequence[str], rules: Rules, hands: Sequence[int], leader: int = 0) -> Game:
        check_players(players, MOST_PLAYERS)
        return classic.new_game(players, rules, hands=hands or classic.deal(len(players), rules), leader=leader)

    def uncounted_game(self, players: Sequence[str], rules: Rules) -> Game:
        return classic.new_game(players, rules)

    def next_game(self, start: Game, ended: Game, leader: int | None) -> Game:
        """The titles carry over."""
        return classic.next_game(ended, hands=classic.deal(len(ended.players), ended.rules), leader=leader)

    def leads_by_title(self, rules: Rules) -> bool:
        return rules.later_lead == "daihinmin"

    def parse(self, text: str) -> Play:
        return classic.parse_play(text)

    def parts(self, play: Play) -> list[Part]:
        values = iter([RANKS.index(card.rank) + 1 for card in play.declared])
        return [Part(card, value=next(values, None) if card.is_joker else None) for card in play.cards]

    def write(self, parts: Sequence[Part]) -> str:
        return " ".join(f"X={RANKS[part.value - 1]}" if part.value else str(part.card) for part in parts if part.card)

    def judge(self, move: Play | Pass, on: Play | None, revolution: bool, rules: Rules) -> Ruling:
        return classic.judge(move, on, revolution=revolution, rules=rules)

    def is_unfinished(self, cards: tuple[Card, ...], rules: Rules) -> bool:
        return bool(cards) and not self.is_a_lead(cards, rules) and could_grow_into_a_play(Play(cards), rules)

    def lay(self, text: str, seat: int | None, drawn: str | None, last: bool) -> Event:
        return Lay(classic.parse_play(text), seat, last=last)

    def time_out(self, seat: int | None) -> Event:
        return Pass(seat)

    def answer(self, ranks: str, numbers: tuple[int, ...]) -> Event:
        return Answer(numbers, ranks)

    def cards_held(self, game: Game, seat: int) -> int | None:
        return game.hands[seat]

    def field_size(self, game: Game) -> int:
        return game.field.size if game.field else 0

    def spent(self, game: Game, on_field: Collection[Card]) -> set[Card]:
        return {*game.played, *[JOKER] * (game.jokers_played >= game.rules.jokers > 0)}

    def may_beat_own_play(self, game: Game, seat: int | None) -> bool:
        return game.field is not None and seat == game.owner

    def lock(self, game: Game) -> str:
        return game.lock

    def opens_with_exchange(self, start: Game) -> bool:
        return bool(start.previous)

    def warns_of(self, ruling: Ruling, after: Game) -> bool:
        # While a local rule's question is open, no place has been given yet.
        is_forbidden = Effect.FORBIDDEN_FINISH in ruling.effects or bool(after.pending and after.pending.forbidden)
        return is_forbidden and after.rules.warn_forbidden_finish
