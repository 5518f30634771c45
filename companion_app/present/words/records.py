"""What is said of a record that has been read or published."""

from collections.abc import Sequence
from itertools import groupby

from companion_app.present.language import _, error_text
from daifugo import InputError
from daifugo.variant import Variant


def copying_text(variant: Variant) -> str:
    return _("Copy the sūfu") if variant.spells_numbers else _("Copy the record")


def passed_over_text(lines: Sequence[int]) -> str:
    """Empty if there are none."""
    runs = ([line for _at, line in run] for _key, run in groupby(enumerate(lines), lambda pair: pair[1] - pair[0]))
    spans = ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs)
    return _("Lines passed over as comment: {lines}", lines=spans) if lines else ""


def left_out_text(is_hidden: bool, misfit: InputError | None) -> str:
    """Why a game's saved hands are not in its record or its review. Empty if they are."""
    if misfit:
        return _("The opening hands are left out: {cause}", cause=error_text(misfit))
    return _("A saved hand stays hidden until the game is over.") if is_hidden else ""
