"""`daifugo online`: the online game's server."""

import gc
import signal
import sys
import time
from contextlib import closing, suppress

from companion_app.cli.output import Output
from companion_app.present.language import _
from companion_app.present.words.table import set_aside_text
from companion_app.storage.folders import home_folder
from companion_app.web.addresses import LOOPBACK
from companion_app.web.online.server import Server

_OPEN_FILES = 10_000  # macOS allows little more


def host_online(host: str, port: int | None, pace: float, proxy: str, output: Output) -> None:
    """Until it is interrupted. Every change is stored before it is shown, so that loses none."""
    allow_open_files()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), closing(Server(home_folder(), host, port, pace=pace, proxy=proxy)) as server:
        # Every room waits for a full collection, so it leaves SymPy's objects out and comes a tenth as often.
        gc.freeze()
        gc.set_threshold(*gc.get_threshold()[:2], 100)
        output.line({"url": server.url}, _("The online game is at {url}", url=server.url))
        if server.set_aside:
            output.notice(set_aside_text(server.set_aside))
        if host == LOOPBACK and not proxy and not output.as_json:
            output.notice(_("Only this computer can reach it. To let the network in, add --host 0.0.0.0."))
        while True:
            time.sleep(0.5)  # Windows cannot interrupt a wait with no end


def allow_open_files() -> None:
    """Each connection is one, and many systems start with a limit of 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            limit = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, limit), most))
