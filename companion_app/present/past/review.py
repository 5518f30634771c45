"""A saved game a move at a time: the move, the hands after it, and what could have been played instead."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from threading import Event

from companion_app.club.openings import read_openings
from companion_app.club.plays import laid_parts
from companion_app.club.records import record_of
from companion_app.game.draft import Draft
from companion_app.game.inference import Line, cards_held
from companion_app.game.moves import Kind
from companion_app.game.setup import Setup
from companion_app.game.timeline import Timeline
from companion_app.present.language import _
from companion_app.present.past.hands import Parts, hand_parts, known_cards, with_suits
from companion_app.present.shown import Row, Shown, play_row, play_shown
from companion_app.present.table import line_row
from companion_app.present.words.advice import cut_short_text
from companion_app.present.words.practice import line_text
from companion_app.present.words.table import deed_text, place_text, polite, rank_text, short_name
from companion_app.storage.games import Store
from daifugo import Card, InputError, Verdict, ai, classic, prime, replay
from daifugo.cards import Cards, without
from daifugo.prime.hands import UNSEEN
from daifugo.records.record import Game
from daifugo.variant import Part
from daifugo.variants import variant_of

_STEPS = 3_000_000
_LETTERS_IN_A_TITLE = 8


class _Patience(ai.Budget):
    """A budget that ends when nobody is waiting for the answer."""

    def __init__(self, cancelled: Event) -> None:
        super().__init__(_STEPS)
        self._cancelled = cancelled

    def spend(self, steps: int = 1) -> bool:
        return self.give_up() if self._cancelled.is_set() else super().spend(steps)


@dataclass(frozen=True)
class Advice:
    """A win that was missed, or the play that a foul's cards make."""

    text: str
    parts: tuple[Part, ...]
    is_miss: bool


@dataclass(frozen=True)
class Hand:
    """One player's cards."""

    name: str = ""
    parts: Parts = ()
    place: int | None = None  # once they are out
    has_moved: bool = False

    def label(self, shorten: Callable[[str], str] = str) -> str:
        if self.place:
            return f"{shorten(self.name)} · {place_text(self.place)}"
        return self.name and _("{name}'s hand", name=shorten(self.name))


@dataclass(frozen=True)
class Frame:
    """A play, a pass or a resignation, with any draw before it and answer after it. The first frame is the deal."""

    move: int  # its number in the record
    move_id: str
    seat: int | None
    row: Row
    shown: Shown
    game: Game  # after it
    known: tuple[Cards, ...]  # of each hand, after it
    held: Cards = ()  # by its player, before it
    advice: tuple[Advice, ...] = ()


@dataclass(frozen=True)
class Story:
    """All that a review shows."""

    timeline: Timeline
    frames: tuple[Frame, ...]
    summary: str
    plays: tuple[int, ...] = ()  # the position of each in the saved game, if `timeline` was filled in from it
    hides_hands: bool = False
    misfit: InputError | None = None  # why the opening hands were left out

    @property
    def title(self) -> str:
        names = self.timeline.setup.names
        players = f" {_('vs')} ".join(map(short_name, names))
        if len(names) > 2 and sum(map(len, names)) > _LETTERS_IN_A_TITLE:
            players = _("{count} players", count=len(names))
        return f"{_('Review')}\u3000{players}".strip()

    @property
    def most_cards(self) -> int:
        """In any hand."""
        seats = range(len(self.timeline.setup.names))
        return max((cards_held(frame.game, seat) or 0 for frame in self.frames for seat in seats), default=0)

    def hands(self, at: int) -> list[Hand]:
        """After that frame, by seat."""
        frame, hands = self.frames[at], []
        for seat, name in enumerate(self.timeline.setup.names):
            parts, place = hand_parts(frame.known[seat], frame.game, seat), frame.game.places.get(seat)
            hands.append(Hand(name, parts, place, seat == frame.seat))
        return hands

    def next_advice(self, at: int, step: int) -> int:
        """The nearest frame in that direction that has any, or else this one."""
        beyond = range(at + step, len(self.frames) if step > 0 else -1, step)
        return next((other for other in beyond if self.frames[other].advice), at)

    def frame_of(self, position: int) -> int:
        """Where a move of the timeline is shown. A silent pass belongs to the move that follows it."""
        if position in self.plays:
            position = _plays(self.timeline)[self.plays.index(position)]
        wanted = [move.id for move in self.timeline.moves[position : position + 1]]
        return max((at for at, frame in enumerate(self.frames) if frame.move_id in wanted), default=0)

    def with_advice(self, cancelled: Event | None = None) -> "Story":
        """This may take seconds. It raises `InputError` if the deck could not have dealt a hand."""
        found = ai.review(record_of(self.timeline), budget=_Patience(cancelled or Event()))
        # A resignation has the number of the move that follows it, which comes later and so is the one that is kept.
        frames, places = list(self.frames), {frame.move: at for at, frame in enumerate(self.frames)}
        for note in found.notes:
            if (at := places.get(note.move)) and (note.kind != "foul" or _explains_fouls(self.timeline)):
                frames[at] = _advised(frames[at], note)
        return replace(self, frames=tuple(frames), summary=_summary(found))


def saved_story(store: Store, number: int) -> Story:
    """With the opening hands, if the game is over and they fit it."""
    openings = read_openings(store, number)
    try:
        filled = openings.filled_in()
    except InputError as misfit:
        return replace(story(openings.timeline), misfit=misfit)
    hides_hands = openings.is_hidden and any(openings.counts)
    return replace(story(filled), plays=_plays(openings.timeline), hides_hands=hides_hands)


