"""The options of classic Daifugō, and its presets. Rule numbers are those of docs/classic-daifugo.md."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal

from daifugo.cards import DECK, RANKS, SUITS, Cards
from daifugo.options import bad_option, check_options

Plays = Literal["all", "sets", "none"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    jokers: int = 2
    set_aside: int = 0  # cards left out of the deal, unseen
    first_lead: Literal["chosen", "three-of-diamonds"] = "chosen"
    later_lead: Literal["daihinmin", "three-of-diamonds"] = "daihinmin"
    runs: bool = True
    largest_set: int = 6
    six_of_a_kind_clears: bool = False
    joker_beyond_run: Literal["never", "past-top-and-clears", "either-end"] = "never"
    runs_overlap: bool = True
    pass_locks_out: bool = True
    leader_may_pass: bool = False
    owner_gets_turn: bool = False
    lone_joker_clears: bool = True
    revolution_set: int = 4  # the fewest cards that make one; 0 is never
    revolution_run: int = 4
    eleven_back: bool = True
    eight_cut: Plays = "all"
    suit_lock: bool = True
    joker_starts_lock: bool = False
    forbid_joker_finish: bool = True
    forbid_top_rank_finish: bool = True
    forbid_eight_finish: Plays = "all"
    forbid_spade_three_finish: bool = False
    warn_forbidden_finish: bool = False  # the referee offers to take such a play back
    fall: Literal["worst-place", "above-forbidden", "none"] = "worst-place"
    switches: Set[str] = frozenset()  # the local rules in use, by name

    def __post_init__(self) -> None:
        object.__setattr__(self, "switches", frozenset(self.switches))
        check_options(self)
        for name, allowed in (("jokers", range(3)), ("largest_set", range(1, 7)), ("set_aside", range(41))):
            if getattr(self, name) not in allowed:
                raise bad_option(name, getattr(self, name))

    @property
    def deck(self) -> Cards:
        return DECK[: len(RANKS) * len(SUITS) + self.jokers]


HOUSE = Rules()
PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "house": HOUSE,
        "federation": Rules(
            set_aside=2,
            six_of_a_kind_clears=True,
            joker_beyond_run="past-top-and-clears",
            lone_joker_clears=False,
            revolution_run=0,
            eleven_back=False,
            eight_cut="sets",
            forbid_eight_finish="sets",
            forbid_spade_three_finish=True,
            fall="above-forbidden",
            switches={"spade_three"},
        ),
        "uecda": Rules(
            jokers=1,
            first_lead="three-of-diamonds",
            later_lead="three-of-diamonds",
            largest_set=5,
            joker_beyond_run="either-end",
            runs_overlap=False,
            leader_may_pass=True,
            owner_gets_turn=True,
            lone_joker_clears=False,
            revolution_run=5,
            eleven_back=False,
            joker_starts_lock=True,
            forbid_joker_finish=False,
            forbid_top_rank_finish=False,
            forbid_eight_finish="none",
            fall="none",
            switches={"spade_three"},
        ),
        "tycoon": Rules(
            first_lead="three-of-diamonds",
            runs=False,
            largest_set=4,
            pass_locks_out=False,
            lone_joker_clears=False,
            revolution_run=0,
            eleven_back=False,
            eight_cut="sets",
            suit_lock=False,
            forbid_joker_finish=False,
            forbid_top_rank_finish=False,
            forbid_eight_finish="none",
            switches={"spade_three"},
        ),
    }
)
