"""Groups a vote's moves into the bars that the projector shows."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable

from facedown import registry
from facedown.classroom.puzzles.schemas import VoteBar
from facedown.coach.puzzles import Puzzle
from facedown.puzzles.views import said

MOST_BARS = 5
_MOST_JUDGED = 30  # The most chosen moves. Each verdict takes time, and the class is waiting.
_DECIMALS = 9  # Equal values may differ by rounding.


def bars_of(
    puzzle: Puzzle, voted: Counter[str], best: Collection[str], *, is_proven: bool
) -> list[VoteBar]:
    """The `best` moves first, if any was chosen, and then the others by their votes."""
    # Moves with the same words are one choice, such as two cards of a suit.
    words = {move: said(puzzle.record.game, move) for move in (*voted, *best)}
    best_words = {words[move] for move in best}
    groups = defaultdict[Hashable, list[str]](list)
    chosen_best: list[str] = []
    for place, (move, _count) in enumerate(voted.most_common()):
        is_best = move in best if is_proven else words[move] in best_words
        loss = None if is_best or place >= _MOST_JUDGED else _exact_loss(puzzle, move)
        if is_best or (loss == 0 and not is_proven):
            chosen_best.append(move)
        else:
            groups[words[move] if loss is None else loss].append(move)

    def bar(moves: list[str], *, is_best: bool = False) -> VoteBar:
        shown: VoteBar = {
            "moves": list(dict.fromkeys(words[move] for move in moves)),
            "count": sum(voted[move] for move in moves),
            "mark": "advised" if is_best else None,
        }
        if is_proven:
            shown["mark"] = "right" if is_best else "wrong"
        return shown

    bars = [bar(chosen_best, is_best=True)] if chosen_best else []
    bars += sorted(map(bar, groups.values()), key=lambda x: -x["count"])
    if len(bars) > MOST_BARS:
        rest = bars[MOST_BARS - 1 :]
        bars[MOST_BARS - 1 :] = [{**rest[0], "moves": [], "count": sum(x["count"] for x in rest)}]
    return bars


def _exact_loss(puzzle: Puzzle, move: str) -> float | None:
    game = puzzle.record.game
    if not registry.has_coach(game.name):
        return None
    verdict = registry.coach(game).judge(puzzle.context, move)
    return round(verdict.loss, _DECIMALS) if verdict.exact and verdict.loss is not None else None
