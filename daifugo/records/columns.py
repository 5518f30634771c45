"""A record that was kept in a spreadsheet or a wiki's table."""

import csv
import re

from daifugo.records.names import QUOTED
from daifugo.text import half_width

_HEADINGS = {
    "player": ("player", "name", "who", "seat", "プレイヤー", "プレーヤー", "名前", "手番", "対局者"),
    "draw": ("draw", "drawn", "drew", "ドロー", "引いたカード"),
    "move": ("move", "play", "cards", "action", "手", "着手", "指し手", "カード", "出したカード", "出した数", "数譜"),
    "penalty": ("penalty", "ペナルティ", "ペナルティー"),
}
# Commas also stand in moves and sentences, and quotes round a name before its colon.
_ROW = re.compile(rf"""(?!{QUOTED}\s*:)(?:"(?:[^"]|"")*"|[0-9]*|[^:,;"|\t]*(?=[,;][^ ][^:]*$))(?P<delimiter>[,;])""")
_LOOSE_PENALTY = re.compile(r"[Pp](?:[({].*)?")


class Sheet:
    """Reads a text's lines in order, since a row of headings says what the columns under it hold."""

    def __init__(self) -> None:
        self._columns: dict[str, int] = {}

    def row(self, raw: str) -> str | None:
        """The line in half width, with a tab between cells. None if it is empty, headings or starts with `#`."""
        # Spreadsheets pad rows with separators, and an empty first cell still counts.
        line = "\t".join(map(half_width, raw.split("\t"))).rstrip(",; \t")
        line = re.sub(r"([ ,;\t])\1{99,}", r"\1", line)  # so that no pattern has far to backtrack
        cells = _cells(line)
        if columns := _headings(cells):
            self._columns = columns
            return None
        if self._columns and len(cells) > self._columns["move"]:
            cells = self._by_heading(cells)
        cells = [cell for cell in cells if cell]
        if len(cells) > 1 and re.fullmatch(r"[0-9]{1,4}\.?", cells[0]) and (len(cells) > 2 or not cells[1].isdigit()):
            del cells[0]  # the move's number
        return "\t".join(cells) if cells and not cells[0].startswith("#") else None

    def _by_heading(self, cells: list[str]) -> list[str]:
        named = {name: cells[at] for name, at in self._columns.items() if at < len(cells) and cells[at] != "-"}
        draw, move, penalty = (named.get(name, "") for name in ("draw", "move", "penalty"))
        if draw:
            move = (draw if "(" in draw else f"D({draw})") + move
        if penalty:
            move += "," + (penalty if penalty[0] in "Pp" else f"P({penalty})")
        return [named.get("player", ""), move]


def _cells(line: str) -> list[str]:
    tab, row = re.search(r"\t|^\|", line), _ROW.match(line)
    if row:
        delimiter = row["delimiter"]
    elif tab and not re.fullmatch('"[^"]*"', line):
        delimiter = tab[0]
    elif re.fullmatch('"(?:[^"]|"")*"', line):
        delimiter = ","
    else:
        return [line.strip()]
    cells: list[str] = []
    for cell in map(str.strip, next(csv.reader([line], delimiter=delimiter))):
        if cells and cells[-1] and delimiter == "," and _LOOSE_PENALTY.fullmatch(cell) and '"' not in line:
            cells[-1] += f",{cell}"  # typed by hand, with no quotes round the move's own comma
        else:
            cells.append(cell)
    return cells


def _headings(cells: list[str]) -> dict[str, int]:
    lowered = [cell.lower() for cell in cells]
    found = {name: lowered.index(word) for name, words in _HEADINGS.items() for word in words[::-1] if word in lowered}
    return found if "player" in found and "move" in found else {}
