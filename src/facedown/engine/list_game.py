"""The optional extension for a game with a secret list, whose rows players discover by playing.

Other games need none of this. The functions at the end take any game.
"""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping
from copy import copy
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Self

from facedown.engine.automaton import Data
from facedown.engine.game import AnyGame, Game, Position
from facedown.engine.list_option import (
    AnyOptionList,
    ListOption,
    OptionList,
    missing_list,
    partial_list,
)
from facedown.engine.options import OptionSchema
from facedown.jsonl import Json


class ListGame(Game[Data, Position]):
    """A game with a `ListOption` in its schema. Its `options` hold only the list's id."""

    # The rows that a player has met, in this game or an earlier one. See `knowing`.
    discovered: tuple[str, ...] = ()

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        given = options or {}
        self.option_lists: dict[str, AnyOptionList] = {}  # Those that came with their rows.
        for name, option in list_options(self.schema).items():
            match given.get(name):
                case OptionList() as option_list:
                    self.option_lists[name] = option_list
                case list() | tuple() | dict() as written:
                    self.option_lists[name] = option.from_json(written)
        super().__init__({**given, **self.option_lists})

    @abstractmethod
    def discoveries(self, view: Position) -> list[str]:
        """The rows that a player who sees this view has met."""

    @abstractmethod
    def book(self) -> list[Json]:
        """A page for each row in `discovered`."""

    @abstractmethod
    def as_seen_in(self, view: Position) -> Self:
        """For a remote agent that knows only a list's id: the game with the rows in its view."""

    @cached_property
    def list_ids(self) -> dict[str, str]:
        """The id of each list that was given, by its option's name."""
        return {x: self.options[x] for x in list_options(self.schema) if x in self.options}

    @cached_property
    def discovery_key(self) -> str:
        """What a player's discoveries are filed under. Each list has secrets of its own."""
        return "-".join((self.name, *self.list_ids.values()))

    @property
    def has_ids_only(self) -> bool:
        """Whether it has only the id of some list, without the rows."""
        return len(self.option_lists) < len(self.list_ids)

    def option_list(self, name: str) -> Any:
        """An option's contents, or None if it is not given. An id alone cannot be played."""
        if name in self.options and name not in self.option_lists:
            raise missing_list(name)
        return self.option_lists[name].contents if name in self.option_lists else None

    def knowing(self, names: Iterable[str]) -> Self:
        """A copy for the `ViewContext` of one player, who has discovered these rows too."""
        game = copy(self)
        game.discovered = tuple(dict.fromkeys((*self.discovered, *names)))
        return game

    def with_lists(self, option_lists: Mapping[str, AnyOptionList]) -> Self:
        if all(self.option_lists.get(name) is rows for name, rows in option_lists.items()):
            return self
        preset = named_preset(self)
        game = type(self)({**preset, **self.options, **self.option_lists, **option_lists})
        game.discovered = self.discovered
        return game

    def excerpt(self, names: Collection[str]) -> Self:
        """The same game, with only the rows of these names in its lists."""
        options = list_options(self.schema)
        return self.with_lists(
            {name: options[name].excerpt(rows, names) for name, rows in self.option_lists.items()}
        )


def list_options(schema: OptionSchema) -> dict[str, ListOption[Any]]:
    return {field.name: field for field in schema.fields if isinstance(field, ListOption)}


def with_files_read(
    schema: OptionSchema, given: Mapping[str, object], encoding: str | None = None
) -> dict[str, object]:
    """Reads each list from the path given for it. Never use it on options from a request."""
    return dict(given) | {
        name: option.from_file(Path(file), encoding)
        for name, option in list_options(schema).items()
        if isinstance(file := given.get(name), str | PathLike)
    }


def lists_of(game: AnyGame) -> Mapping[str, AnyOptionList]:
    """The lists whose rows a game holds, by their options' names."""
    return game.option_lists if isinstance(game, ListGame) else {}


def named_preset(game: AnyGame) -> Json:
    """What must be added to a game's options to open it again under the same preset."""
    return {} if game.preset is None else {"preset": game.preset}


def whole_options(game: AnyGame) -> Json:
    """The options with each list's rows, from which the game can be opened anywhere."""
    return game.options | {name: rows.to_json() for name, rows in lists_of(game).items()}


def turn_options(game: AnyGame, view: Mapping[str, object]) -> Json:
    """The options of a turn line, in which a list has only the rows that were met."""
    if isinstance(game, ListGame):
        return whole_options(game.excerpt(game.discoveries(view)))
    return dict(game.options)


def require_whole(game: AnyGame) -> None:
    """An excerpt can be replayed, but new luck would be drawn from too few rows."""
    if any(rows.withheld for rows in lists_of(game).values()):
        raise partial_list()
