"""Slows the guessing of passwords, and still lets the owner in.

A class shares one address, so the guesser and the owner may look alike. After some wrong passwords,
each further one therefore waits its turn and is then checked. A wrong password that is only sent
again is not a new guess: it is refused at once, and delays nobody.
"""

import asyncio
import hashlib
import ipaddress
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from facedown.errors import RateLimited
from facedown.i18n import _

FREE_FAILURES = 5
LONGEST_WAIT = 4  # Seconds.
FORGOTTEN_AFTER = 900.0
MOST_IN_QUEUE = 5  # Different passwords for one target.
MOST_AT_ONCE = 500  # From one address.
MOST_REMEMBERED = 10_000
_WRONG_REMEMBERED = 20  # For each target.

Key = TypeVar("Key", bound=Hashable)


class _Failures(NamedTuple):
    wrong: tuple[int, ...] = ()  # Hashes of the latest wrong passwords.
    last: float = 0

    @property
    def next_try(self) -> float:
        over = len(self.wrong) - FREE_FAILURES
        return self.last + min(LONGEST_WAIT, 2.0**over) if over >= 0 else 0


@dataclass
class _Queue:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    passwords: Counter[int] = field(default_factory=Counter)


class SignInThrottle:
    """Counts wrong passwords for each account and network, in this process's memory."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._failures: OrderedDict[bytes, _Failures] = OrderedDict()
        self._queues: WeakValueDictionary[bytes, _Queue] = WeakValueDictionary()
        self._checking: Counter[str] = Counter()

    async def attempt(
        self,
        target: tuple[str, ...],
        address: str,
        password: str,
        check: Callable[[], Awaitable[bool]],
    ) -> bool:
        """Waits its turn, then returns whether `check` accepts the password. Raises RateLimited."""
        network = _network(address)
        key = hashlib.sha256(ascii((target, network)).encode()).digest()
        tried = hash(password)
        if tried in self._recent(key).wrong:
            return False
        queue = self._queues.setdefault(key, _Queue())
        if tried not in queue.passwords and len(queue.passwords) >= MOST_IN_QUEUE:
            message = _("Too many passwords are being tried for this student id. Try again soon.")
            raise RateLimited(message, LONGEST_WAIT)
        with _counted(queue.passwords, tried):
            # One at a time, or guesses sent together would all be tried before any was counted.
            async with queue.turn:
                failures = self._recent(key)
                if tried in failures.wrong:
                    return False
                # The clock may have been set back.
                await asyncio.sleep(min(LONGEST_WAIT, max(0, failures.next_try - self._now())))
                is_right = await self._check(network, check)
                if not is_right:  # Success clears nothing, as that would help a guesser.
                    self._remember(key, (*failures.wrong, tried)[-_WRONG_REMEMBERED:])
                return is_right

    async def _check(self, network: str, check: Callable[[], Awaitable[bool]]) -> bool:
        if self._checking[network] >= MOST_AT_ONCE:
            raise RateLimited(
                _("Too many people are signing in at once. Try again in a moment."), 5
            )
        with _counted(self._checking, network):
            return await check()

    def _recent(self, key: bytes) -> _Failures:
        failures = self._failures.get(key, _Failures())
        return failures if self._now() - failures.last <= FORGOTTEN_AFTER else _Failures()

    def _remember(self, key: bytes, wrong: tuple[int, ...]) -> None:
        self._failures[key] = _Failures(wrong, self._now())
        self._failures.move_to_end(key)
        if len(self._failures) > MOST_REMEMBERED:
            self._failures.popitem(last=False)


@contextmanager
def _counted(counter: Counter[Key], key: Key) -> Iterator[None]:
    counter[key] += 1
    try:
        yield
    finally:
        counter[key] -= 1
        if not counter[key]:
            del counter[key]


def _network(address: str) -> str:
    """One IPv6 machine may use any address of its /64."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
