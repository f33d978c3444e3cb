"""Makes puzzles from a seed or from a game's record, and judges an attempt."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from facedown import registry
from facedown.coach.grades import FAULTS, grade
from facedown.coach.move_context import move_contexts
from facedown.coach.review import before
from facedown.engine.agent import make_rng
from facedown.engine.game import AnyGame
from facedown.engine.list_game import ListGame
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.engine.puzzles import Answer, Difficulty
from facedown.engine.record import RESIGN, Record
from facedown.engine.replay import excerpt, replay
from facedown.engine.turn import Seat
from facedown.errors import BadInput, IllegalMove
from facedown.i18n import N_, _, join_list
from facedown.text import quote

MISTAKES_A_GAME = 3
DIFFICULTIES = {
    Difficulty.EASY: N_("Easy"),
    Difficulty.MEDIUM: N_("Medium"),
    Difficulty.HARD: N_("Hard"),
}


class NoPuzzle(BadInput):
    """No position of the kind that was asked for has a provably best move."""


class Attempt(NamedTuple):
    move: str  # In the notation.
    is_right: bool
    refutation: str | None  # Why it is wrong, if it is.


@dataclass(frozen=True)
class Puzzle:
    """A game up to one seat's move. Its record holds secrets, so only the seat's view is shown."""

    record: Record
    seat: Seat

    @classmethod
    def from_text(cls, text: str, seat: Seat) -> "Puzzle":
        """Raises BadInput if the game is not loaded, or has other rules by now."""
        return cls(replay(text.encode(), registry.open_game, source="puzzle").record, seat)

    def text(self) -> str:
        """The record, to be stored. Of an uploaded list it has only the rows that came up."""
        return excerpt(self.record).text()

    @cached_property
    def match(self) -> Match:
        # With a whole secret list, a typed name would tell whether it has that row.
        match = Match(excerpt(self.record).game, self.record.players)
        for entry in self.record.entries:
            match.replay(entry)
        return match

    @property
    def context(self) -> ViewContext[Any, Any]:
        context = self.match.context(self.seat, self.record.names)
        if isinstance(game := context.game, ListGame):
            return replace(context, game=game.knowing(game.discoveries(context.view)))
        return context

    def answer(self) -> Answer:
        """In the current language. Raises NoPuzzle."""
        if found := registry.puzzler(self.record.game).answer(self.context):
            return found
        raise NoPuzzle(_("No move here is proven to be clearly best, so this is no puzzle."))

    def attempt(self, text: str) -> Attempt:
        """Raises BadInput for a move that is not legal, which is no attempt."""
        move = self.match.read(self.seat, text)
        if move == RESIGN:
            raise IllegalMove(_("A resignation is not graded."))
        if move in self.answer().best:
            return Attempt(move, True, None)
        return Attempt(move, False, registry.puzzler(self.record.game).refute(self.context, move))

    def disguised(self, rng: Random) -> "Puzzle":
        return Puzzle(registry.puzzler(self.record.game).disguise(self.record, rng), self.seat)


def themes(game: AnyGame) -> dict[str, tuple[Difficulty, ...]]:
    """The themes that these options have, each with its difficulties."""
    puzzler = registry.puzzler(game)
    return {x: found for x in puzzler.themes if (found := puzzler.difficulties(game, x))}


def make_puzzle(
    game: AnyGame, seed: int | str, theme: str | None = None, difficulty: Difficulty | None = None
) -> Puzzle:
    """The seed also chooses a theme or a difficulty that is not given. Raises BadInput."""
    puzzler, rng, offered = registry.puzzler(game), make_rng(seed, "puzzle"), themes(game)
    if theme is not None and offered and theme not in offered:
        message = _("There is no theme {name}. The themes are: {themes}.")
        raise BadInput(message.format(name=quote(theme), themes=join_list(offered)))
    if theme in offered and difficulty not in (None, *offered[theme]):
        message = _("This theme has only these difficulties: {difficulties}.")
        raise NoPuzzle(message.format(difficulties=join_list(offered[theme])))
    kinds = [
        (its_theme, its_difficulty)
        for its_theme, difficulties in offered.items()
        for its_difficulty in difficulties
        if theme in (None, its_theme) and difficulty in (None, its_difficulty)
    ]
    rng.shuffle(kinds)
    for kind in kinds:
        for match, seat in puzzler.positions(game, registry.agents(game.name), *kind, rng):
            found = puzzler.answer(match.context(seat, match.record.names))
            if found and (found.theme, found.difficulty) == kind:
                return Puzzle(Record(game, ("", ""), list(match.record.entries)), seat)
    raise NoPuzzle(_("No such puzzle was found under these rules."))


def puzzle_before(record: Record, step: int) -> Puzzle:
    """The position before a move of a game, without the players' names. It may have no answer."""
    match, move = before(record, step)
    return Puzzle(Record(record.game, ("", ""), list(match.record.entries)), move.seat)


def proven_mistakes(
    record: Record, seat: Seat, after_each: Callable[[], object] = lambda: None
) -> list[Puzzle]:
    """The positions before a player's worst few moves, among those that exact values refute."""
    puzzler, coach = registry.puzzler(record.game), registry.coach(record.game)
    # By right moves, since a player who overlooks one often does so for several turns.
    worst: dict[tuple[str, ...], tuple[float, int]] = {}
    for played in move_contexts(record):
        if played.seat != seat or played.stand_in or played.move == RESIGN:
            continue
        # This comes first since it gives up at once early in a game, where judging is slowest.
        answer = puzzler.answer(played.context)
        if answer and played.move not in answer.best:
            loss = coach.judge(played.context, played.move).loss or 0
            if grade(loss, coach.scale_for(record.game)) in FAULTS:
                worst[answer.best] = max(worst.get(answer.best, (0, 0)), (loss, played.step))
        after_each()
    chosen = sorted(worst.values(), reverse=True)[:MISTAKES_A_GAME]
    return [puzzle_before(record, step) for _loss, step in chosen]
