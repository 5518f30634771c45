"""Gives a refereed prime game its opening hands, and works out the draws and penalties that follow from them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from daifugo import prime
from daifugo.cards import Card, check_hand, ranks_of
from daifugo.errors import InputError
from daifugo.prime.hands import UNSEEN
from daifugo.records.record import Event, Record
from daifugo.records.replaying import Step, replay, went_out
from daifugo.rulings import Effect, Verdict
from daifugo.seats import Recount


@dataclass(frozen=True, slots=True)
class Deduced:
    record: Record
    guessed: tuple[int, ...]  # moves that were given a draw which nobody noted, and which may have come earlier


@dataclass(slots=True)
class _Taken:
    """Cards that went into a hand at one step."""

    cards: str


@dataclass(slots=True)
class _Findings:
    """By the position of the step."""

    taken: dict[int, _Taken] = field(default_factory=dict)
    draws_before: dict[int, _Taken] = field(default_factory=dict)
    guessed: list[int] = field(default_factory=list)


def with_hands(record: Record, hands: Sequence[str]) -> Deduced:
    """`hands` has each seat's cards, or "" to leave it as it is. It is an error if they do not fit the game."""
    start, steps = record.start, without_going_out_counts(replay(record).steps)
    assert isinstance(start, prime.Game), "only the prime game's records have hands"
    dealt = [prime.Hand.of(cards) if cards.strip() else hand for cards, hand in zip(hands, start.hands, strict=True)]
    known = [seat for seat, hand in enumerate(dealt) if hand.exact]
    check_hand(
        [Card(rank) for seat in known for rank in (dealt[seat].ranks or "").replace(UNSEEN, "")], start.rules.deck
    )
    steps = [step for step in steps if not (isinstance(step.event, Recount) and step.seat in known)]
    findings = _Findings()
    for seat in known:
        _follow(seat, dealt[seat].ranks or "", steps, findings)
    start = prime.new_game(start.players, start.rules, hands=dealt, leader=start.leader)
    events = list(_events(steps, findings))
    filled = Record(start, tuple(events if findings.guessed else _with_emptied_piles(start, events)))
    _check(filled, steps)
    return Deduced(filled, tuple(sorted(findings.guessed)))


def without_going_out_counts(steps: Sequence[Step]) -> list[Step]:
    """Where a count of zero was given after a player's last play, that play says so instead."""
    kept: list[Step] = []
    for step in steps:
        last = kept[-1] if kept else None
        if last and step.event == Recount(last.seat or 0, 0) and isinstance(last.event, prime.Lay):
            ruling = replace(last.ruling, effects=(*last.ruling.effects, Effect.FINISH))
            kept[-1] = replace(last, event=replace(last.event, last=True), ruling=ruling, game=step.game)
        else:
            kept.append(step)
    return kept


def _follow(seat: int, dealt: str, steps: Sequence[Step], findings: _Findings) -> None:
    """A card that a player shows and was not known to hold is one of those that they took unseen."""
    held, unplaced = Counter(dealt), ""
    sources, free_turns = [_Taken(dealt)], list[int]()
    for at, step in enumerate(steps):
        if step.seat != seat:
            continue
        event = step.event
        drew = at > 0 and isinstance(steps[at - 1].event, prime.Draw)
        if (isinstance(event, prime.Lay) or step.ruling.verdict == Verdict.PASS) and not drew:
            free_turns.append(at)
        if (shown := _shown(event)) is None:
            return
        lacking = Counter(shown) - held
        held += lacking
        unplaced += "".join(lacking.elements())
        unnoted = len(unplaced) - sum(source.cards.count(UNSEEN) for source in sources)
        if unnoted > len(free_turns):
            cards, name = "".join(lacking.elements()), step.game.players[seat]
            raise InputError("{name} cannot have had “{cards}” at move {move}", name=name, cards=cards, move=step.move)
        in_doubt = unnoted < len(free_turns)
        for _ in range(unnoted):
            turn = free_turns.pop()
            sources.append(findings.draws_before.setdefault(turn, _Taken(UNSEEN)))
            findings.guessed += [steps[turn].move] * in_doubt
        unplaced = _place(unplaced, sources)
        if step.ruling.verdict != Verdict.FOUL:
            held -= Counter(shown)
        if (taken := _taken(step)) is not None:
            sources.append(findings.taken.setdefault(at, _Taken(taken)))
            held += Counter(taken.replace(UNSEEN, ""))


