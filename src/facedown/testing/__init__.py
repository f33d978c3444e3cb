"""The conformance suite, which `facedown check-game` runs. A game's own tests can call it too:

    from facedown.testing import assert_sound

    def test_my_game_is_sound():
        assert_sound("liars_dice.py", {"sides": 3})

search.py       visits positions: breadth first, and then in random games
rules.py        what must hold at each position and for each move
values.py       what a game's methods may return
tables.py       the faults of the tables, each with a game that shows it
purity.py       finds luck, clocks and changes of state in the rules
secrets.py      finds secrets that show, by comparing twin games
knowledge.py    what each seat can learn
findings.py     collects the faults, and stops code that never returns
report.py       the result, in words and as JSON
submissions.py  checks a class's games, each by worker.py in the sandbox
"""

from collections.abc import Callable, Mapping
from os import PathLike

from facedown import registry
from facedown.engine.game import AnyGame
from facedown.engine.spec import GameSpec
from facedown.engine.tutorial import GuidedGame
from facedown.errors import BadGame, BadInput
from facedown.i18n import _, labelled
from facedown.testing.findings import Broken, Findings
from facedown.testing.report import Fault, Report, Source
from facedown.testing.search import POSITIONS, Search

__all__ = ["POSITIONS", "Fault", "Report", "Source", "assert_sound", "check_game"]

GameToCheck = str | PathLike[str] | GameSpec
# The options, or a function that opens the game with them, given its name.
Setup = Mapping[str, object] | Callable[[str], AnyGame] | None


def check_game(
    game: GameToCheck, options: Setup = None, *, positions: int = POSITIONS, seed: int = 0
) -> Report:
    """Check a game, given by its file, its name or its `GAME`.

    So many `positions` are searched breadth first, and twice as many in random games, which
    `seed` picks. A file that fails to load is a fault. An unknown name or option raises
    BadOptions.
    """
    findings = Findings()
    report = Report(game.game.name if isinstance(game, GameSpec) else str(game))

    def check() -> None:
        with findings.at(None, seconds=10, passing=BadInput):
            spec = game if isinstance(game, GameSpec) else _load(game)
            report.game = spec.game.name
            opened = options(report.game) if callable(options) else spec.game(options)
            Search(spec, opened, findings, report, seed).run(positions)
            _check_tutorial(spec)

    findings.watch(check)
    report.faults = findings.faults()
    return report


def assert_sound(
    game: GameToCheck, options: Setup = None, *, positions: int = POSITIONS, seed: int = 0
) -> None:
    """`check_game`, for pytest. It raises AssertionError, which explains each fault."""
    __tracebackhide__ = True
    report = check_game(game, options, positions=positions, seed=seed)
    if report.faults:
        raise AssertionError("\n".join(report.explain()))


def _check_tutorial(spec: GameSpec) -> None:
    if spec.tutorial is None:
        return
    try:
        guided = GuidedGame(spec.game(spec.tutorial.options), spec.tutorial)
        while step := guided.step:
            guided.play(step.move)
    except BadInput as error:
        raise Broken("tutorial", labelled(_("A guided minute"), str(error))) from None


def _load(game: str | PathLike[str]) -> GameSpec:
    try:
        return registry.spec(registry.find(game))
    except BadGame as error:
        raise Broken("load", str(error)) from None
