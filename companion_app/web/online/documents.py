"""The online game's two pages, the lobby and a room, with their scripts and styles."""

import html
import json
import re
from functools import cache
from pathlib import Path
from string import Template

from aiohttp import web

from companion_app.present.language import _, get_language, later, speaking
from companion_app.web.table.documents import PAGES as PHONE_PAGES

PAGES = Path(__file__).with_name("pages")
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:;"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# Stated here because Windows may have another type for a script, which a browser then refuses.
_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}
_FILES = {path.relative_to(PAGES).as_posix(): path for path in PAGES.rglob("*") if path.suffix in _TYPES}
_FILES["too-old.es5.js"] = PHONE_PAGES / "too-old.es5.js"
_HEADERS = {"Content-Security-Policy": POLICY, "Cache-Control": "no-cache", "Vary": "Accept-Language"}
_PLACEHOLDERS = {name: "{" + name + "}" for name in ("count", "name", "play")}  # the scripts fill these in
# The pages ask for these by their English: a script with say("…"), and HTML with {{…}}.
WORDS = (
    later("The server did not answer. Try again."), later("Connecting…"), later("equals"), later("times"),
    later("to the power of"), later("Joker"), later("Allow hints"), later("Deck"),
    later("Name of the room"), later("Game"), later("Rules"), later("Seconds a turn"),
    later("Copied."), later("Press Copy, or copy the selected text yourself."), later("Copy"), later("Daifugō online"),
    later("Change your name"), later("Your rooms"), later("Prime Daifugō"), later("Classic Daifugō"),
    later("Alone? Any room can seat computer players."), later("Make a private room"), later("Playing"), later("Hints"),
    later("{count} here"), later("Empty"), later("Make the room"),
    later("With a new name you leave your rooms and any game."), later("This game needs JavaScript."),
    later("Play Prime Daifugō and classic Daifugō. There is no registration."),
    later("Your name (you may leave it empty)"), later("Log in"), later("To the rooms"), later("Close"),
    later("This browser is too old. Use iOS 15, Chrome 90 or later, or another phone."),
    later("Winner"), later("Out with {play}"), later("Places in this series"), later("Points"), later("You"),
    later("Host"), later("Away"), later("Watching"), later("Remove {name}"), later("Invite"),
    later("The room's QR code"), later("Add a computer"), later("Watch"), later("Join"), later("Change the rules"),
    later("Save"), later("Review"), later("Chat"), later("Play it alone"), later("Whatever is strongest"),
    later("What does the joker stand for?"), later("Any suit"), later("Done"), later("Name a rank"), later("Discard"),
    later("Give"), later("Keep them all"), later("Lay it"), later("Hint"), later("Your turn"), later("Copy the sūfu"),
    later("Copy the record"), later("{name}'s hand"), later("Field"), later("Pass"), later("Draw"),
    later("Queen bomber"), later("Could go out"), later("Had a win"), later("Foul"),
    later("Some moves were too long to check fully."), later("The marked moves have a remark."),
    later("No missed win was found."), later("Looking for missed wins…"), later("vs"), later("Leave the room"),
    later("Time left"), later("Menu"), later("Your play"), later("Tap cards to bring them here."),
    later("Take all back"), later("Your hand"), later("Factorise"), later("I am back"), later("Start the game"),
    later("Message"), later("Send"), later("Back"), later("Previous move"), later("Next move"),
    later("A computer plays your cards until you come back."), later("Leave this game?"), later("Keep playing"),
    later("Tap a card to move it between the blue and red frames, or drag it to where you want it."),
    later("Tap the pile to draw. For a composite, lay the number, press Factorise, and lay its factors."),
    later("Keyboard: arrows choose a card, Enter moves it, and Shift with an arrow changes the order."),
    later("Or type 1 to 9, T, J, Q, K, X (a joker) and = * ^. Backspace takes one back, and Enter lays the play."),
    later("Controls"), later("Sort the hand"), later("Watch the next game"), later("Join the next game"),
    later("1 card"), later("{count} cards"), later("Left"), later("You gave"), later("You got"),
    later("Draw from the pile of {count}"), later("1st"), later("2nd"), later("3rd"), later("4th"), later("5th"),
    later("6th"), later("Your time ran out, so you passed."), later("Your time ran out, so a move was made for you."),
    later("is naming ranks."), later("may stop the 8."), later("is choosing cards to put away."),
    later("is choosing cards for you."), later("is choosing cards for {name}."),
    later("A deck of {count}. Tap a card to take one out."),
)  # fmt: skip


def add_pages(app: web.Application) -> None:
    app.router.add_get("/", _lobby)
    app.router.add_get("/room/{id}", _room)
    app.router.add_get("/pages/tokens.css", _tokens)
    app.router.add_get("/pages/{name:.+}", _file)


async def _lobby(_request: web.Request) -> web.Response:
    return web.Response(text=_document("lobby", get_language()), content_type="text/html", headers=_HEADERS)


async def _room(_request: web.Request) -> web.Response:
    return web.Response(text=_document("room", get_language()), content_type="text/html", headers=_HEADERS)


async def _tokens(_request: web.Request) -> web.Response:
    return web.Response(text=_shared_colours(), content_type="text/css", headers=_HEADERS)


async def _file(request: web.Request) -> web.FileResponse:
    if (path := _FILES.get(request.match_info["name"])) is None:
        raise web.HTTPNotFound
    return web.FileResponse(path, headers=_HEADERS | {"Content-Type": _TYPES[path.suffix]})


@cache
def _shared_colours() -> str:
    """The `:root` rule of the phone pages' style."""
    style = (PHONE_PAGES / "style.css").read_text("utf-8")
    start = style.index(":root")
    return style[start : style.index("}", start) + 1]


@cache
def _document(page: str, language: str) -> str:
    with speaking(language):
        words = {word: _(word, **_PLACEHOLDERS) for word in WORDS}

    def translated(name: str) -> str:
        return re.sub(r"{{(.+?)}}", lambda found: html.escape(words[found[1]]), (PAGES / name).read_text("utf-8"))

    return Template(translated("page.html")).substitute(
        language=language,
        page=page,
        body=translated(f"{page}/{page}.html"),
        words=json.dumps(words, ensure_ascii=False).replace("<", "\\u003c"),
    )