def _shown(event: Event) -> str | None:
    """None if from here on nobody can say which cards are in the hand."""
    match event:
        case prime.Lay(play=None):
            return None if event.drawn is None else ""
        case prime.Lay(play=prime.Play() as play):
            return None if play.in_digits else ranks_of(play.all_cards)
        case prime.Return():
            return None if UNSEEN in event.cards else event.cards
    return ""


def _taken(step: Step) -> str | None:
    if isinstance(step.event, prime.Draw):
        return step.event.card
    if isinstance(step.event, prime.Lay) and step.ruling.verdict == Verdict.FOUL:
        return step.event.drawn or UNSEEN * step.ruling.penalty
    return None


def _place(ranks: str, sources: Sequence[_Taken]) -> str:
    """Puts the ranks where they must have come from. Returns them if that is still open."""
    open_ = [source for source in sources if UNSEEN in source.cards]
    alike = len(set(ranks)) == 1 and len(ranks) == sum(source.cards.count(UNSEEN) for source in open_)
    if len(open_) > 1 and not alike:
        return ranks
    for rank in ranks:
        source = next(source for source in open_ if UNSEEN in source.cards)
        source.cards = source.cards.replace(UNSEEN, rank, 1)
    return ""


def _events(steps: Sequence[Step], findings: _Findings) -> Iterator[prime.Event]:
    for at, step in enumerate(steps):
        assert isinstance(step.event, prime.Event)
        if at in findings.draws_before:
            yield prime.Draw(findings.draws_before[at].cards, step.seat)
        yield _taking(step.event, findings.taken[at].cards) if at in findings.taken else step.event


def _taking(event: prime.Event, cards: str) -> prime.Event:
    if isinstance(event, prime.Draw):
        return replace(event, card=cards)
    return replace(event, drawn=cards) if isinstance(event, prime.Lay) else event


def _with_emptied_piles(game: prime.Game, events: Sequence[prime.Event]) -> Iterator[prime.Event]:
    """Whoever takes the whole pile takes every card that is in no hand and not on the field."""
    on_field = ""
    for event in events:
        elsewhere = on_field + "".join(hand.ranks or "" if hand.exact else UNSEEN for hand in game.hands)
        pile = "".join((Counter(ranks_of(game.rules.deck)) - Counter(elsewhere)).elements())
        ruling, _ = prime.apply(game, event)
        count = 1 if isinstance(event, prime.Draw) else ruling.penalty
        filled = _taking(event, pile) if count == len(pile) == game.pile and UNSEEN not in elsewhere else event
        ruling, game = prime.apply(game, filled)
        if isinstance(event, prime.Lay) and event.play and ruling.verdict == Verdict.VALID:
            on_field += ranks_of(event.play.cards)
        on_field = on_field if game.field else ""
        yield filled


def _check(filled: Record, steps: Sequence[Step]) -> None:
    """The same players must go out at the same moves."""
    result = replay(filled)
    before, after = ({(step.move, step.seat or 0) for step in some if went_out(step)} for some in (steps, result.steps))
    wrong = sorted(before ^ after)
    if result.fault:
        wrong = [min([*(after - before), (result.steps[-1].move, result.steps[-1].seat or 0)])]
    if wrong:
        move, seat = wrong[0]
        raise InputError("the hand of {name} does not fit move {move}", name=filled.start.players[seat], move=move)
