"""Group reads: callers who ask for different keys at the same moment share one query.

A query costs about the same for one key as for a hundred. Keys come in crowds when a class starts
its games, and when another process commits a group of moves.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection

from facedown.db.errors import NoConnection, StoreFailure

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
# Given some keys, returns the value of each one that exists.
Lookup = Callable[[Connection, Sequence[Key]], Mapping[Key, Value]]
Read = Callable[[Callable[[Connection], Any]], Awaitable[Any]]

_MOST_KEYS = 200  # Old builds of SQLite take 999 values at most.


class _Group(NamedTuple):
    keys: set[Any]
    found: asyncio.Task[Mapping[Any, Any]]


class GroupReader:
    """A group takes keys for one turn of the event loop, so nobody waits for it to fill.

    Its query begins after its last key was asked for, so no caller gets an older state than a
    query of its own would have given.
    """

    def __init__(self, read: Read) -> None:
        self._read = read
        self._open: dict[Lookup[Any, Any], _Group] = {}

    async def find(self, lookup: Lookup[Key, Value], key: Key) -> Value | None:
        group = self._open.get(lookup)
        if group is None or len(group.keys) >= _MOST_KEYS:
            keys: set[Key] = set()
            group = self._open[lookup] = _Group(keys, asyncio.create_task(self._run(lookup, keys)))
        group.keys.add(key)
        try:
            found = await asyncio.shield(group.found)
        except StoreFailure as failure:
            if isinstance(failure, NoConnection) or len(group.keys) == 1:
                raise
            # Perhaps only another key's rows cannot be read.
            found = await self._read(lambda connection: lookup(connection, [key]))
        return found.get(key)

    async def _run(self, lookup: Lookup[Key, Value], keys: set[Key]) -> Mapping[Key, Value]:
        if (group := self._open.get(lookup)) and group.keys is keys:
            del self._open[lookup]
        found: Mapping[Key, Value] = await self._read(lambda x: lookup(x, list(keys)))
        return found
