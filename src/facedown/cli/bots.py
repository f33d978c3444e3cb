"""The commands for bot writers: `bot`, `new-bot` and `check-bot`."""

import os
import shlex
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from facedown import catalog
from facedown.bots.faults import Forfeit
from facedown.bots.launch import split
from facedown.bots.limits import MOVE_SECONDS, Limits
from facedown.bots.player import OUTSIDE, is_outside, outside
from facedown.bots.turn_lines import numbered, read_turn
from facedown.cli.common import (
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
from facedown.engine.agent import Agent, AnyTurn, make_rng
from facedown.engine.turn import SEATS
from facedown.errors import BadInput
from facedown.files import write_output
from facedown.i18n import _, format_number, ngettext
from facedown.text import printable, quote

if TYPE_CHECKING:
    from facedown.bots.check import DiagnosedBot, Finding
    from facedown.engine.game import AnyGame
    from facedown.tournaments.submissions import Submission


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


FAULTY = 1


def new_bot(
    game: GameName,
    file: Annotated[
        Path, typer.Argument(metavar="[FILE]", help=_("End it in .js for JavaScript."))
    ] = Path("my_bot.py"),
) -> None:
    from facedown.bots.starters import starter

    source = starter(game, file)
    with suppress(OSError):  # Writing the file then says what is wrong.
        file.parent.mkdir(parents=True, exist_ok=True)
    write_output(file, source.encode())
    message = _("{file} is ready to play. Change it at the word IMPROVE, and check it with:")
    print(message.format(file=file))
    print(f"    facedown check-bot {game} {shlex.quote(str(file))}")


def check_bot(
    game: GameName,
    bot: Annotated[
        str,
        typer.Argument(
            metavar="BOT",
            help=_("A bot's file, folder or zip file, a course site's download, or cmd:PROGRAM."),
        ),
    ],
    options: Options = None,
    bestiary: Bestiary = None,
    encoding: Encoding = None,
    seed: Seed = None,
    move_time: MoveTime = MOVE_SECONDS,
) -> None:
    from facedown.bots.check import DiagnosedBot
    from facedown.tournaments.submissions import read_alone

    chosen, limits = open_game(game, options, bestiary, encoding), Limits(move_time)
    if bot.startswith(OUTSIDE):
        works = [_check(DiagnosedBot(split(bot.removeprefix(OUTSIDE)), limits, None), chosen, seed)]
    elif os.path.exists(bot):  # noqa: PTH110
        first, *others = read_alone(Path(bot))
        if first.refusal and not others:
            raise BadInput(first.not_entered())
        works = [_check_submission(first, limits, chosen, seed)]
        for each in others:
            print()
            works.append(_check_submission(each, limits, chosen, seed))
        if others:
            summary = _("Bots that work: {working} of {total}.")
            print("", summary.format(working=sum(works), total=len(works)), sep="\n")
    else:
        message = _("{bot} is not a file. Name a bot's file, or cmd:PROGRAM.")
        raise BadInput(message.format(bot=quote(bot)))
    if not all(works):
        raise typer.Exit(FAULTY)


def _check_submission(
    submission: "Submission", limits: Limits, game: "AnyGame", seed: int | None
) -> bool:
    """It runs as in a tournament: confined, and without its neighbours."""
    from facedown.bots.check import DiagnosedBot
    from facedown.bots.sandbox import Sandbox, support
    from facedown.tournaments.submissions import unpacked

    if submission.refusal:
        print(submission.not_entered())
        return False
    bot = submission.bot
    message = _("{name} starts from {file}.")
    print(message.format(name=bot.name, file=submission.started), flush=True)
    with unpacked(bot) as (folder, words):
        sandbox = Sandbox(folder, support(), subfolder=bot.subfolder)
        return _check(DiagnosedBot(words, limits, sandbox), game, seed)


def _check(diagnosed: "DiagnosedBot", game: "AnyGame", seed: int | None) -> bool:
    from facedown.bots.check import OPPONENTS

    print(diagnosed.limits.describe()[0], file=sys.stderr)  # A silent bot uses it all.
    try:
        for opponent, seat in ((opponent, seat) for opponent in OPPONENTS for seat in SEATS):
            played = diagnosed.play(game, opponent, seat, seed)
            outcome = _outcome(played.score, forfeited=played.forfeit is not None)
            print(outcome.format(seat=seat, opponent=opponent), flush=True)
            if played.forfeit:
                _explain(diagnosed.finding(played.forfeit.why))
                return False
    finally:
        diagnosed.stop(patiently=True)
    message = ngettext(
        "The bot works. It made {count} move, and the slowest took {seconds} s.",
        "The bot works. It made {count} moves, and the slowest took {seconds} s.",
        diagnosed.moves,
    )
    print(message.format(count=diagnosed.moves, seconds=format_number(diagnosed.slowest, ".3f")))
    return True


def _outcome(score: float, *, forfeited: bool) -> str:
    if forfeited:
        return _("Seat {seat} against {opponent}: forfeited.")
    if score == 1:
        return _("Seat {seat} against {opponent}: won.")
    if score:
        return _("Seat {seat} against {opponent}: tied.")
    return _("Seat {seat} against {opponent}: lost.")


def _explain(finding: "Finding") -> None:
    print("", printable(finding.cause), *finding.advice, sep="\n")
    print("", _("The turn line was:"), f"    {printable(finding.turn_line)}", sep="\n")
    if finding.log:
        print("", _("The end of its log:"), *(f"    {line}" for line in finding.log), sep="\n")
