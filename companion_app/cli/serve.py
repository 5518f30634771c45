"""`daifugo serve`: the phone link with no window."""

import queue
import signal
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

import segno

from companion_app.cli.decks import open_reader
from companion_app.cli.output import Output
from companion_app.cli.starting import open_store
from companion_app.club.history import resume
from companion_app.game.journal import Journal
from companion_app.game.setup import Setup
from companion_app.live.game import Begin, LiveGame
from companion_app.live.hub import Hub
from companion_app.present.language import _
from companion_app.present.words.link import CERTIFICATE_WARNING, ROLE_NAMES
from companion_app.storage.folders import home_folder
from companion_app.storage.settings import Settings
from companion_app.web.table.server import Link
from daifugo import InputError, prime
from vision.capture.inbox import InboxFirst


def serve_phones(host: str, port: int | None, setup: Setup | None, deck: str, new_keys: bool, output: Output) -> None:
    """Until it is interrupted. Every move is stored before it is shown, so that loses none."""
    hub, folder = Hub(), home_folder()
    work: queue.Queue[Callable[[], None]] = queue.Queue()

    def open_game(begin: Begin) -> None:
        make = partial(LiveGame, folder, begin, Settings(deck=deck), InboxFirst(hub.inbox))
        hub.open(make, lambda _now: None, lambda error: work.put(partial(give_up, error)))

    def give_up(error: InputError) -> None:
        hub.close()
        output.error({}, "daifugo", error)

    open_reader(deck)
    prime.factorise(4)  # loads SymPy now, and not for the first ruling
    sys.setswitchinterval(0.001)  # or each page's turn would wait 5 ms for a busy reader
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    link = Link(hub, folder, lambda begin: work.put(partial(open_game, begin)), host, port, new_keys)
    with closing(link), closing(hub), suppress(KeyboardInterrupt):
        with closing(open_store(output)) as store:
            # A new game is stored with its first move, so one that the phones replace leaves nothing behind.
            open_game(
                partial(Journal, setup=setup) if setup else partial(Journal.open, number=resume(store).number or 0)
            )
        _announce(link, output)
        while True:
            with suppress(queue.Empty):
                work.get(timeout=0.5)()  # Windows cannot interrupt a wait with no end


def _announce(link: Link, output: Output) -> None:
    if output.as_json:
        output.line(link.urls | {"overlay": link.overlay_url}, "")
        return
    for role, url in link.urls.items():
        print(f"{_(ROLE_NAMES[role][0])}: {url}")
        if sys.stdout.isatty():
            segno.make(url).terminal(compact=True)
    print(_("For streaming software on this computer: {url}", url=link.overlay_url))
    print(_(CERTIFICATE_WARNING), flush=True)
