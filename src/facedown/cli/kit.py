"""`facedown new-bot` and `facedown check-bot`"""

import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from facedown.bots.launch import cannot_start, split
from facedown.bots.limits import MOVE_SECONDS, Limits
from facedown.bots.player import OUTSIDE
from facedown.cli.common import (
    Bestiary,
    Encoding,
    GameName,
    MoveTime,
    Options,
    Seed,
    open_game,
    unwritable,
)
from facedown.core.errors import BadInput
from facedown.core.language import _, figure, ngettext
from facedown.core.text import printable, quote
from facedown.core.turn import SEATS

if TYPE_CHECKING:
    from facedown.bots.cell import Cell
    from facedown.bots.checkup import Finding

FAULTY = 1


def new_bot(
    game: GameName,
    file: Annotated[
        Path, typer.Argument(metavar="[FILE]", help=_("End it in .js for JavaScript."))
    ] = Path("my_bot.py"),
) -> None:
    from facedown.bots.starters import starter

    source = starter(game, file)
    with suppress(OSError):  # Opening the file then says what is wrong.
        file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with file.open("x", encoding="utf-8") as new:
            new.write(source)
    except FileExistsError:
        message = _("{file} already exists. Give the new bot another name.")
        raise BadInput(message.format(file=file)) from None
    except OSError as error:
        raise unwritable(file, error) from None
    message = _("{file} is ready to play. Change it at the word IMPROVE, and check it with:")
    print(message.format(file=file))
    print(f"    facedown check-bot {game} {shlex.quote(str(file))}")


def check_bot(
    game: GameName,
    bot: Annotated[str, typer.Argument(metavar="BOT", help=_("A bot's file, or cmd:PROGRAM."))],
    options: Options = None,
    bestiary: Bestiary = None,
    encoding: Encoding = None,
    seed: Seed = None,
    move_time: MoveTime = MOVE_SECONDS,
) -> None:
    from facedown.bots.checkup import OPPONENTS, Patient

    chosen = open_game(game, options, bestiary, encoding)
    with _housed(bot) as (words, cell):
        patient = Patient(words, Limits(move_time), cell)
        print(patient.limits.describe()[0], file=sys.stderr)  # A silent bot uses it all.
        try:
            for opponent, seat in ((opponent, seat) for opponent in OPPONENTS for seat in SEATS):
                played = patient.play(chosen, opponent, seat, seed)
                outcome = _outcome(played.score, forfeited=played.forfeit is not None)
                print(outcome.format(seat=seat, opponent=opponent), flush=True)
                if played.forfeit:
                    _explain(patient.finding(played.forfeit.why))
                    raise typer.Exit(FAULTY)
        finally:
            patient.stop(patiently=True)
    message = ngettext(
        "The bot works. It made {count} move, and the slowest took {seconds} s.",
        "The bot works. It made {count} moves, and the slowest took {seconds} s.",
        patient.moves,
    )
    print(message.format(count=patient.moves, seconds=figure(patient.slowest, ".3f")))


@contextmanager
def _housed(bot: str) -> "Iterator[tuple[list[str], Cell | None]]":
    """A file, or a zip file, runs as in a tournament: confined, and without its neighbours."""
    from facedown.bots.cell import Cell, protection
    from facedown.tournaments.submissions import read_submissions, unpacked

    if bot.startswith(OUTSIDE):
        yield split(bot.removeprefix(OUTSIDE)), None
        return
    if not Path(bot).is_file():
        message = _("{bot} is not a file. Name a bot's file, or cmd:PROGRAM.")
        raise BadInput(message.format(bot=quote(bot)))
    with tempfile.TemporaryDirectory() as name:
        inbox = Path(name)
        try:
            shutil.copy(bot, inbox)
        except OSError as error:
            raise cannot_start(bot, error) from None
        found = read_submissions(inbox, out=inbox / ".results")
    if not found or found[0].refusal:
        cause = found[0].refusal if found else _("A tournament passes over files of this name.")
        raise BadInput(_("{file} is not entered. {cause}").format(file=bot, cause=cause))
    with unpacked(found[0].bot) as (folder, words):
        yield words, Cell(folder, protection())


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
