"""Generators of chance."""

from random import Random, SystemRandom


def make_rng(seed: int | str | None, *purpose: object) -> Random:
    """The system's generator, or with a seed a repeatable one.

    Each purpose gets its own stream, so a change of agent does not change the cards.
    """
    return SystemRandom() if seed is None else Random("/".join(map(str, (seed, *purpose))))
