"""Grades a move by its loss, and formats the coach's numbers."""

from bisect import bisect_right
from enum import StrEnum

from facedown.engine.coach import Scale
from facedown.i18n import N_, _, format_number


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def label(self) -> str:
        return _(_LABELS[self])


_LABELS = {
    Grade.BEST: N_("Best move"),
    Grade.GOOD: N_("Good move"),
    Grade.INACCURACY: N_("Inaccuracy"),
    Grade.MISTAKE: N_("Mistake"),
    Grade.BLUNDER: N_("Blunder"),
}
FAULTS = (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)


def grade(loss: float, scale: Scale) -> Grade:
    return (Grade.GOOD, *FAULTS)[bisect_right(scale.limits, loss)] if loss else Grade.BEST


def amount(
    value: float, scale: Scale, *, exact: bool = True, signed: bool = False, finer: bool = False
) -> str:
    """Such as `0.25`, `+12.5%` or `about 0.25`."""
    shown, places = (value * 100, 1) if scale.percent else (value, 2)
    if finer or 0 < abs(shown) < 10**-places:  # A small loss must not look like none.
        places += 1
    shown = round(shown, places)
    text = format_number(shown, f"{'+' if signed else ''}.{places}f") if shown else "0"
    text += "%" if scale.percent else ""
    return text if exact or not shown else _("about {amount}").format(amount=text)
