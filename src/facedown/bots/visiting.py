"""An agent at a table of a running server."""

from contextlib import closing, suppress
from http import HTTPStatus
from random import Random

from facedown import catalog
from facedown.bots.faults import Forfeit, refused
from facedown.bots.remote import Client, Refused
from facedown.core.agent import Agent, Turn
from facedown.core.errors import BadInput
from facedown.core.game import AnyGame
from facedown.core.jsonl import Json


def play_remote(client: Client, table_id: str, game: AnyGame, agent: Agent, rng: Random) -> Json:
    """Play to the end, and return the last table. Raises Forfeit."""
    try:
        return _play(client, table_id, game, agent, rng)
    except BaseException:
        # Our token goes with us, so the other player must not be left waiting for this seat.
        with suppress(BadInput):
            client.ask(f"/tables/{table_id}/leave", {})
        raise


def _play(client: Client, table_id: str, game: AnyGame, agent: Agent, rng: Random) -> Json:
    answered = -1  # A turn can come twice: after a lost connection, or the other's secret move.
    with closing(client.follow(table_id)) as tables:
        while (table := next(tables))["result"] is None:
            if table["options"] != game.options:  # The host may have a list of its own.
                game = catalog.open_game(game.name, table["options"])
            if table["seat"] in table["to_move"] and table["turn"] > answered:
                answered = table["turn"]
                view = table["view"]
                _send(client, table, agent(Turn(game.as_seen_in(view), table["seat"], view, rng)))
    return table


def _send(client: Client, table: Json, move: str) -> None:
    try:
        client.insist(f"/tables/{table['id']}/moves", {"move": move, "turn": table["turn"]})
    except Refused as refusal:
        if refusal.status == HTTPStatus.UNPROCESSABLE_ENTITY:
            raise Forfeit(refused(move, refusal)) from None
        if refusal.status != HTTPStatus.CONFLICT:  # That one means the game ended meanwhile.
            raise
