"""The computer's thinking: off the event loop, a few tables at a time, and never for ever."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from facedown import catalog
from facedown.engine.record import Ending
from facedown.engine.turn import Seat
from facedown.environment import Environment
from facedown.tables.table import Table
from facedown.tables.workshop import Workshop

log = logging.getLogger(__name__)

THINKING_TIME = 30.0  # Seconds for one move, not counting the wait for other tables.
_AT_ONCE = 6

# A thread cannot be stopped, so there are spare ones for agents that have been given up on.
_THREADS = ThreadPoolExecutor(64, thread_name_prefix="facedown-think")


class AgentRunner:
    def __init__(self, environment: Environment, workshop: Workshop) -> None:
        self._environment = environment
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._workshop = workshop

    async def think(self, table: Table, seat: Seat, agent: str) -> Callable[[Table], Table]:
        """What to do to the table, which may have changed by the time that this returns."""
        offer = table.match.turn_for(seat, self._environment.choices())
        notes = offer.trace = []
        move: str | None
        try:
            choose = catalog.agent(offer.game.name, agent)
            await self._workshop.prepare(choose, offer.game)
            async with self._turns, asyncio.timeout(THINKING_TIME):
                move = await asyncio.get_running_loop().run_in_executor(_THREADS, choose, offer)
            table.match.read(seat, move)
        except Exception:  # A broken or endless agent must not leave a person waiting for ever.
            log.exception("The agent %s failed at table %s", agent, table.id)
            move = None

        def act(now: Table) -> Table:
            occupant = now.occupants[seat]
            is_ours = agent in (occupant.agent, occupant.stand_in)
            if not is_ours or seat not in now.to_move or now.turn(seat) != table.turn(seat):
                return now
            if move is not None:
                return now.play_turn(seat, agent, move, notes)
            if occupant.stand_in:  # The game is the person's, and not the agent's to lose.
                return now.hand_over(seat, None)
            return now.end(Ending("forfeit", seat))

        return act
