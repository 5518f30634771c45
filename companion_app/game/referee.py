"""The queue of declared plays: each is ruled on, refused, or held up by a question."""

from dataclasses import dataclass, replace

from companion_app.game import going_out, questions
from companion_app.game.draft import Draft
from companion_app.game.inference import Line, deciding_line, game_before_play, lines_of
from companion_app.game.journal import Journal
from companion_app.game.moves import Kind, Move
from companion_app.game.questions import NEW_LEAD, NO, NONE, PLAYED, YES, Prompt
from companion_app.storage.database import ConflictError
from companion_app.storage.folders import StorageError
from daifugo import InputError, Reason, Topic, Verdict
from daifugo.records.record import Game

_NOT_ON_THIS_FIELD = (
    *(Reason.WRONG_COUNT, Reason.TOO_SMALL, Reason.TOO_LARGE),
    *(Reason.SHAPE, Reason.TOO_WEAK, Reason.SUIT_LOCK, Reason.NUMBER_LOCK),
)
_KEPT_DRAFTS = 20


@dataclass(frozen=True)
class Attempt:
    """A play that has been declared, or a sweep, on its way into the game."""

    move: Move
    draft: Draft = Draft()  # noqa: RUF009  (frozen)
    stood: bool = False  # the players went on as if it were in order, so look for a way in which it is
    doubt: str = ""  # why it may be no play at all: `questions.UNSEEN`, `GONE`, `IN_HAND` or `AGAIN`
    may_be_reversed: bool = False  # it is from a photo, which may have been taken from across the table
    is_warned: bool = False  # the players have heard that it is a forbidden finish, and let it stand


@dataclass(frozen=True)
class Refusal:
    """A move that the rules did not allow, and so is not in the game."""

    line: Line
    attempt: Attempt | None = None
    offers_lead: bool = False
    declared: bool = True  # if not, there is only the offer, and no ruling
    is_final: bool = False  # the players have said that it was no lead, so no correction brings it back


