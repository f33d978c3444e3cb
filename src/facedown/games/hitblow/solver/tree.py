"""A strategy: a guess, and what to do after each answer but the last."""

from collections.abc import Iterator
from typing import NotRequired, TypedDict

from facedown.games.hitblow.rules import Code


class Tree(TypedDict):
    guess: Code
    after: NotRequired[dict[str, "Tree"]]  # By `label`. Left out when the guess is surely right.


def label(hits: int, near: int) -> str:
    return f"{hits},{near}"


def branches(tree: Tree) -> Iterator[Tree]:
    return iter(tree.get("after", {}).values())


def worst(tree: Tree) -> int:
    return 1 + max(map(worst, branches(tree)), default=0)
