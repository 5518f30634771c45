"""The fonts and art that decks are made from, split so that some are never trained on."""

import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageFont

from datasets.cards.ink import trim
from datasets.cards.lettering import Alphabet, font_alphabet, font_glyph
from vision.arrays import Pixels

SHEETS = Path("/usr/share/aisleriot/cards")
CLIP_ART = Path("/usr/share/openclipart/png")
_SUBJECTS = ("animals", "buildings", "decorations", "food", "people", "plants", "transportation")
_INSTALL_HINT = "install the Debian packages listed in datasets/debian-packages.txt"

TRAINING_FONTS = (
    "B612", "C059", "Cantarell", "Carlito", "Comfortaa", "DejaVu Sans", "DejaVu Sans Mono",
    "DejaVu Serif", "Dosis", "FreeMono", "FreeSans", "FreeSerif", "Gillius ADF", "Go", "Go Mono",
    "Lato", "League Spartan", "Liberation Mono", "Liberation Sans", "Liberation Sans Narrow",
    "Liberation Serif", "Linux Biolinum O", "Linux Libertine O", "Nimbus Sans Narrow",
    "Old Standard TT", "Open Sans", "P052", "Play", "Quicksand", "Roboto", "Roboto Condensed",
    "Roboto Slab", "URW Bookman", "URW Gothic",
)  # fmt: skip
HELD_OUT_FONTS = ("Cabin", "Caladea", "Charis SIL", "Clear Sans", "Oxygen-Sans", "PT Sans", "PT Serif")
SHOWY_FONTS = ("Dancing Script", "EB Garamond", "Kaushan Script", "Lobster Two", "Yanone Kaffeesatz", "Z003")
GOTHIC_FONTS = ("Blankenburg_UNZ1A", "Fust & Schoeffer", "Gamaliel", "Jessen", "Parix", "Soufflet Vert")
FRAKTUR_FONTS = ("DejaVu Math TeX Gyre", "FreeSerif", "Symbola")  # in their letters for mathematics
_FRAKTUR = "𝔄𝔍𝔔𝔎𝔒𝔈ℜ", "𝕬𝕵𝕼𝕶𝕺𝕰𝕽"
FOREIGN_FONTS = ("DejaVu Sans", "FreeSerif", "Liberation Sans Narrow", "Roboto Slab")
FOREIGN_LETTERS = "BCDFHMNPRUVWXYДЖЛПФШЮЯΣΩΔΨ"
JOKER_SIGNS = "★☆✪✯✶✦✹❂♛♚♔⚜☺☻☠☼❀✿✠🎭🎩👑🔔"
SUIT_FONTS = ("DejaVu Sans", "FreeSerif", "Liberation Sans", "Symbola")
TRAINING_SHEETS = (
    "ancient_french", "anglo", "anglo_bitmap", "anglo_modern", "anglo_poker", "atlasnye", "bellot",
    "berlin", "gnomangelo_bitmap", "lattmann", "orell", "paris", "plastic", "tarocco",
)  # fmt: skip
HELD_OUT_SHEETS = ("dondorf", "neoclassical", "rheinland", "tigullio")


class MissingAssetError(Exception):
    """A font, an art sheet or a program that reads them is not installed."""


@dataclass(frozen=True)
class Kit:
    """Ready-made parts. `drawn` is the share of parts that are drawn afresh instead."""

    drawn: float
    alphabets: list[Alphabet] = field(default_factory=list)
    pips: list[dict[str, Pixels]] = field(default_factory=list)
    courts: list[Pixels] = field(default_factory=list)
    jesters: list[Pixels] = field(default_factory=list)
    backs: list[Pixels] = field(default_factory=list)
    pictures: list[Pixels] = field(default_factory=list)  # of anything, on white
    joker_letters: list[Alphabet] = field(default_factory=list)  # showier than an index may be
    blackletter: list[Alphabet] = field(default_factory=list)  # capitals only
    signs: list[Pixels] = field(default_factory=list)  # that a joker may have in its corner
    titles: list[Pixels] = field(default_factory=list)  # the word Joker
    foreign_letters: list[Pixels] = field(default_factory=list)


OWN_KIT = Kit(drawn=1)  # needs nothing installed


