"""How a long run of games reports to its caller. The library itself prints nothing."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from facedown.engine.agent import Agent
from facedown.engine.expert import Progress, must_prepare
from facedown.engine.game import AnyGame


def _prepare(agent: Agent, game: AnyGame) -> None:
    if must_prepare(agent, game):
        agent.prepare(game)


class Callbacks(NamedTuple):
    """The defaults are silent."""

    # Receives each notice, as a translated sentence.
    say: Callable[[str], None] = lambda sentence: None
    # Compiles or loads an expert, which may take long enough to need a notice.
    prepare: Callable[[Agent, AnyGame], None] = _prepare
    # Entered around each long phase, so that a terminal can open and close a progress bar.
    progress: Callable[[], AbstractContextManager[Progress]] = lambda: nullcontext(lambda *_: None)


SILENT = Callbacks()
