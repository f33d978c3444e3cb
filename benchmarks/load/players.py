"""Tables at which each player draws the moment that it hears of the other's move."""

import asyncio
import statistics
import time
from typing import NamedTuple

from load.servers import Seat, Server

MOVES_A_GAME = 52
_SEATED_AT_ONCE = 20


class Round(NamedTuple):
    moves_a_second: float
    cpu_ms: float  # The server's, for each move.
    client_ms: float  # This process's CPU time for each move. It limits the rate if it is larger.
    p99_ms: float  # From sending a move to hearing it acknowledged.


async def play_round(server: Server, tables: int) -> Round:
    """A whole game at each table. Seating the players is not timed."""
    seats = await _seat(server, tables)
    cpu, client, start = server.cpu_seconds(), time.process_time(), time.perf_counter()
    waits = await asyncio.gather(*(_play(server, seat) for seat in seats))
    seconds, cpu = time.perf_counter() - start, server.cpu_seconds() - cpu
    client = time.process_time() - client
    await asyncio.gather(*(seat.socket.close() for seat in seats))

    latencies = [wait for each in waits for wait in each]
    moves = len(latencies)
    assert moves == tables * MOVES_A_GAME
    p99 = statistics.quantiles(latencies, n=100)[-1]
    return Round(moves / seconds, 1000 * cpu / moves, 1000 * client / moves, 1000 * p99)


async def _seat(server: Server, tables: int) -> list[Seat]:
    idling = {}
    door = asyncio.Semaphore(_SEATED_AT_ONCE)

    async def open_one() -> None:
        async with door:
            for seat in await server.open_table():
                idling[seat] = asyncio.create_task(server.idle(seat))

    await asyncio.gather(*(open_one() for _ in range(tables)))
    for task in idling.values():
        task.cancel()
    await asyncio.wait(idling.values())
    return list(idling)


async def _play(server: Server, seat: Seat) -> list[float]:
    waits = []
    for step in range(MOVES_A_GAME):
        mine = step % 2 == seat.number
        sent = time.perf_counter()
        if mine:
            await server.draw(seat, step)
        assert await server.next_step(seat) == step + 1
        if mine:
            waits.append(time.perf_counter() - sent)
    return waits
