"""`facedown bot`"""

import sys
from functools import partial
from typing import Annotated

import typer

from facedown import catalog
from facedown.bots.faults import Forfeit
from facedown.bots.limits import MOVE_SECONDS
from facedown.bots.player import is_outside, outside
from facedown.bots.turn_lines import numbered, read_turn
from facedown.cli.common import MoveTime, Seed, emit, prepare
from facedown.core.agent import Agent, AnyTurn
from facedown.core.errors import BadInput
from facedown.core.language import _
from facedown.core.luck import make_rng


def bot(
    agent: Annotated[str, typer.Argument(metavar="AGENT", help=", ".join(catalog.AGENTS))],
    seed: Seed = None,
    move_time: MoveTime = MOVE_SECONDS,
) -> None:
    if not is_outside(agent):
        catalog.require_agent(agent)
        _answer(partial(_built_in, agent), seed)
        return
    with outside(agent, move_time) as program:
        _answer(program, seed)


def _built_in(name: str, turn: AnyTurn) -> str:
    agent = catalog.agent(turn.game.name, name)
    prepare(agent, turn.game)
    return agent(turn)


def _answer(agent: Agent, seed: int | None) -> None:
    rng = make_rng(seed)
    for number, line in numbered(sys.stdin.buffer):
        try:
            emit(agent(read_turn(line, rng)))
        except (BadInput, Forfeit) as error:
            message = _("Standard input, line {line}: {cause}")
            raise BadInput(message.format(line=number, cause=error)) from None
