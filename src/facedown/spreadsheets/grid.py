"""From a grid of cells to named values: finding the header, and reading the rows under it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from operator import itemgetter
from string import ascii_uppercase
from typing import NamedTuple

from facedown.errors import BadInput
from facedown.i18n import N_, _, join_sentences
from facedown.text import fold, quote

HEADER_WITHIN = 100  # Rows from the top.
MOST_ROWS = 50_000
MOST_COLUMNS = 256
LETTERS = tuple(ascii_uppercase)  # The titles of the columns of a sheet that has no header.

_LONGEST_TITLE = 100
_TOTALS = frozenset({"total", "合计", "总计", "合計", "итого", "всего"})
_REMARK = re.compile(r"\(.*?\)|\[.*?\]")
_KEPT_AS_TEXT = re.compile(r"""="((?:[^"]|"")*)"|'(\d+)""")
_DEFUSING = re.compile(r"""(?:^|(?<=;))'(?=[ "]*[-=+@])""")
_FAILED_FORMULA = re.compile(r"#(N/A|(REF|VALUE|DIV/0|NUM|NULL)!|NAME\?)|Err:5\d\d")


@dataclass(frozen=True)
class Column:
    """Titles match in any case and spacing.

    Where a sheet has several, the earliest here wins, unless its whole column is empty.
    """

    key: str
    titles: tuple[str, ...]
    required: bool = True

    @cached_property
    def plain_titles(self) -> tuple[str, ...]:
        return tuple(map(_plain, self.titles))

    def has_title(self, title: str) -> bool:
        return not _spellings(title).isdisjoint(self.plain_titles)


class NeedsFlag(BadInput):
    """The message names a command's flag. `cause` says it without one, for a web page."""

    def __init__(self, message: str, cause: str) -> None:
        super().__init__(message)
        self.cause = cause


class NoHeader(BadInput):
    def __init__(self, columns: Sequence[Column], hint: str | None = None) -> None:
        titles = ", ".join(column.titles[0] for column in columns if column.required)
        cause = _("No row is a header with these columns: {titles}.").format(titles=titles)
        super().__init__(join_sentences([cause, hint]))


class Cell(NamedTuple):
    text: str
    fault: str | None = None  # Why the text is not what somebody typed, untranslated.


class Row(NamedTuple):
    number: int  # As a spreadsheet shows it.
    cells: dict[str, Cell]  # By column key, from left to right.
    titles: dict[str, str]  # By column key, as the header has them.
    candidates: dict[str, dict[str, Cell]]  # By column key, then by each title that matched.
    sheet: str | None = None  # Only where several were read.

    @property
    def place(self) -> str:
        return place_of(self.number, self.sheet)

    @property
    def is_total(self) -> bool:
        first, *rest = (cell.text for cell in self.cells.values() if cell.text)
        return fold(first).partition(":")[0].strip() in _TOTALS and not any(map(str.isalpha, rest))

    def text(self, key: str) -> str:
        """Empty if the sheet has no such column. Raises BadInput for a spoilt cell."""
        text, fault = self.cells.get(key, Cell(""))
        if fault := fault or _fault_in(text):
            raise BadInput(_(fault).format(text=quote(text)))
        return text

    def refusal(self, cause: object) -> BadInput:
        return refusal(self.place, cause)


Line = tuple[int, Sequence[Cell]]
Sheet = tuple[str, Iterator[Line]]  # With its name.
Header = dict[str, list[int]]  # For each column, the positions that it may have, best first.


class Table(NamedTuple):
    """A header and every line under it, as they were saved."""

    header: Header
    titles: Sequence[str]
    lines: Iterable[Line]
    separator: str = ","

    def rows(self) -> list[Row]:
        return rows_under(self.header, self.titles, self.lines)


def refusal(place: str, cause: object) -> BadInput:
    placed = partial(_("In {place}: {cause}").format, place=place)
    if isinstance(cause, NeedsFlag):
        return NeedsFlag(placed(cause=cause), placed(cause=cause.cause))
    return BadInput(placed(cause=cause))


