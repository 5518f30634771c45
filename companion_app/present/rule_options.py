"""The rules that players can set, on every front: each is a switch, a number, or the cards taken out."""

from dataclasses import dataclass
from typing import Any

from companion_app.present.language import _, later
from companion_app.present.words.options import RULE_NAMES
from daifugo import InputError, classic

REDUCED_DECKS = {54: "", 48: "2468TQ", 42: "22446688TTQQ", 40: "2244556688TTQQ"}
CLOCK_OPTIONS = ("turn_seconds", "bank_seconds", "study_seconds", "time_out")
TABLE_OPTIONS = ("warn_forbidden_finish",)  # that only a referee of real cards heeds


@dataclass(frozen=True)
class Switch:
    """A rule that is on or off. It is on unless its option is `off`; a local rule is on if it is in `switches`."""

    title: str
    note: str
    option: str = "switches"
    off: Any = False
    on: Any = True


@dataclass(frozen=True)
class Number:
    """An option that is a count. `zero` is what 0 is called, where it means something."""

    title: str
    note: str
    allowed: range
    usual: tuple[int, ...]
    zero: str = ""

    def label(self, value: int) -> str:
        return _(self.zero) if self.zero and not value else str(value)

    def check(self, value: int) -> int:
        if value not in self.allowed:
            least, most = self.allowed[0], self.allowed[-1]
            raise InputError("“{key}” must be from {least} to {most}", key=_(self.title), least=least, most=most)
        return value


_PRIME_SWITCHES = {
    "composites": Switch(later("Composites"), later("A composite may be played with its prime factors."), "composites"),
    "one_card_penalty": Switch(
        later("One-card penalty"),
        later("A foul draws one card, however many were laid."),
        "penalty",
        "as-laid",
        "one-card",
    ),
    "others_discard": Switch(
        later("Others make up the pile"),
        later("If the pile is too short for a penalty, the others put cards under it."),
        "short_pile",
        "draw-rest",
        "others-discard",
    ),
    "first_out": Switch(
        later("Stop at the first out"), later("The others rank by fewest cards."), "ending", "ranking", "first-out"
    ),
    "stalemate": Switch(later("Stalemate"), later("Three rounds in which nothing changes end the game."), "stalemate"),
    "show_factors": Switch(
        later("Explain fouls"),
        later("After a foul, show the factors, and on request a prime of the same cards."),
        "show_factors",
    ),
    "disqualify": Switch(
        later("Out of time loses"), later("Otherwise, running out of time is a pass."), "time_out", "pass", "disqualify"
    ),
}
_CLASSIC_SWITCHES = {
    "revolution": Switch(*RULE_NAMES["revolution"], "revolution_set", 0, 4),
    "run_revolution": Switch(
        later("Revolution by a run"), later("A long run reverses the order too."), "revolution_run", 0, 4
    ),
    "eight_cut": Switch(*RULE_NAMES["eight_cut"], "eight_cut", "none", "all"),
    "eleven_back": Switch(*RULE_NAMES["eleven_back"], "eleven_back"),
    "suit_lock": Switch(*RULE_NAMES["suit_lock"], "suit_lock"),
    "runs": Switch(*RULE_NAMES["runs"], "runs"),
    "pass_lock_out": Switch(
        later("Pass lock-out"), later("After a pass, you sit out until the field clears."), "pass_locks_out"
    ),
    "joker_clears": Switch(
        later("Joker clears the field"),
        later("A lone joker clears it, unless Spade three is on."),
        "lone_joker_clears",
    ),
    "fall": Switch(*RULE_NAMES["fall"], "fall", "none", "worst-place"),
    "no_joker_finish": Switch(
        later("No finish on a joker"), later("Going out with a joker comes last."), "forbid_joker_finish"
    ),
    "no_top_rank_finish": Switch(
        later("No finish on a 2"),
        later("Going out with a 2, or a 3 when the order is reversed, comes last."),
        "forbid_top_rank_finish",
    ),
    "no_eight_finish": Switch(
        later("No finish on an 8"), later("Going out with an 8 comes last."), "forbid_eight_finish", "none", "all"
    ),
    "no_spade_three_finish": Switch(
        later("No finish on the 3♠"), later("Going out with the 3♠ alone comes last."), "forbid_spade_three_finish"
    ),
    "warn_forbidden_finish": Switch(
        later("Warn of a forbidden finish"), later("The referee offers to take the play back."), "warn_forbidden_finish"
    ),
} | {name: Switch(*RULE_NAMES[name]) for name in classic.SWITCHES}
SWITCHES = {"prime": _PRIME_SWITCHES, "classic": _CLASSIC_SWITCHES}
NUMBERS = {
    "prime": {
        "hand_size": Number(later("Cards in a hand"), later("5 or 7 make a shorter game."), range(1, 27), (11, 7, 5)),
        "most_cards": Number(
            later("Most cards in a play"), later("Factor cards do not count."), range(55), (0, 4, 6), later("Any")
        ),
        "losing_hand": Number(
            later("Cards in hand that lose"),
            later("Whoever comes to hold so many is last."),
            range(109),
            (0, 20, 30),
            later("Never"),
        ),
        "turn_seconds": Number(
            later("Seconds a move"), later("They run once any time bank is gone."), range(1, 3601), (10, 15, 30, 60)
        ),
        "bank_seconds": Number(
            later("Time bank, in seconds"),
            later("Each player's own, for the whole game."),
            range(7201),
            (0, 180, 300),
            later("None"),
        ),
        "study_seconds": Number(
            later("Seconds to study the deal"), later("Before the first move."), range(601), (0, 30, 60), later("None")
        ),
    },
    "classic": {"jokers": Number(later("Jokers"), "", range(3), (0, 1, 2))},
}
