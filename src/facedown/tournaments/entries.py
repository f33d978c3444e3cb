"""The table of what each student handed in and which file is started, for terminal and page."""

from collections.abc import Iterable

from facedown.core.language import _
from facedown.tournaments.results import Entrant


def entry_table(entrants: Iterable[Entrant]) -> list[tuple[str, ...]]:
    """The heads, and then a row for each submission that plays. Empty columns are left out."""
    heads = (_("Bot"), _("File started"), _("Handed in as"), _("Course site id"), _("Lateness"))
    rows = [
        (x.name, x.started, x.submission or "", x.site_id or "", _("late") if x.late else "")
        for x in entrants
        if x.started
    ]
    columns = (column for column in zip(heads, *rows, strict=True) if any(column[1:]))
    return list(zip(*columns, strict=True))
