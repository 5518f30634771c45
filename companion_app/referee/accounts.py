"""What the game knows about the cards on the table, put to use in comparing two tables."""

from companion_app.camera.laying import Laying
from companion_app.referee.moves import Kind
from companion_app.referee.referee import Referee
from daifugo import JOKER, Card, Verdict, classic
from vision.ledger import Difference, Ledger, compare
from vision.watching import Table

FACTORS = "factors"  # in the ledger they are no part of their play, since they are no part of the field


def trick(referee: Referee) -> list[str]:
    """The plays that make up the field, oldest first."""
    plays: list[str] = []
    for line in referee.match.lines:
        if line.game.field is None:
            plays = []
        elif line.play and line.ruling.verdict == Verdict.VALID:
            plays.append(line.move.id)
    for attempt in referee.waiting:
        plays = [*plays, attempt.move.id] if attempt.move.kind == Kind.PLAY else []
    return plays


def spent_cards(referee: Referee) -> set[Card]:
    """Cards that cannot be part of a new play."""
    lines, game, on_field = referee.match.lines, referee.match.game, trick(referee)
    if isinstance(game, classic.Game):
        return {*game.played, *[JOKER] * (game.jokers_played >= game.rules.jokers > 0)}
    return {card for line in lines if line.play and line.move.id in on_field for card in line.play.cards} - {JOKER}


def what_changed(referee: Referee, ledger: Ledger, table: Table, laying: Laying | None) -> Difference:
    lines, on_field, spent = referee.match.lines, trick(referee), spent_cards(referee)
    if laying and ledger is laying.beneath:
        spent -= {*laying.draft.cards, *laying.reading.cards}
    staying = {line.move.id for line in lines if line.play and line.ruling.verdict == Verdict.VALID}
    staying |= {*on_field, FACTORS, *([laying.id] if laying and laying.is_open else [])}
    return compare(ledger, table, spent, loose={one.play for one in ledger.lying} - staying)


def with_laying(ledger: Ledger, laying: Laying) -> Ledger:
    main = [slot.seen for slot in laying.draft.slots[: laying.draft.main_count] if slot.seen]
    return ledger.plus(main, laying.id).plus([seen for seen in laying.reading.seen if seen not in main], FACTORS)
