"""The shipped trees, played against every secret by code that shares nothing with the solver."""

import gzip
import json
from itertools import permutations, product

import pytest

from facedown.games.hitblow.expert.stored_trees import STORED_TREES
from tests.games.hitblow.brute_force import answer

BEST_PUBLISHED_FOR_SUPER = 179_929


@pytest.mark.parametrize("stored", STORED_TREES, ids=lambda stored: stored.path.name)
def test_a_tree_finds_every_secret_in_the_stated_total(stored):
    length, symbols, repeats = stored.codes
    rows = product(symbols, repeat=length) if repeats else permutations(symbols, length)
    secrets = {"".join(row) for row in rows}
    tree, games = json.loads(gzip.decompress(stored.path.read_bytes())), []
    for secret in secrets:
        node, guesses = tree, 1
        while node["guess"] != secret:
            assert node["guess"] in secrets
            hits, near = answer(secret, node["guess"])
            node, guesses = node["after"][f"{hits},{near}"], guesses + 1
        games.append(guesses)
    assert (sum(games), max(games)) == (stored.total, stored.within)


def test_the_tree_for_five_of_eight_beats_the_best_published():
    (stored,) = (stored for stored in STORED_TREES if stored.codes == (5, "12345678", True))
    assert stored.total < BEST_PUBLISHED_FOR_SUPER
