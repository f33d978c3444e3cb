"""The Arena expert, for either seat."""

from facedown.games.arena.expert import adventurer, adversary, solving
from facedown.games.arena.game import Arena, Position
from facedown.games.arena.rules import ADVENTURER
from facedown.kit import Json, Turn
from facedown.kit.expert import Expert, Solution, Task


class ArenaExpert(Expert[Arena, Position]):
    """Passes each turn to the `adventurer` or the `adversary` module."""

    solve_takes = frozenset({"seconds", "aim"})

    def prepare(self, game: Arena) -> None:
        adventurer.prepare(game)

    def answers_unprepared(self, game: Arena) -> bool:
        return True  # Nothing is compiled, and the tables are read when they are first needed.

    def move(self, turn: Turn[Arena, Position]) -> str:
        return adventurer.move(turn) if turn.seat == ADVENTURER else adversary.move(turn)

    def advise(self, turn: Turn[Arena, Position]) -> Json:
        return adventurer.advise(turn) if turn.seat == ADVENTURER else adversary.advise(turn)

    def solve(self, game: Arena, task: Task) -> Solution:
        return solving.solve(game, task)


EXPERT = ArenaExpert()