def place_of(number: int, sheet: str | None = None) -> str:
    if sheet is None:
        return _("row {number}").format(number=number)
    return _("row {number} of the sheet {sheet}").format(number=number, sheet=quote(sheet))


def read_header(titles: Sequence[str], columns: Sequence[Column]) -> Header | None:
    """None if these are not the titles of all the required columns."""
    spellings = [_spellings(title) for title in titles]
    header: Header = {}
    doubled = []
    for column in columns:
        for wanted in column.plain_titles:
            at = [place for place, spelt in enumerate(spellings) if wanted in spelt]
            if at:
                doubled += [] if column.key in header else at[1:]
                header.setdefault(column.key, []).append(at[0])
    if any(column.required and column.key not in header for column in columns):
        return None
    if doubled:
        message = _("The header has the column {title} twice. Keep only one.")
        raise BadInput(message.format(title=quote(titles[doubled[0]].strip())))
    return header


def rows_under(header: Header, titles: Sequence[str], lines: Iterable[Line]) -> list[Row]:
    """Blank rows are left out, and so is the header where a new page repeats it."""
    places = set(chain(*header.values()))
    heading = {at: _tidy(Cell(titles[at])) for at in places}
    body = []
    for number, line in lines:
        cells = {at: _tidy(line[at]) if at < len(line) else Cell("") for at in places}
        if any(cell.text for cell in cells.values()) and cells != heading:
            if number > MOST_ROWS:
                raise BadInput(_("A sheet may have at most {most} rows.").format(most=MOST_ROWS))
            body.append((number, cells))

    filled = {at for _number, cells in body for at in places if cells[at].text}
    best = {key: next((at for at in ats if at in filled), ats[0]) for key, ats in header.items()}
    chosen = sorted(best.items(), key=itemgetter(1))
    title = {at: " ".join(heading[at].text.split()) for at in places}
    used = {key: title[at] for key, at in chosen}
    return [
        Row(
            number,
            {key: cells[at] for key, at in chosen},
            used,
            {key: {title[at]: cells[at] for at in ats} for key, ats in header.items()},
        )
        for number, cells in body
        if any(cells[at].text for at in best.values())
    ]


def rows_by_letter(lines: Iterable[Line], columns: Sequence[Column]) -> list[Row]:
    """The rows of a sheet without a header."""
    header = read_header(LETTERS, columns)
    if header is None:
        raise NoHeader(columns)
    return rows_under(header, LETTERS, lines)


def tidy_texts(cells: Sequence[Cell]) -> list[str]:
    return [" ".join(_tidy(cell).text.split()) for cell in cells[:MOST_COLUMNS]]


def _plain(title: str) -> str:
    """Only letters and digits, unless the title has none, such as `#`."""
    letters = (char for char in unicodedata.normalize("NFKD", fold(title)) if char.isalnum())
    return "".join(letters) or fold(title)


def _spellings(title: str) -> set[str]:
    """`学号 / ID (required)` is as good as either of its titles."""
    if len(title) > _LONGEST_TITLE:
        return set()
    bare = _REMARK.sub("", unicodedata.normalize("NFKC", title))
    return {_plain(part) for part in (title, bare, *re.split(r"[/\n]", bare))}


def _tidy(cell: Cell) -> Cell:
    text = cell.text.replace("\ufeff", "").replace("\u200b", "").strip()
    if kept := _KEPT_AS_TEXT.fullmatch(text):  # The two ways to stop Excel from converting.
        text = kept[2] or kept[1].replace('""', '"').strip()
    return Cell(_DEFUSING.sub("", text), cell.fault)


def _fault_in(text: str) -> str | None:
    if _FAILED_FORMULA.fullmatch(text):
        return N_("{text} is a formula's error, not a value.")
    if _is_garbled(text):
        return N_("{text} was garbled by a wrong encoding. Save the list again from its source.")
    return None


def _is_garbled(text: str) -> bool:
    """Whether letters were lost, or UTF-8 was once read as a Windows code page."""
    if len(text) > 3 and not text.isascii():
        for code_page in ("cp1252", "latin-1", "cp1251"):
            with suppress(UnicodeError):
                return text.encode(code_page).decode() != text
    return "\ufffd" in text
