"""Plays games of Hit & Blow until a position has the wanted theme and difficulty."""

from collections.abc import Iterator
from random import Random

from facedown.games.hitblow import agents
from facedown.games.hitblow.coach import deduction, endgame
from facedown.games.hitblow.coach import puzzle_themes as themes
from facedown.games.hitblow.coach.knowledge import Knowledge
from facedown.games.hitblow.game import Answered, HitAndBlow, Position
from facedown.games.hitblow.rules import GUESSER, SETTER
from facedown.kit import Turn
from facedown.kit.puzzles import Difficulty, Match

_MOST_GUESSES = 6  # More are tiring to check, and do not fit on a phone.
_MOST_STEPS = 7  # Of a deduction that is explained step by step.


def search(
    game: HitAndBlow, theme: str, difficulty: Difficulty, rng: Random, games: int
) -> Iterator[Knowledge]:
    counts = themes.COUNTS[theme]
    if not deduction.is_quick(game.codes) or (game.race and 1 not in counts):
        return
    for _game in range(games):
        for knowledge in _positions(game, counts, rng):
            # The quickest checks come first.
            if (
                (knowledge.count == 1 or endgame.can_solve(knowledge))
                and themes.may_have(knowledge, theme)
                and themes.difficulty_of(knowledge) == difficulty
                and (knowledge.count > 1 or len(deduction.deduce(knowledge)) <= _MOST_STEPS)
                and themes.theme_of(knowledge) == theme
            ):
                yield knowledge


def play_out(game: HitAndBlow, knowledge: Knowledge, rng: Random) -> Match:
    """A match with these guesses and answers. In a race, the other seat may have won it."""
    match = Match(game)
    match.play(SETTER, rng.choice(knowledge.candidates))
    if game.race:
        match.ask(GUESSER, agents.random, rng)
    for guess in knowledge.guesses:
        if match.result is None:
            match.play(GUESSER, guess.code)
            if game.race:
                match.ask(SETTER, agents.beginner, rng)
    return match


def _positions(game: HitAndBlow, counts: range, rng: Random) -> Iterator[Knowledge]:
    """One game's positions in which so many codes fit, and those of its guesses' other answers.

    Each of those is a real game too, with another secret, and far cheaper than a new one.
    """
    player = rng.choice([agents.beginner, agents.classic])
    now = Knowledge(game.codes, (), game.tries)
    fewest = _fewest_guesses(game, counts)
    while now.count > counts[0] and now.tries > 1 and len(now.guesses) < _MOST_GUESSES:
        lines = [Answered(code=code, hits=hits, near=near) for code, hits, near in now.guesses]
        code = player(Turn(game, GUESSER, Position(phase="guess", guesses=lines), rng))
        sizes = {
            Knowledge(game.codes, (*now.guesses, given), now.tries - 1): size
            for given, size in now.candidates.split(code).items()
            if given.hits < len(code)
        }
        suitable = [after for after, size in sizes.items() if size in counts]
        if len(now.guesses) + 1 >= fewest:
            yield from rng.sample(suitable, len(suitable))
        [now] = rng.choices(list(sizes), list(sizes.values()))


def _fewest_guesses(game: HitAndBlow, counts: range) -> int:
    """Two answers make only a few different puzzles, unless repeats give guesses many patterns."""
    varied = 2 if game.codes.repeats and 1 not in counts else 3
    return min(varied, game.codes.length - 1, game.tries - 1)
