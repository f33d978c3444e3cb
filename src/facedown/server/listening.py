"""The listening sockets, and the address at which people find them."""

import errno
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import ip_address
from typing import Any

from facedown.core.causes import system_cause
from facedown.core.errors import BadInput
from facedown.core.language import _
from facedown.core.text import quote

EVERYWHERE = "0.0.0.0"
USUAL_PORTS = range(8000, 8100)
_ANY_PORT = 0
_HIGHEST_PORT = 65535
_OPEN_FILES = (65536, 10240)  # macOS may refuse more than the second, whatever its hard limit says.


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
    """Each socket is an open file, and a process usually starts with leave for 256 or 1,024."""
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
    """What closes the sockets, and the sockets. If one cannot be had, none stays open."""
    with ExitStack() as sockets:
        listeners = [sockets.enter_context(socket.create_server(address, family=family))]
        if address[0] == "::":
            # One socket for both kinds would show callers as ::ffff:127.0.0.1, which matches no
            # trusted proxy.
            port = listeners[0].getsockname()[1]
            listeners.append(sockets.enter_context(socket.create_server((EVERYWHERE, port))))
        for listener in listeners:
            # Connections inherit this. Without it, small replies wait for the last one's receipt.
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
