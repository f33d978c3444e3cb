"""Slows the guessing of passwords.

Failures count against one student id at one address, so a class that shares an address is never
locked out. The wait is short, and trying during it does not lengthen it.
"""

import asyncio
import hashlib
import ipaddress
import math
from collections import Counter, OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple
from weakref import WeakValueDictionary

from facedown.core.language import _, ngettext
from facedown.rooms.errors import TooMany, WrongPassword

FREE_FAILURES = 5
LONGEST_WAIT = 30.0  # Seconds.
FORGOTTEN_AFTER = 900.0
MOST_AT_ONCE = 500  # From one address.
MOST_REMEMBERED = 10_000


class _Failures(NamedTuple):
    times: int
    last: float

    @property
    def barred_until(self) -> float:
        if self.times < FREE_FAILURES:
            return -math.inf
        return self.last + min(LONGEST_WAIT, 2.0 ** min(self.times - FREE_FAILURES + 1, 10))


class Throttle:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._failures: OrderedDict[bytes, _Failures] = OrderedDict()
        self._turns: WeakValueDictionary[bytes, asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[str] = Counter()

    @asynccontextmanager
    async def attempt(self, target: tuple[str, ...], address: str) -> AsyncIterator[None]:
        """Raises TooMany, or else runs the body and counts a WrongPassword from it."""
        network = _network(address)
        if self._waiting[network] >= MOST_AT_ONCE:
            raise TooMany(_("Too many people are signing in at once. Try again in a moment."), 5)
        key = hashlib.sha256(ascii((target, network)).encode()).digest()
        self._waiting[network] += 1
        try:
            # One at a time, or guesses sent together would all be tried before any was counted.
            async with self._turns.setdefault(key, asyncio.Lock()):
                times = self._admit(key)
                try:
                    yield
                except WrongPassword:
                    self._remember(key, times + 1)
                    raise
                self._failures.pop(key, None)
        finally:
            self._waiting[network] -= 1
            if not self._waiting[network]:
                del self._waiting[network]

    def _admit(self, key: bytes) -> int:
        """How many failures still count."""
        failures, now = self._failures.get(key), self._now()
        if failures is None or now - failures.last > FORGOTTEN_AFTER:
            return 0
        if now < failures.barred_until:
            seconds = math.ceil(failures.barred_until - now)
            message = ngettext(
                "Too many wrong passwords. Try again in {seconds} second.",
                "Too many wrong passwords. Try again in {seconds} seconds.",
                seconds,
            )
            raise TooMany(message.format(seconds=seconds), seconds)
        return failures.times

    def _remember(self, key: bytes, times: int) -> None:
        self._failures[key] = _Failures(times, self._now())
        self._failures.move_to_end(key)
        if len(self._failures) > MOST_REMEMBERED:
            self._failures.popitem(last=False)


def _network(address: str) -> str:
    """One IPv6 machine may use any address of its /64."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
