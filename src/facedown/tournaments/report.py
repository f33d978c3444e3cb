"""Writes a tournament's report: `standings.csv`, `index.html` and replays of chosen games."""

import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from facedown import registry
from facedown.engine.replay import replay
from facedown.files import ANY_CONTENT, set_aside, write_output
from facedown.i18n import _, use_language
from facedown.replays.export import export_page
from facedown.replays.film import LONGEST_FILM
from facedown.spreadsheets import as_csv
from facedown.tournaments.batches import Config
from facedown.tournaments.page import page
from facedown.tournaments.results import Outcome, Results
from facedown.tournaments.run import Run
from facedown.tournaments.standings import Standing, standings
from facedown.tournaments.workers import Job

MOST_REPLAYS = 100
_FOLDER = "replays"
_SHEET = "standings.csv"
# The last column, of ids, is written only if some are known.
_OUR_HEADER = re.compile(
    b"|".join(re.escape(as_csv([heads])) for heads in (Standing._fields, Standing._fields[:-1]))
)


def highlights(results: Results, table: Sequence[Standing]) -> list[Outcome]:
    """The games to export: each bot's first forfeit, then its loss to the lowest-rated winner."""
    ratings = {row.bot: row.rating for row in table}
    forfeits: dict[str, Outcome] = {}
    upsets: dict[str, tuple[int, Outcome]] = {}
    for game in results.outcomes:
        if game.forfeit:
            forfeits.setdefault(game.players[game.forfeit.seat], game)
        elif game.winner is not None:
            rating, loser = ratings[game.players[game.winner]], game.players[1 - game.winner]
            if loser not in upsets or rating < upsets[loser][0]:
                upsets[loser] = (rating, game)
    chosen = [*forfeits.values(), *(game for _rating, game in upsets.values())]
    if len(results.outcomes) <= MOST_REPLAYS:
        chosen += results.outcomes
    return list(dict.fromkeys(chosen))[:MOST_REPLAYS]


def write_replays(games: Sequence[Outcome], folder: Path, run: Run | None) -> dict[Outcome, str]:
    """Write a page for each game and return their paths. An earlier report's are removed."""
    for old in (folder / _FOLDER).glob("*/*/*.html"):
        if old.stem.isdecimal():  # Any other page is the teacher's own.
            old.unlink()
    pages = {}

    def save(game: Outcome, html: bytes | None) -> None:
        if html:
            page = PurePosixPath(
                _FOLDER, *PurePosixPath(game.record).with_suffix(".html").parts[1:]
            )
            (folder / page).parent.mkdir(parents=True, exist_ok=True)
            write_output(folder / page, html, replaces=ANY_CONTENT)
            pages[game] = str(page)

    records = {game: ((folder / game.record).read_bytes(), game.record) for game in games}
    if run:
        jobs = {game: Job(_replay_job, (run.config, *x)) for game, x in records.items()}
        run.do(_("Writing the replays"), jobs, save)
    else:
        for game, record in records.items():
            save(game, _replay_page(*record))
    return {game: pages[game] for game in games if game in pages}


def _replay_page(content: bytes, source: str) -> bytes | None:
    """None for a game that is too long for the viewer."""
    record = replay(content, registry.open_game, source=source).record
    return export_page(record).encode() if len(record.entries) <= LONGEST_FILM else None


def _replay_job(config: Config, content: bytes, source: str) -> bytes | None:
    config.open_game()
    with use_language(config.language):
        return _replay_page(content, source)


def set_aside_edited_sheet(folder: Path) -> Path | None:
    """Rename `standings.csv` if a teacher has added columns to it, and return its new path."""
    return set_aside(folder / _SHEET, unless=_OUR_HEADER)


def write_report(results: Results, folder: Path, run: Run | None = None) -> list[Standing]:
    """Write all the files, and return the standings. Raises BadInput and OSError.

    The replays of a large tournament take many seconds, so the workers of `run` share them.
    """
    table = standings(results)
    width = None if any(row.student_id for row in table) else -1
    sheet = as_csv([Standing._fields[:width], *(row[:width] for row in table)])
    write_output(folder / _SHEET, sheet, replaces=_OUR_HEADER)
    shares = run and run.has_workers and len(results.outcomes) > MOST_REPLAYS
    replays = write_replays(highlights(results, table), folder, run if shares else None)
    html = page(results, table, replays).encode("utf-8", "replace")
    write_output(folder / "index.html", html, replaces=ANY_CONTENT)
    return table
