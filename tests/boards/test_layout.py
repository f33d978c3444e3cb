from typing import NamedTuple

import pytest

from facedown.engine.layout import Cards, Dice, Grid, Value, both_seats_panels, panels

NAMES = ("Ada", "Bo")


class Purse(NamedTuple):
    gold: int
    last_bid: str | None


def rows_of(panel):
    return [(row["label"], row["items"]) for row in panel["rows"]]


@pytest.mark.parametrize(
    ("part", "value", "kind", "rows"),
    [
        (Value("x"), 0, "value", [("", ["0"])]),
        (Value("x"), False, "value", [("", ["No"])]),
        (Value("x"), 1 / 3, "value", [("", ["0.3333"])]),
        (Value("x"), None, "value", [("", [None])]),
        (Value("x"), (), "list", [("", [])]),
        (Value("x"), Purse(3, None), "value", [("Gold", ["3"]), ("Last bid", [None])]),
        (Value("x"), [["a"], {"b": [1, 2]}], "list", [("1", ["a"]), ("2", ["B: (1, 2)"])]),
        (Value("x", by_seat=True), 5, "value", [("", ["5"])]),
        (Dice("x", by_seat=True), [[1, 2], None], "dice", [("Ada", ["1", "2"]), ("Bo", [None])]),
        (Cards("x"), ["SQ", "TH", "K", "Sun"], "cards", [("", ["Q♠", "10♥", "K", "Sun"])]),
        (Grid("x"), ["X.", "O"], "grid", [("1", ["X", None]), ("2", ["O", None])]),
        (Grid("x"), [0, None, 12], "grid", [("1", ["0", None, "12"])]),
        (Grid("x"), None, "grid", []),
    ],
)
def test_a_value_becomes_rows_of_text(part, value, kind, rows):
    (panel,) = panels([part], {"x": value}, NAMES)
    assert (panel["kind"], rows_of(panel)) == (kind, rows)


def test_other_keys_follow_the_layout_unless_they_are_none():
    view = {"last_bid": 1, "coin": None, "die": 2}
    found = panels([Dice("die", "Roll"), Cards("absent")], view, NAMES)
    assert [x["label"] for x in found] == ["Roll", "Last bid"]


def test_columns_go_on_past_z():
    (panel,) = panels([Grid("x")], {"x": ["." * 28]}, NAMES)
    assert panel["columns"][-3:] == ["Z", "AA", "AB"]


def test_both_seats_views_are_merged_where_they_agree():
    views = [
        {"dice": [3, None], "hand": "K", "coin": None, "pot": 2},
        {"dice": [None, 5], "hand": "J", "coin": "left", "pot": 2},
    ]
    found = both_seats_panels([Dice("dice", by_seat=True), Value("coin")], views, NAMES)
    assert {x["label"]: rows_of(x) for x in found} == {
        "Dice": [("Ada", ["3"]), ("Bo", ["5"])],
        "Ada: Coin": [("", [None])],
        "Bo: Coin": [("", ["left"])],
        "Ada: Hand": [("", ["K"])],
        "Bo: Hand": [("", ["J"])],
        "Pot": [("", ["2"])],
    }
