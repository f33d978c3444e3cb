"""The list of commands. Each imports what it needs only when it runs, to keep start-up short."""

from typing import Annotated

import typer

from facedown.cli import (
    automata,
    bots,
    check_game,
    coach,
    grade,
    join,
    match,
    new_game,
    play,
    puzzle,
    replay,
    server,
    solve,
    tournament,
    users,
)
from facedown.cli.usage import HELP_FLAGS
from facedown.i18n import _

app = typer.Typer(
    help=_("Four classic games of secrets and chance."),
    context_settings={"help_option_names": list(HELP_FLAGS)},
    pretty_exceptions_enable=False,
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"facedown {version('facedown')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, help=_("Show the version and leave.")),
    ] = False,
) -> None:
    pass


app.command(help=_("Serve the games to browsers."))(server.serve)
app.command(help=_("Play a game in the terminal."))(play.play)
app.command(help=_("Solve puzzles in the terminal."))(puzzle.puzzle)
app.command(help=_("Check and show saved games."))(replay.replay)
app.command(help=_("Grade each move of a saved game."))(coach.review)
app.command(help=_("Get help with a game that is played elsewhere."))(coach.paper)
app.command(help=_("Show your results in this terminal."))(coach.progress)
app.command(help=_("Write a starter game."))(new_game.new_game)
app.command(help=_("Check a game, and explain what is wrong with it."))(check_game.check_game)
app.command(help=_("Answer turn lines as a built-in agent."))(bots.bot)
app.command(help=_("Write a starter bot."))(bots.new_bot)
app.command(help=_("Try a bot, and explain what is wrong with it."))(bots.check_bot)
app.command(help=_("Seat a bot at a table of a running server."))(join.join)
app.command(help=_("Give the expert's advice on turn lines."))(coach.advise)
app.command(help=_("Compute best play from nothing."))(solve.solve)
app.command(help=_("Play two agents against each other."))(match.match)
app.command(help=_("Play a folder of bots against each other."))(tournament.tournament)
app.command(help=_("Grade a class's bots against the built-in levels."))(grade.grade)
app.command(help=_("Print or check the automata that the games run on."))(automata.automata)
app.add_typer(users.users, name="users")
app.command(help=_("Copy the SQLite database, even while it is served."))(server.backup)
