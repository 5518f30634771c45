"""Follows one clip, answers its questions as the players would, and marks the result against the truth."""

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import pairwise

from benchmarks.clips import Clip
from benchmarks.observing import Timed
from companion_app.camera.follower import Follower
from companion_app.game import going_out, questions
from companion_app.game.commands import Answer, SayLeft
from companion_app.game.draft import Draft
from companion_app.game.inference import Line
from companion_app.game.journal import Journal
from companion_app.game.questions import Prompt
from companion_app.game.session import Session
from companion_app.storage.games import Store
from daifugo import Card, Effect, Ruling, Topic, Verdict, classic, prime
from daifugo.variants import PRIME
from datasets.clips.turns import Turn

# These follow from who holds how many cards, which the camera does not judge.
_OF_THE_SEATS = {Effect.FINISH, Effect.FORBIDDEN_FINISH, Effect.FALL, Effect.ALL_PASS, Effect.GAME_OVER}


@dataclass
class Marks:
    """How one clip was refereed."""

    plays: int = 0
    right: int = 0  # cards, order and ruling
    right_seat: int = 0  # of those
    lost: int = 0  # plays of which the players were shown nothing: no move, refusal, question or notice
    phantoms: int = 0  # plays and sweeps that were never made
    reopened: int = 0  # plays that were judged before their last card came
    cost: float = 0  # the processor's seconds
    questions: Counter[str] = field(default_factory=Counter)  # but for a joker's value
    delays: list[float] = field(default_factory=list)  # from the hand leaving a play to its proposal
    faults: list[str] = field(default_factory=list)


def mark(clip: Clip, frames: Iterable[Timed], store: Store) -> Marks:
    marking = Marking(clip, store)
    for frame in frames:
        marking.follow(frame)
    return marking.close()


