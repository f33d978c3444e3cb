"""A view as labelled panels, which the default board and the terminal both draw."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from typing_extensions import TypedDict  # Before Python 3.12, Pydantic accepts only this one.

from facedown.engine.schemas import Doc
from facedown.i18n import _, format_number, join_list, labelled
from facedown.text import label_of

_SUITS = str.maketrans("SHDC", "♠♥♦♣")
_CARD = re.compile("([SHDC♠♥♦♣]?)(10|[2-9AJQKT])([SHDC♠♥♦♣]?)")
_EMPTY_CELLS = (None, "", " ", ".")


@dataclass(frozen=True)
class Part:
    """One key of a view. A key that the view lacks at the moment is left out."""

    key: str
    label: str = ""  # By default it is made from the key. Spectators read it too.
    # The value is a pair, and each half is shown under its player's name.
    by_seat: bool = field(default=False, kw_only=True)


class Value(Part):
    """A number, a word, or a list or dict of them. A key that is not laid out is shown as one."""


class Dice(Part):
    """A die or a list of dice, each a number. None is a die that cannot be seen."""


class Cards(Part):
    """A card or a list of cards, such as `K`, `SQ` or `H10`. None is a card that lies face down."""


@dataclass(frozen=True, kw_only=True)
class Grid(Part):
    """A list of rows, each a list or a string. None, a space and a full stop are empty cells.

    The top left cell is `A1`. Pressing a cell plays the legal move that has its name as a word,
    such as `B3` or `fire B3`. If several have, as `A1 B2` and `A1 B3` do, it narrows them down.
    """

    pressable: bool = True


class PanelRow(TypedDict):
    label: Annotated[str, Doc("Empty if the panel's own label is enough.")]
    items: Annotated[list[str | None], Doc("Null is hidden, or an empty cell, or no value.")]


class Panel(TypedDict):
    """One key of a view. A `value` has one item a row, and a card with a suit reads `Q♠`."""

    key: str
    label: str
    kind: Literal["value", "list", "dice", "cards", "grid"]
    rows: list[PanelRow]
    columns: Annotated[list[str], Doc("A grid's letters. With a row's label, one names a cell.")]
    pressable: bool


def panels(layout: Sequence[Part], view: Mapping[str, Any], names: Sequence[str]) -> list[Panel]:
    """The parts in their order, then the view's other keys unless they are None.

    >>> for x in panels([Cards("hand")], {"pot": 3, "hand": ["SQ", None]}, ["Ann", "Bob"]):
    ...     print(x["label"], x["kind"], x["rows"])
    Hand cards [{'label': '', 'items': ['Q♠', None]}]
    Pot value [{'label': '', 'items': ['3']}]
    """
    laid_out = {part.key for part in layout}
    others = [Value(key) for key in view if key not in laid_out and view[key] is not None]
    parts = [part for part in (*layout, *others) if part.key in view]
    return [panel for part in parts for panel in _panels_of(part, view[part.key], names)]


def both_seats_panels(
    layout: Sequence[Part], views: Sequence[Mapping[str, Any]], names: Sequence[str]
) -> list[Panel]:
    """All that either seat sees, for a replay. Where they disagree, each has its own panel."""
    by_seat = [{x["key"]: x for x in panels(layout, view, names)} for view in views]
    merged: list[Panel] = []
    for key in by_seat[0] | by_seat[1]:
        first, second = by_seat[0].get(key), by_seat[1].get(key)
        if first and second and (shared := _uncovered(first, second)):
            merged.append(shared)
        else:
            merged += [_for_seat(x, seat, names) for seat, x in enumerate((first, second)) if x]
    return merged


def _uncovered(first: Panel, second: Panel) -> Panel | None:
    """One panel, if the two differ only in items that one of them hides."""
    shapes = [[(row["label"], len(row["items"])) for row in x["rows"]] for x in (first, second)]
    if shapes[0] != shapes[1]:
        return None
    rows: list[PanelRow] = []
    for ours, theirs in zip(first["rows"], second["rows"], strict=True):
        pairs = list(zip(ours["items"], theirs["items"], strict=True))
        if any(x and y and x != y for x, y in pairs):
            return None
        rows.append({"label": ours["label"], "items": [x or y for x, y in pairs]})
    # An unlabelled item or a cell that only one seat has would not say whose it is.
    is_clear = first == second or (first["kind"] != "grid" and shapes[0] != [("", 1)])
    return {**first, "rows": rows} if is_clear else None


def _panels_of(part: Part, value: Any, names: Sequence[str]) -> list[Panel]:
    label = _(part.label) if part.label else label_of(str(part.key))
    panel: Panel = {
        "key": str(part.key),
        "label": label,
        "kind": "value",
        "rows": [],
        "columns": [],
        "pressable": False,
    }
    is_pair = part.by_seat and _is_list(value) and len(value) <= len(names)
    if isinstance(part, Grid):
        if is_pair:
            return [_for_seat(_grid(panel, part, x), seat, names) for seat, x in enumerate(value)]
        return [_grid(panel, part, value)]
    rows = list(zip(names, value, strict=False)) if is_pair else _rows(value)
    if isinstance(part, Dice | Cards):
        panel["kind"] = "dice" if isinstance(part, Dice) else "cards"
    elif any(_is_list(x) or _is_dict(x) for _label, x in rows):
        panel["kind"] = "list"
    show = _card if isinstance(part, Cards) else _text
    for row_label, content in rows:
        panel["rows"].append({"label": row_label, "items": [show(x) for x in _items(content)]})
    return [panel]


def _for_seat(panel: Panel, seat: int, names: Sequence[str]) -> Panel:
    key, label = f"{panel['key']} {seat}", labelled(names[seat], panel["label"])
    return {**panel, "key": key, "label": label}


def _grid(panel: Panel, part: Grid, value: Any) -> Panel:
    lines = value.splitlines() if isinstance(value, str) else _items(value or [])
    # A list of single marks is one row. Longer strings are a row each.
    if not any(_is_list(x) or (isinstance(x, str) and len(x) > 1) for x in lines):
        lines = [lines] if lines else []
    cells = [list(line) if isinstance(line, str) else _items(line) for line in lines]
    width = max(map(len, cells), default=0)
    rows: list[PanelRow] = []
    for number, line in enumerate(cells, 1):
        items = [None if x in _EMPTY_CELLS else _text(x) for x in line]
        rows.append({"label": str(number), "items": items + [None] * (width - len(items))})
    columns = [_column(x) for x in range(width)]
    return {**panel, "kind": "grid", "rows": rows, "columns": columns, "pressable": part.pressable}


def _column(index: int) -> str:
    """As in a spreadsheet: A to Z, then AA."""
    return (_column(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _rows(value: Any) -> list[tuple[str, Any]]:
    """A dict has a row for each key, and a list of lists or dicts a numbered row for each."""
    if _is_dict(value):
        return _entries(value)
    if _is_list(value) and any(_is_list(x) or _is_dict(x) for x in value):
        return [(str(number), x) for number, x in enumerate(value, 1)]
    return [("", value)]


def _items(value: Any) -> list[Any]:
    if _is_dict(value):
        return [labelled(label, _text(x) or "–") for label, x in _entries(value)]
    return list(value) if _is_list(value) else [value]


def _entries(value: Any) -> list[tuple[str, Any]]:
    entries = value if isinstance(value, Mapping) else value._asdict()
    return [(label_of(str(key)), x) for key, x in entries.items()]


def _text(value: Any) -> str | None:
    if value is None or value == "":
        return None
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, float):
        return format_number(round(value, 4), ".12g")
    if _is_list(value) or _is_dict(value):
        return f"({join_list([_text(x) or '–' for x in _items(value)])})"
    return str(value)


def _card(value: Any) -> str | None:
    text = _text(value)
    found = _CARD.fullmatch(text or "")
    if not found or bool(found[1]) == bool(found[3]):
        return text
    return found[2].replace("T", "10") + (found[1] or found[3]).translate(_SUITS)


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple)


def _is_dict(value: object) -> bool:
    return isinstance(value, Mapping) or hasattr(value, "_asdict")
