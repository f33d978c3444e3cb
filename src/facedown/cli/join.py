"""`facedown join`"""

import sys
from typing import Annotated

import typer

from facedown import catalog, jsonl
from facedown.bots.faults import Forfeit
from facedown.bots.limits import MOVE_SECONDS
from facedown.bots.player import computer, is_outside
from facedown.cli.common import (
    AsJson,
    Bestiary,
    Encoding,
    MoveTime,
    Options,
    Seed,
    emit,
    open_game,
    prepare,
)
from facedown.cli.play import HUMAN
from facedown.engine.agent import make_rng
from facedown.errors import BadInput
from facedown.i18n import _
from facedown.jsonl import Json
from facedown.text import printable


def join(
    link: Annotated[
        str, typer.Argument(metavar="LINK", help=_("A table's link, or a server's address."))
    ],
    agent: Annotated[
        str, typer.Argument(metavar="AGENT", help=_("An agent, a bot's file, or cmd:PROGRAM."))
    ],
    name: Annotated[str | None, typer.Option(help=_("The name that other players see."))] = None,
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help=_("Open a new table of this game."))
    ] = None,
    options: Options = None,
    bestiary: Bestiary = None,
    encoding: Encoding = None,
    vs: Annotated[
        str | None,
        typer.Option(metavar="AGENT", help=_("At a new table: one of the server's agents.")),
    ] = None,
    seat: Annotated[int | None, typer.Option(min=0, max=1, help=_("Your seat."))] = None,
    seed: Seed = None,
    move_time: MoveTime = MOVE_SECONDS,
    as_json: AsJson = False,
) -> None:
    from facedown.bots.client import Client, play_remote, read_link

    home, table_id = read_link(link)
    if table_id is None and game is None:
        raise BadInput(_("Give a table's link, or open a new table with --game."))
    if table_id is not None and (game or options or bestiary or vs or seat is not None):
        raise BadInput(_("--game, -o, --vs and --seat are for a new table. Give only the address."))
    # Not the command, which may hold a path or a secret.
    client = Client(home, name or ("bot" if is_outside(agent) else agent), _tell)
    if game is None:
        invitation = client.ask(f"/tables/{table_id}/invitation")
        chosen = catalog.open_game(invitation["game"], invitation["options"])
    else:
        chosen = open_game(game, options, bestiary, encoding)
    # The bot starts first, so that one which cannot does not use up a seat.
    with computer(chosen.name, agent, move_time) as player:
        prepare(player.agent, chosen)
        if table_id is None:
            wish = {"game": game, "options": chosen.whole_options(), "opponent": vs or HUMAN}
            table_id = client.ask("/tables", wish | {"seat": seat or 0})["id"]
            share = client.ask(f"/tables/{table_id}/share", key="url")
            _tell(_("The table is at {link}").format(link=share["url"]))
        else:
            client.insist(f"/tables/{table_id}/join", {})
        try:
            table = play_remote(client, table_id, chosen, player.agent, make_rng(seed))
        except Forfeit as fault:
            raise BadInput(str(fault)) from None
    if as_json:
        emit(jsonl.dump({key: table[key] for key in ("id", "game", "seat", "result")}))
    else:
        print(_outcome(table))


def _tell(news: str) -> None:
    print(printable(news), file=sys.stderr)


def _outcome(table: Json) -> str:
    winner = table["result"]["winner"]
    if winner is None:
        return _("The game is a tie.")
    return _("The bot won.") if winner == table["seat"] else _("The bot lost.")
