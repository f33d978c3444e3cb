"""What the queries share."""

from typing import Any

from sqlalchemy import Select, Table, select


def rows_of(table: Table, kind: Any, **equal: str) -> Select[*tuple[Any, ...]]:
    """The columns that make a `kind` of row."""
    return select(*(table.c[field] for field in kind._fields)).filter_by(**equal)
