"""Which encoding a text file is in. A wrong guess stores nonsense, so doubt is a refusal.

The evidence, strongest first: a byte order mark, a header that only one encoding can read, and
words that look right in only one.
"""

import codecs
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from facedown.core.errors import BadInput
from facedown.core.language import _
from facedown.core.sheets import spelling
from facedown.core.sheets.delimited import Layout, find_layout, read_delimited, undecodable
from facedown.core.sheets.grid import Column, Row, no_header
from facedown.core.text import quote

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",  # Before UTF-16's, with which it starts.
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_JUDGES: dict[str, spelling.Judge] = {
    "utf-8": spelling.any_one_script,
    "gb18030": spelling.ideographs("gb2312", range(0xB0A1, 0xD7FA), range(0xD8A1, 0xF7FF)),
    "windows-1251": spelling.russian,
    "windows-1252": spelling.latin("àáâãäçèéêëíîïñòóôöúüß"),
    "cp932": spelling.ideographs("shift_jis", range(0x8152, 0x9873), range(0x989F, 0xEAA5)),
    "windows-1250": spelling.latin("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "čćđšž", "ăâîşţ"),
    "cp949": spelling.ideographs("euc_kr", range(0xB0A1, 0xC8FF), range(0)),
}
# Their bytes can pass for another's, so they may raise a doubt, but are never chosen.
_ONLY_RIVALS = ("windows-1250", "cp949")


class _Reading(NamedTuple):
    encoding: str
    rows: list[Row]

    @property
    def foreign_texts(self) -> list[str]:
        return [x.text for row in self.rows for x in row.cells.values() if not x.text.isascii()]

    @property
    def looks_right(self) -> bool:
        return _JUDGES[self.encoding](spelling.foreign_words(self.foreign_texts))


def read_text(content: bytes, columns: Sequence[Column], encoding: str | None) -> list[Row]:
    marked = next((name for mark, name in _MARKS.items() if content.startswith(mark)), None)
    if known := marked or encoding or ("ascii" if _is_plain(content) else None):
        return read_delimited(_decode(content, known), columns)
    if b"\0" in content:  # Only UTF-16 has these, in every separator and line break.
        for order in ("utf-16-le", "utf-16-be"):
            if find_layout(content.decode(order, errors="replace"), columns):
                return read_delimited(_decode(content, order), columns)
    return _choose(content, _layouts(content, columns))


def _is_plain(content: bytes) -> bool:
    return content.isascii() and b"\0" not in content


def _decode(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        raise undecodable(content, error, encoding) from None
    except (LookupError, ValueError):
        message = _("{name} is not an encoding. Try utf-8, gbk or windows-1251.")
        raise BadInput(message.format(name=quote(encoding))) from None


def _layouts(content: bytes, columns: Sequence[Column]) -> dict[str, Layout]:
    """The encodings that can read the most of the header."""
    found = {
        name: layout
        for name in _JUDGES
        if (layout := find_layout(content.decode(name, errors="replace"), columns))
    }
    if not found:
        message = _("{cause} If there is one, name the file's encoding with --encoding.")
        raise BadInput(message.format(cause=no_header(columns)))
    most = max(len(layout.header) for layout in found.values())
    return {name: layout for name, layout in found.items() if len(layout.header) == most}


def _choose(content: bytes, layouts: dict[str, Layout]) -> list[Row]:
    if len(layouts) == 1:
        [(name, layout)] = layouts.items()
        _decode(content, name)
        return layout.rows()
    readings = _readings(content, layouts)
    likely = [reading for reading in readings if reading.looks_right]
    if readings and readings[0].encoding == "utf-8":
        # Other text is valid UTF-8 only by chance, as a few Chinese names are.
        chinese = [reading for reading in likely if reading.encoding == "gb18030"]
        if readings[0] in likely or not chinese:
            return readings[0].rows
        raise _doubt([readings[0], *chinese])
    if readings and not any(reading.foreign_texts for reading in readings):
        return readings[0].rows
    agreed = all(reading.rows == likely[0].rows for reading in likely)
    if likely and agreed and likely[0].encoding not in _ONLY_RIVALS:
        return likely[0].rows
    raise _doubt([*likely, *(reading for reading in readings if reading not in likely)])


def _readings(content: bytes, layouts: dict[str, Layout]) -> list[_Reading]:
    readings, faults = [], []
    for name, layout in layouts.items():
        with suppress(UnicodeDecodeError):
            content.decode(name)
            try:
                readings.append(_Reading(name, layout.rows()))
            except BadInput as fault:  # Half of a wide character may have passed for a separator.
                faults.append(fault)
    if faults and not readings:
        raise faults[0]
    return readings


def _doubt(readings: Sequence[_Reading]) -> BadInput:
    samples = "; ".join(
        f"--encoding {reading.encoding}: {quote(reading.foreign_texts[0])}"
        for reading in readings[:3]
        if reading.foreign_texts
    )
    message = _("The file's encoding cannot be told. Name it with --encoding ({samples}).")
    return BadInput(message.format(samples=samples or "utf-8, gbk, windows-1251"))