class Marking:
    """The players of one clip, who know what they laid."""

    def __init__(self, clip: Clip, store: Store) -> None:
        self._clip, self._marks = clip, Marks(len(clip.turns))
        self._session = Session(Journal.begin(store, clip.setup))
        self._referee, self.follower = self._session.referee, Follower(self._session)
        self._asked: set[tuple[object, ...]] = set()
        self._judged: set[tuple[str, int]] = set()
        self._proposed: dict[int, float] = {}  # by turn
        self._told: set[int] = set()  # turns
        self._zeros: set[str] = set()

    def follow(self, frame: Timed) -> None:
        clip, now, started = self._clip, frame.seen.time, time.process_time()
        self.follower.follow(frame.seen)
        proposal, cost = self.follower.proposal, frame.cost + time.process_time() - started
        self._marks.cost += cost
        if proposal:
            number = self._turn_of(proposal.draft.cards)
            if proposal.draft.card_count == len(clip.turns[number].cards):
                self._proposed.setdefault(number, now + cost - clip.laid_between[number][1])
        self._respond()

    def close(self) -> Marks:
        self.follower.finish()
        self._respond()
        marks = self._marks
        marks.delays = list(self._proposed.values())
        marks.reopened = sum(count > 1 for count in Counter(move_id for move_id, _ in self._judged).values())
        self._compare()
        return marks

    def _respond(self) -> None:
        referee, notice = self._referee, self.follower.notice
        self._note_told(notice.cards if notice else ())
        while (ask := referee.ask) and (key := (ask.topic, ask.about, ask.slot, ask.draft)) not in self._asked:
            self._asked.add(key)
            draft = ask.draft or referee.draft_of(ask.about) or Draft()
            self._note_told(draft.cards)
            if ask.topic != Topic.JOKER:
                self._marks.questions[ask.topic] += 1
                self._marks.faults.append(f"{self.follower.time:.1f} s: asked {ask.topic} {ask.doubt} {_shown(draft)}")
            self._session.perform(Answer(self._answer(ask, draft)))
        if (line := going_out.on_offer(referee.journal.timeline)) and line.play and line.move.id not in self._zeros:
            self._zeros.add(line.move.id)
            turn = self._clip.turns[self._turn_of(line.play.cards)]
            if len(line.play.cards) == len(turn.cards) and _went_out(turn):
                self._session.perform(SayLeft(line.move.id))  # the Out key
        for line in (line for line in referee.journal.lines[-12:] if line.play):
            if line.play and (line.move.id, len(line.move.text)) not in self._judged:
                self._judged.add((line.move.id, len(line.move.text)))
                self._note_told(line.play.cards)
        if referee.refusal and referee.refusal.attempt:
            self._note_told(referee.refusal.attempt.draft.cards)

    def _note_told(self, cards: tuple[Card, ...]) -> None:
        if cards and set(cards) & set(self._clip.turns[number := self._turn_of(cards)].cards):
            self._told.add(number)

    def _turn_of(self, cards: tuple[Card, ...]) -> int:
        clip = self._clip
        begun = [number for number, (start, _) in enumerate(clip.laid_between) if start <= self.follower.time] or [0]
        return max(begun[-3:], key=lambda number: (len(set(clip.turns[number].cards) & set(cards)), number))

    def _answer(self, ask: Prompt, draft: Draft) -> str:
        turn, now = self._clip.turns[self._turn_of(draft.cards)], self.follower.time
        is_laid = len(set(turn.cards) & set(draft.cards)) * 2 > len(draft.cards)
        illegal = [one for start, _, one in self._clip.refused if start <= now][-1:]
        if any(len(set(one.cards) & set(draft.cards)) > len(set(turn.cards) & set(draft.cards)) for one in illegal):
            turn, is_laid = illegal[0], False
        if ask.topic == questions.PLAYED:
            is_new = not any(Counter(line.play.cards) == Counter(turn.cards) for line in self._plays[-3:] if line.play)
            return questions.YES if is_laid and is_new else questions.NO
        if ask.topic == questions.NEW_LEAD:
            return questions.YES if is_laid and turn.lead else questions.NO
        if ask.topic == Topic.JOKER and isinstance(turn.play, prime.Play):
            earlier = sum(slot.is_joker for slot in draft.slots[: ask.slot])
            return str([*turn.play.jokers, 1, 1][earlier])
        if ask.topic == questions.CARD:
            lacking = Counter(turn.cards) - Counter(slot.card for slot in draft.slots if slot.card and slot.sure)
            likely = [card for card in lacking if str(card) in ask.choices]
            among_its_cards = lacking.total() < len(turn.cards)
            return str(next(iter(likely or (lacking if among_its_cards else ())), questions.NONE))
        if ask.topic == questions.LAYOUT:
            return Draft.from_play(turn.play).text(PRIME)
        return ask.likeliest or ask.choices[0]

    @property
    def _plays(self) -> list[Line]:
        return [line for line in self._referee.journal.lines if line.play]

    def _compare(self) -> None:
        clip, marks, lines = self._clip, self._marks, self._plays
        truth = [_outcome(_as_seen(turn), turn.ruling) for turn in clip.turns]
        ruled = [_outcome(line.play, line.ruling) for line in lines if line.play]
        every = self._referee.journal.lines
        leads = {id(line) for before, line in pairwise(every) if _was_cleared(before)}
        for kind, first, end, at, until in SequenceMatcher(None, truth, ruled, autojunk=False).get_opcodes():
            if kind != "equal":
                marks.phantoms += max(0, (until - at) - (end - first))
                marks.lost += len(set(range(first, end)) - self._told)
                self._fault(first, f"{truth[first:end]} was taken for {ruled[at:until]}")
                continue
            for number, line in zip(range(first, end), lines[at:until], strict=True):
                turn = clip.turns[number]
                marks.right += 1
                marks.right_seat += turn.seat == line.seat
                if turn.seat != line.seat and clip.setup.sides:
                    self._fault(number, f"{truth[number]} of seat {turn.seat} was given to {line.seat}")
                if id(line) in leads and not turn.lead:
                    marks.phantoms += 1
                    self._fault(number, f"the field was taken for swept before {truth[number]}")

    def _fault(self, turn: int, text: str) -> None:
        self._marks.faults.append(f"{self._clip.laid_between[min(turn, len(self._clip.turns) - 1)][0]:.1f} s: {text}")


def _was_cleared(line: Line) -> bool:
    return line.game.field is None and line.ruling.verdict == Verdict.PASS


def _went_out(turn: Turn) -> bool:
    return bool({Effect.FINISH, Effect.FORBIDDEN_FINISH} & set(turn.ruling.effects))


def _shown(draft: Draft) -> str:
    return " ".join(slot.sign or f"{slot.card or ''}{'' if slot.sure else '?'}" for slot in draft.slots)


def _outcome(play: prime.Play | classic.Play, ruling: Ruling) -> str:
    cards = str(play) if isinstance(play, prime.Play) else " ".join(sorted(map(str, play.cards)))
    return " ".join([cards, ruling.verdict, *(effect for effect in ruling.effects if effect not in _OF_THE_SEATS)])


def _as_seen(turn: Turn) -> prime.Play | classic.Play:
    lone = isinstance(turn.play, prime.Play) and turn.play.is_lone_joker
    return prime.Play(turn.cards) if lone else turn.play
