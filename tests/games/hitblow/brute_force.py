"""A puzzle's right moves, by trying every guess at every turn. It uses none of the game's code."""

from collections import defaultdict
from functools import cache
from itertools import permutations, product


def answer(secret, guess):
    hits = sum(a == b for a, b in zip(secret, guess, strict=True))
    unmatched = list(secret)
    for symbol in guess:
        if symbol in unmatched:
            unmatched.remove(symbol)
    return hits, len(secret) - len(unmatched) - hits


def right_moves(puzzle):
    options, view = puzzle.record.game.options, puzzle.context.view
    length, symbols = options["length"], view["symbols"]
    rows = product(symbols, repeat=length) if options["repeats"] else permutations(symbols, length)
    codes = ["".join(row) for row in rows]
    fitting = [
        code
        for code in codes
        if all(answer(code, x["code"]) == (x["hits"], x["near"]) for x in view["guesses"])
    ]
    splits = {}
    for guess in codes:
        groups = defaultdict(set)
        for secret in set(fitting) - {guess}:
            groups[answer(secret, guess)].add(secret)
        splits[guess] = frozenset(map(frozenset, groups.values()))
    distinct = set(splits.values())

    def cost(split, secrets, tries):
        """The secrets that are not found in time, and the guesses that are made in all."""
        after = [least(group & secrets, tries - 1) for group in split if group & secrets]
        return sum(x[0] for x in after), len(secrets) + sum(x[1] for x in after)

    @cache
    def least(secrets, tries):
        if tries == 0:
            return len(secrets), 0
        if tries > len(secrets):  # Trying them in turn ends in time.
            return least(secrets, len(secrets))
        narrowed = {frozenset(group & secrets for group in split) for split in distinct}
        return min(cost(split, secrets, tries) for split in narrowed)

    tries = options["tries"] - len(view["guesses"])
    costs = {split: cost(split, frozenset(fitting), tries) for split in distinct}
    missed, guesses = min(costs.values())
    return {
        guess
        for guess, split in splits.items()
        if costs[split][0] == missed and (missed or costs[split][1] == guesses)
    }
