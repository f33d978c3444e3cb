"""Starts the server, says where it is, and stops it cleanly."""

import gc
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import uvicorn
from fastapi import FastAPI

from facedown.core.language import _
from facedown.rooms.house import HostLists
from facedown.rooms.sources import Environment
from facedown.server.app import create_app
from facedown.server.hosting.limits import Limits
from facedown.server.hosting.wire import Wire
from facedown.server.listening import EVERYWHERE, allow_many_sockets, listen, url_of
from facedown.server.lobby import lan_addresses
from facedown.server.reading import LARGEST_MESSAGE
from facedown.server.services import Services
from facedown.store.claim import AlreadyServed, Claim, claim_database
from facedown.store.database import Database
from facedown.store.opening import open_engine

_SECONDS_TO_FINISH = 5
_NEW_OBJECTS_A_COLLECTION = 10_000
_SECONDS_A_THREAD = 0.0005


def serve(
    host: str,
    port: int | None,
    db: str | None,
    open_browser: bool,
    rate: int | None = None,
    option_lists: HostLists | None = None,
) -> None:
    """Serve until Ctrl-C or SIGTERM. Raises BadInput if the port or the database is no good."""
    allow_many_sockets()
    with (
        suppress(KeyboardInterrupt),
        _claim(db, open_browser) as claim,
        listen(host, port) as listeners,
    ):
        # Where there are two, the last is for IPv4, which more clients reach.
        url = url_of(listeners[-1])
        bound, bound_port, *_scope = listeners[-1].getsockname()

        def announce() -> None:
            claim.publish(url)
            print(greeting(url, bound, bound_port), flush=True)
            if open_browser:
                # Some browsers return only when they are closed.
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

        services = Services(Database(open_engine(db)), Environment(), option_lists)
        app = create_app(services)
        app.state.listening_on = bound
        if rate is not None:
            app.state.limits = Limits(rate)
        Server(app, announce, claim.withdraw).run(listeners)


def greeting(url: str, bound: str, port: int) -> str:
    lines = [_("Facedown is at {url} (Ctrl-C stops it).").format(url=url)]
    if bound == EVERYWHERE:
        link = _("Others on your network can open {url}")
        links = [link.format(url=f"http://{address}:{port}") for address in lan_addresses()]
        lines += links or [_("This machine is on no network, so nobody else can reach it yet.")]
    return "\n".join(lines)


@contextmanager
def _claim(db: str | None, open_browser: bool) -> Iterator[Claim]:
    try:
        with claim_database(db) as claim:
            yield claim
    except AlreadyServed as first:
        if open_browser:  # No daemon, as the process is about to end.
            threading.Thread(target=webbrowser.open, args=(first.url,)).start()
        raise


def _calm_the_collector() -> None:
    """By default, each few moves set off a search for cycles among all that is in memory."""
    gc.collect()
    gc.freeze()  # Modules and routes live for as long as the process does.
    gc.set_threshold(_NEW_OBJECTS_A_COLLECTION)


class Server(uvicorn.Server):
    def __init__(
        self, app: FastAPI, on_ready: Callable[[], None], on_stop: Callable[[], None] = lambda: None
    ) -> None:
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            server_header=False,
            # Believed only from this machine, or from the addresses in FORWARDED_ALLOW_IPS.
            proxy_headers=True,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
            ws=Wire,
            ws_per_message_deflate=False,  # It doubles the memory of an idle socket.
            # A message somewhat over our limit is refused in words; this one ends the socket.
            ws_max_size=4 * LARGEST_MESSAGE,
        )
        super().__init__(config)
        self._on_ready = on_ready
        self._on_stop = on_stop

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            _calm_the_collector()
            # A commit needs the interpreter a dozen times, and would wait 5 ms for it each time.
            sys.setswitchinterval(_SECONDS_A_THREAD)
            self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._on_stop()
        await super().shutdown(sockets)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn's own raises the signal again at the end, but being stopped is no failure."""
        in_main_thread = threading.current_thread() is threading.main_thread()
        stops = (signal.SIGINT, signal.SIGTERM) if in_main_thread else ()
        before = {stop: signal.signal(stop, self.handle_exit) for stop in stops}
        try:
            yield
        finally:
            for stop, handler in before.items():
                signal.signal(stop, handler)
