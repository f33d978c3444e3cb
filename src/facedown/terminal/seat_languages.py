"""A language for each seat, as two people at one keyboard may read different ones."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from facedown.engine.presenter import Presenter, ViewContext
from facedown.engine.turn import Seat
from facedown.i18n import current_language, switch_to, use_language
from facedown.terminal.commands import run_lang_command
from facedown.terminal.narration import NewsFilter


class SeatLanguages:
    def __init__(self, people: Sequence[Seat], presenter: Presenter[Any, Any]) -> None:
        self._presenter = presenter
        self._languages = dict.fromkeys(people, current_language())
        self._news_filters: dict[str, NewsFilter] = {}

    def turn_to(self, seat: Seat) -> None:
        switch_to(self._languages[seat])

    def change_language(self, seat: Seat, name: str) -> None:
        """Raises BadInput."""
        run_lang_command(name)
        self._languages[seat] = current_language()

    def to_all(self, sentences: Callable[[], list[str]]) -> list[str]:
        """Sentences for both people, once in each of their languages."""
        return list(self._in_each_language(sentences))

    def news(self, context: Callable[[], ViewContext[Any, Any]]) -> list[str]:
        def fresh() -> list[str]:
            news = self._news_filters.setdefault(current_language(), NewsFilter(self._presenter))
            return news.news(context())

        return self.to_all(fresh)

    def _in_each_language(self, sentences: Callable[[], list[str]]) -> Iterator[str]:
        for language in dict.fromkeys(self._languages.values()):
            with use_language(language):
                said = sentences()
            yield from said
