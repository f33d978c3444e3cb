"""The guided first minute of Sea Battle: two ships on a small sea."""

from facedown.kit.text import N_
from facedown.kit.tutorial import Match, Move, Step, Tutorial

NEWCOMER, COACH = 0, 1


def _miss(match: Match) -> Move:
    """The newcomer may place the fleet anywhere, so the coach looks for water."""

    def misses(cell: str) -> bool:
        after = match.fork()
        after.play(COACH, cell)
        return after.to_move == (NEWCOMER,)

    return Move(COACH, next(filter(misses, match.legal(COACH) or ())))


TUTORIAL = Tutorial(
    options={"size": 5, "fleet": [3, 2]},
    opening=[Move(COACH, "C2-C4 A1-A2")],
    steps=[
        Step(
            N_(
                "Sink the other fleet before yours is sunk. First hide your ships: "
                "place them yourself or press Random, and then Confirm fleet."
            ),
            "A1-A3 C1-C2",
            accepts=lambda fleet: True,
            marks=["[data-command=done][aria-disabled=false]", "[data-command=random]"],
        ),
        Step(
            N_("The coach has hidden two ships as well. Go looking for them: fire at {move}."),
            "A3",
            then=[_miss],
        ),
        Step(
            N_(
                "A miss passes the turn, and the coach missed too. "
                "A ship has the most ways to cross the middle, so fire at {move}."
            ),
            "C3",
        ),
        Step(
            N_("A hit earns another shot! The ship goes on in a cell next to it. Try {move}."),
            "C2",
        ),
        Step(N_("Ships are straight, so two hits show the line. Follow it to {move}."), "C4"),
        Step(
            N_(
                "Sunk! Ships never touch, even at a corner, so the cells around it are "
                "marked empty. Look outside them, at {move}."
            ),
            "A2",
        ),
        Step(N_("The rest of this ship fits in only one cell. Finish it at {move}."), "A1"),
    ],
    ending=N_("You sank the whole fleet! A real game has a larger sea and more ships."),
)
