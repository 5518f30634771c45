"""The requests that only read."""

from urllib.parse import urlsplit

import segno
from aiohttp import web

from companion_app.present.words.rulings import factors_text
from companion_app.rooms.errors import NotFoundError
from companion_app.rooms.retelling import retell
from companion_app.storage.online_schemas import Person
from companion_app.web.addresses import LOOPBACK
from companion_app.web.online.api.answers import review_json, story_json
from companion_app.web.online.api.choices import on_offer
from companion_app.web.online.api.requests import caller
from companion_app.web.online.api.services import SERVICES, Services
from companion_app.web.online.api.views import listing
from daifugo import prime

routes = web.RouteTableDef()
_ROOM, _NUMBER = "/rooms/{room}", "{number:[0-9]{1,15}}"
_LONGEST_HOST = 300


def _admit(request: web.Request, is_slow: bool = False) -> tuple[Services, Person]:
    services, person = request.app[SERVICES], caller(request)
    (services.quotas.advice if is_slow else services.quotas.reading).spend(person.id)
    return services, person


@routes.get("/me")
async def _me(request: web.Request) -> web.Response:
    services, person = _admit(request)
    rooms = [room.id for room in services.lobby.rooms.values() if room.keeps_place_for(person.id)]
    return web.json_response({"name": person.name, "rooms": rooms})


@routes.get("/choices")
async def _choices(request: web.Request) -> web.Response:
    _admit(request)
    return web.json_response(on_offer())


@routes.get("/rooms")
async def _rooms(request: web.Request) -> web.Response:
    services, person = _admit(request)
    return web.json_response([listing(room) for room in services.lobby.rooms_for(person)])


@routes.get(_ROOM)
async def _view(request: web.Request) -> web.Response:
    services, person = _admit(request)
    return web.json_response(body=services.view(request.match_info["room"], person))


@routes.get(_ROOM + "/events", allow_head=False)
async def _events(request: web.Request) -> web.StreamResponse:
    services, person = _admit(request)
    key = services.lobby.room(request.match_info["room"]).id
    return await services.streams.serve(request, key, person.id, lambda: services.view(key, person))


@routes.get(_ROOM + "/link")
async def _link(request: web.Request) -> web.Response:
    services, _person = _admit(request, is_slow=True)
    # The address that the caller used serves their friends too, unless it is the host computer's name for itself.
    asked = f"{request.scheme}://{request.host[:_LONGEST_HOST]}"
    is_local = urlsplit(asked).hostname in ("localhost", LOOPBACK, "::1")
    base = services.options.proxy or (services.options.url if is_local else asked)
    url = f"{base}/room/{services.lobby.room(request.match_info['room']).id}"
    # With a mask named, it need not try all eight.
    return web.json_response({"url": url, "qr": segno.make(url, micro=False, mask=0).png_data_uri(scale=8)})


@routes.get(f"{_ROOM}/log/{_NUMBER}/factors")
async def _factors(request: web.Request) -> web.Response:
    services, _person = _admit(request, is_slow=True)
    room, number = services.lobby.room(request.match_info["room"]), int(request.match_info["number"])
    entry = next((one for one in (*room.log, room.last) if one and one.id == number and one.has_factors), None)
    if entry is None:
        raise NotFoundError("that is not a foul whose factors may be shown")
    value = int(entry.value)
    return web.json_response({"text": factors_text(value, await services.workers.run(prime.factorise, value))})


@routes.get(f"{_ROOM}/games/{_NUMBER}")
async def _game(request: web.Request) -> web.Response:
    services, _person = _admit(request, is_slow=True)
    number = int(request.match_info["number"])
    game = services.lobby.ended_game(request.match_info["room"], number)
    return web.json_response(story_json(number, game, await services.workers.run(retell, game)))


@routes.get(f"{_ROOM}/games/{_NUMBER}/review")
async def _review(request: web.Request) -> web.Response:
    services, _person = _admit(request, is_slow=True)
    review = await services.review(request.match_info["room"], int(request.match_info["number"]))
    return web.json_response(review_json(review))
