"""What the two dealt games share. The referee's rules decide everything; a dealt game moves the real cards."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar, cast

from daifugo import classic, prime
from daifugo.cards import Card, Cards, without
from daifugo.dealt.actions import Action, Ask, Give, Move
from daifugo.dealt.hands import Hands
from daifugo.errors import InputError
from daifugo.records.record import Event, Record
from daifugo.records.replaying import apply_event
from daifugo.rulings import Reason, Ruling, refusal
from daifugo.seats import Pass, check_seat

GameT = TypeVar("GameT", prime.Game, classic.Game)


@dataclass(frozen=True, kw_only=True)
class View(Generic[GameT]):
    """All that one seat, or a spectator, may know."""

    seat: int | None
    state: GameT  # as a referee who sees no hand knows it
    hand: Cards
    counts: tuple[int, ...]
    waiting: int | None  # the seat that must act; None after the end
    ask: Ask | None
    table: tuple[Cards, ...]  # the plays since the field last cleared, oldest first
    moves: tuple[Move, ...]
    # What a player who forgets nothing could add.
    known: tuple[Cards, ...]  # cards that each seat is sure to hold
    pile: tuple[Card | None, ...]  # top first; a card is named if it went under the pile face up
    unseen: Cards  # the cards that are in no known place


@dataclass(frozen=True, kw_only=True)
class DealtGame(ABC, Generic[GameT]):
    """Made by `deal` and `from_hands`. It holds every secret, so give a player only its `view`."""

    state: GameT
    record: Record
    cards: Hands
    table: tuple[Cards, ...] = ()
    moves: tuple[Move, ...] = ()
    opening: Any = None  # this game before its first move

    @property
    def hands(self) -> tuple[Cards, ...]:
        return self.cards.held

    @property
    def ranking(self) -> tuple[int, ...] | None:
        return self.state.ranking

    @property
    def waiting(self) -> int | None:
        return self.ask.seat if self.ask else self.state.turn

    @property
    @abstractmethod
    def ask(self) -> Ask | None: ...

    def act(self, seat: int, action: Action) -> tuple[Ruling, Self]:
        """The ruling, and the game after it. An action that is not accepted returns the same game."""
        if not self._takes(action):
            raise InputError("that is not something that a player of this game can do")
        check_seat(seat, self.state.players)
        if self.ranking:
            return refusal(Reason.GAME_OVER), self
        if seat != self.waiting or (isinstance(action, Pass) and action.seat not in (None, seat)):
            return refusal(Reason.OUT_OF_TURN), self
        return self._act(seat, action)

    @abstractmethod
    def time_out(self) -> tuple[Ruling, Self]:
        """The waiting seat's time is up. If it cannot pass, it does the least that it can."""

    def view(self, seat: int | None) -> View[GameT]:
        """A seat of None is a spectator."""
        check_seat(seat, self.state.players)
        known: tuple[Cards, ...] = self.cards.known_to(seat)
        pile = self._pile()
        placed = [card for cards in (*known, *self.table, pile, self._gone(seat)) for card in cards if card]
        return View(
            seat=seat,
            state=self._public_state(),
            hand=() if seat is None else self.hands[seat],
            counts=tuple(map(len, self.hands)),
            waiting=self.waiting,
            ask=self.ask,
            table=self.table,
            moves=tuple(move.seen_from(seat) for move in self.moves),
            known=known,
            pile=pile,
            unseen=without(self.state.rules.deck, placed),
        )

    @abstractmethod
    def _takes(self, action: object) -> bool: ...

    @abstractmethod
    def _act(self, seat: int, action: Action) -> tuple[Ruling, Self]: ...

    def _public_state(self) -> GameT:
        return self.state

    def _pile(self) -> tuple[Card | None, ...]:
        return ()

    def _gone(self, seat: int | None) -> Cards:
        """The cards that this seat saw leave the game."""
        return ()

    def _referee(self, event: Event) -> tuple[Ruling, Self]:
        ruling, state = apply_event(self.state, event)
        if not ruling.accepted:
            return ruling, self
        return ruling, replace(self, state=cast(GameT, state), record=self.record.add(event))

    def _noting(self, before: Self, move: Move) -> Self:
        return replace(self, moves=(*self.moves, replace(move, count=len(move.cards))), opening=self.opening or before)

    def _given(self, seat: int, action: Give) -> Cards | Ruling:
        """The real cards, or why they cannot be given."""
        if self.ask is None:
            return refusal(Reason.NOTHING_ASKED)
        if not self.ask.least <= len(action.cards) <= self.ask.most:
            return refusal(Reason.BAD_ANSWER)
        cards = self.cards.find(seat, action.cards)
        return refusal(Reason.NOT_IN_HAND) if cards is None else cards
