"""Follows the table for the referee: which cards are a play, when it is declared, and when the field is swept.

docs/live-game.md tells the same from the players' side.
"""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from companion_app.referee import continuing
from companion_app.referee.continuing import Arm
from companion_app.referee.draft import Draft
from companion_app.referee.inference import Line, field_size, game_before_play, lines_of
from companion_app.referee.moves import Kind, Move, new_id
from companion_app.referee.referee import Attempt, Referee
from daifugo import JOKER, Card, InputError, Verdict, classic
from daifugo.cards import MAX_PLAY
from vision import Reading
from vision.arms import side_that_reached
from vision.layout import frame_of
from vision.ledger import Difference, Fate, Ledger, compare
from vision.watching import Glance, Table

FOLLOW_SECONDS, LEAD_SECONDS = 2, 3
PAUSE_SECONDS = 7  # players pause for up to six between two cards
_REOPEN_SECONDS = PAUSE_SECONDS + 2.5  # with the time to lay the next


@dataclass
class Laying:
    """The newest play, from its first card until the next play's."""

    id: str
    beneath: Ledger  # the table without it
    reading: Reading
    draft: Draft
    side: float | None
    grown: float  # when its last card came
    to_beat: int  # cards in the field that it lies on
    declared: bool = False
    waited: float = 0  # the longest that it has lain still


@dataclass(frozen=True)
class Proposal:
    """What may be shown before a play is declared: nothing that depends on primality."""

    id: str
    draft: Draft
    seat: int | None
    progress: float | None  # towards being declared by stillness; None if only a tap can


