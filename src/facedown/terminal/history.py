"""The terminal player's finished games and discoveries, kept in the data folder."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from facedown import jsonl, registry
from facedown.coach.progress import GameSummary
from facedown.coach.review import review
from facedown.engine.expert import Progress, Unsolvable
from facedown.engine.list_game import ListGame
from facedown.engine.record import Record, ending_in, has_rules
from facedown.engine.replay import replay
from facedown.engine.turn import SEATS, Seat, other
from facedown.errors import BadInput
from facedown.i18n import _
from facedown.jsonl import Json
from facedown.system import data_folder


class Discoveries:
    """What the player has met in earlier games."""

    def __init__(self, game: ListGame[Any, Any]) -> None:
        self._file = data_folder() / "discoveries" / f"{game.discovery_key}.txt"
        try:
            lines = self._file.read_text("utf-8-sig", "replace").splitlines()
        except OSError:
            lines = []
        self.game = game.knowing(filter(None, map(str.strip, lines)))

    def add(self, view: Json) -> None:
        """Raises OSError if they cannot be kept; they stay known until the program ends."""
        new = [name for name in self.game.discoveries(view) if name not in self.game.discovered]
        if not new:
            return
        self.game = self.game.knowing(new)
        self._file.parent.mkdir(parents=True, exist_ok=True)
        # Appending lets two terminals play at once. The break comes first, as an edited
        # file may not end in one.
        with self._file.open("a", encoding="utf-8") as file:
            file.write("".join(f"\n{name}" for name in new))


class LocalHistory:
    """The finished games, as JSON lines. Files are only appended to, so terminals may share."""

    def __init__(self, game: str) -> None:
        folder = data_folder() / "progress"
        self._game = game
        self._games = folder / f"{game}.jsonl"
        self._losses = folder / f"{game}-losses.jsonl"  # Slow to work out, and safe to delete.

    def add(self, record: Record, seat: Seat) -> None:
        """Raises OSError."""
        _append(self._games, {"when": time.time(), "seat": seat, "record": record.text()})

    def game_summaries(self, *, latest: int | None = None) -> list[GameSummary]:
        """Earliest first, with no loss worked out."""
        return [played for played, _record in self._read(latest)]

    def reviewed(self, progress: Progress) -> list[GameSummary]:
        """All games with their mean loss. Those without a cached loss are reviewed now."""
        games = list(self._read())
        losses = {
            line["when"]: line["loss"]
            for line in _lines(self._losses)
            if _is_number(line.get("when")) and _is_number(line.get("loss"))
        }
        unseen = [(played, record) for played, record in games if played.when not in losses]
        for done, (played, record) in enumerate(unseen):
            progress(_("Reviewing"), done, len(unseen))
            loss = None
            with suppress(Unsolvable):
                loss = review(record, seats=[played.seat])["seats"][played.seat]["mean_loss"]
            losses[played.when] = loss
            with suppress(OSError):
                if loss is not None:
                    _append(self._losses, {"when": played.when, "loss": loss})
        return [played._replace(loss=losses[played.when]) for played, _record in games]

    def count_of_other_rules(self) -> int:
        """How many games are left out because the game has changed since."""
        rules, count = registry.spec(self._game).game, 0
        for line in _lines(self._games):
            with suppress(BadInput):
                header = jsonl.load(str(line.get("record")).partition("\n")[0])
                count += not has_rules(rules, header.get("rules"))
        return count

    def _read(self, latest: int | None = None) -> Iterator[tuple[GameSummary, Record]]:
        for line in list(_lines(self._games))[-latest if latest else 0 :]:
            seat, when, text = line.get("seat"), line.get("when"), line.get("record")
            if not (jsonl.is_whole(seat) and seat in SEATS and _is_number(when)):
                continue
            with suppress(BadInput):  # A damaged line, or one of other rules, hides no others.
                match = replay(str(text).encode(errors="replace"), registry.open_game, source="")
                record, result = match.record, match.result
                if result is not None and match.game.name == self._game and record.counts_for(seat):
                    rival = record.players[other(seat)]
                    agent = rival if rival in registry.agents(self._game) else None
                    cut_short = ending_in(record.entries[-1]) is not None
                    yield (
                        GameSummary(match.game, seat, result, line["when"], agent, cut_short),
                        record,
                    )


def games_not_loaded() -> list[str]:
    """The names of games that have a history, but whose file or package is not loaded."""
    files = sorted((data_folder() / "progress").glob("*.jsonl"))
    unknown = [file for file in files if file.stem not in registry.names()]
    return [file.stem for file in unknown if any("record" in line for line in _lines(file))]


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value < 1e11


def _lines(file: Path) -> Iterator[Json]:
    with suppress(OSError):
        for line in file.read_text("utf-8-sig", "replace").split("\n"):
            with suppress(BadInput):
                yield jsonl.load(line)


def _append(file: Path, line: Json) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    # The break comes first, so that a line that was cut short does not spoil this one.
    with file.open("a", encoding="utf-8") as stream:
        stream.write(f"\n{jsonl.dump(line)}")
