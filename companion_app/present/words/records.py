"""What is said of a record that has been read."""

from collections.abc import Sequence
from itertools import groupby

from companion_app.present.language import _


def passed_over_text(lines: Sequence[int]) -> str:
    """Empty if there are none."""
    runs = ([line for _at, line in run] for _key, run in groupby(enumerate(lines), lambda pair: pair[1] - pair[0]))
    spans = ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs)
    return _("Lines passed over as comment: {lines}", lines=spans) if lines else ""
