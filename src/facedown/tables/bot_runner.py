"""Runs the uploaded bots that have seats at tables: sandboxed, at low priority, and few at once.

A game keeps its bot's process between moves. Each turn line stands alone, so a process may be
ended to make room, and the next move then starts another, in whichever server process it is due.
"""

import asyncio
import threading
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from facedown import jobs, jsonl
from facedown.db.events import Event, EventBus
from facedown.engine.agent import AnyTurn
from facedown.errors import InvalidState
from facedown.i18n import _, join_sentences
from facedown.tables.models import GAME_FINISHED
from facedown.tables.uploaded_bots import BotProgram, UploadedBots

if TYPE_CHECKING:  # A server that runs no bot does not import it.
    from facedown.bots.process import ProcessTree

MOST_RUNNING = 32  # A class can play at once. All but those that are thinking are paused.
MOST_THINKING = 8  # One at most for each person.
MOST_FOR_A_PERSON = 2
IDLE_SECONDS = 600.0
NICENESS = 15
_SPARE_MEMORY = 2**29  # With fewer bytes than this available, a new bot replaces a waiting one.


class _RunningBot:
    """One game's bot. All but `kill` may block, and so are for a thread."""

    def __init__(self, player_id: str) -> None:
        self.player_id = player_id  # Its opponent's.
        self.idle_timer: asyncio.TimerHandle | None = None  # None while it thinks.
        self._in_use = threading.Lock()
        self._cleanup = ExitStack()
        self._tree: ProcessTree | None = None
        self._is_killed = False

    def start(self, program: BotProgram) -> None:
        from facedown.bots.process import Process
        from facedown.bots.sandbox import Sandbox, reaper, support
        from facedown.bots.submissions import unpacked

        _require_runnable(program)
        bot, limits, hidden = program
        with self._in_use:
            if self._is_killed:
                return
            folder, words = self._cleanup.enter_context(unpacked(bot))
            reaper.expect(folder)  # A killed server must not leave a student's source behind.
            self._cleanup.callback(reaper.forget, folder)
            sandbox = Sandbox(folder, support(), hidden, bot.subfolder, niceness=NICENESS)
            self._tree = sandbox.start(words, limits, {})
            self._process = Process(self._tree, limits, None, strict=True)
            self._cleanup.callback(self._process.stop)

    def answer(self, turn: AnyTurn) -> str | None:
        """None for a forfeit. Its cause is dropped, as it may quote the bot's log or output."""
        from facedown.bots.faults import Forfeit

        with self._in_use, suppress(Forfeit):
            if not self._is_killed:
                return self._process.exchange(jsonl.dump(turn.to_json()))
        return None

    def kill(self) -> None:
        """This also frees a thread that is waiting for the bot's move."""
        self._is_killed = True
        if self._tree:
            self._tree.kill()

    def close(self) -> None:
        with self._in_use:
            self._cleanup.close()


class BotRunner:
    """The bots' processes in one server process. They end when their games do, or go idle."""

    def __init__(self, bots: UploadedBots, event_bus: EventBus) -> None:
        self._bots = bots
        self._running: dict[str, _RunningBot] = {}  # By table, the least recently asked first.
        self._awaited: set[str] = set()  # The unfinished tables at which a move is being fetched.
        self._closing: set[asyncio.Future[None]] = set()
        self._slots = asyncio.Semaphore(MOST_THINKING)
        self._people: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        event_bus.subscribe(GAME_FINISHED, self._on_finish)

    async def require_playable(self, bot_id: str, player_id: str) -> None:
        """Raises BadInput unless the player may begin a game against the bot, and it can run."""
        program = await self._bots.program(bot_id, player_id, is_new_game=True)
        await jobs.AGENTS.run(_require_runnable, program)

    async def answer(self, table_id: str, bot_id: str, player_id: str, turn: AnyTurn) -> str | None:
        """A bot's move against a player, or None if it forfeits.

        Raises BadInput or OSError if it cannot be run, which is no fault of the bot's.
        """
        self._awaited.add(table_id)
        try:
            async with self._people.setdefault(player_id, asyncio.Lock()), self._slots:
                if table_id not in self._awaited:
                    return None
                running = await self._resume(table_id, bot_id, player_id)
                move = await jobs.AGENTS.run(running.answer, turn)
                if self._running.get(table_id) is running:
                    loop = asyncio.get_running_loop()
                    running.idle_timer = loop.call_later(IDLE_SECONDS, self._stop, table_id)
                return move
        except BaseException:
            self._stop(table_id)
            raise
        finally:
            self._awaited.discard(table_id)

    async def close(self) -> None:
        for table_id in list(self._running):
            self._stop(table_id)
        await asyncio.gather(*self._closing)

    async def _resume(self, table_id: str, bot_id: str, player_id: str) -> _RunningBot:
        if running := self._running.pop(table_id, None):
            assert running.idle_timer is not None
            running.idle_timer.cancel()
            running.idle_timer = None
            self._running[table_id] = running
            return running
        self._make_room(player_id)
        running = self._running[table_id] = _RunningBot(player_id)
        program = await self._bots.program(bot_id, player_id, is_new_game=False)
        await jobs.AGENTS.run(running.start, program)
        return running

    def _make_room(self, player_id: str) -> None:
        """Ends the process that has waited longest, if one more would pass a limit."""
        import psutil

        waiting = [id for id, running in self._running.items() if running.idle_timer]
        theirs = [id for id in waiting if self._running[id].player_id == player_id]
        is_full = len(self._running) >= MOST_RUNNING
        if len(theirs) >= MOST_FOR_A_PERSON:
            self._stop(theirs[0])
        elif waiting and (is_full or psutil.virtual_memory().available < _SPARE_MEMORY):
            self._stop(waiting[0])

    def _stop(self, table_id: str) -> None:
        if running := self._running.pop(table_id, None):
            if running.idle_timer:
                running.idle_timer.cancel()
            running.kill()
            closing = asyncio.wrap_future(jobs.AGENTS.submit(running.close))
            self._closing.add(closing)
            closing.add_done_callback(self._closing.discard)

    def _on_finish(self, event: Event) -> None:
        self._awaited.discard(event.id)
        self._stop(event.id)


def _require_runnable(program: BotProgram) -> None:
    """A bot may have been checked on another machine, or before this one changed."""
    from facedown.bots.build import require_toolchain
    from facedown.bots.sandbox import support

    if not (found := support()).is_sandbox:
        refusal = _("This server cannot run a bot at a table, because it has no sandbox.")
        raise InvalidState(join_sentences([refusal, found.remedy()]))
    require_toolchain(program.built)
