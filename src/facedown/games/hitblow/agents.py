"""Computer players for Hit & Blow."""

from collections.abc import Sequence
from math import log2
from random import Random

from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.game import HitAndBlow, Position
from facedown.games.hitblow.rules import Code, Guess
from facedown.kit import BadPosition, Turn
from facedown.kit.text import _

_OVERLOOKED = 0.45  # The chance that a beginner leaves an earlier answer out of account.
_COMPARED = 3  # How many codes of each kind a veteran compares.
_WIN_BONUS = 2  # In bits. A guess that may be right can save a turn, which is worth this much.


def random(turn: Turn[HitAndBlow, Position]) -> str:
    length, symbols, repeats = turn.game.codes
    draw = turn.rng.choices if repeats else turn.rng.sample
    return "".join(draw(symbols, k=length))


def beginner(turn: Turn[HitAndBlow, Position]) -> str:
    """A new code that fits the latest answer, and a random subset of the earlier ones."""
    guesses = _guesses(turn)
    if not guesses:
        return random(turn)
    heeded = [guess for guess in guesses[:-1] if turn.rng.random() >= _OVERLOOKED]
    while True:
        code = turn.rng.choice(_fitting(turn, [*heeded, guesses[-1]]))
        # A code is never tried twice: take its answer into account, and choose again.
        tried = [guess for guess in guesses if guess.code == code]
        if not tried:
            return code
        heeded += tried


def classic(turn: Turn[HitAndBlow, Position]) -> str:
    """Any code that fits every answer so far, each as likely as the next."""
    guesses = _guesses(turn)
    return turn.rng.choice(_fitting(turn, guesses)) if guesses else random(turn)


def veteran(turn: Turn[HitAndBlow, Position]) -> str:
    """Of a few codes that fit and a few that need not, the one whose answer tells the most."""
    if turn.view["phase"] == "set":
        return random(turn)
    guesses = _guesses(turn)
    candidates = _fitting(turn, guesses)
    probing = len(candidates) > 2 and len(guesses) + 1 < turn.game.tries
    probes = [random(turn) for _probe in range(_COMPARED if probing else 0)]
    return most_informative(candidates, turn.rng, probes)


def most_informative(candidates: Candidates, rng: Random, probes: Sequence[Code] = ()) -> Code:
    """Of the probes and a few candidates, the guess that leaves the least entropy."""

    def entropy_left(code: Code) -> float:
        parts = candidates.split(code)
        may_be_right = Guess(code, len(code), 0) in parts
        return sum(size * log2(size) for size in parts.values()) - _WIN_BONUS * may_be_right

    ranks = rng.sample(range(len(candidates)), min(len(candidates), _COMPARED))
    return min([*(candidates[rank] for rank in ranks), *probes], key=entropy_left)


def _guesses(turn: Turn[HitAndBlow, Position]) -> list[Guess]:
    return [Guess(**guess) for guess in turn.view["guesses"]]


def _fitting(turn: Turn[HitAndBlow, Position], guesses: list[Guess]) -> Candidates:
    candidates = Candidates(turn.game.codes, guesses)
    if not candidates:
        raise BadPosition(_("No code fits all of these answers."))
    return candidates
