"""A real `daifugo serve` on the loopback, for the link's tests and its benchmark."""

import http.client
import json
import os
import secrets
import ssl
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

_PATIENCE_SECONDS = 30


@dataclass(frozen=True)
class Served:
    urls: dict[str, str]
    home: Path

    def url(self, role: str, part: str) -> str:
        return self.urls[role].replace("?", f"/{part}?")

    @property
    def trust(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=self.home / "link.pem")

    @contextmanager
    def request(self, url: str, body: bytes | None = None) -> Iterator[http.client.HTTPResponse]:
        parts = urlsplit(url)
        if parts.scheme == "https":
            connection: http.client.HTTPConnection = http.client.HTTPSConnection(
                parts.netloc, timeout=_PATIENCE_SECONDS, context=self.trust
            )
        else:
            connection = http.client.HTTPConnection(parts.netloc, timeout=_PATIENCE_SECONDS)
        with closing(connection):
            connection.request("GET" if body is None else "POST", f"{parts.path}?{parts.query}", body)
            yield connection.getresponse()

    def ask(self, url: str, body: bytes | None = None) -> tuple[int, str]:
        with self.request(url, body) as response:
            return response.status, response.read().decode()

    def state(self, role: str = "remote", until: Callable[[Any], object] = bool) -> Any:
        with self.request(self.url(role, "events")) as events:
            quiet = 0
            for line in events:
                if line.startswith(b"data: ") and (game := json.loads(line[6:])) and until(game):
                    return game
                quiet += line.startswith(b"event: alive")
                if quiet > 5:
                    break
        raise TimeoutError("the game never came to that")

    def order(self, do: str, **values: object) -> tuple[int, str]:
        message = {"do": do, "id": secrets.token_hex(), "stamp": values.get("stamp") or self.state()["stamp"]} | values
        return self.ask(self.url("remote", "order"), json.dumps(message).encode())


@contextmanager
def serving(home: Path, *options: str) -> Iterator[Served]:
    command = [sys.executable, "-m", "companion_app", "serve", "--host", "127.0.0.1", "--port", "0", "--json", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"DAIFUGO_HOME": str(home)}) as process:
        try:
            assert process.stdout
            yield Served(json.loads(process.stdout.readline()), home)
        finally:
            process.terminate()
    if process.returncode:
        raise RuntimeError(f"serve ended with status {process.returncode}")
