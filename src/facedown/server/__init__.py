"""The way in for browsers and remote bots: HTTP and WebSocket."""

from facedown.server.run import serve

__all__ = ["serve"]
