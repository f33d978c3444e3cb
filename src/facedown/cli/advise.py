"""`facedown advise`"""

import sys

from facedown import catalog
from facedown.bots.turn_lines import numbered, read_turn
from facedown.cli.common import Seed, emit, prepare
from facedown.core import jsonl
from facedown.core.errors import BadInput
from facedown.core.luck import make_rng


def advise(seed: Seed = None) -> None:
    rng = make_rng(seed)
    for _number, line in numbered(sys.stdin.buffer):
        try:
            turn = read_turn(line, rng)
            agent = catalog.expert(turn.game.name)
            prepare(agent, turn.game)
            advice = agent.expert.advise(turn)
        except BadInput as error:
            advice = {"error": str(error)}
        emit(jsonl.dump(advice))