@cache
def training_kit() -> Kit:
    kit = _load(TRAINING_FONTS, TRAINING_SHEETS, drawn=0.45)
    for family in SUIT_FONTS:
        font = ImageFont.truetype(_font_files(family)[0], 110)
        kit.pips.append({suit: font_glyph(font, sign) for suit, sign in zip("SHDC", "♠♥♦♣", strict=True)})
    for file in (file for family in SHOWY_FONTS for file in _font_files(family, upright=False)):
        kit.joker_letters.append(font_alphabet(file))
        kit.titles.extend(font_glyph(ImageFont.truetype(file, 60), title) for title in ("Joker", "JOKER"))
    for file in (file for family in FOREIGN_FONTS for file in _font_files(family)):
        kit.foreign_letters.extend(font_glyph(ImageFont.truetype(file, 90), letter) for letter in FOREIGN_LETTERS)
    for file in (file for family in SUIT_FONTS + FOREIGN_FONTS + SHOWY_FONTS for file in _font_files(family, False)):
        kit.signs.extend(font_glyph(ImageFont.truetype(file, 90), sign) for sign in "$$J")
    symbols = ImageFont.truetype(_font_files("Symbola")[0], 90)
    kit.signs.extend(font_glyph(symbols, sign) for sign in JOKER_SIGNS * 3)
    kit.blackletter.extend(_blackletter())
    kit.joker_letters.extend(kit.blackletter)
    kit.pictures.extend(_clip_art())
    return kit


def _blackletter() -> Iterator[Alphabet]:
    faces = [(file, "AJQKOER") for family in GOTHIC_FONTS for file in _font_files(family)]
    faces += [
        (min(_font_files(family), key=lambda f: len(f.name)), one) for family in FRAKTUR_FONTS for one in _FRAKTUR
    ]
    for file, capitals in faces:
        font = ImageFont.truetype(file, 90)
        yield {letter: font_glyph(font, sign) for letter, sign in zip("AJQKOER", capitals, strict=True)}


@cache
def held_out_kit() -> Kit:
    return _load(HELD_OUT_FONTS, HELD_OUT_SHEETS, drawn=0)


def _load(families: tuple[str, ...], sheets: tuple[str, ...], drawn: float) -> Kit:
    kit = Kit(drawn, [font_alphabet(file) for family in families for file in _font_files(family)])
    for name in sheets:
        sheet = _render_sheet(name)
        # A sheet has thirteen columns: a row for each suit, then two jokers and a back.
        kit.pips.append({suit: _ink(_cell(sheet, row, 2, 0.27, 0.36)) for row, suit in enumerate("CDHS")})
        kit.courts.extend(_cell(sheet, row, column, 0.2, 0.13) for row in range(4) for column in (10, 11, 12))
        kit.jesters.extend(_cell(sheet, 4, column, 0.19, 0.17) for column in (0, 1))
        kit.backs.append(_cell(sheet, 4, 2, 0.06, 0.05))
    return kit


def _run(*command: str) -> bytes:
    try:
        return subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        raise MissingAssetError(f"`{' '.join(command)}` failed: {_INSTALL_HINT}") from error


def _font_files(family: str, upright: bool = True) -> list[Path]:
    """The family's regular and bold faces."""
    pattern = family.replace("-", r"\-") + (":slant=0" if upright else "") + ":weight=[80 205]"
    listed = _run("fc-list", "--format=%{file}\n", pattern).decode().splitlines()
    files = sorted({Path(line) for line in listed if line.endswith((".ttf", ".otf"))})
    if not files:
        raise MissingAssetError(f"the font {family} is missing: {_INSTALL_HINT}")
    return files[:4]


def _clip_art() -> list[Pixels]:
    files = sorted(file for subject in _SUBJECTS for file in (CLIP_ART / subject).rglob("*.png"))
    if not files:
        raise MissingAssetError(f"{CLIP_ART} is missing: {_INSTALL_HINT}")
    pictures = []
    for file in (file for file in files if not file.is_symlink() and file.stat().st_size < 200_000):
        with Image.open(file) as opened:
            small = opened.convert("RGBA").resize((200, 200), reducing_gap=2)
        on_white = Image.alpha_composite(Image.new("RGBA", small.size, "white"), small)
        picture = cv2.cvtColor(np.array(on_white), cv2.COLOR_RGBA2BGR)
        x, y, width, height = cv2.boundingRect((picture.min(axis=2) < 235).astype(np.uint8))
        if min(width, height) > 90:
            pictures.append(picture[y : y + height, x : x + width])
    return pictures


def _render_sheet(name: str) -> Pixels:
    png = _run("rsvg-convert", "--width=2860", "--background-color=white", str(SHEETS / f"{name}.svgz"))
    return np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR))


def _cell(sheet: Pixels, row: int, column: int, trim_x: float, trim_y: float) -> Pixels:
    """The middle of one card, with its paper made white."""
    height, width = sheet.shape[0] / 5, sheet.shape[1] / 13
    rows = slice(int((row + trim_y) * height), int((row + 1 - trim_y) * height))
    columns = slice(int((column + trim_x) * width), int((column + 1 - trim_x) * width))
    paper = sheet[int(0.25 * height), int(0.5 * width)]
    return np.asarray((sheet[rows, columns] * (255 / paper.clip(180))).clip(0, 255), np.uint8)


def _ink(pip: Pixels) -> Pixels:
    darkness = 255.0 - pip.min(axis=2)
    return trim(((darkness - 40) * 300 / (darkness.max() - 40)).clip(0, 255).astype(np.uint8))
