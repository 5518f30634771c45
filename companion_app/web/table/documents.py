"""Each role's page as one document, so that nothing is fetched without the key or from elsewhere."""

import html
import json
import secrets
from pathlib import Path
from string import Template

from aiohttp import web

from companion_app.present.calls import greeting
from companion_app.present.language import LANGUAGES, _, get_language, later, speaking
from companion_app.present.words.options import GAMES, PRESET_NAMES, SEATING_NAMES
from companion_app.web.table.state import spoken
from daifugo.variants import VARIANTS

PAGES = Path(__file__).with_name("pages")
_SCRIPTS = {"camera": ("camera",), "remote": ("editor", "starting", "remote"), "spectator": ("spectator",)}
# The scripts ask for these by their English.
WORDS = (
    later("Daifugō referee"), later("Connecting…"), later("The codes have been changed. Scan the new one."),
    later("No game is running."), later("Field"), later("Not sent. Try again."), later("Turn"), later("Take a photo"),
    later("Live video is not allowed here. Allow the camera, or take a photo of each play."), later("Reading…"),
    later("Keep this screen from locking: this browser cannot."), later("Try live video"), later("New game"),
    later("Resume"), later("Start"), later("Cancel"), later("Clock"), later("Players and cards dealt"),
    later("The first player leads."), later("Side of the picture"), later("New play"), later("Edit"),
    later("= Factors"), later("Delete"), later("Add before"), later("Clear"), later("Flip"), later("Save"),
    later("As a lead"), later("On turn"), later("Pass before it"), later("Remove move"), later("Name a rank"),
    later("What does the joker stand for?"), later("Tap a player for each card discarded"), later("Done"),
    later("Tap a move to change it."), later("Next game"), later("Who leads?"), later("Result"),
    later("Voice"), later("Tap the cards in order."), later("Save for {player}"), later("For {player} instead"),
    later("Leave this game?"), later("The link to the computer is lost. Connecting again…"),
    later("It is not over. It stays saved, and Resume opens it again until the new game has a move."),
)  # fmt: skip


def document(role: str) -> web.Response:
    nonce = secrets.token_urlsafe(12)
    given = {
        "words": {word: _(word, player="{player}") for word in WORDS},
        "voice_on": spoken(greeting()),
        "games": {game: _(name) for game, name in GAMES.items()},
        "presets": {game: {one: _(PRESET_NAMES[one]) for one in VARIANTS[game].presets} for game in VARIANTS},
        "clocks": [name for one in VARIANTS.values() for name, rules in one.presets.items() if one.has_clock(rules)],
        "most_players": {game: variant.most_players for game, variant in VARIANTS.items()},
        "seatings": {key: _(name) for key, (name, _hint) in SEATING_NAMES.items()},
    }
    scripts = "\n".join(_read(f"{name}.js") for name in ("common", "voice", *_SCRIPTS[role]))
    given_json = json.dumps(given).replace("<", "\\u003c")
    text = Template(_read("page.html")).substitute(
        language=get_language(),
        role=role,
        nonce=nonce,
        style=_read("style.css"),
        too_old="".join(map(_too_old_notice, LANGUAGES)),
        age_check=_read("too-old.es5.js"),
        script=f"if (!isTooOld) {{\nconst given = {given_json};\n{scripts}}}",
    )
    policy = (
        f"default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; connect-src 'self';"
        " img-src data: blob:; base-uri 'none'; form-action 'none'"
    )
    policy += "" if role == "spectator" else "; frame-ancestors 'none'"
    return web.Response(text=text, content_type="text/html", headers={"Content-Security-Policy": policy})


def _too_old_notice(language: str) -> str:
    """It is given in every language, because such a browser cannot run the link that changes it."""
    with speaking(language):
        text = _("This browser is too old. Use iOS 15, Chrome 90 or later, or another phone.")
    return f'<p lang="{language}">{html.escape(text)}</p>'


def _read(name: str) -> str:
    return (PAGES / name).read_text("utf-8")
