"""The referee: takes declared plays and the players' actions, and gives rulings and questions."""

from dataclasses import dataclass, replace

from companion_app.game import going_out, questions
from companion_app.game.draft import Draft
from companion_app.game.inference import Line, game_before_play, lines_of
from companion_app.game.journal import Journal
from companion_app.game.moves import Kind, Move
from companion_app.game.questions import NEW_LEAD, NO, NONE, PLAYED, YES, Prompt
from companion_app.storage.database import ConflictError
from daifugo import InputError, Reason, Topic, Verdict, classic, prime

_NOT_ON_THIS_FIELD = (
    *(Reason.WRONG_COUNT, Reason.TOO_SMALL, Reason.TOO_LARGE),
    *(Reason.SHAPE, Reason.TOO_WEAK, Reason.SUIT_LOCK, Reason.NUMBER_LOCK),
)


@dataclass(frozen=True)
class Attempt:
    """A play that has been declared, or a sweep, on its way into the game."""

    move: Move
    draft: Draft = Draft()  # noqa: RUF009  (frozen)
    stood: bool = False  # the players went on as if it were in order, so look for a way in which it is
    doubt: str = ""  # why it may be no play at all: `questions.UNSEEN`, `GONE` or `IN_HAND`


@dataclass(frozen=True)
class Refusal:
    line: Line
    attempt: Attempt | None = None
    offers_lead: bool = False
    declared: bool = True  # if not, there is only the offer, and no ruling


