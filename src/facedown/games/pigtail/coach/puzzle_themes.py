"""The themes of Pig's Tail puzzles: which one a position has, and how hard it is."""

from facedown.games.pigtail.coach.evaluation import ROUNDING
from facedown.games.pigtail.counts import Counts, size
from facedown.games.pigtail.notation import DRAW
from facedown.kit.puzzles import Difficulty
from facedown.kit.text import N_

EASY, MEDIUM, HARD = Difficulty

LAST_CARDS = "last-cards"
TOP_SUIT = "top-suit"
RISK = "risk"
TAKE_PILE = "take-pile"

LABELS = {
    LAST_CARDS: N_("Count the last cards"),
    TOP_SUIT: N_("Leave the right suit on top"),
    RISK: N_("Risk the pile"),
    TAKE_PILE: N_("Take the pile on purpose"),
}
# In smaller packs, games reach such a position too seldom or never.
FEWEST_RANKS = {LAST_CARDS: 2, TOP_SUIT: 2, RISK: 4, TAKE_PILE: 3}
DECKS = {EASY: 1, MEDIUM: 2, HARD: 3}  # Each card that is left is one more to think ahead.

# The least that a wrong move loses: the coach's mistake, and for a theme its blunder.
CLEAR_LOSS, THEME_LOSS = 0.15, 0.3


def best_and_wrong(
    values: dict[str, float], least_loss: float = CLEAR_LOSS
) -> tuple[list[str], list[str]] | None:
    """None if no choice is wrong, or if one is wrong by only a little."""
    most = max(values.values())
    best = [choice for choice, value in values.items() if most - value <= ROUNDING]
    wrong = [choice for choice, value in values.items() if most - value >= least_loss]
    return (best, wrong) if wrong and len(best) + len(wrong) == len(values) else None


def kind_of(counts: Counts, values: dict[str, float]) -> tuple[str | None, Difficulty]:
    """The position's theme, if it has one, and its difficulty."""
    most, safe = max(values.values()), set(values) - {DRAW, counts.top}
    best = {choice for choice, value in values.items() if most - value <= ROUNDING}
    theme = _theme(counts, best, safe) if best_and_wrong(values, THEME_LOSS) else None
    if best == {counts.top}:
        return theme, HARD  # It goes against the first thing that a player learns.
    # It is a step easier when several choices are right, or when any safe card is.
    cards = size(counts.deck) - (len(best) > 1 or best == safe)
    return theme, next((x for x, deck in DECKS.items() if cards <= deck), HARD)


def _theme(counts: Counts, best: set[str], safe: set[str]) -> str | None:
    if best == {counts.top}:
        return TAKE_PILE
    if best < safe:
        return TOP_SUIT
    if best == {DRAW} and safe:
        return RISK if counts.matching else LAST_CARDS
    # To refuse a draw that may match needs no thought, so that is no theme.
    return LAST_CARDS if best == safe and not counts.matching else None
