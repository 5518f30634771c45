"""People who use the online game's API, for its tests."""

import http.client
import json
from contextlib import closing
from itertools import count
from urllib.parse import urlsplit

_addresses = count()


class Client:
    """One login, on a connection of its own. `room` is where its orders go."""

    def __init__(self, url, name="", room="1", token=None):
        self.room, self.headers = room, {"X-Forwarded-For": f"guest-{next(_addresses)}"}
        self.connect(url)
        self.token = token
        if token is None:
            answer = self.ok("POST", "/login", {"name": name})
            self.token, self.name = answer["token"], answer["name"]

    def connect(self, url):
        self.address = urlsplit(url).netloc

    def _request(self, method, path, body=None):
        connection = http.client.HTTPConnection(self.address, timeout=60)
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        headers = self.headers | ({"Authorization": f"Bearer {self.token}"} if self.token else {})
        connection.request(method, f"/api/v1{path}", data, headers)
        return connection

    def ask(self, method, path, body=None):
        """The status, and the JSON."""
        with closing(self._request(method, path, body)) as connection:
            response = connection.getresponse()
            return response.status, json.load(response)

    def ok(self, method, path, body=None):
        status, answer = self.ask(method, path, body)
        assert status == 200, answer
        return answer

    def do(self, order, **body):
        return self.ok("POST", f"/rooms/{self.room}/{order}", body)

    def refused(self, order, **body):
        status, answer = self.ask("POST", f"/rooms/{self.room}/{order}", body)
        return status, answer["error"]

    def get(self, path=""):
        return self.ok("GET", f"/rooms/{self.room}{path}")

    def events(self):
        return Events(self._request("GET", f"/rooms/{self.room}/events"))

    def wait_for(self, is_so):
        with closing(self.events()) as events:
            return next(filter(is_so, events))


class Events:
    """An event stream's views."""

    def __init__(self, connection):
        self.connection, self.response = connection, connection.getresponse()

    def __iter__(self):
        return (json.loads(line[5:]) for line in self.response if line.startswith(b"data:"))

    def close(self):
        self.response.close()
        self.connection.close()


def sit_down(url, count=2, room="1", **rules):
    """Players who have started a game, the one on turn first. With rules, the room is a private one."""
    players = [Client(url, name, room) for name in ["Aoi", "Ben", "Chie", "Dai", "Emi", "Fay"][:count]]
    room = players[0].ok("POST", "/rooms", rules)["id"] if rules else room
    for player in players:
        player.room = room
        player.do("enter")
        player.do("join")
    turn = players[0].do("start")["turn"]
    return players[turn:] + players[:turn]
