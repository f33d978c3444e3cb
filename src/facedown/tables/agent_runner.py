"""Gets the computer's moves from agents and uploaded bots, in threads and with a time limit."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from random import Random

from facedown import jobs, registry
from facedown.db.errors import StoreFailure
from facedown.engine.agent import AnyTurn
from facedown.engine.expert import Unsolvable
from facedown.engine.luck import SharedLuck
from facedown.engine.record import Ending
from facedown.engine.turn import Seat, other
from facedown.environment import Environment
from facedown.errors import BadInput
from facedown.tables.bot_runner import BotRunner
from facedown.tables.table import Table
from facedown.warm_up import answer_soon

log = logging.getLogger(__name__)

THINKING_TIME = 30.0  # Seconds for one move, not counting the wait for other tables.
STOPPED = Ending("abandoned", None, "stopped")  # By the server, through no fault of either seat.
_AT_ONCE = 6


class AgentRunner:
    """Runs the agents of all tables, a few at a time. An agent that fails forfeits its game."""

    def __init__(self, environment: Environment, bot_runner: BotRunner) -> None:
        self._bot_runner = bot_runner
        self._environment = environment
        self._slots = asyncio.Semaphore(_AT_ONCE)

    async def think(self, table: Table, seat: Seat, agent: str) -> Callable[[Table], Table]:
        """Get the agent's move, and return a function that applies it to the table.

        The table may change while the agent thinks, so that function checks that the move is
        still wanted.
        """
        turn = table.match.turn_for(seat, self._rng(table, seat))
        trace = turn.trace = []
        if bot_id := table.occupants[seat].bot_id:
            answer = await self._ask_bot(table, turn, bot_id)
        else:
            answer = await self._ask_agent(table, turn, agent)

        def act(now: Table) -> Table:
            occupant = now.occupants[seat]
            is_ours = agent in (occupant.agent, occupant.stand_in)
            if not is_ours or seat not in now.to_move or now.turn(seat) != table.turn(seat):
                return now
            if isinstance(answer, str):
                return now.play_turn(seat, agent, answer, trace)
            if occupant.stand_in:  # A stand-in's failure must not lose the person's game.
                return now.hand_over(seat, None)
            return now.end(answer)

        return act

    async def _ask_agent(self, table: Table, turn: AnyTurn, agent: str) -> str | Ending:
        try:
            choose = registry.agent(turn.game.name, agent)
            move = await answer_soon(choose, turn.game, turn.rng, lambda: choose(turn), self._run)
            table.match.read(turn.seat, move)
        except Unsolvable as error:
            return Ending("forfeit", turn.seat, str(error))
        except Exception:  # A broken or endless agent must not leave a person waiting for ever.
            log.exception("The agent %s failed at table %s", agent, table.id)
            return Ending("forfeit", turn.seat)
        return move

    async def _run(self, think: Callable[[], str]) -> str:
        async with self._slots, asyncio.timeout(THINKING_TIME):
            return await jobs.AGENTS.run(think)

    async def _ask_bot(self, table: Table, turn: AnyTurn, bot_id: str) -> str | Ending:
        """A forfeit gives no cause, as the opponent reads the record and it may quote the bot."""
        opponent = table.occupants[other(turn.seat)].player
        assert opponent is not None
        try:
            move = await self._bot_runner.answer(table.id, bot_id, opponent.id, turn)
            with suppress(BadInput):
                if move is not None:
                    return table.match.read(turn.seat, move)
        except StoreFailure:
            raise  # The room tries again.
        except Exception:
            log.exception("The bot at table %s could not be run", table.id)
            return STOPPED
        return Ending("forfeit", turn.seat)

    def _rng(self, table: Table, seat: Seat) -> Random:
        if table.terms and table.terms.seed is not None and table.occupants[seat].agent:
            return SharedLuck(table.terms.seed).for_agent(seat, table.turn(seat))
        return self._environment.choices()