def _plays(timeline: Timeline) -> tuple[int, ...]:
    positions = range(len(timeline.moves))
    return tuple(at for at in positions if any(line.play and line.ruling.accepted for line in timeline.lines_at(at)))


def story(timeline: Timeline) -> Story:
    setup, lines = timeline.setup, [line for line in timeline.lines if line.ruling.accepted]
    known, steps = known_cards(setup.start, lines), replay(record_of(timeline)).steps
    frames = [Frame(0, "", None, Row(), Shown(detail=_("Before the first move")), setup.start, known[0])]
    field = Shown()  # the last play that stood
    turns = groupby(range(len(steps)), lambda at: (steps[at].move, lines[at].move.kind == Kind.RESIGN and at + 1))
    for (move, _resignation), group in turns:
        places = list(group)
        at = next((at for at in places if _is_turn(lines[at])), places[-1])
        line, before = lines[at], lines[at - 1].game if at else setup.start
        if line.inferred and not setup.seated and line.game.field:
            continue  # a stand-in's pass
        held = known[at][line.seat or 0]
        row, shown = _play(line, before, held, timeline) if line.play else _deed(line, before, field, setup)
        field = shown if line.play and line.ruling.verdict == Verdict.VALID else field
        for aside in _asides([lines[other] for other in places if other != at], line, setup):
            shown = shown.adding(aside)
        last = places[-1]
        frames.append(Frame(move, line.move.id, line.seat, row, shown, lines[last].game, known[last + 1], held))
    return Story(timeline, tuple(frames), _("Looking for missed wins…"))


def _is_turn(line: Line) -> bool:
    return isinstance(line.event, prime.Lay | classic.Lay) or line.ruling.verdict == Verdict.PASS


def _explains_fouls(timeline: Timeline) -> bool:
    """Rules that keep a foul's factors secret do so until the game is over."""
    return bool(timeline.game.ranking) or timeline.setup.variant.shows_factors(timeline.game.rules)


def _name(line: Line, setup: Setup) -> str:
    return setup.names[line.seat] if setup.seated and line.seat is not None else ""


def _play(line: Line, before: Game, held: Cards, timeline: Timeline) -> tuple[Row, Shown]:
    assert line.play
    name, explains = _name(line, timeline.setup), _explains_fouls(timeline)
    shown = play_shown(line.play, line.ruling, name and polite(name), explains)
    slots = Draft.of(with_suits(laid_parts(line.play, before), held)).slots
    row = play_row(line.play, line.ruling, name, explains)
    # Most plays are plain primes, so only the others are marked.
    is_plain = row.tone == "valid" and not getattr(line.play, "factors", ())
    row = replace(row, tag="") if is_plain else row
    return row, replace(shown, slots=slots, duty="", word="" if shown.tone == "valid" else shown.word)


def _deed(line: Line, before: Game, field: Shown, setup: Setup) -> tuple[Row, Shown]:
    """A pass is shown below the play that it left unanswered."""
    name = _name(line, setup)
    row = Row(what=_("Field cleared")) if line.inferred and not setup.seated else line_row(line, setup)
    who = name and polite(name)
    if not before.field or line.ruling.verdict != Verdict.PASS:
        return row, Shown(who, number=row.what)
    return row, Shown(_("Field"), field.slots, field.number, word=row.what, detail=who, by_rank=field.by_rank)


def _asides(others: Sequence[Line], main: Line, setup: Setup) -> Iterator[str]:
    for line in others:
        if isinstance(line.event, prime.Draw) and line.event.card != UNSEEN and line.seat == main.seat:
            yield _("drew {cards}", cards=rank_text(Card(line.event.card)))
        elif not line.inferred:
            yield deed_text(line, "" if line.seat == main.seat else _name(line, setup))


def _advised(frame: Frame, note: ai.Note) -> Frame:
    variant, held, parts = variant_of(frame.game), frame.held, list[Part]()
    if note.kind == "foul":
        held = tuple(slot.card for slot in frame.shown.slots if slot.card)
    for play in note.line:
        laid = with_suits(variant.parts(play), held)
        held = without(held, (part.card for part in laid if part.card))
        parts += [Part(sign="→")] * bool(parts) + [*laid]
    advice = Advice(_advice_text(note), tuple(parts), is_miss=note.kind != "foul")
    tag = _("Could go out") if note.kind == "finish" else _("Had a win")
    row = replace(frame.row, tag=tag, tone="ask") if advice.is_miss else frame.row
    return replace(frame, row=row, advice=(*frame.advice, advice))


def _advice_text(note: ai.Note) -> str:
    first, last = line_text(note.line[:-1]), line_text(note.line[-1:])
    if note.kind == "foul":
        return _("The foul's cards could have made {play}.", play=last) if last else _("The foul's cards make no play.")
    if not first:
        text = _("{play} would have gone out.", play=last)
    elif note.kind == "finish":
        text = _("{first} would have kept the lead,\nand {last} then goes out.", first=first, last=last)
    else:
        text = _("Nobody could have answered {first},\nand {last} then goes out.", first=first, last=last)
    return _("{advice} (before the draw)", advice=text) if note.before_draw else text


def _summary(found: ai.Review) -> str:
    missed = sum(note.kind != "foul" for note in found.notes)
    if not found.known:
        return _("No hand is known in full, so missed wins cannot be found.")
    sentences = [_("Missed wins: {count}.", count=missed) if missed else _("No missed win was found.")]
    if found.known < found.turns:
        sentences.append(_("The hand is known in {known} of {turns} turns.", known=found.known, turns=found.turns))
    return " ".join(sentences + [cut_short_text()] * (not found.complete))
