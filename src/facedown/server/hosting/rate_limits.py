"""Rate limits for each caller, applied by middleware before any route is looked up."""

import asyncio
import math
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from http import HTTPStatus

from starlette import status
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketDisconnect

from facedown import jsonl
from facedown.errors import BadInput, RateLimited
from facedown.http.errors import Refusal, refusal, response_to
from facedown.http.requests import read_json
from facedown.i18n import _, format_number

RATE = 1000  # Requests and socket messages a second, for a token or for an address.
SECONDS_SAVED_UP = 20  # A caller who has been quiet may spend this many seconds' worth at once.
SOCKETS_A_TOKEN = 250
SOCKETS_AN_ADDRESS = 5000
SECONDS_TO_GREET = 30.0
CALLERS_REMEMBERED = 50_000

# An address, or the hash of a token: a header can be long, and a token is a secret.
Key = str | int


class Limits:
    """Counts each caller's requests and open sockets.

    A rate above the usual one raises the limits on sockets too, and 0 lifts them all.
    """

    def __init__(self, rate: int = RATE, now: Callable[[], float] = time.monotonic) -> None:
        scale = max(1, rate / RATE) if rate else math.inf
        self.sockets_a_token = SOCKETS_A_TOKEN * scale
        self.sockets_an_address = SOCKETS_AN_ADDRESS * scale
        self.seconds_to_greet = SECONDS_TO_GREET
        self._rate = rate
        self._now = now
        # A leaky bucket as one number: the time at which the caller's bucket will be empty.
        self._empty_at: OrderedDict[Key, float] = OrderedDict()
        self._sockets: Counter[Key] = Counter()

    def charge(self, address: str, token: bytes | None) -> None:
        """Count one request. Raises RateLimited, and then it is not counted."""
        if not self._rate:
            return
        if token is None:
            self._spend(address)
            return
        key = hash(token)
        if key not in self._empty_at:  # Or else a made-up token would be a fresh allowance.
            self._spend(address)
        self._spend(key)

    @contextmanager
    def socket(self, key: Key, most: float) -> Iterator[None]:
        """Count a socket while it is open. Raises RateLimited."""
        if self._sockets[key] >= most:
            message = _("At most {most} of your sockets may be open. Close some, and try again.")
            raise RateLimited(message.format(most=math.ceil(most)))
        self._sockets[key] += 1
        try:
            yield
        finally:
            self._sockets[key] -= 1
            if not self._sockets[key]:
                del self._sockets[key]

    def _spend(self, key: Key) -> None:
        now = self._now()
        debt = max(self._empty_at.get(key, now) - now, 0)
        if debt >= SECONDS_SAVED_UP:
            message = _("Too many requests: the limit is {rate} a second. Wait a moment.")
            raise RateLimited(message.format(rate=self._rate), retry_after=1)
        self._empty_at[key] = now + debt + 1 / self._rate
        self._empty_at.move_to_end(key)
        if len(self._empty_at) > CALLERS_REMEMBERED:
            self._empty_at.popitem(last=False)


_API = "/api/"
_NEW_GUEST = "/api/guests"  # Whatever token comes with it, it counts against the address.
_LOBBY = "/api/lobby/ws"


class RateLimitMiddleware:
    """Applies the limits to every API request, socket and socket message."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app = app
        self._limits = limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await _LimitedSocket(self._limits, scope, receive, send).serve(self._app)
            return
        path = scope.get("path", "")
        if path.startswith(_API):
            token = None if path == _NEW_GUEST else _bearer(scope)
            try:
                self._limits.charge(_address(scope), token)
            except RateLimited as error:
                await response_to(error)(scope, receive, send)
                return
        await self._app(scope, receive, send)


class _LimitedSocket:
    """One socket. It counts against its address, and against its token once it has named one."""

    def __init__(self, limits: Limits, scope: Scope, receive: Receive, send: Send) -> None:
        self._limits = limits
        self._scope = scope
        self._receive = receive
        self._send = send
        self._address = _address(scope)
        self._token: bytes | None = None
        self._counted = ExitStack()
        self._greet_by: float | None = None
        if scope["path"] != _LOBBY:  # The lobby's socket only listens.
            self._greet_by = asyncio.get_running_loop().time() + limits.seconds_to_greet

    async def serve(self, app: ASGIApp) -> None:
        with self._counted:
            try:
                self._limits.charge(self._address, None)
                most = self._limits.sockets_an_address
                self._counted.enter_context(self._limits.socket(self._address, most))
            except RateLimited as error:
                # A browser cannot read why a handshake failed, so the refusal goes in a message.
                await self._receive()
                await self._send({"type": "websocket.accept"})
                await self._close(refusal(error))
            else:
                await app(self._scope, self._next_allowed, self._send)

    async def _next_allowed(self) -> Message:
        while True:
            event = await (self._receive() if self._greet_by is None else self._greeting())
            if event["type"] != "websocket.receive":
                return event
            try:
                self._limits.charge(self._address, self._token)
            except RateLimited as error:
                await asyncio.sleep(0)  # Answers to earlier messages go first.
                await self._send_refusal(refusal(error))
            else:
                return event

    async def _greeting(self) -> Message:
        try:
            async with asyncio.timeout_at(self._greet_by):
                event = await self._receive()
            if token := _token_in(event):
                most = self._limits.sockets_a_token
                self._counted.enter_context(self._limits.socket(hash(token), most))
                self._token, self._greet_by = token, None
        except TimeoutError:
            message = _("A socket must send its token within {seconds} seconds.")
            detail = message.format(seconds=format_number(self._limits.seconds_to_greet))
            return await self._close(Refusal(HTTPStatus.REQUEST_TIMEOUT, detail))
        except RateLimited as error:
            return await self._close(refusal(error))
        return event

    async def _send_refusal(self, why: Refusal) -> None:
        await self._try_to_send({"type": "websocket.send", "text": jsonl.dump(why._asdict())})

    async def _close(self, why: Refusal) -> Message:
        """Returns the disconnect event to hand to the route."""
        await self._send_refusal(why)
        code = status.WS_1008_POLICY_VIOLATION
        await self._try_to_send({"type": "websocket.close", "code": code})
        return {"type": "websocket.disconnect", "code": code}

    async def _try_to_send(self, event: Message) -> None:
        # Sending on a socket that has just closed raises any of these.
        with suppress(OSError, RuntimeError, WebSocketDisconnect):
            await self._send(event)


def _address(scope: Scope) -> str:
    client = scope.get("client")
    return client[0] if client else ""


def _bearer(scope: Scope) -> bytes | None:
    for name, value in scope["headers"]:
        if name == b"authorization":
            words: list[bytes] = value.split()
            return words[-1] if words else None
    return None


def _token_in(event: Message) -> bytes | None:
    try:
        token = read_json(event.get("text") or event.get("bytes") or "").get("token")
    except BadInput:  # The route says what is wrong with it.
        return None
    return token.encode(errors="replace") if isinstance(token, str) else None
