"""A refereed game as the window and the pages show it. Cards that are not declared show nothing of their primality."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import cast

from companion_app.game import going_out
from companion_app.game.draft import Draft, Slot
from companion_app.game.inference import Line, cards_held, deciding_line
from companion_app.game.moves import Kind
from companion_app.game.questions import EXCHANGE
from companion_app.game.setup import Setup
from companion_app.game.timeline import Timeline
from companion_app.live.snapshot import Snapshot
from companion_app.present.controls import minutes_text
from companion_app.present.language import _
from companion_app.present.questions import Question, question
from companion_app.present.shown import Row, Seat, Shown, play_row, play_shown
from companion_app.present.words.options import TITLES
from companion_app.present.words.rulings import EFFECTS, refusal_text, surplus_text
from companion_app.present.words.table import (
    banner_text,
    count_text,
    deed_text,
    demand_text,
    draft_text,
    exchange_text,
    number_text,
    place_text,
    polite,
    short_name,
)
from daifugo import Effect, Verdict, classic, prime
from daifugo.ai.prime.solver import primes
from daifugo.budget import Budget
from daifugo.records.record import Game
from daifugo.seats import Standings

_RECENT_MOVES = 14


@dataclass(frozen=True)
class TableView:
    """All that a table shows, in the language of the moment."""

    seats: tuple[Seat, ...] = ()
    banner: str = ""  # a revolution, locks and the like
    is_reversed: bool = False
    ruling: Shown = Shown()  # noqa: RUF009  (frozen)
    turn: str = ""  # whose it is
    need: str = ""  # what they must play
    rows: tuple[Row, ...] = ()  # newest first
    pile: str = ""
    question: Question | None = None

    @property
    def lacks_factors(self) -> bool:
        return bool(self.ruling.to_factorise or any(row.to_factorise for row in self.rows))

    def with_factors(self, wait: bool = True) -> "TableView":
        """As `Shown.with_factors`."""
        rows = tuple(row.with_factors(wait) for row in self.rows)
        return replace(self, ruling=self.ruling.with_factors(wait), rows=rows)


def table_view(now: Snapshot) -> TableView:
    game, timeline = now.game, now.timeline
    newest = range(len(timeline.moves))[: -_RECENT_MOVES - 1 : -1]
    has_pile = isinstance(game, prime.Game) and game.pile is not None and now.setup.seated
    return TableView(
        _with_banks(seats(timeline.recent, now.setup), now.banks),
        banner_text(game),
        game.reversed and not game.ranking,
        ruling_shown(now),
        *turn_line(game, now.setup),
        rows=tuple(row for at in newest for row in reversed(move_rows(timeline, at))),
        pile=_("Pile: {cards}", cards=count_text(getattr(game, "pile", 0))) if has_pile else "",
        question=question(now),
    )


# The seats and the turn


def seats(lines: Sequence[Line], setup: Setup) -> tuple[Seat, ...]:
    """As they are after these lines."""
    game = lines[-1].game if lines else setup.start
    turns = [line for line in _trick(lines) if line.play or line.ruling.verdict == Verdict.PASS]
    passed = {line.seat: line.play is None for line in turns}
    titles = _titles(game)

    def seat(at: int, name: str) -> Seat:
        place, tag = game.places.get(at), titles.get(at, "")
        if place and not (tag and game.ranking):
            tag = place_text(place)
        elif passed.get(at) and at != game.turn and not place:
            tag = _("Pass")
        return Seat(name, cards_held(game, at), tag, at == game.turn, place is not None)

    return tuple(seat(at, name) for at, name in enumerate(setup.names))


def _with_banks(seats: tuple[Seat, ...], banks: Sequence[int]) -> tuple[Seat, ...]:
    """A time bank shows where there is nothing else to say. That of the player on turn is on the clock."""
    tags = (seat.tag or minutes_text(bank) * (not seat.is_on_turn) for seat, bank in zip(seats, banks, strict=True))
    return tuple(replace(seat, tag=tag) for seat, tag in zip(seats, tags, strict=True)) if banks else seats


def _trick(lines: Sequence[Line]) -> list[Line]:
    """Those since the field was last empty."""
    return list(takewhile(lambda line: line.game.field is not None, reversed(lines)))[::-1]


def _titles(game: Game) -> dict[int, str]:
    """Those won in this game once it is over, and until then those won in the last."""
    if not isinstance(game, classic.Game) or not (ranking := game.ranking or game.previous):
        return {}
    ended = replace(game, standings=Standings(len(ranking), ranking))
    return {seat: _(TITLES[title]) for seat, title in classic.titles(ended).items()}


def turn_line(game: Game, setup: Setup) -> tuple[str, str]:
    """Whose turn it is, and what they need."""
    if game.turn is None:
        return "", _("The game is over.")
    if game.question:
        return "", _("Play goes on after the answer.")
    return _("{name}'s turn", name=short_name(setup.names[game.turn])) if setup.seated else "", demand_text(game)


def field_before(timeline: Timeline, position: int | None, is_lead: bool) -> tuple[tuple[Slot, ...], str]:
    """The cards that a move has to beat, and what that takes. With no position, it is the next move."""
    lines = timeline.recent if position is None else timeline.lines[: timeline.starts[position]]
    if is_lead or (laid := _on_field(lines)) is None:
        return (), _("Any lead")
    draft = Draft.from_play(laid.play)
    return draft.slots[: draft.main_count], demand_text(lines[-1].game)


def _on_field(lines: Sequence[Line]) -> Line | None:
    return next((one for one in reversed(_trick(lines)) if one.play and one.ruling.verdict == Verdict.VALID), None)


# The ruling


def ruling_shown(now: Snapshot) -> Shown:
    line, names = None, now.setup.names
    if now.ask and now.ask.draft:
        shown = _unjudged(now.ask.draft, now.waiting[0].move.seat if now.waiting else None, now)
    elif proposal := now.proposal:
        shown = _unjudged(proposal.draft, proposal.seat, now)
    elif now.waiting and now.error:
        shown = _unjudged(now.waiting[0].draft, now.waiting[0].move.seat, now).adding(_("Waiting to be saved."))
    elif line := now.refusal.line if now.refusal else next(filter(_is_news, reversed(now.lines)), None):
        shown = line_shown(line, now.timeline.recent, now.setup)
        if line.move.seat_in_doubt and any(more is line for _last, more in going_out.overrun(now.timeline, line.seat)):
            shown = shown.adding(_("If {player} was out already, tap their seat.", player=names[line.seat or 0]))
    elif now.ask and now.ask.topic == EXCHANGE:
        shown = Shown(duty=exchange_text(now.game))
    else:
        shown = Shown(duty=_("Lay the first play."), detail=_study_text(now))
        if now.camera.is_down:
            shown = shown.adding(_("With no camera, enter each play on the keypad."))
    if queued := [draft_text(one.draft, now.setup.variant) for one in now.waiting[1:] if one.draft.slots]:
        shown = shown.adding(_("To be judged next: {plays}", plays=", ".join(queued)))
    for late in reversed(now.news.overtaken):
        if line is None or late.move.id != line.move.id:
            row = line_row(late, now.setup)
            word = line_shown(late, (), now.setup).word if late.ruling.verdict == Verdict.FOUL else ""
            move = " ".join(filter(None, [row.who, row.what, word, row.tag]))
            shown = shown.adding(_("Before that: {move}", move=move))
    return shown


def _is_news(line: Line) -> bool:
    return not line.inferred or line.ruling.verdict == Verdict.PASS


def _study_text(now: Snapshot) -> str:
    seconds = round(getattr(now.game, "study", 0)) if now.seconds_left is not None else 0
    if seconds and now.banks:
        return _("There are {seconds} seconds to study the deal.", seconds=seconds)
    return _("The first turn's clock includes {seconds} seconds to study the hands.", seconds=seconds) * bool(seconds)


def _unjudged(draft: Draft, seat: int | None, now: Snapshot) -> Shown:
    is_number = now.setup.variant.spells_numbers
    seat = now.game.turn if seat is None else seat
    who = _("{name} is playing", name=now.setup.names[seat]) if now.setup.seated and seat is not None else ""
    return Shown(who, draft.slots, number_text(draft) if is_number else "", by_rank=not is_number)


def _name(line: Line, setup: Setup) -> str:
    return setup.names[line.seat] if setup.seated and line.seat is not None else ""


def line_shown(line: Line, lines: Sequence[Line], setup: Setup) -> Shown:
    """One line's ruling. `lines` end with it, or just before it if it was refused."""
    name, ruling = _name(line, setup), line.ruling
    if line.play:
        shown = _play_shown(line, setup)
        passed = [_name(one, setup) for one in lines if setup.seated and one.move is line.move and one.is_silent_pass]
        return shown.adding(_("Inferred pass: {names}", names=", ".join(map(short_name, passed)))) if passed else shown
    if not ruling.accepted:
        word = {Kind.DRAW: _("cannot draw"), Kind.PASS: _("cannot pass")}.get(line.move.kind, _("cannot be done"))
        return Shown(_("{name}'s turn", name=name) * bool(name), (), "", "unplayable", word, refusal_text(ruling))
    # The play that must be beaten stays on show.
    shown = _play_shown(laid, setup) if (laid := _on_field(lines)) else Shown()
    effects = " ".join(_(EFFECTS[effect]) for effect in ruling.effects if effect not in (Effect.FINISH, Effect.RESIGN))
    if line.move.kind == Kind.SWEEP:
        return Shown(duty=_("The field is cleared."), detail=effects if line.game.ranking else "")
    return replace(shown, duty=deed_text(line, name), detail=effects)


