"""A WebSocket client that does only what the load needs.

The load shares two cores with the server under it. With the `websockets` package, a move costs
the client half of what it costs a server, and the client then holds back the faster server.
"""

import asyncio
import base64
import os
import struct

from websockets.utils import apply_mask

_FINAL, _MASKED = 0x80, 0x80
_TEXT, _CLOSE, _PING, _PONG = 1, 8, 9, 10
_LONGEST_SHORT = 125  # Bytes. A longer frame has 126 there, and its length in the next two.


class Socket(asyncio.Protocol):
    """Whole text messages of less than 64 KiB, in both directions."""

    def __init__(self) -> None:
        self._unread = b""
        self._is_upgraded = False
        self._mask = os.urandom(4)
        self._received: asyncio.Queue[bytes | None] = asyncio.Queue()  # None once it is closed.

    @classmethod
    async def open(cls, port: int, path: str) -> "Socket":
        transport, socket = await asyncio.get_running_loop().create_connection(
            cls, "127.0.0.1", port
        )
        key = base64.b64encode(os.urandom(16)).decode()
        transport.write(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
        )
        answer = await socket.recv()
        assert answer.startswith(b"HTTP/1.1 101"), answer
        return socket

    async def send(self, text: str) -> None:
        self._write(_TEXT, text.encode())

    async def recv(self) -> bytes:
        if (message := await self._received.get()) is None:
            raise ConnectionError("The server has closed the socket.")
        return message

    async def close(self) -> None:
        self._write(_CLOSE, b"")
        while await self._received.get() is not None:
            pass

    def connection_made(self, transport: asyncio.Transport) -> None:
        self._transport = transport

    def connection_lost(self, error: Exception | None) -> None:
        self._received.put_nowait(None)

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if not self._is_upgraded and b"\r\n\r\n" in data:
            head, _, data = data.partition(b"\r\n\r\n")
            self._is_upgraded = True
            self._received.put_nowait(head)
        while self._is_upgraded and len(data) >= 2:
            assert data[0] & _FINAL
            assert data[1] <= _LONGEST_SHORT + 1
            start = 2 if data[1] <= _LONGEST_SHORT else 4
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:4]))
            if len(data) < end:
                break
            kind, payload, data = data[0] - _FINAL, data[start:end], data[end:]
            if kind == _TEXT:
                self._received.put_nowait(payload)
            elif kind == _PING:
                self._write(_PONG, payload)
            elif kind == _CLOSE:
                self._transport.close()
        self._unread = data

    def _write(self, kind: int, payload: bytes) -> None:
        if len(payload) <= _LONGEST_SHORT:
            head = struct.pack("!BB", _FINAL | kind, _MASKED | len(payload))
        else:
            head = struct.pack("!BBH", _FINAL | kind, _MASKED | _LONGEST_SHORT + 1, len(payload))
        self._transport.write(head + self._mask + apply_mask(payload, self._mask))
