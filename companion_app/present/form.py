"""The choices on the New game screen, and the game that they make."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from companion_app.game.clock import MINUTE
from companion_app.game.moves import new_id
from companion_app.game.setup import Setup, make_setup
from companion_app.present.language import _
from companion_app.present.rule_options import NUMBERS, REDUCED_DECKS, SWITCHES
from companion_app.present.words.options import PRESET_NOTES, SEATING_NAMES
from companion_app.storage.checking import Json, checked
from companion_app.storage.schemas import StoredPlayer, StoredTable
from daifugo import InputError
from daifugo.options import options_of
from daifugo.variant import Variant
from daifugo.variants import VARIANTS, Rules

SEATINGS = ("turns", "placed", "none")
BEGINNERS_HANDS = (5, 7)


@dataclass(frozen=True)
class Player:
    """One row of the form."""

    name: str = ""  # a numbered one if empty
    hand: int | None = None  # the usual deal if None
    hour: int = 6


@dataclass(frozen=True)
class Form:
    """What has been chosen so far. Every choice gives a new form."""

    game: str = "prime"
    preset: str = "basic"
    options: Json = field(default_factory=dict)  # changes to the preset
    clock: bool = False
    seating: str = "turns"
    players: tuple[Player, ...] = (Player(), Player(hour=0))
    leader: int = 0

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.game]

    @property
    def rules(self) -> Rules:
        rules: Rules = replace(self.variant.rules(self.preset), **self.options)
        return rules

    @property
    def table_rules(self) -> Rules:
        """With no time if the clock is off, and a minute if it is on and they name none."""
        seconds = (self.variant.turn_seconds(self.rules) or MINUTE) * self.clock
        rules: Rules = self.variant.with_turn_seconds(self.rules, seconds)
        return rules

    @property
    def names(self) -> list[str]:
        return [one.name.strip() or _("Player {number}", number=at) for at, one in enumerate(self.players, 1)]

    @property
    def usual_hands(self) -> tuple[int, ...]:
        return self.variant.usual_hands(self.rules, len(self.players), self.leader)

    @property
    def preset_note(self) -> str:
        is_changed = self.options or self.clock != self.variant.has_clock(self.rules)
        return _("Some of these rules have been changed. See Rules.") if is_changed else _(PRESET_NOTES[self.preset])

    @property
    def seating_note(self) -> str:
        wanted, dealt = getattr(self.rules, "hand_size", 0), self.usual_hands[0]
        if dealt < wanted and self.seating != "none":
            return _("The deck is too small for {wanted} cards each, so each has {dealt}.", wanted=wanted, dealt=dealt)
        return _(SEATING_NAMES[self.seating][1])

    def with_preset(self, game: str, preset: str | None = None) -> "Form":
        form = replace(self, game=game, preset=preset or next(iter(VARIANTS[game].presets)), options={})
        return replace(form, clock=form.variant.has_clock(form.rules))

    def with_options(self, **options: Any) -> "Form":
        """A change back to the preset's own value is no change."""
        usual = options_of(self.variant.rules(self.preset))
        changed = {name: value for name, value in (self.options | options).items() if usual.get(name) != value}
        return replace(self, options=changed)

    def is_on(self, rule: str) -> bool:
        switch = SWITCHES[self.game][rule]
        value = getattr(self.rules, switch.option)
        return rule in value if switch.option == "switches" else bool(value != switch.off)

    def toggled(self, rule: str) -> "Form":
        """A rule that the preset has comes back on as the preset has it."""
        switch = SWITCHES[self.game][rule]
        if switch.option == "switches":
            return self.with_options(switches=sorted(getattr(self.rules, switch.option) ^ {rule}))
        usual = getattr(self.variant.rules(self.preset), switch.option)
        on = switch.on if usual == switch.off else usual
        return self.with_options(**{switch.option: switch.off if self.is_on(rule) else on})

    def number(self, option: str) -> int:
        """A clock that the rules give no time has a minute."""
        value: int = getattr(self.rules, option)
        return value or MINUTE if option == "turn_seconds" else value

    def with_number(self, option: str, value: int) -> "Form":
        """Raises `InputError` if it is out of range."""
        options = {"turn_seconds": self.number("turn_seconds")} if option == "bank_seconds" else {}
        return self.with_options(**options | {option: NUMBERS[self.game][option].check(value)})

    def with_player_count(self, count: int) -> "Form":
        """Seats go clockwise from the bottom, as turns do."""
        kept = [*self.players, *[Player()] * count][:count]
        players = tuple(replace(one, hour=round(6 + at * 12 / count) % 12) for at, one in enumerate(kept))
        return replace(self, players=players, leader=min(self.leader, count - 1))

    def with_names(self, names: Sequence[str]) -> "Form":
        """Those who stay keep their hands and their chairs, unless they change places."""
        known = dict(zip(self.names, self.players, strict=True))
        chairs = iter([one.hour for name, one in known.items() if name in names])
        stayers = {name: replace(known[name], hour=next(chairs)) for name in names if name in known}
        free = (hour for hour in (6, 0, 9, 3, *range(12)) if hour not in {one.hour for one in stayers.values()})
        spare = iter(dict.fromkeys(free))
        players = tuple(stayers.get(name) or Player(name, hour=next(spare, 0)) for name in names)
        form = replace(self, players=players, leader=0)
        return form if self.seating == "placed" and len(names) > 1 else form.with_player_count(max(2, len(names)))

    def with_another_player(self) -> "Form":
        """Seats that were placed stay as they are, and the newcomer takes the free one furthest from them."""
        count, taken = len(self.players), [one.hour for one in self.players]
        if self._is_spread:
            return self.with_player_count(count + 1)
        hour = max(range(12), key=lambda hour: min(min((hour - one) % 12, (one - hour) % 12) for one in taken))
        return replace(self, players=(*self.players, Player(hour=hour)))

    def without_player(self, at: int) -> "Form":
        """If the leader goes, the next player leads."""
        players = self.players[:at] + self.players[at + 1 :]
        form = replace(self, players=players, leader=(self.leader - (at < self.leader)) % len(players))
        return form.with_player_count(len(players)) if self._is_spread else form

    @property
    def _is_spread(self) -> bool:
        return self == self.with_player_count(len(self.players))

    def with_seat(self, at: int, hour: int) -> "Form":
        """Whoever sat there takes the seat that was left. From then on, plays are told apart by seat."""
        left = self.players[at].hour
        players = tuple(replace(one, hour=left) if one.hour == hour else one for one in self.players)
        return replace(self, players=players, seating="placed").with_player(at, hour=hour)

    def for_beginners(self, hand: int) -> "Form":
        """The prime game with a small hand, fewer evens and a clock, for the same players."""
        form = self.with_preset("prime").with_options(hand_size=hand, removed=REDUCED_DECKS[42])
        players = tuple(replace(one, hand=None) for one in self.players)
        return replace(form, clock=True, players=players, seating=self.seating.replace("none", "turns"))

    @property
    def beginners_hand(self) -> int:
        """0 unless these are the beginners' rules."""
        return next((one for one in BEGINNERS_HANDS if self.for_beginners(one).house_rules() == self.house_rules()), 0)

    def with_player(self, at: int, **changes: Any) -> "Form":
        return replace(
            self, players=tuple(replace(one, **changes) if n == at else one for n, one in enumerate(self.players))
        )

    def setup(self) -> Setup:
        rules = self.table_rules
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
        return {"game": self.game, "preset": self.preset, "options": options_of(self.rules), "clock": self.clock}

    def to_json(self) -> Json:
        players = tuple(StoredPlayer(one.name, one.hand, one.hour) for one in self.players)
        return asdict(StoredTable(self.game, self.preset, self.options, self.clock, self.seating, players, self.leader))

    def with_json(self, data: object) -> "Form":
        """For the last table, house rules or a remote's choices. Raises `InputError` if they make no sense."""
        try:
            table = checked(self.to_json() | checked(data, Json), StoredTable)
            players = tuple(Player(one.name, one.hand, one.hour % 12) for one in table.players)
            form = Form(table.game, table.preset, table.options, table.clock, table.seating, players, table.leader)
            if form.preset not in form.variant.presets or form.seating not in SEATINGS:
                raise ValueError
            if not form.names[form.leader] or not form.usual_hands:
                raise ValueError
        except (TypeError, ValueError, LookupError, ArithmeticError):
            raise InputError("these saved rules are damaged") from None
        return form


def form_of(setup: Setup) -> Form:
    """The choices that would make this table again, from the preset that is nearest to its rules."""
    variant, start, own = setup.variant, setup.start, options_of(setup.start.rules)
    unclocked = {"turn_seconds", "bank_seconds"} if not setup.clock else set()
    changes = {
        name: {key: own[key] for key, usual in options_of(rules).items() if own[key] != usual and key not in unclocked}
        for name, rules in variant.presets.items()
    }
    preset = min(changes, key=lambda name: len(changes[name]))
    form = Form(variant.name, preset, changes[preset], setup.clock)
    if not setup.seated:
        return replace(form, seating="none")
    count = len(setup.names)
    hours = setup.sides or [one.hour for one in form.with_player_count(count).players]
    usual, held = variant.usual_hands(start.rules, count), (variant.cards_held(start, seat) for seat in range(count))
    players = (
        Player(name, None if hand in usual else hand, round(hour) % 12)
        for name, hand, hour in zip(setup.names, held, hours, strict=True)
    )
    return replace(form, seating="placed" if setup.sides else "turns", players=tuple(players))
