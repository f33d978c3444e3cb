"""The folder of `facedown match --out`: each game's record, and feedback on one side or both."""

import re
from contextlib import suppress
from pathlib import Path

from facedown import jsonl, registry
from facedown.bots.player import ComputerPlayer, Program
from facedown.bots.series import Played
from facedown.bots.series_report import SeriesReport
from facedown.bots.submissions.archive import MATCH_RESULT
from facedown.engine.turn import other
from facedown.errors import BadInput
from facedown.feedback.judging import summarise
from facedown.feedback.page import PAGE_SIGNATURE, feedback_page
from facedown.feedback.schemas import BotGame, Facts, Score
from facedown.files import check_output, reporting_failure, write_output

_RECORD = re.compile(rb'\{"facedown": ')


class MatchFolder:
    """Nothing is written before `save`, so an interrupted match leaves the last one's files."""

    def __init__(self, path: Path, players: tuple[ComputerPlayer, ComputerPlayer], games: int):
        """Refuses now what would be refused after the games. Raises BadInput."""
        self._names = [player.name for player in players]
        self._result, self._records = path / "match.json", path / "records"
        self._pages = [path / "a.html", path / "b.html"]
        bots = [side for side, player in enumerate(players) if isinstance(player.agent, Program)]
        self._games: dict[int, list[BotGame]] = {side: [] for side in bots or [0]}
        with reporting_failure(path):
            self._records.mkdir(parents=True, exist_ok=True)
        check_output(self._result, replaces=MATCH_RESULT)
        for side in self._games:
            check_output(self._pages[side], replaces=PAGE_SIGNATURE)
        # Anybody may save a record, so only those that the last result counts are ours.
        ours = self._earlier_records()
        taken = (int(x.stem) for x in self._records.glob("*.jsonl") if x.stem.isdecimal())
        for number in taken:
            if 1 <= number <= games:
                check_output(self._record(number), replaces=_RECORD if number in ours else None)

    def add(self, played: Played) -> None:
        for side, games in self._games.items():
            games.append(BotGame.of(played, other(played.seat) if side else played.seat))

    def save(self, report: SeriesReport) -> list[tuple[str, Path]]:
        """Replace the last match's files. Returns each page, with the name of its player."""
        result = report.to_json()
        pages = {side: self._page(side, report) for side in self._games}
        stale = [(self._record(number), _RECORD) for number in self._earlier_records()]
        for file, signature in (*stale, *((page, PAGE_SIGNATURE) for page in self._pages)):
            with suppress(BadInput), reporting_failure(file):  # Somebody else's file stays.
                check_output(file, replaces=signature)
                file.unlink(missing_ok=True)
        write_output(self._result, f"{jsonl.dump(result)}\n".encode(), replaces=MATCH_RESULT)
        for number, game in enumerate(next(iter(self._games.values())), 1):
            write_output(self._record(number), game.record.encode())
        for side, page in pages.items():
            write_output(self._pages[side], page.encode(), replaces=PAGE_SIGNATURE)
        return [(registry.shown_name(self._names[side]), self._pages[side]) for side in pages]

    def _page(self, side: int, report: SeriesReport) -> str:
        """It has the report's own sample of moves, so that the two give the same mean loss."""
        result = report.to_json()
        score, (low, high) = result["score"], result["interval"]
        figures = (1 - score, 1 - high, 1 - low) if side else (score, low, high)
        against = Score(self._names[1 - side], *figures, result["games"])
        facts = Facts(registry.shown_name(self._names[side]), result["game"], scores=[against])
        return feedback_page(summarise(self._games[side], report.samples[side].judged), facts)

    def _record(self, number: int) -> Path:
        return self._records / f"{number}.jsonl"

    def _earlier_records(self) -> range:
        with suppress(OSError):
            if found := MATCH_RESULT.match(self._result.read_bytes()):
                return range(1, int(found[1]) + 1)
        return range(0)