class Referee:
    """Rules on plays in the order in which they were declared. Only its `Session` tells it to."""

    def __init__(self, journal: Journal) -> None:
        self.journal, self._variant = journal, journal.setup.variant
        self.waiting: list[Attempt] = []  # behind a question, or for room on the disk; oldest first
        self.refusal: Refusal | None = None
        self.drafts: dict[str, Draft] = {}  # of the latest plays, with where their cards lie
        self.ruled: list[Line] = []  # since the queue last began to move
        self.unsaved: StorageError | None = None  # why it cannot move
        self._held_up_by: Prompt | None = None

    @property
    def ask(self) -> Prompt | None:
        if self._held_up_by and self._held_up_by.topic == PLAYED:
            return self._held_up_by  # its cards may be the answer to the rules' question
        if asked := self.journal.game.question:
            return questions.about_rule(asked, self.journal.moves[-1].id)
        if self._held_up_by:
            return self._held_up_by
        if self.refusal and self.refusal.offers_lead:
            return Prompt(NEW_LEAD, self.refusal.line.move.id, (YES, NO))
        is_opening = not self.journal.moves and self._variant.opens_with_exchange(self.journal.game)
        return questions.about_exchange() if is_opening and self.journal.setup.seated else None

    @property
    def unsettled(self) -> list[Attempt]:
        """The plays that wait, and the one that was refused."""
        return [one for one in (*self.waiting, self.refusal and self.refusal.attempt) if one]

    @property
    def all_drafts(self) -> list[Draft]:
        return [*self.drafts.values(), *(one.draft for one in self.unsettled)]

    def draft_of(self, move_id: str) -> Draft | None:
        return next((one.draft for one in self.unsettled if one.move.id == move_id), self.drafts.get(move_id))

    def submit(self, attempt: Attempt) -> None:
        """It takes the place of a waiting play with the same id."""
        at = next((at for at, one in enumerate(self.waiting) if one.move.id == attempt.move.id), len(self.waiting))
        self.waiting[at : at + 1] = [attempt]
        self.go_on()

    def withdraw(self, move_id: str) -> None:
        """Takes back what was judged too early."""
        self.journal.retract(move_id)
        self.drafts.pop(move_id, None)
        self.waiting = [one for one in self.waiting if one.move.id != move_id]
        if self.refusal and self.refusal.line.move.id == move_id:
            self.refusal = None
        self.go_on()

    def offer_lead(self, attempt: Attempt) -> None:
        """For too few cards that have lain a long time: they are either unfinished or a lead."""
        if self.refusal is None and not self.waiting and attempt.draft.cards and not attempt.doubt:
            line = self._likeliest_way(self.journal.game, attempt)[1]
            if line.ruling.reason in _NOT_ON_THIS_FIELD:
                self.refusal = Refusal(line, attempt, offers_lead=True, declared=False)

    def act(self, move: Move) -> None:
        """A pass, a draw, a time-out, a count or a resignation. These do not queue."""
        lines = lines_of(self.journal.game, move)
        if lines and lines[-1].ruling.accepted:
            self.journal.commit(self.journal.timeline.adding(move))
        self.refusal = Refusal(lines[-1]) if lines and not lines[-1].ruling.accepted else None
        self.go_on()

    def answer(self, text: str) -> None:
        """Raises `InputError` if it does not fit, and the question stays."""
        ask = self.ask
        if ask is None:
            raise InputError("nothing was asked")
        if ask.topic == NEW_LEAD and self.refusal and (attempt := self.refusal.attempt):
            if is_lead := questions.is_yes(text):
                self.waiting.insert(0, replace(attempt, move=replace(attempt.move, lead=True), stood=True))
            self.refusal = replace(self.refusal, offers_lead=False, is_final=not is_lead)
        elif ask.topic == questions.EXCHANGE:
            if questions.plain(text) not in (questions.DONE, YES):
                raise questions.unfit(text)
            self.journal.commit(self.journal.timeline.adding(Move(Kind.EXCHANGE)))
        elif ask.draft:
            draft, first = questions.answered(ask, ask.draft, text, self._variant), self.waiting[0]
            may_be_reversed = first.may_be_reversed and ask.topic != questions.LAYOUT
            is_warned = ask.topic == questions.FORBIDDEN and draft == ask.draft
            first = replace(first, draft=draft, doubt="", may_be_reversed=may_be_reversed, is_warned=is_warned)
            self.waiting[:1] = [first] * bool(draft.slots)
        else:
            move = questions.rule_answer(text)
            if not lines_of(self.journal.game, move)[-1].ruling.accepted:
                raise questions.unfit(text)
            self.journal.commit(self.journal.timeline.adding(move))
        self.go_on()

    def go_without_answer(self) -> None:
        """Takes the likeliest answer. With none, a play stays unjudged and the game goes on without it."""
        ask = self.ask
        if ask and ask.likeliest is not None:
            self.answer(ask.likeliest)
        elif ask and ask.draft:
            self.refusal = Refusal(self._likeliest_way(self.journal.game, self.waiting.pop(0))[1])
            self.go_on()

    def go_on(self) -> None:
        """Rules on all that waits, up to the first question. A play that cannot be saved waits for the next call."""
        self._held_up_by, self.ruled = None, []
        try:
            while self._settle_rule_question() and self.waiting:
                self._held_up_by = self._rule(self.waiting[0])
                if self._held_up_by:
                    break
                del self.waiting[0]
        except ConflictError:
            self.waiting.clear()  # the other copy has most likely judged these very cards
            raise
        except StorageError as error:
            self.unsaved = self.unsaved if str(self.unsaved) == str(error) else error
        else:
            self.unsaved = None

    def _settle_rule_question(self) -> bool:
        """Whether play can go on. Only a pair of 4s stops an 8, so anything else says that nobody did."""
        while asked := self.journal.game.question:
            if asked.topic == Topic.STOP and self.waiting:
                if self.waiting[0].doubt or self._would_stand(self.waiting[0]):
                    return True
            elif self.journal.setup.seated or asked.topic not in (Topic.GIVE, Topic.DISCARD):
                return False
            nothing = Move(Kind.ANSWER, numbers=() if asked.topic == Topic.STOP else (0,))
            self.journal.commit(self.journal.timeline.adding(nothing))
        return True

    def _would_stand(self, attempt: Attempt) -> bool:
        move = replace(attempt.move, text=attempt.draft.text(self._variant))
        return bool(attempt.draft.cards) and lines_of(self.journal.game, move)[-1].ruling.accepted

    def _rule(self, attempt: Attempt) -> Prompt | None:
        move, draft, timeline = attempt.move, attempt.draft, self.journal.timeline
        if move.kind == Kind.SWEEP:
            # A game that only a guess has ended may go on, and then its field has been swept.
            if lines_of(timeline.game, move) or (timeline.game.ranking and not going_out.is_over(timeline)):
                self.journal.commit(timeline.adding(move))
            self.refusal = None
            return None
        if attempt.doubt and draft.slots:
            return questions.about_doubt(attempt.doubt, draft, move.id)
        if doubt := questions.about_draft(draft, move.id, self._variant):
            return doubt
        if not draft.cards:
            return None
        timeline = going_out.before_play(timeline, move)
        move, line = self._likeliest_way(timeline.game, attempt)
        if question := self._question_before(line, attempt):
            return question
        if line.ruling.accepted:
            self.journal.commit(going_out.with_play(timeline, move, line.seat))
            self.drafts = dict(list(self.drafts.items())[-_KEPT_DRAFTS:]) | {move.id: draft}
        offers_lead = line.ruling.reason in _NOT_ON_THIS_FIELD and self._could_lead(move)
        self.refusal = None if line.ruling.accepted else Refusal(line, attempt, offers_lead)
        self.ruled.append(line)
        return None

    def _question_before(self, line: Line, attempt: Attempt) -> Prompt | None:
        """What must be asked before that ruling is given."""
        ruling, draft, move_id = line.ruling, attempt.draft, attempt.move.id
        if ruling.reason == Reason.JOKER_UNDECLARED:
            return questions.about_joker(draft, move_id, self._variant)
        if ruling.reason in (Reason.ALREADY_PLAYED, Reason.TOO_MANY_JOKERS) and not self.journal.game.ranking:
            return Prompt(Topic.CHECK_CARDS, move_id, (NONE,), NONE, line.seat, draft=draft)
        # Once the table has played on, it is too late to take it back.
        can_warn = not (attempt.is_warned or attempt.stood) and len(self.waiting) == 1
        if can_warn and self._variant.warns_of(ruling, line.game):
            return questions.about_forbidden_finish(draft, move_id, line.seat)
        # It is asked whether or not the other way would stand, and the players choose.
        if attempt.may_be_reversed and ruling.verdict != Verdict.VALID and draft.flip().spelled() != draft.spelled():
            return None if ruling.reason == Reason.WRONG_COUNT else questions.about_order(draft, move_id)
        return None

    def _could_lead(self, move: Move) -> bool:
        """Whether a sweep may have been missed. Had all passed, the lead would be one player's alone."""
        if move.seat is None or move.seat_in_doubt or going_out.at_zero(self.journal.timeline):
            return not self.journal.game.ranking
        return game_before_play(self.journal.game, None, lead=True).turn == move.seat

    def _likeliest_way(self, game: Game, attempt: Attempt) -> tuple[Move, Line]:
        """The cards are never changed to fit. Who laid them, and on what, is all that is guessed."""
        move = replace(attempt.move, text=attempt.draft.text(self._variant))
        ways, is_owner = [move], self._variant.may_beat_own_play(game, move.seat)
        if attempt.stood or (is_owner and game_before_play(game, move.seat).field):
            ways.append(replace(move, lead=True))
        if move.seat is not None and (attempt.stood or move.seat_in_doubt):
            ways += [replace(way, seat=None, seat_in_doubt=True) for way in ways]
        tried = [(way, deciding_line(lines_of(game, way))) for way in ways]
        return next((pair for pair in tried if pair[1].ruling.verdict != Verdict.UNPLAYABLE), tried[0])
