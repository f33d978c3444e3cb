"""Pig's Tail puzzles: endgames in which the value of every choice is proven."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from facedown.games.pigtail import notation
from facedown.games.pigtail.coach import puzzle_positions, puzzle_themes
from facedown.games.pigtail.coach.evaluation import Evaluation, bars, choice_of, show, signed
from facedown.games.pigtail.coach.puzzle_reasons import example, idea
from facedown.games.pigtail.coach.puzzle_themes import best_and_wrong, kind_of
from facedown.games.pigtail.counts import Counts, counts_of
from facedown.games.pigtail.game import PigsTail, Position
from facedown.games.pigtail.notation import DRAW
from facedown.games.pigtail.rules import RANKS, SUITS
from facedown.games.pigtail.solver.endgame import Endgame
from facedown.kit import Seat, ViewContext
from facedown.kit.puzzles import (
    Agent,
    Answer,
    ChanceOutcome,
    Difficulty,
    Match,
    Move,
    Puzzler,
    Record,
)
from facedown.kit.text import _, join_sentences

BUDGET = 12_000  # Positions to search for one answer.

PigsTailContext = ViewContext[PigsTail, Position]


@dataclass(frozen=True)
class _Proof:
    counts: Counts
    values: dict[str, float]
    endgame: Endgame | None  # None if the values were looked up in a solved pack.

    def example(self, choice: str, *, lucky: bool) -> list[str]:
        return example(self.counts, self.endgame.line(choice, lucky=lucky)) if self.endgame else []


class PigsTailPuzzler(Puzzler[PigsTail, Position]):
    """Proves an endgame by search, and any position of a solved pack by its table."""

    themes: ClassVar[Mapping[str, str]] = puzzle_themes.LABELS

    def difficulties(self, game: PigsTail, theme: str) -> tuple[Difficulty, ...]:
        if game.options["ranks"] < puzzle_themes.FEWEST_RANKS[theme]:
            return ()
        return (Difficulty.HARD,) if theme == puzzle_themes.TAKE_PILE else tuple(Difficulty)

    def positions(
        self,
        game: PigsTail,
        levels: Mapping[str, Agent],
        theme: str,
        difficulty: Difficulty,
        rng: Random,
    ) -> Iterator[tuple[Match, Seat]]:
        for match in puzzle_positions.search(game, theme, difficulty, rng):
            yield match, match.to_move[0]

    def answer(self, context: PigsTailContext) -> Answer | None:
        proof = _prove(context)
        if proof is None or (choices := best_and_wrong(proof.values)) is None:
            return None
        counts, (best, wrong), hand = proof.counts, choices, context.view["hand"]
        theme, difficulty = kind_of(counts, proof.values)
        theme = theme if proof.endgame else None  # The themes' ideas are those of endgames.
        # People shed from a long suit before they draw, and take the pile last of all.
        tempting = max(wrong, key=lambda x: (x != counts.top, counts.own.get(x, 0)))
        if proof.values[best[0]] == 1:
            task = _("Find a move that is sure to win against any play.")
        else:
            task = _("Find the move with the best expected result against perfect play.")
        figures = _("The expected result is {best}, against {other} for “{move}”.").format(
            best=signed(proof.values[best[0]]),
            other=signed(proof.values[tempting]),
            move=show(tempting),
        )
        reasons = idea(theme, counts, best[0], tempting)
        return Answer(
            theme=theme,
            difficulty=difficulty,
            task=task,
            best=tuple(x for x in context.game.legal(context.view) if choice_of(x) in best),
            tempting=DRAW if tempting == DRAW else notation.play_suit(tempting, hand),
            why=join_sentences([*reasons, *proof.example(best[0], lucky=True), figures]),
            picture=bars(proof.values, exact=True),
        )

    def refute(self, context: PigsTailContext, move: str) -> str:
        proof, choice = _prove(context), choice_of(move)
        assert proof is not None
        figures = _("After “{move}”, the expected result is {value}, where {best} was possible.")
        best = max(proof.values.values())
        return join_sentences(
            [
                figures.format(
                    move=show(choice), value=signed(proof.values[choice]), best=signed(best)
                ),
                *proof.example(choice, lucky=False),
            ]
        )

    def disguise(self, record: Record, rng: Random, *, undo: bool = False) -> Record:
        ranks = RANKS[: record.game.options["ranks"]]
        cards = [x + rank for x in rng.sample(SUITS, 4) for rank in rng.sample(ranks, len(ranks))]
        pack = [suit + rank for suit in SUITS for rank in ranks]
        image = dict(zip(cards, pack, strict=True) if undo else zip(pack, cards, strict=True))
        plays = {notation.play(old): notation.play(new) for old, new in image.items()}
        entries = list(record.entries)
        for at, entry in enumerate(entries):
            if isinstance(entry, ChanceOutcome):
                entries[at] = ChanceOutcome(image[entry.chance])
            elif isinstance(entry, Move):
                entries[at] = entry._replace(move=plays.get(entry.move, entry.move))
        return Record(record.game, record.players, entries)


def _prove(context: PigsTailContext) -> _Proof | None:
    if any(context.view.get("stood", {}).values()):
        # Play is going in a circle, and the view does not say which later positions would tie.
        return None
    counts = counts_of(context.view, context.game.options["ranks"])
    endgame = Endgame(counts, BUDGET)
    if values := endgame.values():
        return _Proof(counts, values, endgame)
    evaluation = Evaluation(context.game, context.view)
    return _Proof(counts, evaluation.worth, None) if evaluation.exact else None


PUZZLER = PigsTailPuzzler()
