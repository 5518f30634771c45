"""One play to judge, in either game, against the field that the user gave."""

from dataclasses import dataclass

from daifugo import Pass, Ruling, classic, prime
from daifugo.options import find_preset
from daifugo.text import is_pass

Move = prime.Play | classic.Play | Pass


@dataclass(frozen=True)
class PrimePosition:
    rules: prime.Rules
    field: prime.Play | None
    revolution: bool

    def parse(self, text: str) -> Move:
        return Pass() if is_pass(text) else prime.parse_play(text)

    def judge(self, move: Move) -> Ruling:
        assert not isinstance(move, classic.Play)
        return prime.judge(move, self.field, revolution=self.revolution)


@dataclass(frozen=True)
class ClassicPosition:
    rules: classic.Rules
    field: classic.Play | None
    revolution: bool

    def parse(self, text: str) -> Move:
        return Pass() if is_pass(text) else classic.parse_play(text)

    def judge(self, move: Move) -> Ruling:
        assert not isinstance(move, prime.Play)
        return classic.judge(move, self.field, revolution=self.revolution, rules=self.rules)


Position = PrimePosition | ClassicPosition


def make_position(game: str, preset: str | None, on: str | None, revolution: bool) -> Position:
    """Raises `InputError` for an unknown preset, or a field that could not be one."""
    position: Position
    if game == "classic":
        rules = find_preset(classic.PRESETS, preset or "house")
        position = ClassicPosition(rules, classic.parse_play(on) if on else None, revolution)
    else:
        options = find_preset(prime.PRESETS, preset or "basic")
        position = PrimePosition(options, prime.parse_play(on) if on else None, revolution)
    position.judge(Pass())  # so that a bad field is reported once, and not for every play
    return position
