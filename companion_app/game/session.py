"""The one owner of a game. Every front sends it commands, and nothing else changes the game."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from companion_app.game import commands as do
from companion_app.game import corrections, going_out
from companion_app.game.clock import TurnClock, turn_of
from companion_app.game.commands import Command, Stamp
from companion_app.game.corrections import Undoable
from companion_app.game.draft import Draft
from companion_app.game.inference import Line
from companion_app.game.journal import Journal
from companion_app.game.moves import Kind, Move, new_id
from companion_app.game.notation import check_draft
from companion_app.game.questions import EXCHANGE
from companion_app.game.referee import Attempt, Referee
from companion_app.game.stamps import DoubleTaps, StaleError, check_turn, moved_on
from companion_app.game.timeline import Timeline
from daifugo import DECK, InputError, Topic
from daifugo.seats import check_seat

_NEWS_SECONDS = 15
_LONGEST_HOLD = 120  # seconds, in case the phone that held the clock has gone


@dataclass(frozen=True)
class Proposal:
    """Cards that the camera takes for a play, before it is declared. Nothing here depends on primality."""

    id: str
    draft: Draft
    seat: int | None
    progress: float | None  # towards being declared by stillness; None if only a tap can
    is_short: bool  # of the field's count


@dataclass(frozen=True)
class News:
    """What the last command did that the players would not see from the game alone."""

    undone: Undoable | None = None
    reassigned: tuple[tuple[int, int], ...] = ()  # the position and new seat of each move that changed hands
    overtaken: tuple[Line, ...] = ()  # rulings that came late, when the next play was on the table already


class Session:
    """One game, with its journal, its questions and its clock. Use it from one thread."""

    def __init__(self, journal: Journal, now: Callable[[], float] = time.monotonic) -> None:
        self.journal, self.setup, self.referee, self.clock = (
            journal,
            journal.setup,
            Referee(journal),
            TurnClock(journal),
        )
        self._id, self._now, self._taps = new_id(), now, DoubleTaps(now)
        self._proposal: Proposal | None = None
        self._news = News(), -math.inf
        self._corrected: dict[str, int] = {}  # the revision at which the players last changed each move
        self._holds: dict[str, float] = {}  # when each sender began to hold the clock

    # What the fronts show

    @property
    def stamp(self) -> Stamp:
        referee, ask, revision = self.referee, self.referee.ask, self.journal.revision
        queue = " ".join(attempt.move.id for attempt in referee.waiting)
        return Stamp(
            session=self._id,
            revision=revision,
            seat=self.journal.game.turn if self.setup.seated and not queue else None,
            turn=f"{turn_of(self.journal)} {queue}",
            question=f"{ask.topic} {ask.about} {ask.slot} {ask.draft and ask.draft.spelled()}" if ask else "",
            undo=f"{revision} {queue} {referee.refusal and referee.refusal.line.move.id}",
        )

    @property
    def proposal(self) -> Proposal | None:
        return None if self._proposal is None or self._is_entered(self._proposal.id) else self._proposal

    @property
    def news(self) -> News:
        news, then = self._news
        return news if self._now() - then < _NEWS_SECONDS else News()

    @property
    def undoable(self) -> Undoable | None:
        return corrections.undoable(self.referee)

    @property
    def is_over(self) -> bool:
        return going_out.is_over(self.journal.timeline)

    @property
    def in_focus(self) -> tuple[Move, Draft]:
        """The play that the players are looking at: asked about, proposed, refused or last judged."""
        referee, lines = self.referee, self.journal.timeline.recent
        waiting = (one.move.id for one in referee.waiting[:1] if one.move.kind == Kind.PLAY)
        refused = referee.refusal and referee.refusal.attempt and referee.refusal.attempt.move.id
        judged = (line.move.id for line in reversed(lines) if line.move.kind == Kind.PLAY)
        move_id = next(waiting, None) or (self.proposal and self.proposal.id) or refused or next(judged, None)
        return self.play_of(move_id) if move_id else (Move(Kind.PLAY, ""), Draft())

    def play_of(self, move_id: str) -> tuple[Move, Draft]:
        """Wherever it has got to, with where its cards lie if the camera saw it and it has not been changed."""
        timeline, seen, proposal = self.journal.timeline, self.referee.draft_of(move_id), self.proposal
        if proposal and proposal.id == move_id:
            return Move(Kind.PLAY, move_id, proposal.seat), proposal.draft
        if attempt := next((one for one in self.referee.unsettled if one.move.id == move_id), None):
            return attempt.move, attempt.draft
        if (at := timeline.position(move_id)) is None:
            raise StaleError("that move is no longer in the game")
        return timeline.moves[at], timeline.draft_at(at, seen)

    # What the fronts do

    def propose(self, proposal: Proposal | None) -> None:
        """The camera says what it has in view."""
        self._proposal = proposal

    def perform(self, command: Command) -> None:
        """Raises `InputError` if it is stale, makes no sense or cannot be saved, and then nothing has changed."""
        self.admit(command)
        referee, timeline = self.referee, self.journal.timeline
        if self._goes_on(command):
            self._holds.clear()  # nobody is waiting for that correction
        match command:
            case do.Submit(attempt):
                referee.submit(attempt)
            case do.Withdraw(move):
                referee.withdraw(move)
            case do.OfferLead(attempt):
                referee.offer_lead(attempt)
            case do.PauseClock():
                self.clock.toggle()
            case do.HoldClock(on):
                self._holds[command.sender] = self._now() if on else -math.inf
            case do.AssumeOut(at_end):
                self.journal.commit(going_out.assuming_out(timeline, at_end))
            case _:
                news = self._obey(command)
                self._news = replace(news, reassigned=(*self.journal.timeline.reassigned_since(timeline),)), self._now()

    def admit(self, command: Command) -> None:
        """Raises `StaleError` unless the game is still as the command's sender saw it, in all that matters to it."""
        if (seen := command.stamp) is None:
            return
        self._taps.check(command)
        now = self.stamp
        if seen.session != now.session and not isinstance(command, do.HoldClock | do.SaveMinute):
            raise StaleError("a game has just been opened, so this was not done; look, and try again")
        match command:
            case do.TurnCommand() | do.Submit():
                check_turn(seen, now, self.setup.names)
            case do.Play(move) if not self._is_entered(move):
                check_turn(seen, now, self.setup.names)
            case do.MoveCommand(move) if self._corrected.get(move, 0) > seen.revision:
                raise StaleError("somebody else has just changed that move, so this was not done")
            case do.Answer() | do.SkipAnswer() if seen.question != now.question:
                raise moved_on()
            case do.Undo() | do.SetCount() if seen.undo != now.undo:
                raise moved_on()
        self._taps.note(command)

    def tick(self, seconds: float) -> bool:
        """Lets time pass: saves what could not be saved, and runs the clock. Gives whether a player timed out."""
        if self.referee.unsaved:
            self.referee.go_on()
        if not self.clock.advance(0 if self._is_clock_held() else seconds):
            return False
        # The player may have passed or named their joker without a tap, so the harsh outcomes wait for the table.
        if self.referee.waiting or self.setup.variant.time_out_disqualifies(self.journal.game.rules):
            return False
        self.referee.act(Move(Kind.TIME_OUT))
        return True

    def close(self) -> None:
        self.clock.save()

    def _goes_on(self, command: Command) -> bool:
        is_new_play = isinstance(command, do.Play) and not self._is_entered(command.move)
        return is_new_play or isinstance(command, do.TurnCommand | do.Submit | do.PauseClock)

    def _is_clock_held(self) -> bool:
        """It stands still while the referee is the one who is being waited for, or a move is being corrected."""
        referee, ask, proposal = self.referee, self.referee.ask, self.proposal
        if any(self._now() - since < _LONGEST_HOLD for since in self._holds.values()):
            return True
        if (proposal and not proposal.is_short) or (ask and ask.topic == EXCHANGE):
            return True
        # Naming a joker is part of the turn, unless the others have played on and only the tap is late.
        is_naming_joker = ask is not None and ask.topic == Topic.JOKER and len(referee.waiting) == 1
        return not is_naming_joker and (bool(referee.waiting) or (ask is not None and ask.holds_up))

    def _obey(self, command: Command) -> News:
        referee = self.referee
        match command:
            case do.TurnCommand():
                self._take_turn(command)
            case do.MoveCommand():
                self._change(command)
            case do.Answer() | do.SkipAnswer():
                is_late = len(referee.waiting) > 1 or self.proposal is not None
                referee.answer(command.text) if isinstance(command, do.Answer) else referee.go_without_answer()
                return News(overtaken=(*self.news.overtaken, *referee.ruled) if is_late else ())
            case do.SetCount(seat, count):
                self._check_seat(seat)
                referee.act(Move(Kind.COUNT, seat=seat, numbers=(_in_deck(count),)))
            case do.Resign(seat):
                self._check_seat(seat)
                self._check_settled()
                referee.act(Move(Kind.RESIGN, seat=seat))
            case do.Undo():
                return News(undone=self._undo())
            case _:
                raise InputError("there is no camera for this")
        return News()

    def _take_turn(self, command: do.TurnCommand) -> None:
        referee = self.referee
        if isinstance(command, do.ClearField):
            referee.submit(Attempt(Move(Kind.SWEEP)))  # behind any plays that wait
            return
        if isinstance(command, do.Draw) and not self.setup.variant.has_draws:
            raise InputError("nobody draws in the classic game")
        if isinstance(command, do.TimeUp) and referee.waiting and not self._is_clock_held():
            referee.withdraw(referee.waiting[0].move.id)  # its joker was never named
        self._check_settled()
        kinds = {do.Pass: Kind.PASS, do.Draw: Kind.DRAW, do.TimeUp: Kind.TIME_OUT}
        referee.act(Move(kinds[type(command)]))

    def _check_settled(self) -> None:
        """Until cards are judged the turn is still their player's, and what comes after them must wait."""
        if self.referee.waiting or (self.proposal and not self.proposal.is_short):
            raise InputError("a play has not been judged yet; settle that first")

    def _change(self, command: do.MoveCommand) -> None:
        timeline = self.journal.timeline
        move, draft = self.play_of(command.move) if command.move else (Move(Kind.PLAY), Draft())
        match command:
            case do.Play() if move.kind == Kind.PLAY:
                in_doubt = move.seat_in_doubt and move.seat == command.seat
                move = replace(move, seat=command.seat, seat_in_doubt=in_doubt, lead=command.lead)
                self._put(move, command.draft.as_correction_of(draft))
            case do.Flip() if move.kind == Kind.PLAY and self.setup.variant.spells_numbers:
                self._put(move, draft.flip())
            case do.Reassign(seat=seat) if move.kind == Kind.PLAY and draft.slots:
                self._put(replace(move, seat=seat, seat_in_doubt=False), draft)
            case do.Reassign(seat=seat) if move.has_owner:
                self._check_seat(seat)
                self._correct(timeline.changing(replace(move, seat=seat, seat_in_doubt=False)), move.id)
            case do.Remove():
                self._correct(corrections.without(timeline, move), move.id)
            case do.InsertPass():
                self._correct(timeline.adding(Move(Kind.PASS), before=move.id), move.id)
            case do.SayLeft(count=count):
                self._correct(going_out.with_cards_left(timeline, move.id, _in_deck(count)), move.id)
            case _:
                raise InputError("that cannot be done to this move")

    def _put(self, move: Move, draft: Draft) -> None:
        """Enters a play, or corrects the one with that id wherever it has got to."""
        self._check_seat(move.seat)
        check_draft(draft, self.setup.variant)  # what cannot be read must not hold up the queue
        timeline = self.journal.timeline
        if stored := timeline.find(move.id):
            move = replace(move, text=draft.text(self.setup.variant))
            self._correct(corrections.with_other_play(timeline, stored, move), move.id)
            self.referee.drafts[move.id] = draft
        else:
            self.referee.submit(Attempt(move, draft))

    def _correct(self, timeline: Timeline, move_id: str) -> None:
        on_turn, waiting = self.journal.game.turn, self.referee.waiting
        self.journal.commit(timeline)
        self._corrected[move_id] = self.journal.revision
        # A play that waits for an answer was made by whoever was on turn then.
        first = waiting[0].move if waiting and self.setup.seated and on_turn != self.journal.game.turn else None
        if first and first.kind == Kind.PLAY and first.seat is None:
            waiting[0] = replace(waiting[0], move=replace(first, seat=on_turn))
        refusal, self.referee.refusal = self.referee.refusal, None
        # A play that was refused may stand now, unless another has been laid since. It is still its own player's.
        if refusal and refusal.attempt and refusal.declared and not (refusal.is_final or waiting):
            move, seat = refusal.attempt.move, refusal.line.seat if self.setup.seated else None
            is_other = move.seat is None and self.journal.game.turn != seat
            self.referee.waiting.append(replace(refusal.attempt, move=replace(move, seat=seat) if is_other else move))
        self.referee.go_on()

    def _undo(self) -> Undoable:
        referee, change = self.referee, self.journal.last_change
        if (undone := self.undoable) is None:
            raise InputError("there is nothing to undo")
        if referee.waiting:
            referee.waiting.pop()
            referee.go_on()
        elif referee.refusal:
            referee.refusal = None
        elif change:
            self.journal.undo()
            self._corrected |= {move.id: self.journal.revision for move in change.removed}
        return undone

    def _is_entered(self, move_id: str) -> bool:
        is_waiting = any(one.move.id == move_id for one in self.referee.waiting)
        return is_waiting or (bool(move_id) and self.journal.timeline.position(move_id) is not None)

    def _check_seat(self, seat: int | None) -> None:
        if seat is not None and not self.setup.seated:
            raise InputError("there is no such seat")
        check_seat(seat, self.journal.game.players)


def _in_deck(count: int) -> int:
    if not 0 <= count <= len(DECK):
        raise InputError("a hand cannot hold {count} cards", count=count)
    return count
