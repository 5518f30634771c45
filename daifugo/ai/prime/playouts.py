"""Quick games from a guess at the hidden cards. They only estimate: the referee rules on every real move."""

from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from daifugo import prime
from daifugo.ai.prime.book import Book, Entry, Field
from daifugo.ai.prime.planning import USUAL, Planner, chance_of_prime, endings, turns
from daifugo.dealt import Draw, View
from daifugo.prime.judging import field_value
from daifugo.prime.legal.packed import Packed, pack, size, unpack
from daifugo.seats import seats_after

_MOST_TURNS = 30


@dataclass(frozen=True)
class Foul:
    """Laying cards to draw that many (カマトト), and perhaps to go out by luck (全出し)."""

    cards: int
    chance: float = 0


Choice = Entry | Foul | None  # None is a pass


def field_of(state: prime.Game) -> Field:
    return (len(state.field.cards), field_value(state.field)) if state.field else None


@dataclass
class Table:
    """One way that the cards may lie. Seat 0 is the viewer, and is on turn."""

    hands: list[Packed]
    pile: list[Packed]  # a card each, top first
    laid: Packed
    field: Field
    waiting: int  # turns until the field clears
    revolution: bool

    @staticmethod
    def guess(view: View[prime.Game], rng: Random) -> "Table":
        state = view.state
        unseen = iter(rng.sample([pack([card]) for card in view.unseen], len(view.unseen)))
        seats = [seat for seat in seats_after(state.current - 1, len(view.counts)) if state.standings.is_in(seat)]
        hands = [pack(view.known[at]) + sum(islice(unseen, view.counts[at] - len(view.known[at]))) for at in seats]
        pile = [pack([card]) if card else next(unseen) for card in view.pile]
        waiting = len(state.waiting.intersection(seats))
        return Table(hands, pile, pack(sum(view.table, ())), field_of(state), waiting, state.revolution)

    def copy(self) -> "Table":
        return replace(self, hands=self.hands[:], pile=self.pile[:])

    def draw(self, seat: int, count: int = 1) -> None:
        self.hands[seat] += sum(self.pile[:count])
        del self.pile[:count]

    def move(self, seat: int, choice: Choice) -> int:
        """The seat that is next."""
        if isinstance(choice, Entry):
            rest = choice.taken_from(self.hands[seat])
            self.laid, self.hands[seat] = self.laid + self.hands[seat] - rest, rest
            self.field, self.waiting = choice.field, 1 if choice.clears else len(self.hands)
            self.revolution ^= choice.turns_order
        elif choice:
            self.draw(seat, choice.cards)
        self.waiting -= 1
        if self.field and not self.waiting:
            if len(self.pile) < _MOST_TURNS // 2:  # or nobody will get that far
                self.pile += [pack([card]) for card in unpack(self.laid)]
            self.field, self.laid = None, 0
        return seat if isinstance(choice, Entry) and choice.clears else (seat + 1) % len(self.hands)


class Playouts:
    """Everyone in them knows the same book and follows the same quick habits."""

    def __init__(self, book: Book, planner: Planner) -> None:
        self._book, self._planner = book, planner
        self._habits: dict[tuple[Packed, Field, bool, bool], Entry | None] = {}
        self._after_draw: dict[Packed, Entry | None] = {}
        self.steps = 0

    def result(self, guess: Table, first: Choice | Draw, plain: bool) -> float:
        """The viewer's chance of being first out. With `plain`, the others do not look ahead, as many people do not."""
        table = guess.copy()
        choice = self._draw_and_plan(table) if isinstance(first, Draw) else first
        won, open_ = 0.0, 1.0
        seat = 0
        for _ in range(_MOST_TURNS):
            self.steps += 1
            if isinstance(choice, Foul):
                won, open_ = won + open_ * choice.chance * (seat == 0), open_ * (1 - choice.chance)
            after = table.move(seat, choice)
            if not table.hands[seat]:
                return won + open_ * (seat == 0)
            seat, choice = after, self._turn(table, after, plain and after != 0)
        left = [turns(self._book, hand) for hand in table.hands]
        return won + open_ * (left[0] == min(left)) / left.count(min(left))

    def _draw_and_plan(self, table: Table) -> Entry | None:
        """A draw must be judged by as good a play as the others on the shortlist."""
        table.draw(0)
        hand = table.hands[0]
        if hand not in self._after_draw:
            self.steps += 30 * size(hand) * _effort(hand)
            self._after_draw[hand] = next(iter(self._planner.ranked(hand, table.field, 12)), None)
        return self._after_draw[hand]

    def _turn(self, table: Table, seat: int, plain: bool) -> Choice:
        hand = table.hands[seat]
        entry = self._habit(hand, table, plain)
        is_stuck = entry is None or (not plain and entry.taken_from(hand) and endings(hand) <= 1)
        if is_stuck and (plain or not self._book.is_one_play(hand)):
            table.draw(seat)
            entry = self._habit(table.hands[seat], table, plain)
        return entry

    def _habit(self, hand: Packed, table: Table, plain: bool) -> Entry | None:
        key = hand, table.field, table.revolution, plain
        if key not in self._habits:
            self.steps += 3 * _effort(hand)
            self._habits[key] = (self._book.plainest if plain else self._choose)(*key[:3])
        return self._habits[key]

    def _choose(self, hand: Packed, field: Field, revolution: bool) -> Entry | None:
        book = self._book
        fitting = book.fitting(hand, field, revolution) & book.strongest(revolution)
        if not fitting:
            return None
        if whole := fitting & book.by_size.get(size(hand), 0):
            return next(book.members(whole))
        for entry in islice(book.members(fitting, revolution and bool(field)), 25 * (size(hand) <= 3 * USUAL)):
            if book.is_one_play(entry.taken_from(hand)):
                return entry
        if not field:
            fitting &= book.of_count(len(next(book.members(fitting)).main))
        # Endings are kept while the other cards need them.
        spare = endings(hand) - (size(hand) - 1) // USUAL
        for most in range(max(1, spare), USUAL + 1):
            if frugal := fitting & book.with_few_endings(most):
                fitting = frugal
                break
        return next(book.members(fitting, rising=revolution == bool(field)))


def _effort(hand: Packed) -> int:
    """Each joker multiplies the plays to look through."""
    return 1 << min(hand & 255, 4)


def whole_hand(hand: Packed) -> Foul:
    return Foul(size(hand), chance_of_prime(hand))
