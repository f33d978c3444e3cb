"""Plays a guesser against every secret at once, through the readable rules."""

from collections import Counter, defaultdict
from functools import cache, lru_cache
from itertools import permutations, product
from math import inf

from facedown.games.hitblow import rules

answer = lru_cache(maxsize=1 << 14)(rules.answer)


def every_code(codes):
    length, symbols, repeats = codes
    rows = product(symbols, repeat=length) if repeats else permutations(symbols, length)
    return ["".join(row) for row in rows]


def parts(secrets, code):
    """The secrets that the guess does not find, by their answer."""
    found = defaultdict(list)
    for secret in secrets:
        if secret != code:
            found[answer(secret, code)].append(secret)
    return found


def walk(choose, secrets, guesses=(), tries=50):
    """How many secrets are found by each number of guesses."""
    code = choose(guesses)
    lengths = Counter([len(guesses) + 1] * (code in secrets))
    if len(guesses) + 1 < tries:
        for guess, part in parts(secrets, code).items():
            lengths += walk(choose, part, (*guesses, guess), tries)
    return lengths


def total(lengths):
    return sum(lengths.elements())


def brute_force(codes):
    everything = every_code(codes)

    @cache
    def best(secrets, tries):
        if tries <= 1 or len(secrets) == 1:
            return 1 if len(secrets) <= tries else inf
        splits = {frozenset(map(tuple, parts(secrets, code).values())) for code in everything}
        useful = splits - {frozenset([secrets])}
        return len(secrets) + min(sum(best(part, tries - 1) for part in s) for s in useful)

    return best
