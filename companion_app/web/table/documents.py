"""Each role's page as one document, so that nothing is fetched without the key or from elsewhere."""

import html
import json
import re
import secrets
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import Template

from aiohttp import web

from companion_app.present.calls import greeting
from companion_app.present.language import LANGUAGES, _, get_language, later, speaking
from companion_app.web.table.state import spoken
from companion_app.web.table.tables import on_offer

PAGES = Path(__file__).with_name("pages")
SHARED = Path(__file__).parents[1] / "online/pages/common"
_STYLES = PAGES / "style.css", SHARED / "style.css"
_IMPORT = re.compile(r'^import (?:.* from )?"(.+)";\n', re.MULTILINE)
_PLACEHOLDERS = {name: "{" + name + "}" for name in ("count", "name", "player", "number")}  # the scripts fill these in
# The scripts ask for these by their English, with say("…").
WORDS = (
    later("1 card"), later("{count} cards"), later("Time left"), later("Not sent. Try again."), later("Rules"),
    later("Menu"), later("Close"), later("The link to the computer is lost. Connecting again…"),
    later("The codes have been changed. Scan the new one."), later("Connecting…"), later("Standings"),
    later("After the next deal"), later("No game is running."), later("Voice"),
    later("Keep this screen from locking: this browser cannot."), later("Turn"), later("Try live video"),
    later("Take a photo"), later("Live video is not allowed here. Allow the camera, or take a photo of each play."),
    later("Reading…"), later("How many cards are left?"), later("Name a rank"), later("Done"),
    later("Tap a player for each card discarded"), later("Edit"), later("Enter play"),
    later("What does the joker stand for?"), later("Delete"), later("Save for {player}"), later("Save"),
    later("Tap the cards in order."), later("Joker"), later("= Factors"), later("For {player} instead"),
    later("On turn"), later("As a lead"), later("Flip"), later("Clear"), later("Add before"), later("Pass before it"),
    later("Remove move"), later("No longer fits"), later("Tap a move to change it."), later("Clear field"),
    later("All moves"), later("New game"), later("Resume"), later("Undo"), later("Enter"), later("Result"),
    later("Draw"), later("Pass"), later("Drag each name to where the camera sees that player."), later("Add a player"),
    later("Cards dealt"), later("Clock"), later("As last game"),
    later("The last game's rules, with their changes."), later("Player {number}"), later("Seats"), later("Start"),
    later("Name"), later("Remove {name}"), later("A hand has from 1 to {count} cards."),
    later("This game has at most {count} players."),
    later("It is not over. It stays saved, and Resume opens it again until the new game has a move."),
    later("Leave this game?"), later("Keep playing"), later("Change players"), later("equals"),
    later("times"), later("to the power of"), later("Resign"), later("Who resigns?"), later("Change the rules"),
    later("A deck of {count}. Tap a card to take one out."), later("House rules that were saved on the computer."),
)  # fmt: skip


def document(role: str) -> web.Response:
    words = {word: _(word, **_PLACEHOLDERS) for word in WORDS}
    given = {"voice_on": spoken(greeting())} | (on_offer() if role == "remote" else {})
    return _page(
        role,
        (*_STYLES, PAGES / "board/board.css", PAGES / role / f"{role}.css"),
        "page.html",
        symbols=_read(PAGES / "symbols.html"),
        words=_in_a_script(words),
        given=_in_a_script(given),
        too_old="".join(map(_too_old_notice, LANGUAGES)),
        age_check=_read(PAGES / "too-old.es5.js"),
        script=f"if (!isTooOld) {{\n{_script(PAGES / role / f'{role}.js')}}}",
    )


def refusal(text: str) -> web.Response:
    """For a person who has opened a wrong address."""
    page = _page("refusal", _STYLES, "refusal.html", text=html.escape(text))
    page.set_status(403)
    return page


def _page(role: str, styles: tuple[Path, ...], template: str, **parts: str) -> web.Response:
    nonce = secrets.token_urlsafe(12)
    text = Template(_read(PAGES / template)).substitute(
        parts,
        language=get_language(),
        role=role,
        nonce=nonce,
        title=html.escape(_("Daifugō referee")),
        style="".join(map(_read, styles)),
    )
    policy = (
        f"default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; connect-src 'self';"
        " img-src data: blob:; base-uri 'none'; form-action 'none'"
    )
    policy += "" if role == "spectator" else "; frame-ancestors 'none'"
    return web.Response(text=text, content_type="text/html", headers={"Content-Security-Policy": policy})


@cache
def _script(path: Path) -> str:
    """A module after all that it imports, as one. So no two of them may declare the same name."""
    texts = (_IMPORT.sub("", _read(module)) for module in modules(path))
    return re.sub("^export ", "", "\n".join(texts), flags=re.MULTILINE)


def modules(path: Path) -> list[Path]:
    """In the order in which a browser would run them. Their imports must form no circle."""

    def walk(path: Path) -> Iterator[Path]:
        for name in _IMPORT.findall(_read(path)):
            yield from walk((path.parent / name).resolve())
        yield path

    return list(dict.fromkeys(walk(path)))


def _in_a_script(data: object) -> str:
    return json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")


def _too_old_notice(language: str) -> str:
    """It is given in every language, because such a browser cannot run the link that changes it."""
    with speaking(language):
        text = _("This browser is too old. Use iOS 15, Chrome 90 or later, or another phone.")
    return f'<p lang="{language}">{html.escape(text)}</p>'


@cache
def _read(path: Path) -> str:
    return path.read_text("utf-8")
