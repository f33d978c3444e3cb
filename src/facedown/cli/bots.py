"""The commands for bot writers: `bot`, `new-bot` and `check-bot`."""

import os
import shlex
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from facedown import registry
from facedown.bots.faults import Forfeit
from facedown.bots.languages import LANGUAGES, MissingToolchain, split
from facedown.bots.limits import MOVE_SECONDS, Limits
from facedown.bots.player import OUTSIDE, is_outside, outside
from facedown.bots.turn_lines import numbered, read_turn
from facedown.cli import completion
from facedown.cli.common import (
    Encoding,
    GameFiles,
    GameName,
    ListFile,
    MoveTime,
    Options,
    Seed,
    emit,
    load_games,
    only_emitted,
    open_game,
    prepare,
)
from facedown.engine.agent import Agent, AnyTurn, make_rng
from facedown.errors import BadInput
from facedown.files import write_output
from facedown.i18n import _, format_number, join_list, ngettext
from facedown.text import printable, quote

if TYPE_CHECKING:
    from facedown.bots.check import CheckResult, Finding
    from facedown.bots.series import Played

FAULTY = 1  # The exit status when a checked bot does not work.


def bot(
    agent: Annotated[
        str,
        typer.Argument(
            metavar="AGENT", autocompletion=completion.agents, help=", ".join(registry.AGENTS)
        ),
    ],
    game_files: GameFiles = None,
    seed: Seed = None,
    move_time: MoveTime = MOVE_SECONDS,
) -> None:
    load_games(game_files)
    known = dict.fromkeys(registry.AGENTS)
    if agent not in known:  # Only then, as this imports every game.
        known |= dict.fromkeys(x for game in registry.names() for x in registry.agents(game))
    if not is_outside(agent, known):
        registry.require_agent(agent, known)
        _answer(partial(_built_in, agent), seed)
        return
    with outside(agent, move_time) as program:
        _answer(program, seed)


def _built_in(name: str, turn: AnyTurn) -> str:
    agent = registry.agent(turn.game.name, name)
    prepare(agent, turn.game)
    return agent(turn)


@only_emitted()
def _answer(agent: Agent, seed: int | None) -> None:
    rng = make_rng(seed)
    for number, line in numbered(sys.stdin.buffer):
        try:
            emit(agent(read_turn(line, rng)))
        except (BadInput, Forfeit) as error:
            message = _("Standard input, line {line}: {cause}")
            raise BadInput(message.format(line=number, cause=error)) from None


def new_bot(
    game: GameName,
    file: Annotated[
        Path,
        typer.Argument(
            metavar="[FILE]",
            help=_("Its ending picks the language: {suffixes}.").format(
                suffixes=join_list(language.suffixes[0] for language in LANGUAGES)
            ),
        ),
    ] = Path("my_bot.py"),
) -> None:
    from facedown.bots.starters import starter

    source = starter(game, file)
    with suppress(OSError):  # Writing the file then says what is wrong.
        file.parent.mkdir(parents=True, exist_ok=True)
    write_output(file, source.encode())
    message = _("{file} is ready to play. Change it at the word IMPROVE, and check it with:")
    print(message.format(file=file))
    print(f"    facedown check-bot {shlex.quote(game)} {shlex.quote(str(file))}")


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
    list_file: ListFile = None,
    encoding: Encoding = None,
    seed: Seed = None,
    move_time: MoveTime = MOVE_SECONDS,
) -> None:
    from facedown.bots.build import BuildFailed, build_at
    from facedown.bots.check import CheckCallbacks, check_program, check_submission
    from facedown.bots.submissions import Submission, read_alone

    chosen, limits = open_game(game, options, list_file, encoding), Limits(move_time)
    callbacks = CheckCallbacks(_print_time_limit, _print_game)

    def check(submission: Submission) -> bool:
        if submission.refusal:
            print(submission.not_entered())
            return False
        message = _("{name} starts from {file}.")
        print(message.format(name=submission.bot.name, file=submission.started), flush=True)
        try:
            built = build_at(Path(bot), submission.bot, registry.paths_of(chosen.name), print)
        except BuildFailed as failure:
            print("", *filter(None, (failure, failure.output)), sep="\n")
            return False
        return _print_result(check_submission(built, chosen, limits, seed, callbacks))

    def check_among_others(submission: Submission) -> bool:
        try:
            works = check(submission)
        except MissingToolchain as error:  # The bots in other languages can still be checked.
            print(error)
            works = False
        print()
        return works

    if bot.startswith(OUTSIDE):
        words = split(bot.removeprefix(OUTSIDE))
        works = [_print_result(check_program(words, chosen, limits, seed, callbacks))]
    elif os.path.exists(bot):  # noqa: PTH110
        first, *others = read_alone(Path(bot))
        if others:
            works = [check_among_others(each) for each in (first, *others)]
            summary = _("Bots that work: {working} of {total}.")
            print(summary.format(working=sum(works), total=len(works)))
        elif first.refusal:
            raise BadInput(first.not_entered())
        else:
            works = [check(first)]
    else:
        message = _("{bot} is not a file. Name a bot's file, or cmd:PROGRAM.")
        raise BadInput(message.format(bot=quote(bot)))
    if not all(works):
        raise typer.Exit(FAULTY)


def _print_time_limit(limits: Limits) -> None:
    """A bot that hangs uses all of it, so the user should know how long to wait."""
    print(limits.describe()[0], file=sys.stderr)


def _print_game(opponent: str, played: "Played") -> None:
    outcome = _outcome(played.score, forfeited=played.forfeit is not None)
    print(outcome.format(seat=played.seat, opponent=opponent), flush=True)


def _print_result(result: "CheckResult") -> bool:
    """Returns whether the bot works."""
    if result.finding:
        _explain(result.finding)
        return False
    message = ngettext(
        "The bot works. It made {count} move, and the slowest took {seconds} s.",
        "The bot works. It made {count} moves, and the slowest took {seconds} s.",
        result.moves,
    )
    print(message.format(count=result.moves, seconds=format_number(result.slowest, ".3f")))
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
