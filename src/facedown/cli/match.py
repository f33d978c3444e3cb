"""`facedown match`"""

from dataclasses import asdict
from typing import Annotated

import typer

from facedown.bots.player import computer
from facedown.bots.program import MOVE_SECONDS
from facedown.bots.series import Played, Tally, series
from facedown.cli.common import AsJson, GameName, MoveTime, Options, Seed, emit, open_game, prepare
from facedown.core import jsonl
from facedown.core.language import _
from facedown.core.text import printable


def match(
    game: GameName,
    a: Annotated[str, typer.Argument(metavar="A", help=_("An agent, or cmd:PROGRAM."))],
    b: Annotated[str, typer.Argument(metavar="B", help=_("Its opponent."))],
    options: Options = None,
    games: Annotated[int, typer.Option(min=1, help=_("They change seats each game."))] = 100,
    seed: Seed = None,
    move_time: MoveTime = MOVE_SECONDS,
    as_json: AsJson = False,
) -> None:
    from rich.console import Console
    from rich.progress import track

    chosen = open_game(game, options)
    tally = Tally()
    log = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    with computer(game, a, move_time) as first, computer(game, b, move_time) as second:
        prepare(first.agent, chosen)
        prepare(second.agent, chosen)
        progress = track(
            series(chosen, first, second, games, seed),
            _("Playing"),
            total=games,
            console=log,
            transient=True,
            disable=not log.is_terminal,
        )
        for number, played in enumerate(progress, 1):
            tally.add(played)
            if cause := _forfeit(number, played):
                log.print(cause)

    if as_json:
        emit(jsonl.dump({"game": game, "games": games, **asdict(tally)}))
    else:
        summary = _(
            "{a} against {b}: won {wins}, tied {ties}, lost {losses} ({forfeits} forfeited)"
        )
        print(summary.format(a=first.name, b=second.name, **asdict(tally)))


def _forfeit(number: int, played: Played) -> str | None:
    ending = played.forfeit
    if ending is None or ending.seat is None:
        return None
    name = played.match.record.players[ending.seat]
    message = _("Game {number}: {name} forfeits. {cause}")
    return printable(message.format(number=number, name=name, cause=ending.why))
