"""Plays for a payoff that depends on when the code is found: in a race, or with few tries left."""

import numpy as np
from numpy.typing import NDArray

from facedown.games.hitblow.solver.table import FOUND, Bytes, Numbers, Table, answer_list, split
from facedown.kit.expert import kernel

Floats = NDArray[np.float64]

# Fitted to solved sets: the share of all answers that a good guess gets, and a later one.
_FIRST_SPREAD, _LATER_SPREAD = 0.8, 0.6
_SPEED_BONUS = 1e-4  # For each try saved, so that of two equal chances the quicker is taken.


def found_within(sizes: Floats, tries: int, length: int) -> Floats:
    """[guesses, size]: roughly what share of a set's secrets good play finds within so many."""
    answers = len(answer_list(length))
    reach = _FIRST_SPREAD * answers * (_LATER_SPREAD * answers) ** np.arange(tries - 1)[:, None]
    others = sizes - 1
    found = 1 + others / np.hypot(1, others / reach)  # All of a small set, `reach` of a large one.
    return np.vstack([np.zeros_like(sizes), np.ones_like(sizes), found]) / sizes


def solo_payoff(tries: int) -> Floats:
    """The worth of finding the code with each of the guesses left, over never finding it."""
    return 1 + _SPEED_BONUS * np.arange(tries, 0, -1, dtype=np.float64)


def race_payoff(rival_candidates: float, tries: int, length: int) -> Floats:
    """The same in a race, where a win is 1 and a tie is a half."""
    done = found_within(np.array([rival_candidates], np.float64), tries, length)[:, 0]
    score = 1 - (done[1:] + done[:-1]) / 2
    payoff: Floats = score - (1 - done[-1]) / 2 + solo_payoff(tries) - 1
    return payoff


class RolloutPlanner:
    """Plays the most promising guesses out greedily against every secret, and takes the best."""

    def __init__(self, table: Table, payoff: Floats, scale: float = 1) -> None:
        """Each of the table's secrets stands for `scale` candidates."""
        self._table, self._payoff = table, np.append(payoff, 0)
        self._count, length = len(table.answers) - 1, table.guesses.shape[1]
        self._kinds = len(answer_list(length))
        self._sizes = np.arange(self._count + 1) * scale
        self._found_at = np.diff(
            found_within(np.maximum(self._sizes, 1), len(payoff), length), axis=0
        )
        self._played: dict[tuple[int, bytes], float] = {}

    def best(self, width: int) -> int:
        secrets = np.arange(self._count, dtype=np.int64)
        estimates = self._estimates(secrets, 0)
        # Guesses with equal estimates are nearly always equivalent, so one of each will do.
        guesses: list[int] = np.unique(-estimates.round(9), return_index=True)[1][:width].tolist()
        if len(guesses) == 1:
            return guesses[0]
        return max(guesses, key=lambda guess: self._play(secrets, guess, 0))

    def _estimates(self, secrets: Numbers, made: int) -> Floats:
        later = self._payoff[made + 1 : -1]
        worth = self._sizes * (later @ self._found_at[: len(later)])
        return _add_up(self._table.answers, secrets, worth, self._payoff[made], self._kinds)

    def _play(self, secrets: Numbers, guess: int, made: int) -> float:
        now = float(self._payoff[made]) if guess in secrets else 0
        parts = split(self._table, secrets, guess).values()
        return now + sum(self._play_on(part, made + 1) for part in parts)

    def _play_on(self, secrets: Numbers, made: int) -> float:
        if len(secrets) <= 2 or not self._payoff[made:][1:].any():
            return float(self._payoff[made : made + len(secrets)].sum())
        key = made, secrets.tobytes()
        if key not in self._played:
            guess = int(self._estimates(secrets, made).argmax())
            self._played[key] = self._play(secrets, guess, made)
        return self._played[key]


@kernel
def _add_up(answers: Bytes, secrets: Numbers, worth: Floats, now: float, kinds: int) -> Floats:
    """For each guess, the worth of its parts by their sizes, and of being right at once."""
    guesses = answers.shape[1]
    sizes = np.zeros((guesses, kinds), np.uint16)
    for secret in secrets:
        for guess in range(guesses):
            sizes[guess, answers[secret, guess]] += 1
    estimates = np.empty(guesses)
    for guess in range(guesses):
        total = now * sizes[guess, FOUND]
        for answer in range(FOUND + 1, kinds):
            total += worth[sizes[guess, answer]]
        estimates[guess] = total
    return estimates