class Referee:
    """After any call, `match.lines` holds the rulings, `refusal` what was just refused, and `ask` a question."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.waiting: list[Attempt] = []  # behind a question, oldest first
        self.refusal: Refusal | None = None
        self.drafts: dict[str, Draft] = {}  # of the latest plays, with where their cards lie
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
        return None

    @property
    def is_over(self) -> bool:
        """Beyond doubt. A game that ended on an assumption goes on if the players do."""
        return self.journal.game.ranking is not None and not any(line.move.assumed for line in self.at_zero)

    # Plays

    def submit(self, attempt: Attempt) -> None:
        self.waiting.append(attempt)
        self.go_on()

    def put(self, move: Move, draft: Draft) -> None:
        """Enters a play by hand, or corrects the one with that id wherever it has got to."""
        parse = prime.parse_play if self.journal.setup.is_prime else classic.parse_play
        text = draft.text(self.journal.setup.is_prime)
        parse(text)  # what cannot be read must not hold up the queue
        if stored := self.journal.find(move.id):
            same = (stored.text, stored.seat) == (text, move.seat)
            # What was said about the hand was said about other cards.
            self.change(replace(move, text=text, last=stored.last if same else None, assumed=stored.assumed and same))
            self.drafts[move.id] = draft
        else:
            at = next((at for at, one in enumerate(self.waiting) if one.move.id == move.id), len(self.waiting))
            self.waiting[at : at + 1] = [Attempt(move, draft)]
        self.go_on()

    def withdraw(self, move_id: str) -> Draft | None:
        """Takes back what was judged too early, and gives its cards as the players had left them."""
        draft = self.draft_of(move_id)
        self.journal.retract(move_id)
        self.drafts.pop(move_id, None)
        self.waiting = [one for one in self.waiting if one.move.id != move_id]
        if self.refusal and self.refusal.line.move.id == move_id:
            self.refusal = None
        self.go_on()
        return draft

    def offer_lead(self, attempt: Attempt) -> None:
        """For too few cards that have lain a long time: they are either unfinished or a lead."""
        if self.refusal is None and not self.waiting and attempt.draft.cards and not attempt.doubt:
            move = replace(attempt.move, text=attempt.draft.text(self.journal.setup.is_prime))
            line = self._likeliest_way(move, stood=False)[1]
            if line.ruling.reason in _NOT_ON_THIS_FIELD:
                self.refusal = Refusal(line, attempt, offers_lead=True, declared=False)

    @property
    def unsettled(self) -> list[Attempt]:
        """The plays that wait, and the one that was refused."""
        return [one for one in (*self.waiting, self.refusal and self.refusal.attempt) if one]

    @property
    def all_drafts(self) -> list[Draft]:
        return [*self.drafts.values(), *(one.draft for one in self.unsettled)]

    def draft_of(self, move_id: str) -> Draft | None:
        return next((one.draft for one in self.unsettled if one.move.id == move_id), self.drafts.get(move_id))

    def go_on(self) -> None:
        """Rules on all that waits, up to the first question. After a `StorageError`, call it to try again."""
        self._held_up_by = None
        try:
            while self._settle_rule_question() and self.waiting:
                self._held_up_by = self._rule(self.waiting[0])
                if self._held_up_by:
                    return
                del self.waiting[0]
        except ConflictError:
            self.waiting.clear()  # the other copy has most likely judged these very cards
            raise

    def _settle_rule_question(self) -> bool:
        """Whether play can go on. Only a pair of 4s stops an 8, so anything else says that nobody did."""
        while asked := self.journal.game.question:
            if asked.topic == Topic.STOP and self.waiting:
                if self.waiting[0].doubt or self._would_stand(self.waiting[0].move, self.waiting[0].draft):
                    return True
            elif self.journal.setup.seated or asked.topic not in (Topic.GIVE, Topic.DISCARD):
                return False
            self.journal.add(Move(Kind.ANSWER, numbers=() if asked.topic == Topic.STOP else (0,)))
        return True

    def _would_stand(self, move: Move, draft: Draft) -> bool:
        lines = lines_of(self.journal.game, replace(move, text=draft.text(False))) if draft.cards else []
        return bool(lines) and lines[-1].ruling.accepted

    def _rule(self, attempt: Attempt) -> Prompt | None:
        move, draft, is_prime = attempt.move, attempt.draft, self.journal.setup.is_prime
        if move.kind == Kind.SWEEP:
            if lines_of(self.journal.game, move):
                self.journal.add(move)
            self.refusal = None
            return None
        if attempt.doubt and draft.slots:
            return questions.about_doubt(attempt.doubt, draft, move.id)
        if doubt := questions.about_draft(draft, move.id, is_prime):
            return doubt
        if not draft.cards:
            return None
        self._revive(move)
        move, line = self._likeliest_way(replace(move, text=draft.text(is_prime)), attempt.stood)
        ruling = line.ruling
        if ruling.reason == Reason.JOKER_UNDECLARED:
            return questions.about_joker(draft, move.id, is_prime)
        if ruling.reason in (Reason.ALREADY_PLAYED, Reason.TOO_MANY_JOKERS):
            return Prompt(Topic.CHECK_CARDS, move.id, (NONE,), NONE, line.seat, draft=draft)
        if ruling.accepted:
            self.journal.add(self._played_past_zero(move, line.seat))
            self.drafts = dict(list(self.drafts.items())[-20:]) | {move.id: draft}
        offers_lead = ruling.reason in _NOT_ON_THIS_FIELD and self._could_lead(move)
        self.refusal = None if ruling.accepted else Refusal(line, attempt, offers_lead)
        return None

    def _could_lead(self, move: Move) -> bool:
        """Whether a sweep may have been missed. Had all passed, the lead would be one player's alone."""
        if move.seat is None or move.seat_in_doubt or self.at_zero:
            return True
        return game_before_play(self.journal.game, None, lead=True).turn == move.seat

    def _likeliest_way(self, move: Move, stood: bool) -> tuple[Move, Line]:
        """The cards are never changed to fit. Who laid them, and on what, is all that is guessed."""
        game, ways = self.journal.game, [move]
        is_owner = isinstance(game, classic.Game) and game.field is not None and move.seat == game.owner
        if stood or (is_owner and game_before_play(game, move.seat).field):
            ways.append(replace(move, lead=True))
        if move.seat is not None and (stood or move.seat_in_doubt):
            ways += [replace(way, seat=None, seat_in_doubt=True) for way in ways]
        tried = [(way, _deciding_line(lines_of(game, way))) for way in ways]
        return next((pair for pair in tried if pair[1].ruling.verdict != Verdict.UNPLAYABLE), tried[0])

    # Going out

    @property
    def at_zero(self) -> list[Line]:
        """The plays that may have been their makers' last, oldest first."""
        return going_out.at_zero(self.journal.lines)

    @property
    def maybe_out(self) -> Line | None:
        """The one of them that the Out key is for. It is no question, and holds nothing up."""
        return going_out.on_offer(self.journal.lines)

    def say_left(self, move_id: str, left: int) -> None:
        """The players' word on how many cards that play left: 0 if its maker is out."""
        line = next((line for line in self.journal.lines if line.move.id == move_id and line.play), None)
        if line is None:
            raise InputError("that move is no longer in the game")
        self.journal.change(replace(line.move, last=left == 0, assumed=False))
        if left > 1:
            self.journal.add(Move(Kind.COUNT, seat=line.seat, numbers=(left,)))
        self.go_on()

    def assume_out(self, at_end: bool = False) -> None:
        """For when nobody can tap the key. No game is ended on a guess until no more play can come."""
        is_prime = self.journal.setup.is_prime
        for move_id in [line.move.id for line in self.at_zero if line.move.last is None]:
            line = next((line for line in self.at_zero if line.move.id == move_id), None)
            # A classic player has their place already.
            if line and (at_end or (is_prime and not going_out.would_end_game(line))):
                self.journal.change(replace(line.move, last=True, assumed=is_prime))

    def _played_past_zero(self, move: Move, seat: int | None) -> Move:
        """What a play says of those whose count is zero, and what that says of who made it."""
        for line in self.at_zero:
            if line.move.last is not None or not self.journal.game.standings.is_in(line.seat or 0):
                continue
            if going_out.would_end_game(line):
                self.journal.change(replace(line.move, last=False))  # the game has gone on
            elif line.seat == seat and move.seat is None and move.time is not None:
                move = replace(move, seat_in_doubt=True)  # only the turn says so, and the chair may be empty
        return move

    def _revive(self, move: Move) -> None:
        """A player who plays again was not out."""
        gone = [line for line in self.at_zero if not self.journal.game.standings.is_in(line.seat or 0)]
        if move.seat is not None and not move.seat_in_doubt and any(line.seat == move.seat for line in gone):
            gone = [line for line in gone if line.seat == move.seat]
        elif not self.journal.game.ranking:
            return
        else:
            gone = [line for line in gone if line.move.assumed][-1:]
        for line in gone:
            self.journal.change(replace(line.move, last=False, assumed=False))

    # The players' actions

    def act(self, move: Move) -> None:
        """A pass, a draw, a count or a sweep, by hand."""
        if move.kind == Kind.DRAW and not self.journal.setup.is_prime:
            raise InputError("nobody draws in the classic game")
        lines = lines_of(self.journal.game, move)
        if lines and lines[-1].ruling.accepted:
            self.journal.add(move)
        self.refusal = Refusal(lines[-1]) if lines and not lines[-1].ruling.accepted else None
        self.go_on()

    def change(self, move: Move) -> None:
        """This and the next two replay the game. `match.misfits` then has the moves that no longer fit."""
        self.journal.change(move)
        self._corrected()

    def insert(self, move: Move, before: str) -> None:
        self.journal.add(move, before)
        self._corrected()

    def remove(self, move_id: str) -> None:
        self.journal.remove(move_id)
        self._corrected()

    def _corrected(self) -> None:
        """A play that was refused may stand now."""
        if self.refusal and self.refusal.attempt and self.refusal.declared:
            self.waiting.append(self.refusal.attempt)
        self.refusal = None
        self.go_on()

    def undo(self) -> None:
        """Drops the newest play that still waits or was refused, or else the last change to the game."""
        if self.waiting:
            self.waiting.pop()
        elif self.refusal and self.refusal.attempt:
            self.refusal = None
        else:
            self.journal.undo()
            self.refusal = None
        self._held_up_by = None
        if self.waiting:
            self.go_on()

    def answer(self, text: str, assumed: bool = False) -> None:
        """Raises `InputError` if it does not fit, and the question stays."""
        ask = self.ask
        if ask is None:
            raise InputError("nothing was asked")
        if ask.topic == NEW_LEAD and self.refusal and (attempt := self.refusal.attempt):
            if questions.is_yes(text):
                self.waiting.insert(0, replace(attempt, move=replace(attempt.move, lead=True), stood=True))
            self.refusal = replace(self.refusal, offers_lead=False)
        elif ask.draft:
            draft = questions.answered(ask, ask.draft, text, self.journal.setup.is_prime)
            self.waiting[0] = replace(self.waiting[0], draft=draft, doubt="")
            if not draft.slots:
                del self.waiting[0]
        else:
            move = questions.rule_answer(text)
            if not lines_of(self.journal.game, move)[-1].ruling.accepted:
                raise questions.unfit(text)
            self.journal.add(move)
        self.go_on()

    def go_without_answer(self) -> None:
        """Takes the likeliest answer. With none, a play stays unjudged and the game goes on without it."""
        ask = self.ask
        if ask and ask.likeliest is not None:
            self.answer(ask.likeliest, assumed=True)
        elif ask and ask.draft:
            attempt = self.waiting.pop(0)
            move = replace(attempt.move, text=attempt.draft.text(self.journal.setup.is_prime))
            self.refusal = Refusal(self._likeliest_way(move, attempt.stood)[1])
            self.go_on()


def _deciding_line(lines: list[Line]) -> Line:
    return next((line for line in lines if line.play), lines[-1])
