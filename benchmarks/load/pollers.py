"""Course clients that ask for `/last` again the moment that they have their answer."""

import asyncio
import multiprocessing
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.sharedctypes import Synchronized

import uvloop

from load.servers import Facedown


@contextmanager
def polling(server: Facedown, clients: int) -> Iterator[Callable[[], int]]:
    """They run in a process of their own. Yields a way to count their answers so far."""
    tables = [server.seat_two() for _ in range(clients // 2)]
    requests = [
        f"GET /api/game/{table}/last HTTP/1.1\r\nHost: x\r\nAuthorization: {token}\r\n\r\n".encode()
        for table, tokens in tables
        for token in tokens
    ]
    context = multiprocessing.get_context("spawn")
    answers = context.Value("q", 0)
    process = context.Process(target=_run, args=(server.port, requests, answers))
    process.start()
    try:
        yield lambda: answers.value
        assert process.is_alive(), "a poll was refused"
    finally:
        process.kill()
        process.join()


def _run(port: int, requests: list[bytes], answers: Synchronized) -> None:
    async def poll(request: bytes) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        while True:
            writer.write(request)
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            body = await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
            assert b"your_turn" in body, body
            answers.value += 1

    async def poll_all() -> None:
        await asyncio.gather(*map(poll, requests))

    uvloop.run(poll_all())
