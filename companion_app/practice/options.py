"""What a player chooses before a game against the computer."""

from dataclasses import asdict, dataclass, field, replace

from companion_app.storage.checking import Json, checked
from daifugo import ai, classic, prime
from daifugo.options import options_of
from daifugo.prime.variant import HAND_SIZES
from daifugo.variants import PRIME, Rules, variant_of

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
    changes: dict[str, Json] = field(default_factory=dict)  # for each game, any other options

    @staticmethod
    def from_json(data: Json) -> "Options":
        """The usual options if these make no sense."""
        try:
            options = checked(Options().to_json() | data, Options)
            for game in _USUAL_OPPONENTS:
                options.with_game(game).check()
        except (TypeError, ValueError, LookupError):
            return Options()
        is_offered = options.game in _USUAL_OPPONENTS and options.level in ai.LEVELS and options.opponents in OPPONENTS
        return options if is_offered and options.preset in classic.PRESETS else Options()

    @staticmethod
    def after_lesson(rules: Rules) -> "Options":
        """An easy game, with the rules that were learnt."""
        if isinstance(rules, prime.Rules):
            return Options(hand_size=min(HAND_SIZES), fewer_evens=True)
        preset = next((name for name, one in classic.PRESETS.items() if one == rules), Options.preset)
        return Options(preset=preset).with_rules(rules)

    def to_json(self) -> Json:
        return asdict(self) | {"local_rules": list(self.local_rules)}

    @property
    def chosen_rules(self) -> Rules:
        changes = self.changes.get(self.game, {})
        if self.game == "classic":
            preset = classic.PRESETS[self.preset]
            return replace(replace(preset, switches={*preset.switches, *self.local_rules}), **changes)
        rules = prime.Rules(hand_size=self.hand_size, removed=_SPARE_EVENS * self.fewer_evens, ending="first-out")
        return replace(rules, **changes)

    @property
    def rules(self) -> Rules:
        """Hands are smaller than was asked where the deck is too small for so many players."""
        if isinstance(rules := self.chosen_rules, classic.Rules):
            return rules
        return replace(rules, hand_size=PRIME.usual_hands(rules, self.opponents + 1)[0])

    def check(self) -> None:
        """Raises `InputError` if no game could be dealt."""
        variant_of(self.rules).new_game([str(seat) for seat in range(self.opponents + 1)], self.rules, ())

    def with_rules(self, rules: Rules) -> "Options":
        """Of either game. There is no clock, whatever they say."""
        variant = variant_of(rules)
        options = self.with_game(variant.name)._unchanged()
        if isinstance(rules, prime.Rules):
            options = replace(options, hand_size=rules.hand_size, fewer_evens=rules.removed == _SPARE_EVENS)
        else:
            options = replace(
                options, local_rules=tuple(sorted(rules.switches - classic.PRESETS[self.preset].switches))
            )
        usual, wanted = options_of(options.chosen_rules), options_of(variant.with_turn_seconds(rules, 0))
        changed = {name: value for name, value in wanted.items() if value != usual[name]}
        return replace(options, changes=options.changes | {variant.name: changed}) if changed else options

    def with_preset(self, preset: str) -> "Options":
        """A classic one. The local rules stay."""
        return replace(self._unchanged(), preset=preset)

    def with_game(self, game: str) -> "Options":
        return self if game == self.game else replace(self, game=game, opponents=_USUAL_OPPONENTS[game])

    def _unchanged(self) -> "Options":
        return replace(self, changes={game: changes for game, changes in self.changes.items() if game != self.game})
