"""Each game's policy is computed once, and kept in memory and in the user's cache folder."""

import hashlib
import json
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from random import Random
from threading import Lock

from platformdirs import user_cache_path

from facedown.engine.game import AnyGame
from facedown.engine.turn import Chance, Over
from facedown.errors import BadInput
from facedown.files import ANY_CONTENT, write_output
from facedown.solver.nodes import moves_at, outcomes_of, payoff_at
from facedown.solver.policy import Choice, Policy, view_key

_POLICIES_IN_MEMORY = 16
_MOST_BYTES_ON_DISK = 500_000_000
_STEPS_IN_FINGERPRINT = 500


class _Slot:
    """The place of one policy. Threads that need it wait for the one that computes it."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.policy: Policy | None = None


_finding_slot = Lock()


def policy(game: AnyGame) -> Policy:
    """Raises BadInput for a game that does not list its moves."""
    slot = _slot_of(game)
    with slot.lock:
        if slot.policy is None:
            path = _path(game)
            slot.policy = _read(path)
            if slot.policy is None:
                from facedown.solver.solving import solved  # SciPy is slow to import.

                slot.policy = solved(game).policy
                with suppress(BadInput):  # Without the file, the next start is only slower.
                    _write(path, slot.policy)
        return slot.policy


def keep(game: AnyGame, found: Policy) -> None:
    """Make this the policy that the expert plays. Raises BadInput if it cannot be stored."""
    _write(_path(game), found)
    _slot_of(game).policy = found


def offer(game: AnyGame, found: Policy) -> None:
    """Save the expert from computing its policy, unless it has one."""
    if not _path(game).exists():
        with suppress(BadInput):
            keep(game, found)


def _slot_of(game: AnyGame) -> _Slot:
    with _finding_slot:
        return _slot(type(game), view_key(game.options))


@lru_cache(_POLICIES_IN_MEMORY)
def _slot(rules: type, options: str) -> _Slot:
    return _Slot()


def _path(game: AnyGame) -> Path:
    """It changes with the game's version, options, source and behaviour, and with the solver."""
    digest = hashlib.sha256(view_key([game.name, game.version, game.options]).encode())
    modules = (sys.modules.get(rules.__module__) for rules in type(game).__mro__)
    sources = [Path(file) for x in modules if (file := getattr(x, "__file__", None))]
    for source in (*sources, *sorted(Path(__file__).parent.glob("*.py"))):
        with suppress(OSError):  # A game that was typed at a prompt has no file.
            digest.update(source.read_bytes())
    digest.update(view_key(_random_games(game)).encode())
    return user_cache_path("facedown", appauthor=False) / "policies" / f"{digest.hexdigest()}.json"


def _random_games(game: AnyGame) -> list[object]:
    """They tell rules apart whose file is the same: it may import others, or be newer than they."""
    rng, state, seen = Random(0), game.start(), list[object]()
    for _step in range(_STEPS_IN_FINGERPRINT):
        turn = game.turn(state)
        if isinstance(turn, Over):
            seen.append(payoff_at(game, state))
            state = game.start()
        elif isinstance(turn, Chance):
            seen.append(outcomes_of(turn))
            state = game.apply(state, None, turn.draw(rng))
        else:
            view = game.view(state, turn.seats[0])
            moves = moves_at(game, view)
            seen.append((view, moves))
            state = game.apply(state, turn.seats[0], rng.choice(moves))
    return seen


def _read(path: Path) -> Policy | None:
    """None if the file is missing or damaged. Its first line is a hash of the rest."""
    try:
        checksum, _newline, text = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    if checksum != _checksum(text):
        return None
    with suppress(OSError):
        path.touch()
    tables, value, (low, high), *rest = json.loads(text)
    choices = tuple({view: Choice(*x) for view, x in table.items()} for table in tables)
    return Policy(choices, value, (low, high), *rest)


def _write(path: Path, found: Policy) -> None:
    """The file appears whole or not at all, so processes need no lock."""
    with suppress(OSError):  # If the folder cannot be made, writing the file says why.
        path.parent.mkdir(parents=True, exist_ok=True)
        _remove_oldest(path.parent)
    text = json.dumps(found, separators=(",", ":")).encode()
    write_output(path, _checksum(text) + b"\n" + text, replaces=ANY_CONTENT)


def _checksum(text: bytes) -> bytes:
    return hashlib.sha256(text).hexdigest().encode()


def _remove_oldest(folder: Path) -> None:
    """Every edit of a game leaves a policy behind."""
    total = 0
    for file in sorted(folder.glob("*.json"), key=lambda file: -file.stat().st_mtime):
        total += file.stat().st_size
        if total > _MOST_BYTES_ON_DISK:
            file.unlink()
