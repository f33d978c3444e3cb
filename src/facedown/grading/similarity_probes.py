"""Asks a bot for its moves in positions that are the same for the whole class."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import product
from math import inf, prod, sqrt
from pathlib import Path
from statistics import fmean
from time import monotonic
from typing import NamedTuple, TypedDict

from facedown import jsonl, registry
from facedown.bots.faults import BotTimeout, Forfeit
from facedown.bots.languages import PYTHON
from facedown.bots.player import Program
from facedown.bots.starters import starter
from facedown.bots.submissions import Bot, read_upload
from facedown.engine.agent import Agent, AnyTurn, make_rng
from facedown.engine.expert import LazyExpert
from facedown.engine.game import AnyGame
from facedown.engine.match import Match
from facedown.errors import BadInput
from facedown.grading.similarity_code import shingles
from facedown.tournaments.batches import Config, started

POSITIONS = 100
ASKINGS = 3  # Of each position, since a bot may choose at random.
SECONDS = 2.0  # For all of a bot's answers after the first, and for any one of them.

_REFERENCE_ASKINGS = 6
_EXPERT_ASKINGS = 2
_REFERENCE_SECONDS = 5.0
_SURVEYS_KEPT = 16
_SOURCE_MOVES = 600  # The positions are drawn from so many moves of play,
_LONGEST_GAME = 150  # in games that are cut off after so many.
_MOST_CRASHES = 3
_OBVIOUS_FROM = 0.8

Moves = dict[str, list[str]]  # By the key of a position, the legal moves that were given in it.


class Choices(TypedDict):
    """It is JSON, so that it can be stored."""

    moves: Moves
    is_obvious: bool  # Whether it plays much as the starter or a built-in level does.
    shingles: list[int]  # Of its code.


class Survey(NamedTuple):
    """The positions, and how the starter and the levels play in them."""

    positions: dict[str, AnyTurn]
    references: list[Moves]

    def choices(self, agent: Agent, code: Sequence[int] = (), seconds: float = inf) -> Choices:
        moves = _ask(agent, self.positions, ASKINGS, seconds)
        likenesses = (self._likeness(moves, reference) for reference in self.references)
        is_obvious = max(likenesses) >= _OBVIOUS_FROM
        return {"moves": moves, "is_obvious": is_obvious, "shingles": list(code)}

    def _likeness(self, moves: Moves, reference: Moves) -> float:
        """From 0 to 1. It is high also for a bot that takes the first or last of the same moves."""
        keys = [key for key in moves if key in reference]
        if not keys:
            return 0

        def takes_end(key: str, as_listed: bool, last: bool) -> bool:
            move, given = moves[key][0], reference[key]
            legal = self.positions[key].legal if as_listed else None
            end = sorted({move, *given}, key=legal.index if legal else None)[-1 if last else 0]
            # Where the reference has many moves to choose from, the samples may miss the end.
            return move == end and (move in given or 2 * len(set(given)) > len(given))

        shared = fmean(fmean(a == b for a, b in product(moves[x], reference[x])) for x in keys)
        own = sqrt(prod(fmean(_steadiness(each[x]) for x in keys) for each in (moves, reference)))
        orders = product((True, False), repeat=2)
        ends = (fmean(takes_end(key, *order) for key in keys) for order in orders)
        return max(shared / own if own else 0, *ends)


_surveys: dict[tuple[type[AnyGame], str], Survey] = {}  # A class's bots all share one.


def probe(config: Config, bot: Bot) -> Choices:
    """A worker's job, for a bot that is built. A slow or broken bot gives fewer moves."""
    game = config.open_game()
    limits = replace(config.limits, move_seconds=min(config.limits.move_seconds, SECONDS))
    config = config._replace(limits=limits, game_seconds=inf)
    key = type(game), jsonl.dump([config.options, config.seed])
    if (found := _surveys.get(key)) is None:
        source = starter(game.name, Path(PYTHON.starter)).encode()
        with started(config, read_upload("starter", [(PYTHON.starter, source)]).bot) as player:
            found = survey(game, config.seed, player.agent)
        if len(_surveys) >= _SURVEYS_KEPT:
            _surveys.clear()
        _surveys[key] = found
    with started(config, bot) as player:
        return found.choices(player.agent, shingles(game.name, bot), SECONDS)


def survey(game: AnyGame, seed: int, starters_agent: Agent) -> Survey:
    levels = {name: registry.agent(game.name, name) for name in registry.levels(game.name)}
    quick = [agent for agent in levels.values() if not isinstance(agent, LazyExpert)]
    positions = _positions(game, quick, seed)
    askings = [(agent, _REFERENCE_ASKINGS) for agent in (starters_agent, *quick)]
    askings += [(levels["expert"], _EXPERT_ASKINGS)] if "expert" in levels else []
    references = [_ask(agent, positions, times, _REFERENCE_SECONDS) for agent, times in askings]
    return Survey(positions, references)


def _positions(game: AnyGame, levels: Sequence[Agent], seed: int) -> dict[str, AnyTurn]:
    """Different positions that offer a choice, from games in which any level makes each move."""
    rng, found = make_rng(seed, "probes"), {}
    match = Match(game, luck=rng)
    for _move in range(_SOURCE_MOVES):
        if not match.to_move or len(match.record.entries) > _LONGEST_GAME:
            match = Match(game, luck=rng)
            match.run()
        if match.to_move:
            turn = match.turn_for(match.to_move[0], rng)
            if turn.legal is None or len(turn.legal) > 1:
                found[sha256(jsonl.dump(turn.to_json()).encode()).hexdigest()[:8]] = turn
            match.ask(turn.seat, rng.choice(levels), rng)
    return dict(rng.sample(list(found.items()), min(POSITIONS, len(found))))


def _ask(agent: Agent, positions: dict[str, AnyTurn], askings: int, seconds: float) -> Moves:
    """Every position is asked once before any is asked again, in case the time runs out."""
    moves: Moves = {}
    deadline, crashes = None, 0
    for _asking, (key, turn) in product(range(askings), positions.items()):
        try:
            move = turn.game.parse(turn.view, agent(turn))
            turn.game.check(turn.view, move)
            moves.setdefault(key, []).append(move)
        except BadInput:
            pass  # A bot that remembers earlier turns can be led to an illegal move here.
        except Forfeit as fault:
            crashes += 1
            if isinstance(agent, Program):
                agent.stop()
            if isinstance(fault, BotTimeout) or crashes == _MOST_CRASHES:
                break
        deadline = deadline or monotonic() + seconds
        if monotonic() > deadline:
            break
    return moves


def _steadiness(moves: Sequence[str]) -> float:
    """The chance that two answers in one position are the same."""
    pairs = len(moves) * (len(moves) - 1)
    return (sum(map(moves.count, moves)) - len(moves)) / pairs if pairs else 1
