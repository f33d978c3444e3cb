"""Gets the computer's moves from its agents, in threads and with a time limit."""

import asyncio
import logging
from collections.abc import Callable
from random import Random

from facedown import jobs, registry
from facedown.engine.expert import Unsolvable
from facedown.engine.luck import SharedLuck
from facedown.engine.record import Ending
from facedown.engine.turn import Seat
from facedown.environment import Environment
from facedown.tables.table import Table
from facedown.warm_up import warm_up

log = logging.getLogger(__name__)

THINKING_TIME = 30.0  # Seconds for one move, not counting the wait for other tables.
_AT_ONCE = 6


class AgentRunner:
    """Runs the agents of all tables, a few at a time. An agent that fails forfeits its game."""

    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._slots = asyncio.Semaphore(_AT_ONCE)

    async def think(self, table: Table, seat: Seat, agent: str) -> Callable[[Table], Table]:
        """Get the agent's move, and return a function that applies it to the table.

        The table may change while the agent thinks, so that function checks that the move is
        still wanted.
        """
        turn = table.match.turn_for(seat, self._rng(table, seat))
        trace = turn.trace = []
        move: str | None
        why = ""
        try:
            choose = registry.agent(turn.game.name, agent)
            await warm_up(choose, turn.game)
            async with self._slots, asyncio.timeout(THINKING_TIME):
                move = await jobs.AGENTS.run(choose, turn)
            table.match.read(seat, move)
        except Unsolvable as error:
            move, why = None, str(error)
        except Exception:  # A broken or endless agent must not leave a person waiting for ever.
            log.exception("The agent %s failed at table %s", agent, table.id)
            move = None

        def act(now: Table) -> Table:
            occupant = now.occupants[seat]
            is_ours = agent in (occupant.agent, occupant.stand_in)
            if not is_ours or seat not in now.to_move or now.turn(seat) != table.turn(seat):
                return now
            if move is not None:
                return now.play_turn(seat, agent, move, trace)
            if occupant.stand_in:  # A stand-in's failure must not lose the person's game.
                return now.hand_over(seat, None)
            return now.end(Ending("forfeit", seat, why))

        return act

    def _rng(self, table: Table, seat: Seat) -> Random:
        if table.terms and table.terms.seed is not None and table.occupants[seat].agent:
            return SharedLuck(table.terms.seed).for_agent(seat, table.turn(seat))
        return self._environment.choices()
