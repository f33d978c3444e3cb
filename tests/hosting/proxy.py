"""A proxy on the loopback address, whose connections to the tests' PostgreSQL can be made to fail.

A silent connection still takes every packet, as a stuck pooler does, so TCP notices nothing.
"""

import socket
import threading
from contextlib import suppress


class Link:
    """One client's connection."""

    def __init__(self, client, server):
        self.client, self.server = client, server
        self.is_silent = False
        self.has_move = False

    def cut(self):
        """The client learns that the connection is lost, and PostgreSQL does not."""
        self.is_silent = True
        with suppress(OSError):
            self.client.shutdown(socket.SHUT_RDWR)


class Proxy:
    def __init__(self, postgres):
        self._target = postgres.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._port = self._listener.getsockname()[1]
        self.links = []
        self.takes_connections = True
        # Called once, with the link and the packet, in place of sending the commit of a draw.
        self.on_commit = None
        _in_background(self._accept)

    def close(self):
        for each in [self._listener, *(x for k in self.links for x in (k.client, k.server))]:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def before(self, url):
        return url.replace(f":{self._target}/", f":{self._port}/")

    def silence(self):
        for link in self.links:
            link.is_silent = True

    def _accept(self):
        while True:
            client, _ = self._listener.accept()
            link = Link(client, socket.create_connection(("127.0.0.1", self._target)))
            link.is_silent = not self.takes_connections
            self.links.append(link)
            _in_background(self._pass_requests, link)
            _in_background(self._pass_answers, link)

    def _pass_requests(self, link):
        while packet := link.client.recv(65536):
            link.has_move |= b'"draw"' in packet
            if self.on_commit and link.has_move and b"COMMIT" in packet:
                act, self.on_commit, link.is_silent = self.on_commit, None, True
                act(link, packet)
            elif not link.is_silent:
                link.server.sendall(packet)

    def _pass_answers(self, link):
        while packet := link.server.recv(65536):
            if not link.is_silent:
                link.client.sendall(packet)


def _in_background(work, *arguments):
    def run():
        with suppress(OSError):
            work(*arguments)

    threading.Thread(target=run, daemon=True).start()
