"""JSON Lines, the format of records, turn lines and advice."""

import json
from typing import Any, TypeGuard

from facedown.errors import BadInput
from facedown.i18n import _

Json = dict[str, Any]


def dump(value: object) -> str:
    return _ENCODER.encode(value)


def load(line: str) -> Json:
    """The object on one line."""
    try:
        value = _DECODER.decode(line)
        if "\\u" in line or not line.isascii():
            dump(value).encode()  # Half of a surrogate pair parses, but could never be written.
    except json.JSONDecodeError as error:
        raise BadInput(
            _("This is not JSON: it breaks at character {column}.").format(column=error.pos + 1)
        ) from None
    except (ValueError, RecursionError):
        raise BadInput(
            _("This JSON holds a broken character, a huge number or too deep a nesting.")
        ) from None
    if not isinstance(value, dict):
        raise BadInput(_("A JSON object is expected here."))
    return value


def is_whole(value: object) -> TypeGuard[int]:
    """Python counts True as 1, and JSON does not."""
    return isinstance(value, int) and not isinstance(value, bool)


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise BadInput(_("A key is given twice in one JSON object."))
    return found


# Made once, as making one costs more than using it on a move.
_ENCODER = json.JSONEncoder(ensure_ascii=False)
_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)
