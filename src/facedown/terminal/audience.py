"""Who listens at a sitting. Two people at one keyboard may each have their own language."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from facedown.core.language import current_language, speaking, switch_to
from facedown.core.screen import Scene, Screen
from facedown.core.turn import Seat
from facedown.terminal.commands import obey_lang
from facedown.terminal.herald import Herald


class Audience:
    def __init__(self, people: Sequence[Seat], screen: Screen[Any, Any]) -> None:
        self._screen = screen
        self._languages = dict.fromkeys(people, current_language())
        self._heralds: dict[str, Herald] = {}

    def turn_to(self, seat: Seat) -> None:
        switch_to(self._languages[seat])

    def change_language(self, seat: Seat, name: str) -> None:
        """Raises BadInput."""
        obey_lang(name)
        self._languages[seat] = current_language()

    def to_all(self, sentences: Callable[[], list[str]]) -> list[str]:
        """What both must hear, once in each language."""
        return list(self._in_each_language(sentences))

    def news(self, scene: Callable[[], Scene[Any, Any]]) -> list[str]:
        def fresh() -> list[str]:
            return self._heralds.setdefault(current_language(), Herald(self._screen)).news(scene())

        return self.to_all(fresh)

    def _in_each_language(self, sentences: Callable[[], list[str]]) -> Iterator[str]:
        for language in dict.fromkeys(self._languages.values()):
            with speaking(language):
                said = sentences()
            yield from said
