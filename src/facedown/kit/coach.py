"""For a game that brings its own coach."""

from facedown.engine.coach import (
    Bars,
    Blank,
    Cell,
    Coach,
    Grid,
    Hint,
    Page,
    Scale,
    Verdict,
    conflict_among,
)

__all__ = [
    "Bars",
    "Blank",
    "Cell",
    "Coach",
    "Grid",
    "Hint",
    "Page",
    "Scale",
    "Verdict",
    "conflict_among",
]
