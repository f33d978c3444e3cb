"""A guest who signs in brings their games and discoveries along."""

from facedown.accounts import models as accounts_models
from facedown.accounts.models import Account, HeldSeat
from facedown.db.database import Database
from facedown.db.events import EventBus
from facedown.db.rows import Event, PassSeat, Write
from facedown.uploads import models as uploads_models


async def merge_guest(database: Database, event_bus: EventBus, guest_id: str, to: Account) -> None:
    """A game against the account itself stays the guest's, as nobody may hold both seats."""
    taken = {held.table_id for held in await accounts_models.seats_of(database, to.player_id)}
    passing = [
        x for x in await accounts_models.seats_of(database, guest_id) if x.table_id not in taken
    ]
    found = (await accounts_models.profile(database, guest_id)).discoveries
    await event_bus.commit(
        [
            *(discovery._replace(player_id=to.player_id) for discovery in found),
            *(write for held in passing for write in _pass(held, to.player_id, to.name)),
            Event("player", to.player_id),
        ]
    )
    # No key in the database forbids it, so the account may have taken the other seat meanwhile.
    now_held = {
        (x.table_id, x.seat) for x in await accounts_models.seats_of(database, to.player_id)
    }
    doubled = [held for held in passing if (held.table_id, 1 - held.seat) in now_held]
    await event_bus.commit(
        [write for held in doubled for write in _pass(held, guest_id, held.name)]
    )
    await uploads_models.pass_on(database, guest_id, to.player_id)


def _pass(held: HeldSeat, player_id: str, name: str) -> list[Write]:
    return [PassSeat(held.table_id, held.seat, player_id, name), Event("seats", held.table_id)]
