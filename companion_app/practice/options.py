"""What a player chooses before a game against the computer."""

from dataclasses import asdict, dataclass, replace

from companion_app.storage.checking import Json, checked
from daifugo import ai, classic, prime
from daifugo.prime.variant import HAND_SIZES
from daifugo.variants import PRIME, Rules

OPPONENTS = (1, 2, 3, 4, 5)
_USUAL_OPPONENTS = {"prime": 1, "classic": 3}
_SPARE_EVENS = "22446688TTQQ"


@dataclass(frozen=True)
class Options:
    """This is their stored schema too: a field's name is its key in the settings."""

    game: str = "prime"
    level: int = 1
    opponents: int = 1
    # The prime game
    knows_everything: bool = False
    hand_size: int = HAND_SIZES[0]
    fewer_evens: bool = False
    # The classic game
    preset: str = "house"
    local_rules: tuple[str, ...] = ()  # besides the preset's own

    @staticmethod
    def from_json(data: Json) -> "Options":
        """The usual options if these make no sense."""
        try:
            options = checked(Options().to_json() | data, Options)
        except ValueError:
            return Options()
        known = options.game in _USUAL_OPPONENTS and options.preset in classic.PRESETS
        offered = options.level in ai.LEVELS and options.opponents in OPPONENTS and options.hand_size in HAND_SIZES
        return options if known and offered and set(options.local_rules) <= set(classic.SWITCHES) else Options()

    @staticmethod
    def after_lesson(rules: Rules) -> "Options":
        """An easy game, with rules as near as can be to those that were learnt."""
        if isinstance(rules, prime.Rules):
            return Options(hand_size=min(HAND_SIZES), fewer_evens=True)
        preset = next((name for name, one in classic.PRESETS.items() if one == rules), Options.preset)
        local_rules = tuple(sorted(rules.switches - classic.PRESETS[preset].switches))
        return replace(Options().with_game("classic"), preset=preset, local_rules=local_rules)

    def to_json(self) -> Json:
        return asdict(self) | {"local_rules": list(self.local_rules)}

    @property
    def rules(self) -> Rules:
        """Hands are smaller than was asked where the deck is too small for so many players."""
        if self.game == "classic":
            preset = classic.PRESETS[self.preset]
            return replace(preset, switches={*preset.switches, *self.local_rules})
        rules = prime.Rules(hand_size=self.hand_size, removed=_SPARE_EVENS * self.fewer_evens, ending="first-out")
        return replace(rules, hand_size=PRIME.usual_hands(rules, self.opponents + 1)[0])

    def with_game(self, game: str) -> "Options":
        return self if game == self.game else replace(self, game=game, opponents=_USUAL_OPPONENTS[game])

    def toggled(self, local_rule: str) -> "Options":
        return replace(self, local_rules=tuple(sorted({*self.local_rules} ^ {local_rule})))
