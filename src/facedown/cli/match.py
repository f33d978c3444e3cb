"""`facedown match`"""

import sys
from contextlib import closing
from typing import Annotated

import typer

from facedown import catalog, jsonl
from facedown.bots.player import computer
from facedown.bots.program import MOVE_SECONDS
from facedown.bots.series import Played, series
from facedown.cli.common import (
    AsJson,
    Bestiary,
    Encoding,
    GameName,
    MoveTime,
    Options,
    Seed,
    emit,
    open_game,
    prepare,
)
from facedown.i18n import _
from facedown.text import printable


def match(
    game: GameName,
    a: Annotated[
        str, typer.Argument(metavar="A", help=_("An agent, a bot's file, or cmd:PROGRAM."))
    ],
    b: Annotated[str, typer.Argument(metavar="B", help=_("Its opponent."))],
    options: Options = None,
    bestiary: Bestiary = None,
    encoding: Encoding = None,
    games: Annotated[int, typer.Option(min=1, help=_("They change seats each game."))] = 100,
    seed: Seed = None,
    move_time: MoveTime = MOVE_SECONDS,
    until_decided: Annotated[
        bool,
        typer.Option("--until-decided", help=_("Stop as soon as one is shown to be stronger.")),
    ] = False,
    judge: Annotated[
        int | None,
        typer.Option(
            min=0, metavar="N", help=_("How many moves of each to compare with best play.")
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    from facedown.bots.series_report import SeriesReport
    from facedown.terminal.progress import showing_progress

    chosen = open_game(game, options, bestiary, encoding)
    if judge is None:
        judge = catalog.unprepared_coach(game).quick_verdicts if catalog.has_coach(game) else 0
    report = SeriesReport(chosen, judged=judge, sequential=until_decided, seed=seed)
    with computer(game, a, move_time) as first, computer(game, b, move_time) as second:
        prepare(first.agent, chosen)
        prepare(second.agent, chosen)
        playing = series(chosen, first, second, games, seed)
        with closing(playing), showing_progress(quiet_seconds=5) as show:
            for number, played in enumerate(playing, 1):
                report.add(played)
                show(_("Playing"), number, games)
                if cause := _forfeit(number, played):
                    print(cause, file=sys.stderr)
                if report.is_decided:
                    break
    if judge:
        prepare(catalog.expert(game), chosen)
        with showing_progress(quiet_seconds=5) as show:
            report.judge(lambda done, total: show(_("Reviewing"), done, total))

    if as_json:
        emit(jsonl.dump(report.to_json()))
    else:
        print(*report.sentences(*catalog.shown_names((first.name, second.name))), sep="\n")


def _forfeit(number: int, played: Played) -> str | None:
    ending = played.forfeit
    if ending is None or ending.seat is None:
        return None
    name = played.match.record.players[ending.seat]
    message = _("Game {number}: {name} forfeits. {cause}")
    return printable(message.format(number=number, name=name, cause=ending.why))
