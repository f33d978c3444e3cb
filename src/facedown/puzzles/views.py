"""A puzzle as JSON. All that a player learns of one before the attempt is in `question`.

These functions think, so call them through `CoachService.ask`.
"""

from facedown import registry
from facedown.boards import seat_layout
from facedown.coach.puzzles import DIFFICULTIES, Puzzle, themes
from facedown.engine.game import AnyGame
from facedown.engine.list_game import ListGame
from facedown.i18n import _
from facedown.puzzles.schemas import PuzzleQuestion, PuzzleSolution, PuzzleThemes


def question(puzzle: Puzzle, task: str | None) -> PuzzleQuestion:
    """It needs no expert, so it also shows a position that has no answer."""
    context, match, seat = puzzle.context, puzzle.match, puzzle.seat
    game, spec, legal = context.game, registry.spec(match.game.name), match.legal(seat)
    shown: PuzzleQuestion = {
        "game": game.name,
        "task": task,
        "options": game.options,
        "preset": game.preset,
        "names": list(context.names),
        "seat": seat,
        "to_move": list(context.to_move),
        "view": context.view,
        "legal": legal,
        "news": spec.presenter.news(context),
        "prompt": spec.presenter.prompt(context) if seat in context.to_move else None,
        "book": game.book() if isinstance(game, ListGame) else [],
    }
    if spec.board is None:
        shown["layout"] = seat_layout(spec, match, seat, context.names, legal)
    return shown


def solution(puzzle: Puzzle, text: str | None) -> PuzzleSolution:
    """The answer, with the verdict on a move if one is given. Raises BadInput, or NoPuzzle."""
    game = puzzle.record.game
    attempt = None if text is None else puzzle.attempt(text)
    answer, labels = puzzle.answer(), registry.unprepared_puzzler(game.name).themes
    return {
        "move": attempt.move if attempt else None,
        "said": said(game, attempt.move) if attempt else None,
        "is_right": attempt.is_right if attempt else False,
        "refutation": attempt.refutation if attempt else None,
        "best": list(answer.best),
        "best_said": [said(game, move) for move in answer.best],
        "why": answer.why,
        "picture": answer.picture,
        "theme": answer.theme and _(labels[answer.theme]),
        "difficulty": _(DIFFICULTIES[answer.difficulty]),
    }


def said(game: AnyGame, move: str) -> str:
    """A move as a player would say it."""
    if registry.has_coach(game.name):
        return registry.unprepared_coach(game.name).show(game, move)
    return registry.spec(game.name).presenter.show_notation(move, game)


def themes_of(game: AnyGame) -> PuzzleThemes:
    labels = registry.unprepared_puzzler(game.name).themes
    return {
        "themes": [
            {"name": name, "label": _(labels[name]), "difficulties": [x.value for x in found]}
            for name, found in themes(game).items()
        ],
        "difficulties": [{"name": x.value, "label": _(label)} for x, label in DIFFICULTIES.items()],
    }
