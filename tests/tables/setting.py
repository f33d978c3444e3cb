"""Opens set tables on a test server, as an assignment or an event does."""

from functools import partial

from facedown.tables.set_tables import Side, Terms, insert_set_tables, move_opening

BACK = "/classes/c/assignments/a"


def set_tables(server, pairs, game="pigtail", options=None, occasion="lesson", **terms):
    """The paths of new tables. Each of a pair is a test's guest or the name of an agent."""
    services, call = server.services, server.client.portal.call

    def side(who):
        if isinstance(who, str):
            return Side(agent=who)
        return Side(call(services.players.holder_of, who.token).id)

    chosen = call(services.tables.choose_game, None, game, options or {})
    sides = {services.environment.new_id(): tuple(map(side, pair)) for pair in pairs}
    terms, now = Terms(occasion, BACK, **terms), services.environment.now()
    insert = partial(insert_set_tables, game=chosen, terms=terms, sides=sides, now=now)
    call(services.database.transaction, insert)
    return [f"/tables/{table_id}" for table_id in sides]


def open_at(server, moment, occasion="lesson"):
    move = partial(move_opening, occasion=occasion, closed_until=moment)
    server.client.portal.call(server.services.database.transaction, move)
