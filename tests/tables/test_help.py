"""Each seat records whether its person had advice while the game was unfinished."""

import pytest
from sqlalchemy import select

from facedown.db.schema import results, seats
from facedown.tables.models import is_unaided
from tests.coaching.helpers import finished_game, short_game
from tests.tables.clustered.test_advice import ways_to_advice

HELPING = ("paper", "play on", "retry", "review of a record")


def helped(site, path):
    found = "SELECT helped FROM seats WHERE table_id = ? ORDER BY seat"
    return [row[0] for row in site.sql(found, path.removeprefix("/tables/"))]


def test_advice_away_from_the_table_marks_the_unfinished_games(site, ada, bob):
    over, other_game = finished_game(ada), ada.open("hitblow")
    for name, ask in ways_to_advice(ada).items():
        path = short_game(ada, friend=bob, hints=True)
        assert ask().status_code == 200
        assert helped(site, path) == [name in HELPING, False], name
    assert not any(helped(site, over) + helped(site, other_game))


@pytest.mark.parametrize(
    ("how", "counts"), [("alone", True), ("hint", False), ("older", False), ("no move", False)]
)
def test_only_a_game_known_to_be_unaided_is_counted(site, ada, how, counts):
    path = short_game(ada)
    if how == "hint":
        ada.see(f"{path}/hint")
    if how == "older":
        site.sql("UPDATE seats SET helped = NULL")
    if how != "no move":
        ada.move(path, "draw")
    ada.move(path, "resign")
    asked = select(is_unaided(seats)).join_from(
        seats, results, seats.c.table_id == results.c.table_id
    )
    with site.engine.connect() as connection:
        assert connection.scalar(asked.where(seats.c.seat == 0)) is counts


def test_advice_that_cannot_be_recorded_is_not_given(site, ada):
    path = short_game(ada)
    refuse = "SELECT RAISE(ABORT, 'refused')"
    site.sql(f"CREATE TRIGGER refuse BEFORE UPDATE OF helped ON seats BEGIN {refuse}; END")
    assert ada.get(f"{path}/hint").status_code >= 400
