"""Uvicorn's WebSocket protocol, with two economies for a server that has many small messages."""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class Wire(WebSocketsSansIOProtocol):
    def send_receive_event_to_app(self) -> None:
        """Stop reading when messages pile up, and not for each one: that takes system calls."""
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
        else:
            self.read_paused = True  # Uvicorn then sees no need to pause.
            super().send_receive_event_to_app()
            self.read_paused = False

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # The parser and its owner refer to each other. A socket lives long enough to count as
        # old, so closed ones would pile up by the thousand until a full search for cycles.
        self.conn.parser.close()
