"""Starts the server, says where it is, and stops it cleanly."""

import errno
import gc
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import ip_address
from typing import Any

import uvicorn
from fastapi import FastAPI

from facedown import registry
from facedown.db.connect import open_engine
from facedown.db.database import Database
from facedown.db.errors import StoreFailure
from facedown.db.server_lock import AlreadyServed, Claim, claim_database
from facedown.environment import Environment
from facedown.errors import BadInput
from facedown.files import system_cause
from facedown.http.requests import LARGEST_MESSAGE
from facedown.http.sharing import lan_addresses
from facedown.i18n import _
from facedown.server.app import create_app
from facedown.server.hosting.rate_limits import Limits
from facedown.server.services import Services
from facedown.tables.manager import HostLists
from facedown.text import quote
from facedown.warm_up.background import BACKGROUND

EVERYWHERE = "0.0.0.0"
USUAL_PORTS = range(8000, 8100)
_ANY_PORT = 0
_HIGHEST_PORT = 65535
_OPEN_FILES = (65536, 10240)  # macOS may refuse more than the second, whatever its hard limit says.
_SECONDS_TO_FINISH = 5
_NEW_OBJECTS_A_COLLECTION = 50_000
_SECONDS_A_THREAD = 0.0005


def serve(
    host: str,
    port: int | None,
    db: str | None,
    open_browser: bool,
    rate: int | None = None,
    option_lists: HostLists | None = None,
    scheduler: str | None = None,
) -> None:
    """Serve until Ctrl-C or SIGTERM. Raises BadInput if the port or the database is no good."""
    allow_many_sockets()
    with (
        _until_stopped(),
        _claim(db, open_browser) as claim,
        listen(host, port) as listeners,
    ):
        # Where there are two, the last is for IPv4, which more clients reach.
        url = url_of(listeners[-1])
        bound, bound_port, *_scope = listeners[-1].getsockname()

        async def announce() -> None:
            claim.publish(url)
            lines = [greeting(url, bound, bound_port)]
            with suppress(StoreFailure):  # It is logged, and reading works even on a full disk.
                if secret := await services.teachers.first_link():
                    # A browser sends no fragment, so the secret reaches no proxy's log.
                    link = f"{url}/teach#{secret}"
                    lines.append(_("To teach a class, open {url}").format(url=link))
            # One write, as a program may close the pipe once it has read the first line.
            print("\n".join(lines) + "\n", end="", flush=True)
            if open_browser:
                # Some browsers return only when they are closed.
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            for name in registry.GAMES:
                BACKGROUND.compile(name)

        services = Services(Database(open_engine(db)), Environment(), option_lists, scheduler)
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
def _until_stopped() -> Iterator[None]:
    """Makes Ctrl-C and SIGTERM a normal exit. Uvicorn shuts down, then raises the signal again."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def _claim(db: str | None, open_browser: bool) -> Iterator[Claim]:
    try:
        with claim_database(db) as claim:
            yield claim
    except AlreadyServed as first:
        if open_browser:  # No daemon, as the process is about to end.
            threading.Thread(target=webbrowser.open, args=(first.url,)).start()
        raise


def _tune_garbage_collector() -> None:
    """By default, a search for cycles runs every few moves, which shows in the benchmark."""
    gc.collect()
    gc.freeze()  # Modules and routes live for as long as the process does.
    # Full collections must not become too rare, as each closed socket leaves a cycle.
    gc.set_threshold(_NEW_OBJECTS_A_COLLECTION, 2, 2)


class Server(uvicorn.Server):
    """Uvicorn with our settings. It calls back when it is ready, and when it begins to stop."""

    def __init__(
        self,
        app: FastAPI,
        on_ready: Callable[[], Awaitable[None]],
        on_stop: Callable[[], None] = lambda: None,
    ) -> None:
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            server_header=False,
            # Trusted only from this machine, or from the addresses in FORWARDED_ALLOW_IPS.
            proxy_headers=True,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
            ws_per_message_deflate=False,  # It doubles the memory of an idle socket.
            # A message somewhat over our limit gets an error reply; this size closes the socket.
            ws_max_size=4 * LARGEST_MESSAGE,
        )
        super().__init__(config)
        self._on_ready = on_ready
        self._on_stop = on_stop

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            _tune_garbage_collector()
            # A commit needs the GIL a dozen times, and by default would wait 5 ms each time.
            sys.setswitchinterval(_SECONDS_A_THREAD)
            await self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._on_stop()
        await super().shutdown(sockets)


@contextmanager
def listen(host: str, port: int | None) -> Iterator[list[socket.socket]]:
    """With no port, the first of the usual ones that is free. Raises BadInput."""
    if port is not None and not 0 <= port <= _HIGHEST_PORT:
        message = _("The port must be from 0 to {highest}, not {port}.")
        raise BadInput(message.format(highest=_HIGHEST_PORT, port=quote(port)))
    family, (address, _port, *scope) = _resolve(host)
    for candidate in (*USUAL_PORTS, _ANY_PORT) if port is None else (port,):
        try:
            sockets, listeners = _bind(family, (address, candidate, *scope))
        except OSError as error:
            # Windows reserves ranges of ports, which can cover the usual ones.
            reserved = candidate and port is None and isinstance(error, PermissionError)
            if reserved or error.errno == errno.EADDRINUSE:
                continue
            message = _("The server cannot listen on {host}, port {port}: {cause}.")
            bare = OSError(error.errno, os.strerror(error.errno)) if error.errno else error
            cause = system_cause(bare)
            raise BadInput(message.format(host=quote(host), port=candidate, cause=cause)) from None
        with sockets:
            yield listeners
        return
    message = _("Port {port} is already in use. Choose another with --port, or leave that out.")
    raise BadInput(message.format(port=port))


def allow_many_sockets() -> None:
    """Each socket is an open file, and a process usually starts with a limit of 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in _OPEN_FILES:
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            with suppress(ValueError, OSError):
                if soft != resource.RLIM_INFINITY and soft < most:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
                return


def url_of(listener: socket.socket) -> str:
    host, port, *_scope = listener.getsockname()
    everywhere = ip_address(host).is_unspecified
    if listener.family == socket.AF_INET6:
        return f"http://[{'::1' if everywhere else host}]:{port}"
    return f"http://{'127.0.0.1' if everywhere else host}:{port}"


def _bind(
    family: socket.AddressFamily, address: tuple[Any, ...]
) -> tuple[ExitStack, list[socket.socket]]:
    """The sockets, after a stack that closes them. If one cannot be bound, all are closed."""
    with ExitStack() as sockets:
        listeners = [sockets.enter_context(socket.create_server(address, family=family))]
        if address[0] == "::":
            # One socket for both kinds would show callers as ::ffff:127.0.0.1, which matches no
            # trusted proxy.
            port = listeners[0].getsockname()[1]
            listeners.append(sockets.enter_context(socket.create_server((EVERYWHERE, port))))
        for listener in listeners:
            # Connections inherit this. Without it, small replies wait for the previous ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return sockets.pop_all(), listeners


def _resolve(host: str) -> tuple[socket.AddressFamily, tuple[Any, ...]]:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, ValueError):
        message = _("The host {host} is not an address or a known name.")
        raise BadInput(message.format(host=quote(host))) from None
    # "localhost" is both kinds, and more clients reach IPv4.
    family, *_kind, address = min(found, key=lambda option: option[0] != socket.AF_INET)
    return family, address
