"""The demo's captions. They follow the referee's rulings and not the clip's time, so they never run ahead of them."""

from collections.abc import Sequence

from companion_app.game.inference import Line
from companion_app.game.setup import Setup
from companion_app.present.language import _, later
from daifugo import Effect, Verdict, classic, prime

_OPENINGS = {
    "prime": later("A demo: the camera watches two people play Prime Daifugō. Nobody touches the screen."),
    "classic": later("A demo: the camera watches two people play classic Daifugō. Nobody touches the screen."),
}
_EFFECTS: dict[str, dict[str, str]] = {
    "prime": {
        Effect.FINISH: later("A composite may be played with its prime factors. {player} has no cards left, and wins."),
        Effect.CUT: later("57 is not prime, but it is special: it clears the field, and {player} leads again."),
        Effect.REVOLUTION: later("1729 starts a revolution. From now on, smaller numbers win."),
    },
    "classic": {
        Effect.FINISH: later("{player} has no cards left, and is the daifugō."),
        Effect.EIGHT_CUT: later("An 8 clears the field, and {player} leads again."),
        Effect.REVOLUTION: later("Four of a kind is a revolution. From now on, the 3 is the strongest rank."),
    },
}


def caption(setup: Setup, lines: Sequence[Line]) -> str:
    """For the newest play or pass."""
    game = setup.variant.name
    told = [line for line in lines if line.play or line.ruling.verdict == Verdict.PASS]
    if not told:
        return _(_OPENINGS[game])
    line = told[-1]
    is_lead = len(told) == 1 or told[-2].game.field is None
    special = (text for effect, text in _EFFECTS[game].items() if effect in line.ruling.effects)
    return _(next(special, None) or _ordinary(line, is_lead), player=setup.names[line.seat or 0])


def _ordinary(line: Line, is_lead: bool) -> str:
    if line.ruling.verdict == Verdict.FOUL:
        return later("A number that is not prime is a foul. {player} takes the cards back, and draws as many.")
    if isinstance(line.play, prime.Play):
        if line.play.factors:
            return later("A composite may be played with its prime factors. Tap Out! to confirm {player}'s win.")
        if any(card.rank in "JQK" for card in line.play.cards):
            return later("J is 11, Q is 12 and K is 13, so a few cards make a large number.")
        return later("Cards side by side are one number, and A is 1. The next prime must be larger.")
    if isinstance(line.play, classic.Play):
        if is_lead:
            return later("{player} leads. The answer must have as many cards, and be stronger.")
        if line.game.reversed:
            return later("In a revolution, the lower rank wins.")
        return later("{player} answers with a higher rank. Cards may be laid on top of the others.")
    return later("The cards were swept away, so the referee knows that {player} passed.")
