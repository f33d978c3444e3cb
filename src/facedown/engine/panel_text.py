"""Panels as a picture for the terminal, and as sentences for a screen reader."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from facedown.engine.layout import Panel, PanelRow
from facedown.i18n import _, join_list, labelled
from facedown.text import clip, printable, width, wrap

COLUMNS = 80
_LONGEST_LABEL, _LONGEST_CELL = 24, 16
_CELLS_TOLD = 20  # A grid with more marks than this is read aloud only on request.


class Span(NamedTuple):
    """A run of text, with a style such as `bold red`. It must read well without the style."""

    text: str
    style: str = ""


Line = Sequence[Span | str]


def draw_panels(panels: Sequence[Panel]) -> list[Line]:
    """Labels in a column on the left, with their contents beside them. Grids get the full width."""
    labels = [x["label"] for x in panels if x["kind"] != "grid"]
    indent = min(max(map(width, map(printable, labels)), default=0), _LONGEST_LABEL) + 2
    lines: list[Line] = []
    for panel in panels:
        label = printable(panel["label"])
        heading = [[Span(x, "bold")] for x in _break(label, COLUMNS)]
        if panel["kind"] == "grid":
            lines += [*heading, *_draw_grid(panel)]
            continue
        body = list(_draw_rows(panel, COLUMNS - indent))
        if width(label) <= _LONGEST_LABEL:
            lines.append([Span(_pad(label, indent), "bold"), *body.pop(0)])
        else:
            lines += heading
        lines += [[" " * indent, *line] for line in body]
    return lines


def _draw_rows(panel: Panel, room: int) -> Iterator[Line]:
    rows = panel["rows"] or [{"label": "", "items": []}]
    labels = [clip(printable(row["label"]), _LONGEST_LABEL) for row in rows]
    indent = max(map(width, labels)) + 2 if any(labels) else 0
    gap = " " if panel["kind"] in ("dice", "cards") else " · "
    for label, row in zip(labels, rows, strict=True):
        items = [_draw_item(panel, item) for item in row["items"]] or [Span("–", "dim")]
        for number, line in enumerate(_fill(items, gap, room - indent)):
            yield [_pad("" if number else label, indent), *line]


def _draw_item(panel: Panel, item: str | None) -> Span:
    if panel["kind"] not in ("dice", "cards"):
        return Span("–", "dim") if item is None else Span(printable(item))
    if item is None:
        return Span("[?]", "dim")
    return Span(f"[{printable(item)}]", "bold red" if item.endswith(("♥", "♦")) else "bold")


def _fill(items: Sequence[Span], gap: str, room: int) -> list[list[Span]]:
    """Items side by side. One is broken only if it is longer than a whole line."""
    lines: list[list[Span]] = []
    used = room
    for item in items:
        used += width(gap + item.text)
        if used <= room:
            lines[-1] += [Span(gap, "dim"), item]
        else:
            lines += [[item._replace(text=text)] for text in _break(item.text, room)]
            used = width(lines[-1][0].text)
    return lines


def _break(text: str, room: int) -> list[str]:
    """Unlike `wrap`, this also cuts a word that is too long."""
    lines = []
    for line in wrap(text, room):
        lines.append("")
        for char in line:
            if width(lines[-1] + char) > room:
                lines.append("")
            lines[-1] += char
    return lines or [""]


def _draw_grid(panel: Panel) -> Iterator[Line]:
    """A grid that is too wide is drawn in parts, one below the other."""
    rows, columns = panel["rows"], panel["columns"]
    cells = [[x and clip(printable(x), _LONGEST_CELL) for x in row["items"]] for row in rows]
    texts = [*columns, *(x or "·" for row in cells for x in row)]
    size = max(map(width, texts), default=1) + 1
    indent = max((len(row["label"]) for row in rows), default=0) + 2
    count = (COLUMNS - indent - 1) // size
    for first in range(0, len(columns), count):
        part = slice(first, first + count)
        yield [" " * (indent + 1), *(Span(_pad(x, size), "dim") for x in columns[part])]
        for row, marks in zip(rows, cells, strict=True):
            drawn = (Span(_pad(x or "·", size), "bold" if x else "dim") for x in marks[part])
            yield [Span(f"{row['label']:>{indent}} ", "dim"), *drawn]


def _pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def tell_panels(panels: Sequence[Panel], *, fully: bool) -> list[str]:
    """A sentence for each row, with words in the place of the picture's symbols."""
    sentences = []
    for panel in panels:
        if panel["kind"] == "grid":
            told = _tell_grid(panel, fully=fully)
        else:
            told = [_tell_row(panel, row) for row in panel["rows"]]
        sentences += [labelled(panel["label"], x) for x in told or [_("nothing")]]
    return sentences


def _tell_row(panel: Panel, row: PanelRow) -> str:
    missing = _("hidden") if panel["kind"] in ("dice", "cards") else _("nothing")
    items = join_list(item or missing for item in row["items"]) or _("nothing")
    return labelled(row["label"], items) if row["label"] else items


def _tell_grid(panel: Panel, *, fully: bool) -> list[str]:
    """The cells that are not empty, a row at a time."""
    rows = [
        [f"{x}{row['label']} {y}" for x, y in zip(panel["columns"], row["items"], strict=True) if y]
        for row in panel["rows"]
    ]
    if sum(map(len, rows)) > _CELLS_TOLD and not fully:
        return [_("type board to hear it")]
    return [join_list(row) for row in rows if row]
