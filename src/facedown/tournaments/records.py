"""A tournament's records and logs, and which of its games are finished.

A batch counts as finished once it is in the table `units`. Its records are written before that.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import NamedTuple

from facedown import jsonl
from facedown.bots.sandbox import SandboxSupport
from facedown.i18n import N_
from facedown.tournaments.batches import Batch, BatchResult, append_log, seated
from facedown.tournaments.folder import TOURNAMENT, Folder, file_name
from facedown.tournaments.results import Fault, Outcome


class Finished(NamedTuple):
    outcomes: list[Outcome]
    support: SandboxSupport | None


class TournamentFolder(Folder):
    settings_file = TOURNAMENT
    outputs = ("records", "logs", "replays", "standings.csv", "index.html")
    is_busy = N_("Another tournament is running in {folder}.")
    has_other_settings = N_(
        "{folder} holds a tournament with {setting} {then}, not {now}. "
        "Repeat its settings to go on with it, or choose another --out."
    )

    def enter(self, name: str, digest: str) -> None:
        """An old version's games and log are deleted."""
        (self.path / _log(name)).unlink(missing_ok=True)
        with self._database:
            self._database.execute("DELETE FROM units WHERE ? IN (first, second)", (name,))
            super().enter(name, digest)

    def save(self, results: Iterable[BatchResult]) -> None:
        """All of them count as finished, or none."""
        rows = []
        for result in results:
            pair = result.batch.pair
            (self.path / _record(pair, 0)).parent.mkdir(parents=True, exist_ok=True)
            for game in result.games:
                (self.path / _record(pair, game.number)).write_bytes(game.record.encode())
            games = jsonl.dump([(x.number, x.winner, x.forfeit) for x in result.games])
            support = result.support and jsonl.dump(asdict(result.support))
            rows.append((*pair, result.batch.numbers[0], games, support))
        with self._database:
            self._database.executemany("REPLACE INTO units VALUES (?, ?, ?, ?, ?)", rows)

    def save_log(self, name: str, heading: str, output: bytes, *, forfeited: bool) -> None:
        append_log(self.path / _log(name), heading, output, forfeited=forfeited)

    def finished(self, batch: Batch) -> Finished | None:
        """A batch's stored games, or None if it is unplayed or one of its records is missing."""
        query = "SELECT games, protection FROM units WHERE (first, second, start) = (?, ?, ?)"
        row = self._database.execute(query, (*batch.pair, batch.numbers[0])).fetchone()
        if row is None:
            return None
        pair = batch.pair
        outcomes = [
            Outcome(seated(pair, n), n, winner, forfeit and Fault(*forfeit), _record(pair, n))
            for n, winner, forfeit in json.loads(row[0])
        ]
        if not all(self._has(outcome.record) for outcome in outcomes):
            return None
        return Finished(outcomes, row[1] and SandboxSupport(**json.loads(row[1])))

    def log_of(self, name: str) -> str | None:
        return _log(name) if self._has(_log(name)) else None

    def _has(self, file: str) -> bool:
        try:
            return (self.path / file).stat().st_size > 0  # A power cut can leave one empty.
        except FileNotFoundError:
            return False


def _record(pair: tuple[str, str], number: int) -> str:
    return f"records/{file_name(min(pair))}/{file_name(max(pair))}/{number + 1}.jsonl"


def _log(name: str) -> str:
    return f"logs/{file_name(name)}.txt"
