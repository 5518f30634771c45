"""What the screens of a game against the computer, and of the drill, show."""

from dataclasses import replace
from datetime import date
from typing import Any

from companion_app.club.publishing import Publication
from companion_app.practice.drill import Drill
from companion_app.practice.match import PLAYER, Match
from companion_app.present.language import _
from companion_app.present.shown import Row, Seat, Shown, play_row, play_shown
from companion_app.present.words.options import TITLES
from companion_app.present.words.practice import ask_text, move_text, play_text, seat_name
from companion_app.present.words.rulings import consequences
from companion_app.present.words.table import demand_text, number_text, place_text
from daifugo import Pass, Topic, Verdict, classic, dealt, prime, publish_record

_OTHER_ANSWERS = 5


def is_play(move: dealt.Move) -> bool:
    return isinstance(move.action, prime.Play | classic.Play)


def _stands(move: dealt.Move) -> bool:
    return is_play(move) and move.ruling.verdict == Verdict.VALID


def _trick(game: dealt.DealtGame[Any]) -> tuple[dealt.Move, ...]:
    """The moves since the field last cleared."""
    laid = [at for at, move in enumerate(game.moves) if _stands(move)]
    return game.moves[laid[-len(game.table)] :] if game.table else ()


def seats(match: Match) -> list[Seat]:
    game, found = match.game, []
    newest = {move.seat: move for move in _trick(game)}
    for seat, hand in enumerate(game.hands):
        has_passed = seat in newest and newest[seat].action == Pass() and seat != game.waiting
        place = game.state.places.get(seat)
        tag = place_text(place) if place else _("Pass") if has_passed else ""
        found.append(Seat(seat_name(seat), len(hand), tag, seat == game.waiting, place is not None))
    return found


def _laid(move: dealt.Move, match: Match) -> Shown:
    assert isinstance(move.action, prime.Play | classic.Play)
    return play_shown(move.action, move.ruling, seat_name(move.seat), match.shows_factors)


def table_shown(match: Match) -> Shown:
    """The newest move if it is a play. Otherwise the field, with that move below it."""
    game = match.game
    if not game.moves:
        return Shown(duty=_("Lay the first play.") if match.is_my_turn else "")
    newest = game.moves[-1]
    if is_play(newest):
        return _laid(newest, match)
    # The exchange is several moves, and the player needs to see those that changed the hand.
    told = [newest] if any(map(is_play, game.moves)) else [m for m in game.moves if m.receiver == PLAYER] or [newest]
    lines = [f"{seat_name(move.seat)} · {move_text(move)}" for move in told]
    detail = "\n".join([*lines, " ".join(consequences(replace(newest.ruling, ask=None)))]).strip()
    laid = next(filter(_stands, reversed(_trick(game))), None)
    return replace(_laid(laid, match) if laid else Shown(), detail=detail)


def turn_line(match: Match) -> tuple[str, str]:
    """Whose turn it is, and what they must do."""
    game = match.game
    if game.waiting is None:
        return _("The game is over."), ""
    if not match.is_my_turn:
        return seat_name(game.waiting), _("Thinking…")
    return _("Your turn"), ask_text(match.ask) if match.ask else demand_text(game.state)


def main_key(match: Match) -> tuple[str, bool]:
    """The gold key's words, and whether it can be used."""
    ask, has_cards = match.ask, bool(match.tray.draft.cards)
    if match.game.ranking:
        return _("Result"), True
    if ask is None or ask.topic == Topic.STOP:
        return _("Lay it"), has_cards and match.is_my_turn
    if ask.topic == Topic.BOMB:
        return _("Name a rank"), True
    if not has_cards and not ask.least:
        return _("Keep them all"), True
    return _("Discard") if ask.receiver is None else _("Give"), has_cards


def log_row(move: dealt.Move, shows_factors: bool = True) -> Row:
    if isinstance(move.action, prime.Play | classic.Play):
        return play_row(move.action, move.ruling, seat_name(move.seat), shows_factors)
    return Row(seat_name(move.seat), move_text(move))


def winner_shown(match: Match) -> Shown:
    """With the winner's last play, if it went out by playing."""
    seat = (match.game.ranking or (PLAYER,))[0]
    last = next((move for move in reversed(match.game.moves) if move.seat == seat and is_play(move)), None)
    shown = _laid(last, match) if last and not match.game.hands[seat] else Shown()
    return replace(shown, who=seat_name(seat))


def places(match: Match) -> list[tuple[str, str]]:
    """Each place with its player, and the title or the cards that were left."""
    game = match.game
    titles = classic.titles(game.state) if isinstance(game.state, classic.Game) else {}

    def note(seat: int) -> str:
        left = len(game.hands[seat])
        return _(TITLES[titles[seat]]) if titles else _("{count} left", count=left) if left else _("Out!")

    return [(f"{place}. {seat_name(seat)}", note(seat)) for place, seat in enumerate(game.ranking or (), 1)]


def publication(match: Match, day: date) -> Publication:
    """Of a game that is over, under the names that the table showed."""
    record = match.game.record
    start = replace(record.start, players=tuple(map(seat_name, range(len(record.start.players)))))
    return Publication(publish_record(replace(record, start=start), date=day, event=_("Practice game")), day)


def drill_shown(drill: Drill) -> Shown:
    if drill.tried is None:
        return Shown(number="?" * len(drill.tray.hand))
    draft = drill.tried.draft
    number = number_text(draft)
    if drill.state == "wrong":
        return Shown("", draft.slots, number, "foul", _("not prime"), to_factorise=int(number))
    others = [one for one in dict.fromkeys(map(play_text, drill.answers)) if one != number]
    listed = ", ".join(others[:_OTHER_ANSWERS] + ["…"] * (len(others) > _OTHER_ANSWERS))
    detail = _("Also prime: {numbers}", numbers=listed) if others else _("It is the only one.")
    return Shown("", draft.slots, number, "valid", _("prime"), detail)
