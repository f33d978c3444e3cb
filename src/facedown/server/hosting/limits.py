"""How much one caller may ask, and the count of what each has asked."""

import math
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from facedown.core.language import _
from facedown.rooms.errors import RateLimited

RATE = 1000  # Requests and socket messages a second, for a token or for an address.
SECONDS_SAVED_UP = 20  # A caller who has been quiet may spend this many seconds' worth at once.
SOCKETS_A_TOKEN = 250
SOCKETS_AN_ADDRESS = 5000
SECONDS_TO_GREET = 30.0
CALLERS_REMEMBERED = 50_000

# An address, or the hash of a token: a header can be long, and a token should not lie about.
Key = str | int


class Limits:
    """A rate above the usual one raises the limits on sockets too, and 0 lifts them all."""

    def __init__(self, rate: int = RATE, now: Callable[[], float] = time.monotonic) -> None:
        scale = max(1, rate / RATE) if rate else math.inf
        self.sockets_a_token = SOCKETS_A_TOKEN * scale
        self.sockets_an_address = SOCKETS_AN_ADDRESS * scale
        self.seconds_to_greet = SECONDS_TO_GREET
        self._rate = rate
        self._now = now
        # A leaky bucket as one number: when all that the caller has asked will be paid off.
        self._paid_off: OrderedDict[Key, float] = OrderedDict()
        self._sockets: Counter[Key] = Counter()

    def charge(self, address: str, token: bytes | None) -> None:
        """Count one request. Raises TooMany, and then it is not counted."""
        if not self._rate:
            return
        if token is None:
            self._spend(address)
            return
        key = hash(token)
        if key not in self._paid_off:  # Or else a made-up token would be a fresh allowance.
            self._spend(address)
        self._spend(key)

    @contextmanager
    def socket(self, key: Key, most: float) -> Iterator[None]:
        """Count a socket while it is open. Raises TooMany."""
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
        pending_agent_turn = max(self._paid_off.get(key, now) - now, 0)
        if pending_agent_turn >= SECONDS_SAVED_UP:
            message = _("Too many requests: the limit is {rate} a second. Wait a moment.")
            raise RateLimited(message.format(rate=self._rate), retry_after=1)
        self._paid_off[key] = now + pending_agent_turn + 1 / self._rate
        self._paid_off.move_to_end(key)
        if len(self._paid_off) > CALLERS_REMEMBERED:
            self._paid_off.popitem(last=False)
