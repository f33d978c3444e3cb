"""The session, a tournament's unit of work: batches in which a bot keeps its process.

Starting a bot costs as much as several games, so one process meets several opponents. It still
never sees a deal twice: each pair has its own luck, and a session has one batch of a pair at most.

A session depends only on the seed and the names, starts with fresh processes, and is saved whole.
So what a bot remembers never depends on the worker that plays it, nor on an interruption.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import ExitStack
from functools import partial
from math import inf
from time import monotonic

from facedown import jsonl
from facedown.bots.logs import Excerpt
from facedown.bots.sandbox import support
from facedown.bots.submissions import Bot
from facedown.engine.agent import make_rng
from facedown.i18n import use_language
from facedown.tournaments.batches import (
    Batch,
    BatchResult,
    Config,
    Game,
    play_games,
    programs_of,
    started,
)
from facedown.tournaments.workers import Job

Session = tuple[Batch, ...]

# Larger groups would spare more starts, but leave fewer sessions to share among many cores, keep
# more bots in memory, and lose more games to a kill.
_FEWEST_GROUPS, _LARGEST_GROUP = 6, 10
_EXCERPT = 4 << 10  # Bytes from each end of a batch's output.
_SECONDS_BETWEEN_REPORTS = 0.25


def plan_sessions(batches: Iterable[Batch], names: Collection[str], seed: int) -> list[Session]:
    """The bots are dealt into groups, and a session is one group's games against another.

    One bot after another plays through the first group, so only that group waits in memory.
    """
    size = max(1, min(_LARGEST_GROUP, len(names) // _FEWEST_GROUPS))
    # In the order of the alphabet, a bot could count its games and know who its opponent is.
    dealt = sorted(names, key=lambda name: make_rng(seed, "group", name).random())
    places = {name: place for place, name in enumerate(dealt)}

    def places_in(batch: Batch) -> list[int]:
        return sorted((places[name] for name in batch.pair), reverse=True)

    sessions: dict[tuple[int, int, range], list[Batch]] = {}
    for batch in sorted(batches, key=places_in):
        later, earlier = places_in(batch)
        sessions.setdefault((later // size, earlier // size, batch.numbers), []).append(batch)
    return list(map(tuple, sessions.values()))


def session_jobs(
    config: Config, sessions: Iterable[Session], bots: Mapping[str, Bot]
) -> dict[Session, Job[list[BatchResult]]]:
    def bots_in(session: Session) -> tuple[Bot, ...]:
        return tuple({name: bots[name] for batch in session for name in batch.pair}.values())

    return {x: Job(play_session, (config, x), bots_in(x), reports=True) for x in sessions}


def play_session(
    config: Config, session: Session, *bots: Bot, report: Callable[[int], None] = lambda games: None
) -> list[BatchResult]:
    """Play in this process, and `report` now and then how many games are finished.

    Raises BadInput if this machine cannot run one of the bots.
    """
    game, count_game = config.open_game(), _counter(report)
    last_batch = {name: batch for batch in session for name in batch.pair}
    logs: dict[str, Excerpt] = {}  # Of each bot's latest batch.

    def log(name: str, chunk: bytes) -> None:
        logs[name].add(chunk)

    def play(batch: Batch) -> BatchResult:
        first, second = (players[name] for name in batch.pair)
        programs, games = programs_of(first, second), []
        logs.update({name: Excerpt(_EXCERPT) for name in batch.pair})
        for program in programs.values():
            program.hangs = 0
            program.stop_if_broken()
        seed = jsonl.dump([config.seed, *batch.pair])
        played = play_games(game, first, second, batch.numbers, seed)
        for number, each in zip(batch.numbers, played, strict=True):
            games.append(Game.of(each.match, number))
            count_game()
        for name, program in programs.items():
            # What a bot has piled up against one opponent must not hand a game to the next.
            if last_batch[name] == batch or not program.has_room():
                program.stop(patiently=True)
        written = {name: bytes(logs[name]) for name in batch.pair}
        hangs = sum(program.hangs for program in programs.values())
        sandbox = config.support(support()) if programs else None
        return BatchResult(batch, games, written, hangs, sandbox)

    with use_language(config.language), ExitStack() as stack:
        players = {
            bot.name: stack.enter_context(started(config, bot, partial(log, bot.name)))
            for bot in bots
        }
        return list(map(play, session))


def _counter(report: Callable[[int], None]) -> Callable[[], None]:
    """Counts a game at each call. A report wakes the parent, so most calls make none."""
    games, reported = 0, -inf

    def count_game() -> None:
        nonlocal games, reported
        games += 1
        if monotonic() - reported >= _SECONDS_BETWEEN_REPORTS:
            reported = monotonic()
            report(games)

    return count_game
