"""Non-blocking access to a process's standard input, output and error."""

import os
import queue
import select
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Protocol

Popen = subprocess.Popen[bytes]
Reader = Callable[[bytes], None]  # Called once with no bytes at the end of its stream.

_CHUNK = 2**16


class Pipes(Protocol):
    def send(self, data: bytes) -> None:
        """Never blocks: what does not fit is sent later, or dropped if the pipe is closed."""

    def poll(self, seconds: float) -> bool:
        """Wait for output, and pass it to its reader. Returns False if nothing happened."""

    def end_input(self) -> None: ...

    def close(self) -> None: ...


class Polled:
    """Pipes on POSIX, with poll(2). No thread is involved, so a move costs four system calls."""

    def __init__(self, popen: Popen, output: Reader, log: Reader) -> None:
        assert popen.stdin is not None
        self._input = popen.stdin
        self._streams = [stream for stream in (popen.stdin, popen.stdout, popen.stderr) if stream]
        pairs = ((popen.stdout, output), (popen.stderr, log))
        self._readers = {stream.fileno(): reader for stream, reader in pairs if stream}
        self._unsent = memoryview(b"")
        self._ending = False
        self._poll = select.poll()  # type: ignore[attr-defined, unused-ignore]
        for descriptor in self._readers:
            self._poll.register(descriptor, select.POLLIN)  # type: ignore[attr-defined, unused-ignore]
        os.set_blocking(self._input.fileno(), False)  # type: ignore[attr-defined, unused-ignore]

    def send(self, data: bytes) -> None:
        if self._unsent:
            self._unsent = memoryview(bytes(self._unsent) + data)
        elif (sent := self._write(data)) < len(data):
            self._unsent = memoryview(data)[sent:]
            self._poll.register(self._input, select.POLLOUT)  # type: ignore[attr-defined, unused-ignore]

    def poll(self, seconds: float) -> bool:
        events = self._poll.poll(seconds * 1000)
        for descriptor, _event in events:
            if reader := self._readers.get(descriptor):
                if not (data := os.read(descriptor, _CHUNK)):
                    self._poll.unregister(descriptor)
                reader(data)
            else:
                self._send_more()
        return bool(events)

    def end_input(self) -> None:
        self._ending = True
        if not self._unsent:
            self._input.close()

    def close(self) -> None:
        for stream in self._streams:
            stream.close()

    def _send_more(self) -> None:
        self._unsent = self._unsent[self._write(self._unsent) :]
        if not self._unsent:
            self._poll.unregister(self._input)
            if self._ending:
                self._input.close()

    def _write(self, data: bytes | memoryview) -> int:
        try:
            return os.write(self._input.fileno(), data)
        except BlockingIOError:
            return 0
        except BrokenPipeError:
            return len(data)


class Threaded:
    """Windows cannot poll a pipe, so each has a thread, and we wait for the threads."""

    def __init__(self, popen: Popen, output: Reader, log: Reader) -> None:
        self._unsent: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._arrived: queue.Queue[tuple[Reader, bytes]] = queue.Queue(maxsize=4)
        self._closed = False
        threading.Thread(target=self._write, args=[popen.stdin], daemon=True).start()
        for stream, reader in ((popen.stdout, output), (popen.stderr, log)):
            if stream:
                threading.Thread(target=self._read, args=[stream, reader], daemon=True).start()

    def send(self, data: bytes) -> None:
        self._unsent.put(data)

    def poll(self, seconds: float) -> bool:
        try:
            reader, data = self._arrived.get(timeout=seconds)
        except queue.Empty:
            return False
        reader(data)
        return True

    def end_input(self) -> None:
        self._unsent.put(None)

    def close(self) -> None:
        self._closed = True
        self.end_input()
        with suppress(queue.Empty):
            while True:
                self._arrived.get_nowait()  # A reader may be waiting for room.

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            for data in iter(self._unsent.get, None):
                while data:
                    data = data[stream.write(data) :]

    def _read(self, stream: IO[bytes], reader: Reader) -> None:
        with suppress(OSError), stream:
            while not self._closed and (data := stream.read(_CHUNK)):
                self._arrived.put((reader, data))
        if not self._closed:
            self._arrived.put((reader, b""))


def connect(popen: Popen, output: Reader, log: Reader) -> Pipes:
    """The process must have been opened without buffers."""
    return (Threaded if sys.platform == "win32" else Polled)(popen, output, log)
