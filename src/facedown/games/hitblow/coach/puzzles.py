"""Hit & Blow's puzzles: positions with so few codes left that every legal guess is weighed."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from random import Random
from typing import cast

from facedown.games.hitblow.coach import endgame, puzzle_positions, puzzle_reasons, puzzle_themes
from facedown.games.hitblow.coach.knowledge import Knowledge
from facedown.games.hitblow.coach.wording import Wording
from facedown.games.hitblow.game import HitAndBlow, View
from facedown.games.hitblow.presenter import HitAndBlowContext
from facedown.games.hitblow.rules import GUESSER
from facedown.kit import Seat
from facedown.kit.puzzles import Agent, Answer, Difficulty, Match, Move, Puzzler, Record
from facedown.kit.text import RESIGN

_GAMES_SEARCHED = 2000
_GAMES_SURVEYED = 40  # What is not met in so few games is too rare to offer.


class HitAndBlowPuzzler(Puzzler[HitAndBlow, View]):
    """The best guess needs the fewest guesses on average, of those that surely end in time."""

    themes = puzzle_themes.LABELS

    def positions(
        self,
        game: HitAndBlow,
        levels: Mapping[str, Agent],
        theme: str,
        difficulty: Difficulty,
        rng: Random,
    ) -> Iterator[tuple[Match, Seat]]:
        for knowledge in puzzle_positions.search(game, theme, difficulty, rng, _GAMES_SEARCHED):
            match = puzzle_positions.play_out(game, knowledge, rng)
            if match.result is None:
                yield match, GUESSER

    def answer(self, context: HitAndBlowContext) -> Answer | None:
        game, knowledge = context.game, Knowledge.seen_in(context.game, context.view)
        # A racer aims to finish first and not soonest, so only a known code is proven best.
        is_exact = knowledge.count == 1 or (not game.race and endgame.can_solve(knowledge))
        if context.view["phase"] != "guess" or not knowledge.guesses or not is_exact:
            return None
        best = puzzle_themes.best_guesses(knowledge)
        if (tempting := puzzle_themes.tempting_guess(knowledge, best)) is None:
            return None
        wording = Wording.of(game, context.settings)
        why, picture = puzzle_reasons.explain(knowledge, wording, best[0], tempting)
        return Answer(
            theme=puzzle_themes.theme_of(knowledge),
            difficulty=puzzle_themes.difficulty_of(knowledge),
            task=puzzle_reasons.task(knowledge, best[0]),
            best=tuple(best),
            tempting=tempting,
            why=why,
            picture=picture,
        )

    def refute(self, context: HitAndBlowContext, move: str) -> str:
        knowledge = Knowledge.seen_in(context.game, context.view)
        best = puzzle_themes.best_guesses(knowledge)[0]
        return puzzle_reasons.refute(
            knowledge, Wording.of(context.game, context.settings), best, move
        )

    def difficulties(self, game: HitAndBlow, theme: str) -> tuple[Difficulty, ...]:
        # Putting known symbols in order is hardly ever hard.
        usual = tuple(Difficulty)[:2] if theme == puzzle_themes.RIGHT_ORDER else tuple(Difficulty)
        if game.schema.preset_of(game.options) and not game.race:
            return usual
        return tuple(x for x in usual if _occurs(tuple(game.options.items()), theme, x))

    def disguise(self, record: Record, rng: Random, *, undo: bool = False) -> Record:
        """Renames the symbols and permutes the places, which changes no answer."""
        length, symbols, _repeats = cast(HitAndBlow, record.game).codes
        names = dict(zip(symbols, rng.sample(symbols, len(symbols)), strict=True))
        places = rng.sample(range(length), length)
        if undo:
            names = {new: old for old, new in names.items()}
            places = [places.index(place) for place in range(length)]
        entries = [
            entry._replace(move="".join(names[entry.move[place]] for place in places))
            if isinstance(entry, Move) and entry.move != RESIGN
            else entry
            for entry in record.entries
        ]
        return Record(record.game, record.players, entries)


@lru_cache(maxsize=256)
def _occurs(options: tuple[tuple[str, object], ...], theme: str, difficulty: Difficulty) -> bool:
    game = HitAndBlow(dict(options))
    return any(puzzle_positions.search(game, theme, difficulty, Random(0), _GAMES_SURVEYED))


PUZZLER = HitAndBlowPuzzler()
