"""Group commit: changes that arrive while the disk is busy share the next transaction.

Waiting for the disk costs the same for one row as for a hundred, so this is what lets a server
save every move before it answers.
"""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, Engine, Executable, Update

from facedown.db import watchdog
from facedown.db.errors import Conflict, StoreFailure, not_attempted
from facedown.db.events import Event
from facedown.db.writer import Transaction, Writer

# Rows and events that are committed together, or not at all.
Change = Sequence[NamedTuple]
# Either SQL, or a function that writes a batch of rows in its own way.
Statement = Executable | Callable[[Connection, Change], None]
# The SQL for each class of row, in the order in which a transaction runs them. A row's fields
# are its statement's parameters. For an update, the first fields must be the key.
Statements = Callable[[Engine], Mapping[type, Statement]]

_Waiting = tuple[Change, asyncio.Future[StoreFailure | None]]
_SMALLEST_HALF = 50  # Fewer changes than this are not worth a second transaction.


class GroupCommitter:
    """A queue of changes. Each transaction takes those that arrived during the one before."""

    def __init__(self, writer: Writer) -> None:
        self.statements: Mapping[type, Statement] = {}
        self._writer = writer
        self._waiting: list[_Waiting] = []
        self._task: asyncio.Task[None] | None = None

    async def commit(self, change: Change) -> None:
        """Returns once the change is on disk. Raises Conflict or another StoreFailure."""
        outcome: asyncio.Future[StoreFailure | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, outcome))
        if self._task is None:
            self._task = asyncio.create_task(self._work())
        if failure := await outcome:
            raise failure

    async def finish(self) -> None:
        if self._task is not None:
            await self._task

    async def _work(self) -> None:
        group: list[_Waiting] = []
        try:
            while self._waiting:
                # Pipelining: one half of the busy tables is written while the event loop serves
                # the other. The last group counts as busy, as its next moves are on their way.
                size = max(_SMALLEST_HALF, math.ceil((len(self._waiting) + len(group)) / 2))
                group, self._waiting = self._waiting[:size], self._waiting[size:]
                await self._commit_group(group)
        finally:
            self._task = None

    async def _commit_group(self, group: list[_Waiting]) -> None:
        rows = [row for change, _outcome in group for row in change]
        writes_rows = has_rows(rows)
        began = time.monotonic()
        try:
            await self._writer.run(partial(self._write, rows), urgent=True, writes_rows=writes_rows)
        except StoreFailure as failure:
            if isinstance(failure, Conflict) and len(group) > 1:
                # Retry in halves, until only the change that conflicts fails.
                await self._commit_group(group[: len(group) // 2])
                await self._commit_group(group[len(group) // 2 :])
                return
            _answer(group, failure)
            timed_out = time.monotonic() - began >= watchdog.SECONDS_TO_ANSWER
            if timed_out and not isinstance(failure, Conflict):
                # Those in the queue would wait as long again.
                queued, self._waiting = self._waiting, []
                _answer(queued, not_attempted(failure))
        else:
            _answer(group, None)

    def _write(self, rows: Change, transaction: Transaction) -> None:
        """Runs on the writing thread: one statement for all the rows of each class."""
        by_class: defaultdict[type, list[NamedTuple]] = defaultdict(list)
        for row in rows:
            if isinstance(row, Event):
                transaction.notify_others(row)
            else:
                by_class[type(row)].append(row)
        for kind in sorted(by_class, key=list(self.statements).index):
            statement, batch = self.statements[kind], by_class[kind]
            if isinstance(statement, Update):
                # Processes that lock rows in the same order cannot deadlock.
                batch.sort(key=lambda row: row[:2])
            if isinstance(statement, Executable):
                transaction.execute(statement, [row._asdict() for row in batch])
            else:
                statement(transaction.connection, batch)


def has_rows(change: Change) -> bool:
    """Whether there is more to it than events."""
    return not {Event}.issuperset(map(type, change))


def _answer(group: list[_Waiting], failure: StoreFailure | None) -> None:
    for _change, outcome in group:
        if not outcome.cancelled():
            # Each caller raises its own copy, as an exception collects a traceback.
            outcome.set_result(failure and type(failure)(str(failure)))
