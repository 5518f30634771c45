"""The choices on the New game screen, and the game that they make."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from companion_app.game.clock import MINUTE
from companion_app.game.moves import new_id
from companion_app.game.setup import PRESETS, Setup, make_setup
from companion_app.present.language import _
from companion_app.storage.games import Json
from daifugo import InputError, classic, prime
from daifugo.options import find_preset

REDUCED_DECKS = {54: "", 42: "22446688TTQQ", 40: "2244556688TTQQ"}
HAND_SIZES = (11, 7, 5)
SEATINGS = ("turns", "placed", "none")
# The rules of D1–D30 that tables most often go without, each as the options that turn it off and on.
COMMON_RULES: dict[str, tuple[Json, Json]] = {
    "revolution": ({"revolution_set": 0, "revolution_run": 0}, {"revolution_set": 4}),
    "eight_cut": ({"eight_cut": "none"}, {"eight_cut": "all"}),
    "eleven_back": ({"eleven_back": False}, {"eleven_back": True}),
    "suit_lock": ({"suit_lock": False}, {"suit_lock": True}),
    "runs": ({"runs": False}, {"runs": True}),
    "fall": ({"fall": "none"}, {"fall": "worst-place"}),
    "forbidden_finish": (
        {
            "forbid_joker_finish": False,
            "forbid_top_rank_finish": False,
            "forbid_eight_finish": "none",
            "forbid_spade_three_finish": False,
        },
        {"forbid_joker_finish": True, "forbid_top_rank_finish": True, "forbid_eight_finish": "all"},
    ),
}


@dataclass(frozen=True)
class Player:
    name: str = ""  # a numbered one if empty
    hand: int | None = None  # the usual deal if None
    hour: int = 6


@dataclass(frozen=True)
class Form:
    game: str = "prime"
    preset: str = "basic"
    options: Json = field(default_factory=dict)  # changes to the preset
    clock: bool = False
    seating: str = "turns"
    players: tuple[Player, ...] = (Player(), Player(hour=0))
    leader: int = 0

    @property
    def rules(self) -> prime.Rules | classic.Rules:
        if self.game == "prime":
            return replace(find_preset(prime.PRESETS, self.preset), **self.options)
        return replace(find_preset(classic.PRESETS, self.preset), **self.options)

    @property
    def names(self) -> list[str]:
        return [one.name.strip() or _("Player {number}", number=at) for at, one in enumerate(self.players, 1)]

    @property
    def usual_hands(self) -> tuple[int, ...]:
        rules, count = self.rules, len(self.players)
        if isinstance(rules, classic.Rules):
            dealt = classic.deal(count, rules)
            return dealt[-self.leader :] + dealt[: -self.leader]
        return (next(size for size in (rules.hand_size, *HAND_SIZES, 1) if size * count < rules.deck_size),) * count

    def with_preset(self, game: str, preset: str | None = None) -> "Form":
        form = replace(self, game=game, preset=preset or PRESETS[game][0], options={})
        return replace(form, clock=isinstance(form.rules, prime.Rules) and form.rules.turn_seconds > 0)

    def with_options(self, **options: Any) -> "Form":
        return replace(self, options=self.options | options)

    def is_on(self, rule: str) -> bool:
        if rule in COMMON_RULES:
            return any(getattr(self.rules, name) != off for name, off in COMMON_RULES[rule][0].items())
        return rule in getattr(self.rules, "switches", ())

    def toggled(self, rule: str) -> "Form":
        if rule not in COMMON_RULES:
            return self.with_options(switches=sorted({*getattr(self.rules, "switches", ())} ^ {rule}))
        off, on = COMMON_RULES[rule]
        as_preset = replace(self, options={name: value for name, value in self.options.items() if name not in off})
        return (
            self.with_options(**off)
            if self.is_on(rule)
            else as_preset
            if as_preset.is_on(rule)
            else as_preset.with_options(**on)
        )

    def with_player_count(self, count: int) -> "Form":
        """Seats go clockwise from the bottom, as turns do."""
        kept = [*self.players, *[Player()] * count][:count]
        players = tuple(replace(one, hour=round(6 + at * 12 / count) % 12) for at, one in enumerate(kept))
        return replace(self, players=players, leader=min(self.leader, count - 1))

    def with_player(self, at: int, **changes: Any) -> "Form":
        return replace(
            self, players=tuple(replace(one, **changes) if n == at else one for n, one in enumerate(self.players))
        )

    def setup(self) -> Setup:
        rules = self.rules
        if isinstance(rules, prime.Rules):
            rules = replace(rules, turn_seconds=MINUTE * self.clock)
        if self.seating == "none":
            setup = make_setup(self.game, rules)
        else:
            hands = [
                usual if one.hand is None else one.hand
                for one, usual in zip(self.players, self.usual_hands, strict=True)
            ]
            sides = [one.hour for one in self.players if self.seating == "placed"]
            setup = make_setup(self.game, rules, self.names, hands, sides, self.leader)
        return replace(setup, in_window=True, clock=self.clock, series=new_id())

    def house_rules(self) -> Json:
        """Every option is written out, so that a later change to a preset cannot change them."""
        options = {name: sorted(value) if name == "switches" else value for name, value in asdict(self.rules).items()}
        return {"game": self.game, "preset": self.preset, "options": options, "clock": self.clock}

    def to_json(self) -> Json:
        return asdict(self)

    def with_json(self, data: Json) -> "Form":
        """For the last table or for house rules. Raises `InputError` if they have been damaged."""
        try:
            form = replace(self, **data)
            if "players" in data:
                form = replace(form, players=tuple(Player(**one) for one in data["players"]))
            if (
                form.game not in PRESETS
                or form.seating not in SEATINGS
                or not form.names[form.leader]
                or not form.usual_hands
            ):
                raise ValueError
        except (TypeError, ValueError, LookupError, AttributeError):
            raise InputError("these saved rules are damaged") from None
        return form
