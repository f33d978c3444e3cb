"""Reads an uploaded or typed class list, with the columns that the teacher chose or a guess."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from facedown.accounts.class_list import (
    Student,
    is_id_title,
    is_name_title,
    is_password_title,
    read_class_list,
)
from facedown.errors import BadInput
from facedown.i18n import _
from facedown.spreadsheets import LETTERS, NeedsFlag, top_of_sheet

LARGEST_LIST = 2 * 2**20

_LIKE_AN_ID = re.compile(r"(?=.*[\d@])\S+")
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}")
_MARK = re.compile(r"\d{1,3}[.,]\d?[1-9]0?")  # Such as 7.5. A spreadsheet may save the id 7 as 7.0.


class Choices(NamedTuple):
    """How to read a list. What is None or empty is guessed."""

    encoding: str | None = None
    has_header: bool | None = None
    id_column: str | None = None  # "" if the list has no ids.
    name_columns: Sequence[str] = ()


class Reading(NamedTuple):
    examples: dict[str, str]  # A value from each column, by the column's title.
    choices: Choices  # With the guesses filled in.
    students: list[Student]
    fault: str | None = None


def read_list(content: bytes, choices: Choices) -> Reading:
    """A list that cannot be read has a fault and no students, so that other choices can follow."""
    examples: dict[str, str] = {}
    try:
        top = top_of_sheet(content, choices.encoding, LARGEST_LIST)
        if not top:
            raise BadInput(_("The file is empty."))
        has_header = _has_header(top) if choices.has_header is None else choices.has_header
        columns = _columns(top, has_header)
        examples = {title: next(filter(None, texts), "") for title, texts in columns.items()}
        choices = _guess(choices._replace(has_header=has_header), columns)
        listed = read_class_list(
            content,
            choices.encoding,
            choices.id_column,
            choices.name_columns,
            has_ids=choices.id_column != "",
            has_header=has_header,
            upload_limit=LARGEST_LIST,
        )
    except BadInput as error:
        return Reading(examples, choices, [], fault_of(error))
    used = choices._replace(
        id_column=next(iter(listed.id_titles), ""), name_columns=listed.name_titles
    )
    return Reading(examples, used, listed.students)


def fault_of(error: BadInput) -> str:
    return error.cause if isinstance(error, NeedsFlag) else str(error)


def _has_header(top: Sequence[Sequence[str]]) -> bool:
    """A header has a title that we know, or a word above a column of ids."""
    if any(map(_known_titles, top)):
        return True
    header, *body = top[_header_row(top) :]
    return any(
        title and not _LIKE_AN_ID.fullmatch(title) and _are_ids(texts)
        for title, *texts in zip_longest(header, *body, fillvalue="")
    )


def _known_titles(row: Sequence[str]) -> int:
    return any(map(is_id_title, row)) + any(map(is_name_title, row))


def _header_row(top: Sequence[Sequence[str]]) -> int:
    return max(range(len(top)), key=lambda at: (_known_titles(top[at]), sum(map(bool, top[at]))))


def _columns(top: Sequence[Sequence[str]], has_header: bool) -> dict[str, list[str]]:
    header, *body = top[_header_row(top) :] if has_header else [LETTERS, *top]
    found = zip_longest(header, *body, fillvalue="")
    return {title: texts for title, *texts in found if title and (has_header or any(texts))}


def _guess(choices: Choices, columns: dict[str, list[str]]) -> Choices:
    """Columns with titles that we know are left to `read_class_list`, which ranks them."""
    # Classmates see names and ids, so a password must never be taken for either.
    columns = {title: texts for title, texts in columns.items() if not is_password_title(title)}
    if choices.id_column is None and not any(map(is_id_title, columns)):
        ids = (title for title, texts in columns.items() if _are_ids(texts))
        choices = choices._replace(id_column=next(ids, ""))
    if not choices.name_columns and not any(map(is_name_title, columns)):
        others = [title for title in columns if title != choices.id_column]
        names = [x for x in others if not is_id_title(x) and _are_names(columns[x])]
        choices = choices._replace(name_columns=names or others[:1])
    return choices


def _are_ids(texts: Sequence[str]) -> bool:
    """Most will do, so that a missing or repeated id is reported. 1, 2, 3 only numbers the rows."""
    is_numbering = all(text.rstrip(".)") == str(n) for n, text in enumerate(texts, 1))
    ids = {text for text in texts if _LIKE_AN_ID.fullmatch(text) and not _DATE.fullmatch(text)}
    are_marks = any(map(_MARK.fullmatch, texts))
    return not is_numbering and not are_marks and len(ids) > len(texts) / 2


def _are_names(texts: Sequence[str]) -> bool:
    is_constant = len(texts) > 2 and len(set(texts)) == 1
    return not is_constant and any(text and not _LIKE_AN_ID.fullmatch(text) for text in texts)
