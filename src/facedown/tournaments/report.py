"""What a tournament leaves for people to read: a sheet of standings, a page and some replays."""

from pathlib import Path

from facedown.core.sheets import as_csv
from facedown.tournaments.highlights import highlights, write_replays
from facedown.tournaments.page import page
from facedown.tournaments.results import Results
from facedown.tournaments.standings import Standing, standings


def write_report(results: Results, folder: Path) -> list[Standing]:
    """Raises OSError."""
    table = standings(results)
    (folder / "standings.csv").write_bytes(as_csv([Standing._fields, *table]))
    replays = write_replays(highlights(results, table), folder)
    (folder / "index.html").write_text(page(results, table, replays), "utf-8", "replace")
    return table
