"""What a tournament leaves for people to read: a sheet of standings, a page and some replays."""

import re
from pathlib import Path

from facedown.core.output import ANY_CONTENT, set_aside, write_output
from facedown.core.sheets import as_csv
from facedown.tournaments.highlights import highlights, write_replays
from facedown.tournaments.page import page
from facedown.tournaments.results import Results
from facedown.tournaments.standings import Standing, standings

_SHEET = "standings.csv"
_OUR_HEADER = re.compile(re.escape(as_csv([Standing._fields])))


def set_aside_edited_sheet(folder: Path) -> Path | None:
    """A teacher may have added a column of marks. Returns where that sheet is now."""
    return set_aside(folder / _SHEET, unless=_OUR_HEADER)


def write_report(results: Results, folder: Path) -> list[Standing]:
    """Raises BadInput and OSError."""
    table = standings(results)
    write_output(folder / _SHEET, as_csv([Standing._fields, *table]), replaces=_OUR_HEADER)
    replays = write_replays(highlights(results, table), folder)
    html = page(results, table, replays).encode("utf-8", "replace")
    write_output(folder / "index.html", html, replaces=ANY_CONTENT)
    return table
