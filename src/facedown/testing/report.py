"""What a check found, in words and as JSON."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from facedown.engine.record import ChanceOutcome, Entry, Move, entry_to_json
from facedown.i18n import N_, _, labelled
from facedown.jsonl import Json
from facedown.text import clip, printable

Sight = Literal["yes", "own", "part", "end", "no"]

SIGHTS: dict[Sight, str] = {
    "yes": N_("sees it"),
    "own": N_("sees its own"),
    "part": N_("sees what is revealed"),
    "end": N_("at the end"),
    "no": "-",
}
_ENTRIES_SHOWN = 24
_LONGEST_ENTRY = 80


class Source(NamedTuple):
    """A line of the game's own code."""

    file: str
    line: int
    text: str

    def __str__(self) -> str:
        message = _("{file}, line {line}: {cause}")
        return message.format(file=self.file, line=self.line, cause=self.text)


class Fault(NamedTuple):
    """`game` is the shortest game found that shows it, or None if no game does."""

    kind: str
    message: str
    game: tuple[Entry, ...] | None = None
    source: Source | None = None

    def moves(self) -> list[str]:
        """The game in words. The middle of a long one is left out."""
        lines = [f"{n}. {entry_text(x)}" for n, x in enumerate(self.game or (), 1)]
        half = _ENTRIES_SHOWN // 2
        return lines if len(lines) <= _ENTRIES_SHOWN else [*lines[:half], "…", *lines[-half:]]

    def explain(self) -> Iterator[str]:
        yield self.message
        if self.source:
            yield str(self.source)
        if self.game:
            yield _("The shortest game found that shows it:")
            yield from (f"  {line}" for line in self.moves())
        elif self.game is not None:
            yield _("It shows at the very start of a game.")

    def to_json(self) -> Json:
        return {
            "kind": self.kind,
            "message": self.message,
            "game": None if self.game is None else list(map(entry_to_json, self.game)),
            "source": self.source and self.source._asdict(),
        }


class Known(NamedTuple):
    """Who learns a key of the view, the scores, or the text of an event in the log."""

    place: Literal["view", "scores", "log"]
    name: str
    sights: tuple[Sight, ...]  # For seat 0, seat 1 and a spectator.

    def label(self) -> str:
        if self.place == "scores":
            return _("Scores")
        return labelled(_("In the view") if self.place == "view" else _("In the log"), self.name)


@dataclass
class Report:
    game: str
    faults: list[Fault] = field(default_factory=list)
    knowledge: list[Known] = field(default_factory=list)
    positions: int = 0  # Those searched breadth first.
    exhaustive: bool = False  # Whether they are all that the game has.
    random_games: int = 0

    def explain(self) -> list[str]:
        """Each fault, and then how much was searched."""
        lines = []
        for number, fault in enumerate(self.faults, 1):
            first, *rest = fault.explain()
            lines += [labelled(_("Fault {number}").format(number=number), first)]
            lines += [*(f"    {line}" for line in rest), ""]
        if self.exhaustive:
            lines.append(_("Every position was checked: {positions}.").format(**vars(self)))
        elif self.positions:
            message = _("Positions checked from the start: {positions}. Random games: {games}.")
            lines.append(message.format(positions=self.positions, games=self.random_games))
        verdict = _("Faults in {game}: {count}.") if self.faults else _("{game} has no faults.")
        lines.append(verdict.format(game=self.game, count=len(self.faults)))
        return list(map(printable, lines))

    def to_json(self) -> Json:
        return {
            "game": self.game,
            "sound": not self.faults,
            "faults": [fault.to_json() for fault in self.faults],
            "knowledge": [
                {"place": x.place, "name": x.name, "seats": x.sights[:2], "spectator": x.sights[2]}
                for x in self.knowledge
            ],
            "positions": self.positions,
            "exhaustive": self.exhaustive,
            "random_games": self.random_games,
        }


def viewer_name(seat: int | None) -> str:
    return _("a spectator") if seat is None else _("seat {seat}").format(seat=seat)


def entry_text(entry: Entry) -> str:
    if isinstance(entry, ChanceOutcome):
        return labelled(_("chance"), clip(entry.chance, _LONGEST_ENTRY))
    if isinstance(entry, Move):
        return labelled(viewer_name(entry.seat), clip(entry.move, _LONGEST_ENTRY))
    return _("the game is ended from outside")
