"""An evening's standings as a CSV file that a spreadsheet opens as it is."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence

from companion_app.club.evening import Evening
from companion_app.club.matches import matches
from companion_app.club.standings import points_table, tournament_table
from companion_app.present.language import _

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_ERA = "[mtshr]|明治|大正|昭和|平成|令和"
# What a spreadsheet would make a formula, a number, a truth value or a date of, even between quotes.
_NOT_TEXT = re.compile(rf"""[-−=+@'#$¥\\€£(.,%|\d]|(true|false)$|{_MONTH}[-/., ]*\d|({_ERA}) ?[\d元]+[-/.年]""", re.I)


def standings_csv(evening: Evening) -> bytes:
    """Without the byte order mark, a Japanese Excel would read it as Shift JIS."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(_rows(evening))
    return text.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    """Such a name gets an apostrophe before it."""
    plain = unicodedata.normalize("NFKC", name).strip()
    return f"'{name}" if _NOT_TEXT.match(plain) or not name[:1].isprintable() else name


def _rows(evening: Evening) -> list[Sequence[object]]:
    if evening.is_tournament:
        return [
            [_("Place"), _("Name"), _("Matches won"), _("Matches lost"), _("Games won"), _("Games lost")],
            *(
                [one.place, as_text(one.name), one.won, one.lost, one.games_won, one.games_lost]
                for one in tournament_table(evening, matches(evening))
            ),
        ]
    games = [_("Game {number}", number=number) for number in range(1, len(evening.finished) + 1)]
    return [
        [_("Place"), _("Name"), *games, _("Total")],
        *([one.place, as_text(one.name), *one.games, one.total] for one in points_table(evening)),
    ]
