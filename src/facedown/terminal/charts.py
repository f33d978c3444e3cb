"""The coach's pictures and the graph of a game, drawn in characters."""

from collections.abc import Sequence

from rich.cells import cell_len

from facedown.engine.coach import Bars, Cell, Grid, Picture
from facedown.engine.presenter import Line, Span

_BAR_COLUMNS = 24
_GRAPH_COLUMNS = 72
_HEIGHTS = "▁▂▃▄▅▆▇█"
# Each style is for cells with at least this share of the likeliest cell's chance.
_HEAT = ((0.999, "bold reverse red"), (0.75, "bold red"), (0.4, "yellow"), (0.0, "dim"))


def draw_chart(picture: Picture) -> list[Line]:
    lines = _bars(picture) if picture["kind"] == "bars" else _grid(picture)
    return [[Span(picture["caption"], "dim")], *lines]


def graph(values: Sequence[float]) -> str:
    """One line of blocks, from the lowest value to the highest. A long game is thinned."""
    columns = min(len(values), _GRAPH_COLUMNS)
    low, span = min(values), max(values) - min(values) or 1
    shown = (values[at * (len(values) - 1) // max(columns - 1, 1)] for at in range(columns))
    return "".join(_HEIGHTS[round((value - low) / span * (len(_HEIGHTS) - 1))] for value in shown)


def padding(text: str, width: int) -> str:
    """The spaces that bring a text to a width, with wide characters counted twice."""
    return " " * (width - cell_len(text))


def _bars(picture: Bars) -> list[Line]:
    width = max(cell_len(bar["label"]) for bar in picture["bars"])
    lines: list[Line] = []
    for bar in picture["bars"]:
        label, filled = bar["label"], round(bar["share"] * _BAR_COLUMNS)
        strip = (Span("█" * filled, "cyan"), Span("·" * (_BAR_COLUMNS - filled), "dim"))
        lines.append([f"  {label}{padding(label, width)} ", *strip, f" {bar['text']}"])
    return lines


def _grid(picture: Grid) -> list[Line]:
    cells = [cell for row in picture["cells"] for cell in row]
    margin = 2 + max(map(cell_len, picture["rows"]))
    width = 1 + max(map(cell_len, [*picture["columns"], *(cell["text"] for cell in cells)]))
    likeliest = max(cell["share"] for cell in cells) or 1

    def spans(cell: Cell) -> tuple[str, Span]:
        style = next(style for least, style in _HEAT if cell["share"] >= least * likeliest)
        return padding(cell["text"], width), Span(cell["text"], style)

    heads = (Span(padding(head, width) + head, "cyan") for head in picture["columns"])
    return [
        [" " * margin, *heads],
        *(
            [Span(padding(head, margin) + head, "cyan"), *(x for cell in row for x in spans(cell))]
            for head, row in zip(picture["rows"], picture["cells"], strict=True)
        ),
    ]
