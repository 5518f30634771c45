"""One line for each result: JSON for scripts, or a sentence for people."""

import json
import sys
from dataclasses import asdict, dataclass
from typing import Any

from companion_app.cli.position import Position
from companion_app.present.language import error_text
from companion_app.present.words.rulings import HAS_FACTORS, factors_text, sentence, surplus_text
from daifugo import InputError, Pass, Ruling, prime
from daifugo.records.record import Game
from daifugo.variants import Play, Rules, variant_of

DOES_NOT_REPLAY, UNREADABLE = 1, 2


@dataclass
class Output:
    """Where a command prints, and the exit status that it has earned."""

    as_json: bool
    status: int = 0  # for the exit: the worst so far

    def line(self, data: dict[str, Any], text: str) -> None:
        print(json.dumps(data) if self.as_json else printable(text), flush=True)

    def error(self, data: dict[str, Any], subject: str, error: InputError) -> None:
        self.status = UNREADABLE
        message = error_text(error)
        if self.as_json:
            self.line(data | {"error": message}, "")
        else:
            print(printable(f"{subject}: {message}"), file=sys.stderr, flush=True)

    def notice(self, message: str, **details: object) -> None:
        """Something to know that is not a failure."""
        if self.as_json:
            self.line({"notice": message} | details, "")
        else:
            print(printable(message), file=sys.stderr, flush=True)


def printable(text: str) -> str:
    """A name or a path must not be able to send the terminal commands."""
    return "".join(char if char.isprintable() or char == "\u3000" else "?" for char in text)


def ruling_data(ruling: Ruling) -> dict[str, Any]:
    return {
        "verdict": ruling.verdict,
        "reason": ruling.reason,
        "value": None if ruling.value is None else str(ruling.value),
        "effects": list(ruling.effects),
        "penalty": ruling.penalty,
    } | ({"question": asdict(ruling.ask)} if ruling.ask else {})


def state_data(game: Game, seated: bool = True) -> dict[str, Any]:
    return {
        "next": game.players[game.turn] if seated and game.turn is not None else None,
        "reversed": game.reversed,
        "lock": variant_of(game).lock(game),
        "places": {game.players[seat]: place for seat, place in game.places.items()},
    }


def foul_factors(rules: Rules, ruling: Ruling) -> str:
    if variant_of(rules).shows_factors(rules) and ruling.value and ruling.reason in HAS_FACTORS:
        return factors_text(ruling.value, prime.factorise(ruling.value))
    return ""


def warning_data(play: Play | Pass | None, rules: Rules) -> dict[str, str]:
    warning = "" if isinstance(play, Pass) else surplus_text(play, rules)
    return {"warning": warning} if warning else {}


def ruling_text(position: Position, play: Play | Pass, ruling: Ruling) -> str:
    text = sentence(ruling, None if isinstance(play, Pass) else play, factors=foul_factors(position.rules, ruling))
    return " ".join([text, *warning_data(play, position.rules).values()])
