"""Text whose encoding nobody has stated.

Only the encodings of our five languages are tried: with all of them, short texts are misread.
There are two libraries, as chardet often takes a Catalan list for Russian, and charset-normalizer
often misreads a lone file name.
"""

import re

import charset_normalizer

from facedown.core.errors import BadInput
from facedown.core.language import _

_OF_SHEETS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "cp932", "gb18030"]
_OF_FILE_NAMES = ["ascii", "utf-8", "cp850", "cp866", "cp932", "gb18030"]
_ASCII_LINE = re.compile(rb"^[\t\r -~]*\n", re.MULTILINE)


def sheet_encoding(content: bytes) -> str:
    """Raises BadInput if none fits."""
    # Other text is hardly ever valid UTF-8, except for UTF-16, which has zero bytes.
    if b"\0" not in content and content.decode(errors="ignore").encode() == content:
        return "utf-8"
    # Many English rows would outweigh a few others. A threshold of 1, as names are not prose.
    sample = _ASCII_LINE.sub(b"", content)
    matches = charset_normalizer.from_bytes(sample, cp_isolation=_OF_SHEETS, threshold=1)
    if not matches:
        raise BadInput(_("The file's encoding is not known here. Name it with --encoding."))
    # By chaos alone, which is the library's order, Russian capitals pass for katakana.
    return min(matches, key=lambda match: match.chaos - match.coherence / 4).encoding


def decode_file_names(names: bytes) -> str:
    """Names in a zip file are in the DOS code page of whoever made it."""
    import chardet

    found = chardet.detect(names, max_bytes=len(names) + 1, include_encodings=_OF_FILE_NAMES)
    return names.decode(found["encoding"] or "cp850", errors="replace")


DOS_CODE_PAGES = _OF_FILE_NAMES


def decode(content: bytes, among: list[str]) -> str:
    return str(charset_normalizer.from_bytes(content, cp_isolation=among, threshold=1).best())
