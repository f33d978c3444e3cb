"""Plays for a payoff that depends on when the code is found, by estimates from the parts' sizes."""

import numpy as np
from numpy.typing import NDArray

from facedown.games.hitblow.expert.splitting import answer_table, found, part_sizes
from facedown.games.hitblow.solver.table import Bytes, Numbers, answer_list

Floats = NDArray[np.float64]

# With more candidates than this the end of a race is far off, and the best mean is the best plan.
RACE_TACTICS_FROM = 150
# Fitted to solved sets: the share of all answers that a good guess gets, and a later one.
_FIRST_SPREAD, _LATER_SPREAD = 0.8, 0.6
_SPEED_BONUS = 1e-4  # For each try saved, so that of two equal chances the quicker is taken.
_TINY = 12  # Up to this size, one of the secrets often tells all the others apart.


def found_within(sizes: Floats, tries: int, length: int) -> Floats:
    """[guesses, size]: roughly what share of a set's secrets good play finds within so many."""
    answers = len(answer_list(length))
    reach = _FIRST_SPREAD * answers * (_LATER_SPREAD * answers) ** np.arange(tries - 1)[:, None]
    others = sizes - 1
    share = 1 + others / np.hypot(1, others / reach)  # All of a small set, `reach` of a large one.
    return np.vstack([np.zeros_like(sizes), np.ones_like(sizes), share]) / sizes


def solo_payoff(tries: int) -> Floats:
    """The worth of finding the code with each of the guesses left, over never finding it."""
    return 1 + _SPEED_BONUS * np.arange(tries, 0, -1, dtype=np.float64)


def race_payoff(rival_candidates: float, tries: int, length: int) -> Floats:
    """The same in a race, where a win is 1 and a tie is a half."""
    done = found_within(np.array([rival_candidates], np.float64), tries, length)[:, 0]
    score = 1 - (done[1:] + done[:-1]) / 2
    payoff: Floats = score - (1 - done[-1]) / 2 + solo_payoff(tries) - 1
    return payoff


def estimate(secrets: Bytes, guesses: Bytes, payoff: Floats, scale: float) -> Floats:
    """Each guess's payoff, summed over the secrets. Each stands for `scale` candidates."""
    length = secrets.shape[1]
    worth = _worth_by_size(len(secrets), payoff, length, scale)
    # In a sample, being right is only the luck of having been drawn.
    now = payoff[0] if scale == 1 else worth[1]
    return _add_up(answer_table(secrets, guesses), worth, now, length)


class RolloutPlanner:
    """Plays the most promising guesses out greedily against every secret."""

    def __init__(self, guesses: Bytes, count: int, payoff: Floats) -> None:
        """The first `count` guesses are the secrets."""
        self._answers = answer_table(guesses[:count], guesses)
        self._secrets, self._length = np.arange(count), guesses.shape[1]
        self._payoff = payoff
        self._worth = [
            _worth_by_size(count, payoff[made:], self._length) for made in range(len(payoff))
        ]
        self._played: dict[tuple[int, bytes], float] = {}

    def best(self, width: int) -> int:
        """The best of so many guesses."""
        estimates = self._estimates(self._secrets, 0)
        # Guesses with equal estimates are nearly always equivalent, so one of each will do.
        guesses: list[int] = np.unique(-estimates.round(9), return_index=True)[1][:width].tolist()
        return max(guesses, key=self.value) if len(guesses) > 1 else guesses[0]

    def value(self, guess: int) -> float:
        """The payoff after this guess, summed over the secrets."""
        return self._play(self._secrets, guess, 0)

    def _estimates(self, secrets: Numbers, made: int) -> Floats:
        return _add_up(self._answers[secrets], self._worth[made], self._payoff[made], self._length)

    def _play(self, secrets: Numbers, guess: int, made: int) -> float:
        answers, total = self._answers[secrets, guess], 0.0
        for given in sorted(set(answers.tolist())):
            if given == found(self._length):
                total += self._payoff[made]
            else:
                total += self._play_on(secrets[answers == given], made + 1)
        return total

    def _play_on(self, secrets: Numbers, made: int) -> float:
        size, payoff = len(secrets), self._payoff[made:]
        if size <= 2 or len(payoff) <= 1:
            return float(payoff[:size].sum())
        key = made, secrets.tobytes()
        if key not in self._played:
            if size <= _TINY and self._has_perfect_guess(secrets):
                self._played[key] = payoff[0] + (size - 1) * payoff[1]
            else:
                guess = int(self._estimates(secrets, made).argmax())
                self._played[key] = self._play(secrets, guess, made)
        return self._played[key]

    def _has_perfect_guess(self, secrets: Numbers) -> bool:
        among = self._answers[secrets[:, None], secrets].tolist()
        return any(len(set(answers)) == len(answers) for answers in among)


def _worth_by_size(most: int, payoff: Floats, length: int, scale: float = 1) -> Floats:
    """By a part's size: roughly what its secrets pay together, after one guess has missed them."""
    sizes = np.arange(most + 1) * scale
    found_at = np.diff(found_within(np.maximum(sizes, 1), len(payoff), length), axis=0)
    worth: Floats = sizes * (payoff[1:] @ found_at[:-1])
    return worth


def _add_up(answers: Bytes, worth: Floats, now: float, length: int) -> Floats:
    """For each guess, the worth of its parts by their sizes, and of being right at once."""
    sizes = part_sizes(answers, length)
    estimates: Floats = worth[sizes].sum(axis=1) + (now - worth[1]) * sizes[:, found(length)]
    return estimates
