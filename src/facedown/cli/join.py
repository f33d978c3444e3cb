"""`facedown join` seats a bot at a table of a running server."""

import getpass
import os
import sys
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from facedown import jsonl, registry
from facedown.bots.faults import Forfeit
from facedown.bots.limits import MOVE_SECONDS
from facedown.bots.player import computer, is_outside
from facedown.cli import completion
from facedown.cli.common import (
    AsJson,
    Encoding,
    ListFile,
    MoveTime,
    Options,
    Seed,
    emit,
    open_game,
    prepare,
    say,
)
from facedown.cli.usage import number
from facedown.engine.agent import make_rng
from facedown.engine.list_game import whole_options
from facedown.engine.record import require_rules
from facedown.errors import BadInput, UnknownGame
from facedown.game_loader import HUMAN
from facedown.i18n import _, labelled
from facedown.jsonl import Json
from facedown.text import printable

if TYPE_CHECKING:
    from facedown.bots.client import Client

PASSWORD = "FACEDOWN_PASSWORD"


def join(
    link: Annotated[
        str, typer.Argument(metavar="LINK", help=_("A table's link, or a server's address."))
    ],
    agent: Annotated[
        str,
        typer.Argument(
            metavar="AGENT",
            autocompletion=completion.agents,
            help=_("An agent, a bot's file, folder or zip file, or cmd:PROGRAM."),
        ),
    ],
    name: Annotated[str | None, typer.Option(help=_("The name that other players see."))] = None,
    account: Annotated[
        str | None,
        typer.Option(
            metavar="STUDENT_ID",
            help=_("Sign in, with the password or slip code from a prompt or FACEDOWN_PASSWORD."),
        ),
    ] = None,
    game: Annotated[
        str | None,
        typer.Option(
            "--game",
            metavar="GAME",
            autocompletion=completion.games,
            help=_("Open a new table of this game. With a link: the file of its game."),
        ),
    ] = None,
    options: Options = None,
    list_file: ListFile = None,
    encoding: Encoding = None,
    vs: Annotated[
        str | None,
        typer.Option(
            metavar="AGENT",
            autocompletion=completion.agents,
            help=_("At a new table: one of the server's agents."),
        ),
    ] = None,
    seat: Annotated[
        int | None, typer.Option(parser=number(int, 0, 1), metavar="N", help=_("Your seat."))
    ] = None,
    seed: Seed = None,
    move_time: MoveTime = MOVE_SECONDS,
    as_json: AsJson = False,
) -> None:
    from facedown.bots.client import Client, play_remote, read_link

    password = os.environ.pop(PASSWORD, "")  # The bot, which may be another's, must not inherit it.
    address, table_id = read_link(link)
    if account is not None and name:
        raise BadInput(_("An account's name comes from the class list."))
    if table_id is None and game is None:
        raise BadInput(_("Give a table's link, or open a new table with --game."))
    is_new = game and not registry.is_path(game)  # At a link, a path only loads the table's game.
    if table_id is not None and (is_new or options or list_file or vs or seat is not None):
        raise BadInput(_("--game, -o, --vs and --seat are for a new table. Give only the address."))
    game = game and registry.find(game)
    known = registry.agents(game) if game else registry.AGENTS
    client = Client(address, say)
    with ExitStack() as stack:
        if account is None:
            # The command is never used as the name, as it may hold a path or a secret.
            client.enter_as_guest(name or ("bot" if is_outside(agent, known) else agent))
        else:
            password = password or _ask_password(account, address)
            stack.enter_context(client.signed_in(account, password))
        if table_id is not None or game is None:
            invitation = client.request(f"/tables/{table_id}/invitation")
            _require_same_rules(client, invitation["game"])
            chosen = registry.open_game(invitation["game"], invitation["options"])
        else:
            chosen = open_game(game, options, list_file, encoding)
            _require_same_rules(client, game)
        # The bot starts first, so that one which cannot does not use up a seat.
        player = stack.enter_context(computer(chosen.name, agent, move_time))
        prepare(player.agent, chosen)
        if table_id is None:
            body = {"game": game, "options": whole_options(chosen), "opponent": vs or HUMAN}
            table_id = client.request("/tables", body | {"seat": seat or 0})["id"]
            share = client.request(f"/tables/{table_id}/share", key="url")
            say(_("The table is at {link}").format(link=share["url"]))
        else:
            client.request_with_retries(f"/tables/{table_id}/join", {})
        try:
            table = play_remote(client, table_id, chosen, player.agent, make_rng(seed))
        except Forfeit as fault:
            raise BadInput(str(fault)) from None
    if as_json:
        emit(jsonl.dump({key: table[key] for key in ("id", "game", "seat", "result")}))
    else:
        print(_outcome(table))


def _ask_password(student_id: str, address: str) -> str:
    if sys.stdin.isatty():
        prompt = _("Password or slip code for {student_id} at {address}")
        with suppress(EOFError, UnicodeError):
            facts = {"student_id": printable(student_id), "address": printable(address)}
            if password := getpass.getpass(labelled(prompt.format(**facts), "")):
                return password
    message = _("No password was given. Type it at a terminal, or set {variable}.")
    raise BadInput(message.format(variable=PASSWORD))


def _require_same_rules(client: "Client", name: str) -> None:
    try:
        game = registry.spec(name).game
    except UnknownGame as error:
        advice = _("A game from a file must be loaded first, as with --game PATH.")
        raise BadInput(f"{error} {advice}") from None
    served = client.request(f"/games/{game.name}/rules", {"options": {}}, key="rules")
    require_rules(game, served.get("version"))


def _outcome(table: Json) -> str:
    winner = table["result"]["winner"]
    if winner is None:
        return _("The game is a tie.")
    return _("The bot won.") if winner == table["seat"] else _("The bot lost.")