def _play_shown(line: Line, setup: Setup) -> Shown:
    assert line.play
    name, ruling, rules = _name(line, setup), line.ruling, line.game.rules
    who = _("{name} played", name=name) + "?" * line.move.seat_in_doubt if name else ""
    is_out = bool(name) and Effect.FINISH in ruling.effects
    told = replace(ruling, effects=tuple(one for one in ruling.effects if one != Effect.FINISH)) if is_out else ruling
    shown = play_shown(line.play, told, who, setup.variant.shows_factors(rules))
    player = polite(name) if name else _("The player")
    if is_out:
        shown = replace(shown, duty=_("{name} is out!", name=name))
    elif ruling.verdict == Verdict.FOUL and isinstance(line.play, prime.Play):
        drawn, due = ruling.penalty, prime.judge(line.play, rules=cast(prime.Rules, rules)).penalty
        duty = _("{player} takes the cards back,\nand draws {count} from the pile", player=player, count=drawn)
        shown = replace(shown, duty=duty if drawn else _("{player} takes the cards back", player=player))
        if drawn < due:
            shown = shown.adding(_("The penalty is {due}, but the pile had only {count}.", due=due, count=drawn))
    elif not ruling.accepted:
        shown = replace(shown, duty=_("{player} takes the cards back, with no penalty", player=player))
    return shown.adding(surplus_text(line.play, rules))


