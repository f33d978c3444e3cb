"""Follows the decision trees that ship with the game.

By symmetry, a tree stays as good under any renaming of the symbols and reordering of the places.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from random import Random

from facedown.games.hitblow.expert.stored_trees import STORED_TREES, StoredTree, read
from facedown.games.hitblow.rules import Code, Codes, Guess
from facedown.games.hitblow.tree import Tree, label, worst


def trees(codes: Codes) -> list[StoredTree]:
    return [stored for stored in STORED_TREES if stored.codes == codes]


def is_proven(codes: Codes) -> bool:
    """Whether the game's trees are known to be optimal."""
    return all(stored.proven for stored in trees(codes))


def least_total(codes: Codes, tries: int) -> int | None:
    """The best total of a whole game, if a stored tree surely ends within the tries."""
    return min((stored.total for stored in trees(codes) if stored.within <= tries), default=None)


def look_up(codes: Codes, guesses: Sequence[Guess], tries: int, rng: Random) -> Code | None:
    """The next guess, if the game is on a tree that surely ends within the tries left.

    Every renaming that fits leads to an equally good game, so each turn can draw one afresh.
    """
    for written in _lines(codes, guesses, tries):
        if fitting := list(_renamings(written[:-1], _played(guesses), codes.length)):
            return rename(written[-1], *rng.choice(fitting), codes, rng)
    return None


def follows(codes: Codes, guesses: Sequence[Guess], code: Code, tries: int) -> bool:
    """Whether `look_up` might give this code, or one that is just as good by a renaming."""
    played = _played(guesses) + code
    lines = _lines(codes, guesses, tries)
    return any(any(_renamings(written, played, codes.length)) for written in lines)


def randomise_opening(opening: Code, codes: Codes, rng: Random) -> Code:
    """Any opening of the same kind, so that nobody can set a secret against this one."""
    return rename(opening, rng.sample(range(codes.length), codes.length), {}, codes, rng)


def rename(
    code: Code, order: Sequence[int], names: dict[str, str], codes: Codes, rng: Random
) -> Code:
    """The code with its places in this order. Symbols without a name get free ones at random."""
    unnamed = [symbol for symbol in codes.symbols if symbol not in names]
    free = [symbol for symbol in codes.symbols if symbol not in names.values()]
    names = names | dict(zip(unnamed, rng.sample(free, len(free)), strict=True))
    return "".join(names[code[place]] for place in order)


def _lines(codes: Codes, guesses: Sequence[Guess], tries: int) -> Iterator[list[Code]]:
    """Each tree's guesses for these answers, the next one included, if it surely ends in time."""
    for stored in trees(codes):
        path = _walk(read(stored), guesses)
        # The first test nearly always passes, and saves a walk of the whole branch.
        if path and (stored.within - len(guesses) <= tries or worst(path[-1]) <= tries):
            yield [node["guess"] for node in path]


def _played(guesses: Sequence[Guess]) -> str:
    return "".join(guess.code for guess in guesses)


def _walk(tree: Tree, guesses: Sequence[Guess]) -> list[Tree] | None:
    """A renaming changes no answer, so the answers alone give the way through the tree."""
    path = [tree]
    for guess in guesses:
        if not (branch := path[-1].get("after", {}).get(label(guess.hits, guess.near))):
            return None
        path.append(branch)
    return path


def _renamings(
    written: list[Code], played: str, length: int
) -> Iterator[tuple[tuple[int, ...], dict[str, str]]]:
    """Each order of places, with its names for symbols, that turns the tree's guesses into ours."""
    for order in permutations(range(length)):
        pairs = set(zip((code[place] for code in written for place in order), played, strict=True))
        names = dict(pairs)
        if len(pairs) == len(names) == len(set(played)):
            yield order, names
