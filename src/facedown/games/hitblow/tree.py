"""A strategy as a decision tree: what `solve` exports, and what the expert's files hold."""

from collections.abc import Iterator
from typing import NotRequired, TypedDict

from facedown.games.hitblow.rules import Code


class Tree(TypedDict):
    """A strategy: a guess, and the strategy after each answer that does not end the game."""

    guess: Code
    after: NotRequired[dict[str, "Tree"]]  # By `label`. Left out when the guess is surely right.


def label(hits: int, near: int) -> str:
    return f"{hits},{near}"


def branches(tree: Tree) -> Iterator[Tree]:
    return iter(tree.get("after", {}).values())


def worst(tree: Tree) -> int:
    """The most guesses that a strategy can take."""
    return 1 + max(map(worst, branches(tree)), default=0)
