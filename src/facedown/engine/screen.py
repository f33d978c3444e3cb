"""A game in words and text pictures. The terminal shows all of it, and the browser the words."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

from facedown.engine.agent import SomeGame
from facedown.engine.game import Position
from facedown.engine.turn import Seat
from facedown.i18n import join_list
from facedown.jsonl import Json


class Span(NamedTuple):
    """A run of text, with a style such as `bold red`. It must read well without the style."""

    text: str
    style: str = ""


Line = Sequence[Span | str]


@dataclass(frozen=True)
class Scene(Generic[SomeGame, Position]):
    """All that a screen may use. There is no state in it, so no screen can leak a secret."""

    game: SomeGame
    seat: Seat | None
    view: Position
    names: tuple[str, str]
    to_move: tuple[Seat, ...]
    draft: Json | None = None  # From the game's editor, while this seat is using it.
    discovered: tuple[str, ...] = ()  # What this player has met, in this game or an earlier one.
    settings: frozenset[str] = frozenset()  # The display settings that are switched on.


class Screen(ABC, Generic[SomeGame, Position]):
    """A game's presenter: it turns a scene into sentences and a picture for the terminal."""

    @abstractmethod
    def rules(self, game: SomeGame) -> list[str]:
        """The rules with these options, a short paragraph each."""

    @abstractmethod
    def news(self, scene: Scene[SomeGame, Position]) -> list[str]:
        """Sentences about the latest move of either seat, and what came of it."""

    @abstractmethod
    def prompt(self, scene: Scene[SomeGame, Position]) -> str:
        """What a seat that is to move is asked for, in a few words with no full stop."""

    @abstractmethod
    def typing_help(self, scene: Scene[SomeGame, Position]) -> list[str]:
        """What can be typed at this prompt."""

    @abstractmethod
    def draw(self, scene: Scene[SomeGame, Position]) -> list[Line]:
        """The position for a terminal, in at most 80 columns."""

    def describe(self, scene: Scene[SomeGame, Position], *, fully: bool) -> list[str]:
        """The position to be read aloud. What is too long for every turn is told only `fully`.

        By default it is the picture's words, without the spans that hold only symbols.
        """
        lines = ([x if isinstance(x, str) else x.text for x in line] for line in self.draw(scene))
        worded = ([x.strip() for x in line if any(map(str.isalnum, x))] for line in lines)
        return [join_list(texts) for texts in worded if texts]

    def show_notation(self, text: str, game: SomeGame) -> str:
        """A move or a chance event in the notation, with the reader's letters and names."""
        return text

    def remark(self, typed: str, move: str) -> str | None:
        """What to tell a person whose text became a move that they may not have meant."""
        return None

    def is_secret(self, scene: Scene[SomeGame, Position]) -> bool:
        """Whether the other player must look away while this seat moves."""
        return False

    def settings(self, game: SomeGame) -> dict[str, str]:
        """Words, marked with `W_`, that switch a display setting, and what each does."""
        return {}

    def discoveries(self, view: Position) -> list[str]:
        """What a player who sees this view has met, and keeps for later games."""
        return []

    def book(self, game: SomeGame, discovered: Sequence[str]) -> list[Json]:
        """A page for each of a player's discoveries."""
        return []
