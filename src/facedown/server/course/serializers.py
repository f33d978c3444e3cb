"""Converts a table to the course API's JSON.

The course numbers its sides by who opened the game: 0 is the host. Someone in a browser may
open a table and take the second seat, so a side is not always the seat of that number.
"""

import hashlib
from collections.abc import Iterable

from facedown.engine.record import Ending
from facedown.engine.turn import Seat, other
from facedown.http.schemas import timestamp
from facedown.jsonl import Json
from facedown.server.course.models import Opening
from facedown.server.course.replies import Fault, success
from facedown.tables.lobby import with_options
from facedown.tables.models import PublicTable
from facedown.tables.table import Occupant, Table

GAME = "pigtail"
_SUITS = "SHCD"
_RANKS = (*map(str, range(1, 11)), "J", "Q", "K")
_LARGEST_NUMBER = 2**31 - 1
_NOBODY = 0
_TIE = -1


def number_of(id: str) -> int:
    """An id as a positive 32-bit integer, the same in every process."""
    return int.from_bytes(hashlib.sha256(id.encode()).digest()[:8]) % _LARGEST_NUMBER + 1


def fault_of(table: Table) -> Fault | None:
    """Why the game is not in play."""
    if table.is_over:
        return Fault.OVER
    return Fault.WAITING if table.free_seats else None


def last_move(table: Table, host: Seat) -> Json:
    last = table.match.view(None)["last"]  # Even a closed game shows a player their own move.
    if last is None:
        return {"last_code": "", "last_msg": "对局刚开始"}
    side, card = _side(last["seat"], host), last["card"]
    kind, action = (0, "从<牌库>翻开了一张") if last["drawn"] else (1, "从<手牌>打出了一张")
    taking = " 并拿走了<放置区>的卡牌" if last["taken"] else ""
    return {
        "last_code": f"{side} {kind} {card}",
        "last_msg": f"{side + 1}P {action} {card}{taking}",
    }


def poll_reply(table: Table, host: Seat, seat: Seat | None) -> bytes:
    if fault := fault_of(table):
        return fault.reply()
    return success(last_move(table, host) | {"your_turn": seat in table.to_move})


def final_record(table: Table, opening: Opening) -> Json:
    host, result = opening.seat, table.match.result
    assert result is not None
    view = table.view(host)
    out = {*view["hand"], *view["other"], *view["pile"]}
    pack = (suit + rank for suit in _SUITS for rank in _RANKS[: table.match.game.options["ranks"]])
    due = other(view["last"]["seat"]) if view["last"] else 0
    top = view["pile"][-1] if view["pile"] else "nil"
    if isinstance(ending := table.entries[-1], Ending) and ending.end != "forfeit":
        top = f"{_side(due if ending.seat is None else ending.seat, host)} overtime"
    return {
        "ID": number_of(table.id),
        "CreatedAt": timestamp(opening.created),
        "UpdatedAt": timestamp(table.updated),
        "DeletedAt": None,
        "uuid": table.id,
        "host_id": _number_of_occupant(table.occupants.get(host)),
        "client_id": _number_of_occupant(table.occupants.get(other(host))),
        "host_hand": ",".join(view["hand"]),
        "client_hand": ",".join(view["other"]),
        "card_group": ",".join(card for card in pack if card not in out),
        "card_placement": ",".join(view["pile"]),
        "top": top,
        "last": last_move(table, host)["last_code"],
        "turn": _side(due, host),
        "private": table.private,
        "finished": True,
        "winner": _TIE if result.winner is None else _side(result.winner, host),
    }


def index(found: Iterable[PublicTable]) -> list[Json]:
    """Oldest first, and only full packs: an old client counts on 52 cards."""
    full = (each for each, options in with_options(found) if options.get("ranks") == len(_RANKS))
    games = []
    for table, seats, _guests in sorted(full, key=lambda each: (each.table.created, each.table.id)):
        arrivals = sorted(seats.values(), key=lambda seat: (seat.created, seat.seat))
        host_id, client_id, *_ = *(number_of(seat.player_id or "") for seat in arrivals), _NOBODY
        games.append(
            {
                "uuid": table.id,
                "host_id": host_id,
                "client_id": client_id,
                "created_at": timestamp(table.created),
            }
        )
    return games


def _side(seat: Seat, host: Seat) -> int:
    return 0 if seat == host else 1


def _number_of_occupant(occupant: Occupant | None) -> int:
    if occupant is None:
        return _NOBODY
    return number_of(occupant.player.id if occupant.player else occupant.name)
