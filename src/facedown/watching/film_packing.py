"""Stores each distinct part of a JSON value once. Most of a frame is as in the one before it."""

from typing import Any

from facedown.core.jsonl import Json


def pack(whole: object) -> Json:
    """`values` ends with the whole. A list or an object there holds the places of its parts."""
    values: list[object] = []
    places: dict[object, int] = {}

    def place_of(value: Any) -> int:
        key: object
        if isinstance(value, dict):
            parts = tuple(map(place_of, value.values()))
            key = (dict, tuple(value), parts)
        elif isinstance(value, list | tuple):
            parts = tuple(map(place_of, value))
            key = (list, parts)
        else:
            key = (type(value), value)  # True equals 1, and must not share its place.
        place = places.setdefault(key, len(values))
        if place == len(values):
            if isinstance(value, dict):
                value = dict(zip(value, parts, strict=True))
            elif isinstance(value, list | tuple):
                value = list(parts)
            values.append(value)
        return place

    place_of(whole)
    return {"values": values}
