"""Decides which of a screen's news is new."""

from typing import Any

from facedown.core.screen import Scene, Screen


class NewsFilter:
    def __init__(self, screen: Screen[Any, Any]) -> None:
        self._screen = screen
        self._told: list[str] = []
        self._both_were_to_move = False

    def news(self, scene: Scene[Any, Any]) -> list[str]:
        """Call it after each move. Half of a secret choice does not repeat the round before."""
        news = self._screen.news(scene)
        half_made = self._both_were_to_move and len(scene.to_move) == 1
        fresh = [each for each in news if not (half_made and each in self._told)]
        self._told, self._both_were_to_move = news, len(scene.to_move) == 2
        return fresh
