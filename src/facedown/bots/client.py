"""Plays an agent at a table of a running server, and reconnects if the server restarts."""

import re
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from http import HTTPStatus
from http.client import HTTPException
from random import Random
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from facedown import jsonl, registry
from facedown.bots.faults import Forfeit, refused
from facedown.engine.agent import Agent, Turn
from facedown.engine.game import AnyGame
from facedown.engine.list_game import ListGame
from facedown.errors import BadInput
from facedown.files import system_cause
from facedown.i18n import _, current_language
from facedown.jsonl import Json
from facedown.text import quote

_TABLE_PAGE = re.compile(r"/(?:join|play)/([\w-]+)$", re.ASCII)
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_SECONDS_FOR_A_REPLY = 30.0
_SECONDS_OF_OUTAGE = 300.0
_LONGEST_PAUSE = 5.0


class Refused(BadInput):
    """The server answered with an error status."""

    def __init__(self, status: int, detail: object) -> None:
        super().__init__(str(detail))
        self.status = status

    @property
    def is_temporary(self) -> bool:
        return self.status == HTTPStatus.TOO_MANY_REQUESTS or self.status >= 500


class Unreachable(BadInput):
    """Nothing answered, or what answered is not Facedown."""


def read_link(link: str) -> tuple[str, str | None]:
    """A server's address, and the id of a table if the link is to one."""
    try:
        parts = urlsplit(link if "://" in link else f"http://{link}")
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        message = _("{link} is not a table's link or a server's address.")
        raise BadInput(message.format(link=quote(link)))
    path = parts.path.rstrip("/")
    table = _TABLE_PAGE.search(path)
    address = f"{parts.scheme}://{parts.netloc}{path[: table.start()] if table else path}"
    return address, table[1] if table else None


class Client:
    """A player at a Facedown server, who uses its HTTP API and a table's WebSocket."""

    def __init__(self, address: str, say: Callable[[str], None]) -> None:
        self._address, self._say = address, say
        self._direct = urlsplit(address).hostname in _THIS_MACHINE  # A proxy could not reach it.
        self._opener = build_opener(ProxyHandler({} if self._direct else None))
        self._token = ""
        self._lost_at: float | None = None
        self.is_signed_in = False

    def enter_as_guest(self, name: str) -> None:
        self._token = self.request("/guests", {"name": name}, key="token")["token"]

    @contextmanager
    def signed_in(self, student_id: str, password: str) -> Iterator[None]:
        """A slip's code serves as the password. The token is revoked on exit."""
        body = {"student_id": student_id, "password": password}
        self._token = self.request("/sessions", body, key="token")["token"]
        self.is_signed_in = True
        try:
            yield
        finally:
            with suppress(BadInput):
                self._fetch("/sessions/current", None, "DELETE")

    def request(self, path: str, body: Json | None = None, *, key: str = "game") -> Json:
        """One request. A reply without the `key` did not come from Facedown."""
        return self._read(self._fetch(path, body), key)

    def request_with_retries(self, path: str, body: Json) -> Json:
        """A request that is safe to repeat, repeated until the server answers it."""
        while True:
            try:
                reply = self.request(path, body)
            except (Refused, Unreachable) as error:
                self._pause_or_raise(error)
            else:
                self._lost_at = None
                return reply

    def follow(self, table: str) -> Generator[Json, None, None]:
        """The table, now and after each change."""
        address = f"ws{self._address.removeprefix('http')}/api/tables/{table}/ws"
        while True:
            try:
                with connect(address, proxy=None if self._direct else True) as socket:
                    socket.send(jsonl.dump({"token": self._token, "lang": current_language()}))
                    while "status" not in (message := self._read(socket.recv(decode=False))):
                        self._lost_at = None
                        yield message
                    raise Refused(message["status"], message.get("detail"))
            except (Refused, Unreachable) as error:
                self._pause_or_raise(error)
            except (OSError, WebSocketException) as error:
                self._pause_or_raise(self._unreachable(error))

    def _fetch(self, path: str, body: Json | None, method: str | None = None) -> bytes:
        headers = {"Content-Type": "application/json", "Accept-Language": current_language()}
        if self._token:
            headers["Authorization"] = f"Bearer {self._token}"
        data = None if body is None else jsonl.dump(body).encode("utf-8", "replace")
        try:
            try:
                request = Request(f"{self._address}/api{path}", data, headers, method=method)
                with self._opener.open(request, timeout=_SECONDS_FOR_A_REPLY) as reply:
                    return bytes(reply.read())
            except HTTPError as error:
                with error:
                    raise Refused(
                        error.code, self._read(error.read(), "detail")["detail"]
                    ) from None
        except (OSError, HTTPException, ValueError) as error:
            raise self._unreachable(getattr(error, "reason", error)) from None

    def _pause_or_raise(self, error: Refused | Unreachable) -> None:
        if isinstance(error, Refused) and not error.is_temporary:
            raise error
        if self._lost_at is None:
            self._lost_at = time.monotonic()
            self._say(_("The connection is lost. Trying again..."))
        waited = time.monotonic() - self._lost_at
        if waited > _SECONDS_OF_OUTAGE:
            raise error
        time.sleep(min(0.1 + waited / 4, _LONGEST_PAUSE))

    def _read(self, data: bytes, key: str | None = None) -> Json:
        try:
            found = jsonl.load(data.decode("utf-8", "replace"))
            if key is None or key in found:
                return found
        except BadInput:
            pass
        raise self._unreachable(_("it does not answer as Facedown does"))

    def _unreachable(self, cause: object) -> Unreachable:
        message = _("The server at {address} cannot be used: {cause}.")
        cause = system_cause(cause) if isinstance(cause, OSError) else cause
        return Unreachable(message.format(address=self._address, cause=cause))


def play_remote(client: Client, table_id: str, game: AnyGame, agent: Agent, rng: Random) -> Json:
    """Play to the end, and return the last table. Raises Forfeit."""
    try:
        return _play(client, table_id, game, agent, rng)
    except BaseException:
        # The token is lost when we exit, so leave rather than keep the opponent waiting.
        with suppress(BadInput):
            client.request(f"/tables/{table_id}/leave", {})
        raise


def _play(client: Client, table_id: str, game: AnyGame, agent: Agent, rng: Random) -> Json:
    answered = -1  # A turn can come twice: after a lost connection, or the other's secret move.
    with closing(client.follow(table_id)) as tables:
        while (table := next(tables))["result"] is None:
            if table["options"] != game.options:  # The host may have a list of its own.
                game = registry.open_game(game.name, table["options"])
            if table["seat"] in table["to_move"] and table["turn"] > answered:
                answered = table["turn"]
                view = table["view"]
                seen = game.as_seen_in(view) if isinstance(game, ListGame) else game
                _send(client, table, agent(Turn(seen, table["seat"], view, rng)))
    return table


def _send(client: Client, table: Json, move: str) -> None:
    # An account has progress and assignments, which are for its owner's own play.
    body = {"move": move, "turn": table["turn"], "bot": client.is_signed_in}
    try:
        client.request_with_retries(f"/tables/{table['id']}/moves", body)
    except Refused as refusal:
        if refusal.status == HTTPStatus.UNPROCESSABLE_ENTITY:
            raise Forfeit(refused(move, refusal)) from None
        if refusal.status != HTTPStatus.CONFLICT:  # A conflict means that the game ended meanwhile.
            raise
