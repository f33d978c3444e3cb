"""A game on a grid, with markup in every text that it may choose."""

from facedown import kit
from facedown.kit import AT_ONCE, Action, Automaton, Event, Input, Row

CELLS = [column + row for row in "123" for column in "ABC"]
LINES = ("012", "345", "678", "036", "147", "258", "048", "246")
MARKUP = "<img src=x>"


def winner_of(marks):
    full = ({marks[int(x)] for x in line} for line in LINES)
    return next(("XO".index(*line) for line in full if line in ({"X"}, {"O"})), None)


def marked(marks, signal):
    at = CELLS.index(signal.text.split()[1])
    return marks[:at] + "XO"[signal.seat] + marks[at + 1 :]


ended = Input("x1", "it is over", "grid", lambda x, _: winner_of(x) is not None or "." not in x)
mark = Action("z1", "mark the cell", "grid", marked)


class Noughts(kit.Game):
    """Get three in a row. <img src=x>"""

    flow = Automaton(
        start="marking",
        slots={"marking": lambda marks: (9 - marks.count(".")) % 2},
        rows=(
            Row("marking", Event("e1", "a cell is marked"), do=(mark,), to="marked"),
            Row("marked", AT_ONCE, when=(ended,), to="over"),
            Row("marked", AT_ONCE, when=(~ended,), to="marking"),
        ),
    )
    layout = (kit.Grid("grid", f"Grid {MARKUP}"),)

    def set_up(self):
        return "." * 9

    def view(self, state, seat):
        return {"grid": [state.data[at : at + 3] for at in (0, 3, 6)], "motto": MARKUP}

    def legal(self, view):
        return [f"mark {x}" for x, y in zip(CELLS, "".join(view["grid"]), strict=True) if y == "."]

    def winner(self, data):
        return winner_of(data)


def first_free(turn):
    """Takes the first free cell."""
    return turn.game.legal(turn.view)[0]


GAME = kit.GameSpec(Noughts, agents={"first_free": first_free})