def could_have_made(now: Snapshot) -> str:
    """For the foul on show: a prime of its cards that would have stood. This may take a good part of a second."""
    move, draft = now.in_focus
    at = next(at for at in reversed(range(len(now.lines))) if now.lines[at].move.id == move.id and now.lines[at].play)
    before = now.lines[at - 1].game if at else now.setup.start
    assert isinstance(before, prime.Game)
    cards, budget = draft.cards[: draft.main_count], Budget(100_000)
    if play := next(primes(before, cards, budget, len(cards)), None):
        return _("The same cards make the prime {number}.", number=play.spelled()[0])
    if not budget.cut_short:
        return _("No order of these cards is a prime that could have been played.")
    return _("No prime was found among these cards.")


# The moves


def move_rows(timeline: Timeline, position: int) -> list[Row]:
    """One move, after the silent passes that came before it."""
    lines, setup = timeline.lines_at(position), timeline.setup
    if timeline.moves[position].kind == Kind.EXCHANGE:
        return [Row(what=_("Cards exchanged"))]
    if timeline.moves[position].kind == Kind.SWEEP or not lines:
        return [Row(what=_("Field cleared"))]
    passes = [line for line in lines if line.is_silent_pass and setup.seated]
    return [line_row(line, setup) for line in (*passes, deciding_line(lines))]


def listed_row(timeline: Timeline, position: int) -> Row:
    """One move in the list of them all. If a correction has made it impossible, it says why."""
    row = move_rows(timeline, position)[-1]
    if position not in timeline.misfits:
        return row
    line = deciding_line(timeline.lines_at(position))
    what = f"{row.what}\n{refusal_text(line.ruling, line.play)}"
    return Row(row.who, what, _("no longer fits"), "foul")


def line_row(line: Line, setup: Setup) -> Row:
    name = _name(line, setup)
    if line.play:
        who = name + "?" * (bool(name) and line.move.seat_in_doubt)
        return play_row(line.play, line.ruling, who, setup.variant.shows_factors(line.game.rules))
    row = Row(name, deed_text(line), _("inferred") * line.inferred)
    return row if line.ruling.accepted else replace(row, tag=_("cannot be done"), tone="unplayable")
