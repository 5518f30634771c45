"""What every request to the API goes through: its language, its token, its body, and the form of a refusal."""

import asyncio
import ipaddress
import json
import re
import unicodedata
from collections.abc import Sequence
from itertools import dropwhile
from typing import Any, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from companion_app.present.language import _, best_language, error_sentence, speaking
from companion_app.rooms.errors import NotFoundError, NotNowError, TooMuchError
from companion_app.rooms.people import People
from companion_app.storage.checking import checked
from companion_app.storage.folders import StorageError
from companion_app.storage.online_schemas import Person
from companion_app.web.limits import MAX_ORDER_BYTES
from daifugo import InputError

T = TypeVar("T")
PEOPLE = web.AppKey("people", People)
_BODY_SECONDS = 20
_STATUS = {NotFoundError: 404, NotNowError: 409, TooMuchError: 429}
_INKLESS_KINDS = ("Cf", "Me", "Mn", "Zs")
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and a symbol to Unicode, but drawn as nothing
_STARS = "*\u204e\u2217\u2731\ufe61\uff0a"
_TURNS_TEXT_ROUND = re.compile("[\u202a-\u202e\u2066-\u2069]")


@web.middleware
async def in_their_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Browsers list their languages best first."""
    wanted = re.findall("[A-Za-z]{2,}", request.query.get("lang") or request.headers.get("Accept-Language", ""))
    with speaking(best_language(wanted)):
        return await handler(request)


@web.middleware
async def refusals_as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except StorageError as error:  # whose message names the server's own files
        request.app.logger.error("%s", error)
        return _refusal(503, _("The server could not save this, so it was not done. Its disk may be full."))
    except InputError as error:
        return _refusal(_STATUS.get(type(error), 400), error_sentence(error))
    except web.HTTPUnauthorized:
        return _refusal(401, _("Log in first: the token is missing or unknown."))
    except web.HTTPRequestEntityTooLarge:
        size = f"{MAX_ORDER_BYTES // 2**10} kB"
        return _refusal(413, _("This is over the limit of {size}.", size=size))
    except (web.HTTPNotFound, web.HTTPMethodNotAllowed) as error:
        return _refusal(error.status, _("The API has no such request."))


@web.middleware
async def needs_token(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.match_info.route.name != "login":
        caller(request)
    return await handler(request)


def caller(request: web.Request) -> Person:
    scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    person = request.config_dict[PEOPLE].find(token.strip()) if scheme.lower() == "bearer" else None
    if person is None:
        raise web.HTTPUnauthorized
    return person


def _refusal(status: int, message: str) -> web.Response:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return web.json_response({"error": message}, status=status, headers=headers)


def sender_address(request: web.Request, is_behind_proxy: bool) -> str:
    """Only the last forwarded address is the proxy's own word. An IPv6 household has a whole /64."""
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", [])) if is_behind_proxy else ""
    text = forwarded.rpartition(",")[2].strip() or request.remote or ""
    try:
        address = ipaddress.IPv6Address(text)
    except ValueError:
        return text
    return str(address.ipv4_mapped or address.packed[:8].hex())


async def read_object(request: web.Request) -> dict[str, Any]:
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            data = json.loads(await request.read() or b"{}")
    except (ValueError, RecursionError, TimeoutError, web.RequestPayloadError):
        data = None
    if not isinstance(data, dict):
        raise InputError("the body must be a JSON object")
    return data


def read_key(body: dict[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    """A key with a default may be left out, or null."""
    if body.get(key) is None and default is not None:
        return default
    if key not in body:
        raise InputError("the body lacks “{key}”", key=key)
    try:
        return checked(body[key], kind)
    except ValueError:
        raise InputError("“{key}” has the wrong type of value", key=key) from None


def read_number(body: dict[str, Any], key: str, allowed: Sequence[int], default: int | None = None) -> int:
    if (number := read_key(body, key, int, default)) not in allowed:
        raise InputError("“{key}” must be from {least} to {most}", key=key, least=allowed[0], most=allowed[-1])
    return number


def one_line(text: str) -> str:
    """A name or a line of chat must not be able to break lines, or to turn the text after it round.

    If none of it can be seen, it is empty.
    """
    kept = (" " if unicodedata.category(char) in ("Cc", "Zl", "Zp") else char for char in text)
    line = _TURNS_TEXT_ROUND.sub("", "".join(kept)).strip()
    return "" if all(map(_is_invisible, line)) else line


def plain_name(text: str) -> str:
    """A star before a name means that its owner has joined, so a name cannot bring its own."""
    return "".join(dropwhile(lambda char: char in _STARS or _is_invisible(char), one_line(text)))


def _is_invisible(char: str) -> bool:
    return char in _BLANKS or unicodedata.category(char) in _INKLESS_KINDS


async def keep_private(_request: web.Request, response: web.StreamResponse) -> None:
    """A view holds a hand, and a private room's address is its key."""
    headers = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"}
    for name, value in headers.items():
        response.headers.setdefault(name, value)
