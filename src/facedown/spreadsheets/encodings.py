"""Text whose encoding nobody has stated."""

import re

import charset_normalizer

from facedown.i18n import _
from facedown.spreadsheets.grid import NeedsFlag

# Only those of our five languages: with every encoding allowed, a short list is often misread.
_OF_SHEETS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "cp932", "gb18030"]
DOS_CODE_PAGES = ["cp850", "cp866", "cp932", "gb18030"]  # For names in zip files.
_ASCII_LINE = re.compile(rb"^[\t\r -~]*\n", re.MULTILINE)


def sheet_encoding(content: bytes) -> str:
    """Raises NeedsFlag if none fits."""
    # Many English rows would outweigh a few others.
    return _likeliest(_ASCII_LINE.sub(b"", content), _OF_SHEETS)


def decode(names: bytes, among: list[str]) -> str:
    """File names, one to a line."""
    # Repeated, as the library weighs no language in a text of only a few bytes.
    sample = b" ".join([name for name in names.split(b"\n") if not name.isascii()] * 8)
    return names.decode(_likeliest(sample, among), errors="replace")


def _likeliest(sample: bytes, among: list[str]) -> str:
    # Other text is hardly ever valid UTF-8, except for UTF-16, which has many zero bytes.
    if sample.decode(errors="ignore").encode() == sample and sample.count(0) <= 1:
        return "utf-8"
    # A threshold of 1 ranks every encoding that can read the bytes, as names are not prose.
    matches = charset_normalizer.from_bytes(sample, cp_isolation=among, threshold=1)
    if not matches:
        message = _("The file's encoding is not known here. Name it with --encoding.")
        raise NeedsFlag(message, _("The file's encoding is not known here."))
    # By chaos alone, which is the library's order, Russian capitals pass for katakana.
    return min(matches, key=lambda match: match.chaos - match.coherence / 4).encoding
