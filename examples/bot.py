"""Joins a room of the online prime game, and plays one game once somebody starts it: python bot.py URL ROOM"""

import json
import sys
from contextlib import suppress
from itertools import permutations
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def call(path: str, body: dict[str, Any] | None = None, token: str = "") -> Any:
    data = None if body is None else json.dumps(body).encode()
    return urlopen(Request(f"{sys.argv[1]}/api/v1/{path}", data, {"Authorization": f"Bearer {token}"}))


def choose(view: dict[str, Any]) -> str | None:
    """A prime of up to three cards that beats the field. It holds on to its jokers until they can go alone."""
    for count in [len(view["field"])] if view["field"] else [3, 2, 1]:
        for cards in permutations([card for card in view["hand"] if card != "X"], count) if count <= 3 else []:
            number = int("".join(str("_A23456789TJQK".index(card[0])) for card in cards))
            beats = not view["value"] or (number - int(view["value"])) * (-1 if view["reversed"] else 1) > 0
            if beats and number > 1 and all(number % factor for factor in range(2, int(number**0.5) + 1)):
                return " ".join(cards)
    return "X" if "X" in view["hand"] and len(view["field"]) <= 1 else None


room, token = f"rooms/{sys.argv[2]}", json.load(call("login", {"name": "Bot"}))["token"]
for order in ("enter", "join"):
    call(f"{room}/{order}", {}, token)
for view in (json.loads(line[5:]) for line in call(f"{room}/events", None, token) if line.startswith(b"data:")):
    if view["seat"] is not None and not view["playing"]:
        break
    if "pass" in view["can"]:
        play = choose(view)
        order = "play" if play else "draw" if "draw" in view["can"] else "pass"
        with suppress(HTTPError):  # 409: the game has moved on, and a newer view is on its way
            call(f"{room}/{order}", {"play": play, "stamp": view["stamp"]}, token)
call(f"{room}/leave", {}, token)
