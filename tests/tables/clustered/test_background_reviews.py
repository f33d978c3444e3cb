"""Class members' games are reviewed with nobody asking, by whichever process gets to them."""

import asyncio
import threading

import pytest

from facedown.coach.review import review
from facedown.coaching import background, models, service
from tests.coaching.helpers import finished_game
from tests.tables.clustered.cluster import eventually, on_one_server, on_two_servers


class Reviewer:
    """Stands for the worker processes. It notes whose seats it was asked for."""

    def __init__(self):
        self.asked, self.may_answer = [], threading.Event()
        self.may_answer.set()

    async def __call__(self, record, seats, on_progress):
        self.asked.append((record.game.name, *seats))
        while not self.may_answer.is_set():
            await asyncio.sleep(0.01)
        return review(record, seats=seats)


@pytest.fixture
def reviewer(monkeypatch):
    monkeypatch.setattr(service, "review_in_worker", reviewer := Reviewer())
    return reviewer


def enrol(cluster, *names):
    cluster.sql(
        "INSERT INTO classes (id, name, time_zone, archived, created)"
        " VALUES ('c', 'C', 'UTC', false, 0)"
    )
    for name in names:
        cluster.sql(
            "INSERT INTO members (class_id, player_id, nickname, created)"
            " SELECT 'c', id, name, 0 FROM players WHERE name = :name",
            name=name,
        )


def stored(cluster):
    return len(cluster.sql("SELECT * FROM losses"))


def wake(cluster):
    for server in cluster.servers:
        server.call(server.services.reviews.wake)


def test_each_members_seat_is_reviewed_once_and_nobody_elses(cluster, ada, bob, eve, reviewer):
    enrol(cluster, "Ada", "Bob")
    theirs = finished_game(eve, "seabattle")
    finished_game(ada, "seabattle", bob)
    eventually(lambda: stored(cluster) == 2)
    assert sorted(reviewer.asked) == [("seabattle", 0), ("seabattle", 1)]
    mistakes = cluster.sql("SELECT * FROM mistakes")
    assert mistakes
    ada.see(f"/tables/{mistakes[0].table_id}/review")
    assert cluster.sql("SELECT * FROM mistakes") == mistakes

    # Each database sums them by a query of its own.
    ada.see(f"{theirs}/review")
    overview = cluster.last.call(cluster.last.services.overview.of_class, "c")
    assert [list(row["games"]) for row in overview["students"]] == [["seabattle"]] * 2
    top = overview["mistakes"][0]
    assert top["times"] == sum(row.times for row in mistakes if row.kind == top["kind"])


@on_one_server
def test_a_review_that_a_restart_cuts_short_is_made_again(cluster, ada, reviewer):
    enrol(cluster, "Ada")
    reviewer.may_answer.clear()
    finished_game(ada)
    eventually(lambda: reviewer.asked)
    cluster.restart()
    reviewer.may_answer.set()
    eventually(lambda: stored(cluster) == 1)


@on_two_servers
def test_a_dead_processs_claim_is_taken_over_when_it_expires(cluster, ada, reviewer):
    place = models.TableSeat(finished_game(ada).split("/")[-1], 0)
    claim = (models.claim, cluster.first.services.database, place, cluster.time, cluster.time + 5)
    assert [cluster.first.call(*claim) for _ in range(2)] == [True, False]
    enrol(cluster, "Ada")
    cluster.time += 5
    wake(cluster)
    eventually(lambda: stored(cluster) == 1)
    assert not cluster.first.call(*claim)


@on_one_server
def test_set_games_go_first_and_a_damaged_game_stops_nothing(cluster, ada, reviewer, monkeypatch):
    monkeypatch.setattr(background, "AT_ONCE", 1)
    ids = []
    for game in ("hitblow", "seabattle", "pigtail", "pigtail"):
        cluster.time += 1
        ids.append(finished_game(ada, game).split("/")[-1])
    cluster.sql("UPDATE tables SET occasion = 'event', back = '/' WHERE id = :id", id=ids[0])
    cluster.sql("UPDATE entries SET line = '{' WHERE table_id = :id", id=ids[3])
    enrol(cluster, "Ada")
    wake(cluster)
    eventually(lambda: stored(cluster) == 3)
    assert reviewer.asked == [("hitblow", 0), ("pigtail", 0), ("seabattle", 0)]
    assert ada.see("/progress")["pending"] == 0