class Follower:
    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.flipped = False
        self.time = 0.0
        self._still_since = 0.0
        self._laying: Laying | None = None
        self._ledger = self._next_ledger = Ledger()
        self._blind = bool(referee.match.moves)
        self._undecided: Table | None = None  # its new cards may be a lead, or the middle of a run
        self._last_sweep: tuple[str, Ledger] | None = None
        self._reaches_since = 0.0

    @property
    def proposal(self) -> Proposal | None:
        laying = self._laying
        if laying is None or laying.declared:
            return None
        wait = self._wait(laying)
        progress = None if wait is None else min(1, (self.time - self._still_since) / wait)
        return Proposal(laying.id, laying.draft, self.referee.match.setup.seat_at(laying.side)[0], progress)

    def lose_sight(self) -> None:
        """Whatever lies on the table when the camera is back has been entered by hand, or will be."""
        self._blind, self._undecided = True, None

    def follow(self, glance: Glance) -> None:
        self.time = glance.time
        if glance.motion:
            self._still_since = glance.time
        if (laying := self._laying) and self._is_entered(laying):
            laying.declared = True
        if glance.table and not self.referee.is_over:
            self._see(glance.table)
        if self._undecided and self.time - self._still_since >= PAUSE_SECONDS:
            self._decide()
        if (laying := self._laying) and not laying.declared:
            still = self.time - self._still_since
            laying.waited = max(laying.waited, still)
            if still >= (self._wait(laying) or np.inf):
                self.declare()
            elif still >= PAUSE_SECONDS and self._wait(laying) is None:
                self.referee.offer_lead(self._attempt(laying))

    def finish(self) -> None:
        """The video has ended, so nothing more will be added."""
        if self._undecided:
            self._decide()
        if self._laying and self._wait(self._laying):
            self.declare()

    def declare(self) -> None:
        laying = self._laying
        if laying and not laying.declared:
            laying.declared = True
            if not self._adopt_typed_play(laying):
                self.referee.submit(self._attempt(laying))

    def flip(self) -> None:
        """Turns the table's reading direction round, and with it the play in view."""
        self.flipped = not self.flipped
        laying = self._laying
        if laying and self.referee.match.setup.is_prime and self._is_newest(laying):
            self._reopen(laying, laying.reading, laying.grown)

    def dismiss(self) -> None:
        """The proposal is no play. Its cards are left alone from now on."""
        if self._laying and not self._laying.declared:
            self.referee.withdraw(self._laying.id)
            self._laying = None

    # Tables

    def _see(self, table: Table) -> None:
        if table.looks == 1:
            # Only now, since another look at the last table could have found more on it.
            self._ledger = self._next_ledger
        if self._blind:
            self._take_stock(table)
            return
        self._undo_false_sweep(table)
        difference, laying = self._compare(self._ledger, table), self._laying
        if len(difference.new.seen) > MAX_PLAY:
            return
        if difference.new.seen:
            self._see_new_cards(table, difference)
        elif laying and self._is_open(laying) and Fate.UNDER_ARM not in difference.fates_of([laying.id]):
            self._see_again(laying, table)
        else:
            self._undecided, self._next_ledger = None, difference.ledger
            self._notice_sweep(difference)
        if not table.in_hand.any() and not self._undecided:
            self._reaches_since = table.time

    def _compare(self, ledger: Ledger, table: Table) -> Difference:
        match = self.referee.match
        game, trick = match.game, self._trick()
        spent: set[Card] = {card for line in match.lines if line.move.id in trick for card in _field_cards(line)}
        if isinstance(game, classic.Game):
            spent = {*game.played, *[JOKER] * (game.jokers_played >= game.rules.jokers > 0)}
        else:
            spent.discard(JOKER)
        if (laying := self._laying) and ledger is laying.beneath:
            spent -= set(laying.draft.cards) | set(laying.reading.cards)
        stood = {line.move.id for line in match.lines if line.play and line.ruling.verdict == Verdict.VALID}
        loose = {one.play for one in ledger.lying} - stood - trick - {"", laying.id if laying and not laying.declared else ""}
        return compare(ledger, table, spent, loose)

    def _trick(self) -> set[str]:
        """The plays that make up the field."""
        plays: set[str] = set()
        for line in self.referee.match.lines:
            if line.game.field is None:
                plays = set()
            elif line.play and line.ruling.verdict == Verdict.VALID:
                plays.add(line.move.id)
        for attempt in self.referee.waiting:
            plays = plays | {attempt.move.id} if attempt.move.kind == Kind.PLAY else set()
        return plays

    def _take_stock(self, table: Table) -> None:
        difference = self._compare(replace(self._ledger, table=None), table)
        if self._laying and not self._laying.declared and Fate.PRESENT in difference.fates_of([self._laying.id]):
            self._still_since = table.time
        else:
            self._laying = None
        everything = compare(replace(difference.ledger, table=None), table)
        plays = [line.move.id for line in self.referee.match.lines if line.move.id in self._trick()]
        self._ledger = self._next_ledger = everything.ledger.plus(everything.new.seen, "".join(plays[-1:]))
        self._blind = False

    def _see_new_cards(self, table: Table, difference: Difference) -> None:
        laying, side = self._laying, self._side(table, difference.new)
        if laying:
            arm = continuing.whose_arm(self.referee.match.setup, laying.side, side)
            if self._undecided and arm == Arm.OTHER:
                self._decide()
                self._see_new_cards(table, self._compare(self._next_ledger, table))
                return
            whole = self._compare(laying.beneath, table)
            goes_on = self._goes_on(laying, whole.new, difference, arm, table.time)
            self._undecided = table if goes_on is None else None
            if goes_on:
                laying.side = laying.side if side is None else side
                self._reopen(laying, whole.new, table.time)
                self._account_for(laying, whole)
            if goes_on is not False:
                return
            fates = difference.fates_of([laying.id])
            lies_there = Fate.PRESENT in fates or (Fate.BURIED in fates and arm == Arm.OTHER)
            if self._is_open(laying) and not self._close(laying, lies_there, fates, arm, difference):
                difference = whole
        self._begin(table, difference, side)

    def _decide(self) -> None:
        table, self._undecided = self._undecided, None
        if table:
            self.declare()
            difference = self._compare(self._ledger, table)
            self._begin(table, difference, self._side(table, difference.new))

    def _begin(self, table: Table, difference: Difference, side: float | None) -> None:
        self._laying = None
        self._notice_sweep(difference)
        if difference.new.seen:
            draft = self._draft(difference.new)
            beneath = difference.beneath
            self._laying = Laying(new_id(), beneath, difference.new, draft, side, table.time, self._to_beat(side))
            self._account_for(self._laying, difference)
            self._still_since = max(self._still_since, min(table.time, self.time) - 0.2)

    def _account_for(self, laying: Laying, difference: Difference) -> None:
        main = [slot.seen for slot in laying.draft.slots[: laying.draft.main_count] if slot.seen]
        # Factors are no part of the field, whether they are taken away or left lying.
        factors = [seen for seen in laying.reading.seen if seen not in main]
        self._ledger = self._next_ledger = difference.ledger.plus(main, laying.id).plus(factors, "")

    def _see_again(self, laying: Laying, table: Table) -> None:
        """An undeclared or refused play may be read better, put in another order, or taken back."""
        whole = self._compare(laying.beneath, table)
        if whole.new.seen:
            if not laying.declared or _text(self._draft(whole.new)) != _text(self._draft(laying.reading)):
                if laying.declared:
                    self.referee.withdraw(laying.id)
                    laying.id = new_id()
                self._reopen(laying, whole.new, laying.grown)
            if table.looks == 1 and self._notice_sweep(whole, keep_laying=True):
                laying.to_beat, laying.declared = 0, False
            self._account_for(laying, whole)
            return
        arm = continuing.whose_arm(self.referee.match.setup, laying.side, self._side(table, laying.reading))
        difference = self._compare(self._ledger, table)
        stands = self._close(laying, False, {Fate.GONE}, arm, difference)
        self._laying, self._next_ledger = None, whole.ledger
        self._notice_sweep(difference if stands else whole)

    def _close(self, laying: Laying, lies_there: bool, fates: set[Fate], arm: Arm, difference: Difference) -> bool:
        """The table has moved on from a play that had no ruling yet. Was it played, or taken back?"""
        line = self._peek(laying)
        refused = self._wait(laying) is None or (line is not None and line.ruling.verdict == Verdict.UNPLAYABLE)
        field_went = difference.swept(self._trick())
        if refused:
            lay_long = self.time - laying.grown > _REOPEN_SECONDS
            stands = lies_there or (field_went and (arm == Arm.OTHER or lay_long or laying.waited >= PAUSE_SECONDS))
        else:
            cleared = line is not None and line.ruling.verdict == Verdict.VALID and line.game.field is None
            buried = Fate.BURIED in fates and arm != Arm.SAME
            stands = lies_there or buried or field_went or cleared or arm == Arm.OTHER or laying.waited >= LEAD_SECONDS
        attempt = self._attempt(laying, self.referee.withdraw(laying.id) if laying.declared else None)
        if stands:
            laying.declared = True
            self.referee.submit(replace(attempt, stood=True))
        else:
            self.referee.withdraw(laying.id)
        return stands

    def _reopen(self, laying: Laying, reading: Reading, grown: float) -> None:
        earlier = self.referee.withdraw(laying.id) or laying.draft
        draft = self._draft(reading).with_answers_of(earlier)
        if draft.card_count != laying.draft.card_count or laying.declared:
            self._still_since, laying.waited = max(self._still_since, self.time - 0.2), 0
        laying.reading, laying.draft, laying.grown, laying.declared = reading, draft, grown, False

    def _notice_sweep(self, difference: Difference, keep_laying: bool = False) -> bool:
        trick = self._trick()
        if not difference.swept(trick):
            return False
        move = Move(Kind.SWEEP, time=self.time)
        self._last_sweep = move.id, self._ledger
        self._laying = self._laying if keep_laying else None
        self.referee.submit(Attempt(move))
        return True

    def _undo_false_sweep(self, table: Table) -> None:
        """If the field is back just as it lay, something had only been in the way."""
        if self._last_sweep is None or [move.id for move in self.referee.match.moves[-1:]] != [self._last_sweep[0]]:
            return
        move_id, ledger = self._last_sweep
        difference = compare(ledger, table)
        now = {(one.card, *one.frame.center) for one in difference.ledger.lying if one.showing}
        showed = {(one.card, *one.frame.center) for one in ledger.lying if one.showing}
        if showed and showed <= now and self._laying is None:
            self.referee.withdraw(move_id)
            self._ledger = self._next_ledger = ledger

    # One play

    def _draft(self, reading: Reading) -> Draft:
        is_prime = self.referee.match.setup.is_prime
        return Draft.from_reading(reading, self.flipped) if is_prime else Draft.unordered(reading)

    def _side(self, table: Table, reading: Reading) -> float | None:
        reaches = [reach for reach in table.reaches if reach.time > self._reaches_since]
        centers = np.array([seen.center for seen in reading.seen]) * table.scale
        return side_that_reached(reaches, centers, frame_of(reading.seen[0]).height * table.scale * 0.2)

    def _to_beat(self, side: float | None) -> int:
        if self.referee.waiting:
            return self.referee.waiting[-1].draft.main_count
        seat, clear = self.referee.match.setup.seat_at(side)
        game = game_before_play(self.referee.match.game, seat if clear else None)
        # A player may beat their own play under some rules, but far more often leads afresh.
        return 0 if isinstance(game, classic.Game) and clear and seat == game.owner else field_size(game)

    def _wait(self, laying: Laying) -> float | None:
        draft, rules = laying.draft, self.referee.match.game.rules
        if draft.main_count < laying.to_beat and not self.referee.waiting:
            return None
        if isinstance(rules, classic.Rules):
            unfinished = not continuing.is_combination(laying.reading, rules)
            if unfinished and continuing.could_grow(laying.reading, rules):
                return PAUSE_SECONDS
        elif not draft.order_sure:
            return PAUSE_SECONDS
        return FOLLOW_SECONDS if laying.to_beat else LEAD_SECONDS

    def _attempt(self, laying: Laying, draft: Draft | None = None) -> Attempt:
        seat, clear = self.referee.match.setup.seat_at(laying.side)
        move = Move(Kind.PLAY, laying.id, seat, seat_in_doubt=not clear, time=round(self.time, 2))
        return Attempt(move, draft or laying.draft)

    def _peek(self, laying: Laying) -> Line | None:
        """How the play was, or would be, ruled. It is shown to nobody."""
        match = self.referee.match
        lines = [line for line in match.lines if line.move.id == laying.id]
        if not lines and not self.referee.waiting:
            try:
                move = replace(self._attempt(laying).move, text=laying.draft.text(match.setup.is_prime))
                lines = lines_of(match.game, move)
            except InputError:  # none of its cards has a name yet
                return None
        return next((line for line in lines if line.play), None)

    def _is_entered(self, laying: Laying) -> bool:
        waiting = any(attempt.move.id == laying.id for attempt in self.referee.waiting)
        return waiting or self.referee.match.find(laying.id) is not None

    def _is_open(self, laying: Laying) -> bool:
        refusal = self.referee.refusal
        return not laying.declared or bool(refusal and refusal.attempt and refusal.line.move.id == laying.id)

    def _is_newest(self, laying: Laying) -> bool:
        moves = [*self.referee.match.moves, *(attempt.move for attempt in self.referee.waiting)]
        acts = [move.id for move in moves if move.kind in (Kind.PLAY, Kind.PASS, Kind.SWEEP)]
        return self._is_open(laying) or acts[-1:] == [laying.id]

    def _adopt_typed_play(self, laying: Laying) -> bool:
        """Cards that were entered by hand first and laid afterwards are one play."""
        line = next((line for line in reversed(self.referee.match.lines) if line.play), None)
        if line is None or line.play is None or line.move.time is not None:
            return False
        typed = Counter(card.rank for card in Draft.from_play(line.play).cards)
        on_table = any(one.play == line.move.id for one in self._ledger.lying)
        if on_table or typed != Counter(card.rank for card in laying.draft.cards):
            return False
        self._ledger, self._next_ledger = (one.renamed(laying.id, line.move.id) for one in (self._ledger, self._next_ledger))
        self._laying = None
        return True

    def _goes_on(self, laying: Laying, whole: Reading, difference: Difference, arm: Arm, time: float) -> bool | None:
        """Whether the new cards are more of the same play. None if only the next card can tell."""
        extra, is_open = difference.new, self._is_open(laying)
        too_late = not is_open and time - laying.grown > _REOPEN_SECONDS
        if arm == Arm.OTHER or too_late or not self._is_newest(laying):
            return False
        all_show = len(whole.seen) >= len(laying.reading.seen) + len(extra.seen)
        if laying.draft.main_count < laying.to_beat:
            return all_show or arm == Arm.SAME
        line = self._peek(laying)
        stands = line is not None and line.ruling.verdict == Verdict.VALID
        ends_trick = stands and line is not None and line.game.field is None
        if is_open and arm == Arm.SAME and not ends_trick:
            return True
        if not all_show:
            return False
        rules = self.referee.match.game.rules
        if isinstance(rules, classic.Rules):
            if laying.to_beat and stands:
                return False
            if continuing.is_combination(whole, rules):
                return arm == Arm.SAME or JOKER not in whole.cards or not stands
            if arm == Arm.SAME and continuing.could_grow(whole, rules):
                return None if ends_trick else True
            return not stands and continuing.could_grow(whole, rules)
        may_lengthen = not laying.to_beat or (arm == Arm.SAME and not ends_trick)
        if may_lengthen and continuing.lengthens_row(whole, extra, arm):
            return True
        return continuing.adds_factors(whole, extra, self.flipped, needs_sign=stands)


def _field_cards(line: Line) -> tuple[Card, ...]:
    return line.play.cards if line.play else ()


def _text(draft: Draft) -> str:
    return draft.text(is_prime=True)
