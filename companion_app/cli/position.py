"""One play to judge, in either game, against the field that the user gave."""

from dataclasses import dataclass

from daifugo import Pass, Ruling
from daifugo.text import is_pass
from daifugo.variant import Variant
from daifugo.variants import VARIANTS, Play, Rules


@dataclass(frozen=True)
class Position:
    """A game's rules, and what lies on its field."""

    variant: Variant
    rules: Rules
    field: Play | None
    revolution: bool

    def parse(self, text: str) -> Play | Pass:
        return Pass() if is_pass(text) else self.variant.parse(text)

    def judge(self, play: Play | Pass) -> Ruling:
        return self.variant.judge(play, self.field, self.revolution, self.rules)


def make_position(game: str, preset: str | None, on: str | None, revolution: bool) -> Position:
    """Raises `InputError` for an unknown preset, or a field that could not be one."""
    variant = VARIANTS[game]
    position = Position(variant, variant.rules(preset), variant.parse(on) if on else None, revolution)
    position.judge(Pass())  # so that a bad field is reported once, and not for every play
    return position
