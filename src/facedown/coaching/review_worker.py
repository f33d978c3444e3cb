"""Reviews a game in a worker process, where it cannot slow the server's event loop.

Each worker imports this module, so it imports nothing of the server or the database.
"""

from collections.abc import Awaitable, Callable, Collection

from facedown import jobs, registry
from facedown.coach.puzzles import proven_mistakes
from facedown.coach.review import review
from facedown.coach.schemas import Review
from facedown.engine.record import Record
from facedown.engine.replay import replay
from facedown.engine.turn import Seat
from facedown.game_files import GameFile
from facedown.i18n import current_language, use_language
from facedown.jsonl import Json


async def review_in_worker(
    record: Record, seats: Collection[Seat], on_progress: Callable[[Json], Awaitable[None]]
) -> Review:
    """`on_progress` gets `done` and `total` after each move. Cancel this to stop the review."""
    file = registry.file_of(record.game.name)
    arguments = (file, record.text().encode(), tuple(seats), current_language())
    return await jobs.REVIEWS.run(_review, *arguments, on_progress=on_progress)


def _review(
    file: GameFile | None,
    text: bytes,
    seats: Collection[Seat],
    language: str,
    report: Callable[[Json], None],
) -> Review:
    with use_language(language):
        registry.adopt(file)
        record = replay(text, registry.open_game, source="record").record
        return review(
            record, lambda done, total: report({"done": done, "total": total}), seats=seats
        )


async def mistakes_in_worker(
    record: Record, seat: Seat, on_progress: Callable[[Json], Awaitable[None]]
) -> list[str]:
    arguments = (registry.file_of(record.game.name), record.text().encode(), seat)
    return await jobs.REVIEWS.run(_mistakes, *arguments, on_progress=on_progress)


def _mistakes(
    file: GameFile | None, text: bytes, seat: Seat, report: Callable[[Json], None]
) -> list[str]:
    registry.adopt(file)
    record = replay(text, registry.open_game, source="record").record
    # A job that was cancelled stops at its next report.
    return [found.text() for found in proven_mistakes(record, seat, lambda: report({}))]
