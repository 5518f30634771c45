"""Follows one clip, answers its questions as the players would, and marks the result against the truth."""

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from benchmarks.clips import Clip
from companion_app.camera.follower import Follower
from companion_app.referee import questions
from companion_app.referee.draft import Draft
from companion_app.referee.match import Match
from companion_app.referee.questions import Ask
from companion_app.referee.referee import Referee
from companion_app.storage.store import Store
from daifugo import Effect, Ruling, Topic, classic, prime
from datasets.clips.turns import Turn
from vision.watching import Glance

# These follow from who holds how many cards, which the camera does not judge.
_OF_THE_SEATS = {Effect.FINISH, Effect.FORBIDDEN_FINISH, Effect.FALL, Effect.ALL_PASS, Effect.GAME_OVER}


@dataclass
class Marks:
    plays: int = 0
    right: int = 0
    phantoms: int = 0
    right_seat: int = 0
    reopened: int = 0  # plays that were judged before their last card came
    questions: Counter[str] = field(default_factory=Counter)
    delays: list[float] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def mark(clip: Clip, glances: Iterable[Glance], store: Store) -> Marks:
    referee, marks = Referee(Match.begin(store, clip.setup)), Marks(len(clip.turns))
    follower, asked, judged = Follower(referee), set[tuple[object, ...]](), set[tuple[str, int]]()
    proposed: dict[int, float] = {}
    started = time.perf_counter()
    for glance in glances:
        follower.follow(glance)
        if (proposal := follower.proposal) and glance.table:
            number = _turn_shown(clip, proposal.draft, glance.time)
            if proposal.draft.card_count == len(clip.turns[number].cards) and number not in proposed:
                proposed[number] = glance.time + time.perf_counter() - started - clip.laid_between[number][1]
        while (ask := referee.ask) and (key := (ask.topic, ask.about, ask.slot, ask.draft)) not in asked:
            asked.add(key)
            marks.questions[ask.topic] += 1
            if ask.topic not in (Topic.JOKER, Topic.OUT):
                marks.faults.append(f"{glance.time:.1f} s: asked {ask.topic} {ask.draft and _shown(ask.draft)}")
            referee.answer(_answer(clip, referee, ask, glance.time))
        judged |= {(line.move.id, len(line.move.text)) for line in referee.match.lines if line.play}
        started = time.perf_counter()
    marks.delays = list(proposed.values())
    marks.reopened = sum(count > 1 for count in Counter(move_id for move_id, _ in judged).values())
    _compare(clip, referee.match, marks)
    return marks


def _shown(draft: Draft) -> str:
    return " ".join(slot.sign or f"{slot.card or ''}{'' if slot.sure else '?'}" for slot in draft.slots)


def _turn_shown(clip: Clip, draft: Draft, now: float) -> int:
    begun = [number for number, (start, _) in enumerate(clip.laid_between) if start <= now][-3:] or [0]
    return max(begun, key=lambda number: (len(set(clip.turns[number].cards) & set(draft.cards)), number))


def _answer(clip: Clip, referee: Referee, ask: Ask, now: float) -> str:
    draft = ask.draft or referee.draft_of(ask.about) or Draft()
    turn = clip.turns[_turn_shown(clip, draft, now)]
    if ask.topic == Topic.OUT:
        went_out = {Effect.FINISH, Effect.FORBIDDEN_FINISH} & set(turn.ruling.effects)
        return questions.YES if went_out and draft.card_count == len(turn.cards) else str(max(1, turn.left))
    if ask.topic == questions.NEW_LEAD:
        return questions.YES if turn.lead else questions.NO
    if ask.topic == Topic.JOKER and isinstance(turn.play, prime.Play):
        earlier = sum(slot.is_joker for slot in draft.slots[: ask.slot])
        return str([*turn.play.jokers, 1, 1][earlier])
    if ask.topic == questions.CARD:
        lacking = Counter(turn.cards) - Counter(slot.card for slot in draft.slots if slot.card and slot.sure)
        likely = [card for card in lacking if str(card) in ask.choices]
        among_its_cards = lacking.total() < len(turn.cards)
        return str(next(iter(likely or (lacking if among_its_cards else ())), questions.NONE))
    if ask.topic == questions.LAYOUT:
        return Draft.from_play(turn.play).text(is_prime=True)
    return ask.likeliest or ask.choices[0]


def _outcome(play: prime.Play | classic.Play, ruling: Ruling) -> str:
    cards = str(play) if isinstance(play, prime.Play) else " ".join(sorted(map(str, play.cards)))
    return " ".join([cards, ruling.verdict, *(effect for effect in ruling.effects if effect not in _OF_THE_SEATS)])


def _compare(clip: Clip, match: Match, marks: Marks) -> None:
    lines = [line for line in match.lines if line.play]
    truth = [_outcome(_as_seen(turn), turn.ruling) for turn in clip.turns]
    ruled = [_outcome(line.play, line.ruling) for line in lines if line.play]
    for kind, first, end, at, until in SequenceMatcher(None, truth, ruled, autojunk=False).get_opcodes():
        pairs = zip(clip.turns[first:end], lines[at:until], strict=False)
        marks.right_seat += sum(turn.seat == line.seat for turn, line in pairs)
        if kind == "equal":
            marks.right += end - first
        else:
            marks.phantoms += max(0, (until - at) - (end - first))
            start = clip.laid_between[min(first, len(truth) - 1)][0]
            marks.faults.append(f"{start:.1f} s: {truth[first:end]} was taken for {ruled[at:until]}")


def _as_seen(turn: Turn) -> prime.Play | classic.Play:
    lone = isinstance(turn.play, prime.Play) and turn.play.is_lone_joker
    return prime.Play(turn.cards) if lone else turn.play
