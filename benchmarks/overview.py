"""Time to answer a class's overview, with 600 students and 100,000 finished games.

./dev bench overview [--db URL]     URL is an empty database; by default, a new SQLite file

Half of the games are between two students, and half against the computer, spread over the four
games. Each student's seat has a loss and up to six kinds of mistake. A third of the games were
set by the teacher, the latest 600 are closed, and 300 more are running.
The rows are made up, since the overview replays no game.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from random import Random
from typing import Any

from fastapi.testclient import TestClient
from sqlalchemy import Engine, Table, create_engine, insert, select

import facedown
from facedown import registry
from facedown.classroom.schema import class_teachers, classes, members, teachers
from facedown.db.connect import open_engine
from facedown.db.database import Database
from facedown.db.outcomes import mistakes, outcomes
from facedown.db.schema import accounts, losses, metadata, players, results, seats, tables
from facedown.engine.record import stored_rules
from facedown.environment import Environment
from facedown.server.app import create_app
from facedown.server.services import Services

STUDENTS, GAMES, CLOSED, RUNNING = 600, 100_000, 600, 300
RUNS = 21
GOAL_SECONDS = 0.3


class Rows:
    """A term's rows, gathered in memory and then inserted in one transaction."""

    def __init__(self) -> None:
        self._rows: defaultdict[Table, list[dict[str, Any]]] = defaultdict(list)
        self._rng = Random(1)
        self._now = time.time()
        self._students = [self._new_id() for _ in range(STUDENTS)]
        self._rules = {name: stored_rules(registry.open_game(name)) for name in facedown.GAMES}

    def add_class(self, teacher_id: str) -> None:
        self._add(teachers, player_id=teacher_id)
        self._add(classes, id="class", name="Automata", time_zone="UTC", archived=False)
        self._add(class_teachers, class_id="class", player_id=teacher_id)
        for number, player_id in enumerate(self._students):
            self._add(players, id=player_id, name=f"Student {number}")
            self._add(accounts, student_id=str(number), player_id=player_id, password="!")
            self._add(members, class_id="class", player_id=player_id, nickname=str(number))

    def add_game(self, number: int) -> None:
        table_id, game = self._new_id(), self._rng.choice(facedown.GAMES)
        finished = self._now - (GAMES - number) * 60 if number < GAMES else None
        closed_until = self._now + 3600 if GAMES - CLOSED <= number < GAMES else None
        occasion = None
        if closed_until or number % 3 == 0:
            occasion = "closed" if closed_until else f"event-{number // 3000}"
        what = {"game": game, "occasion": occasion}
        when = {"finished": finished, "closed_until": closed_until}
        rules = {"options": "{}", "rules": self._rules[game]}
        self._add(tables, id=table_id, private=True, **what, **when, **rules)
        first, second = self._rng.sample(self._students, 2)
        winner = self._rng.choice([0, 0, 1, 1, None])
        for seat, player_id in enumerate((first, second if number % 2 or not finished else None)):
            key = {"table_id": table_id, "seat": seat}
            agent = None if player_id else "classic"
            self._add(seats, **key, name="Name", player_id=player_id, agent=agent)
            if player_id and finished:
                outcome = {None: "tied", seat: "won"}.get(winner, "lost")
                self._add_review(key, {"player_id": player_id, **what}, outcome, finished)
        if finished:
            scores = {"first_score": 0, "second_score": 0, "cut_short": False}
            counts = {"first_counts": True, "second_counts": True}
            self._add(results, table_id=table_id, winner=winner, **scores, **counts)

    def save(self, engine: Engine) -> None:
        with engine.begin() as connection:
            for table in metadata.sorted_tables:
                if rows := self._rows.pop(table, None):
                    for start in range(0, len(rows), 1000):
                        connection.execute(insert(table), rows[start : start + 1000])
                    print(f"{len(rows):7} {table.name}")

    def _add_review(
        self, key: dict[str, Any], copied: dict[str, Any], outcome: str, finished: float
    ) -> None:
        judged, mean = self._rng.randint(5, 40), self._rng.random() / 5
        owner = key | copied
        self._add(losses, **key, mean=mean)
        review = {"judged": judged, "loss": mean * judged}
        self._add(outcomes, **owner, outcome=outcome, active=finished, **review)
        for kind in self._rng.sample(range(8), self._rng.randint(0, 6)):
            worst = {"step": 1, "loss": self._rng.random()}
            self._add(mistakes, **owner, kind=f"kind-{kind}", times=1 + kind % 3, **worst)

    def _add(self, table: Table, **values: Any) -> None:
        self._rows[table].append(values | ({"created": self._now} if "created" in table.c else {}))

    def _new_id(self) -> str:
        return self._rng.randbytes(8).hex()


def measure(url: str) -> None:
    engine = open_engine(url)
    with engine.connect() as connection:
        if connection.execute(select(players).limit(1)).first():
            sys.exit("The database must be empty.")
    with TestClient(create_app(Services(Database(engine), Environment()))) as client:
        token = client.post("/api/guests", json={"name": "Teacher"}).json()["token"]
    with engine.connect() as connection:
        teacher_id = connection.execute(select(players.c.id)).scalar_one()
    rows = Rows()
    rows.add_class(teacher_id)
    for number in range(GAMES + RUNNING):
        rows.add_game(number)
    filling = create_engine(engine.url)  # The server's own engine limits each statement's time.
    rows.save(filling)
    if engine.dialect.name == "postgresql":  # During a term, autovacuum would have done this.
        with filling.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM ANALYZE")
    filling.dispose()

    times = []
    with TestClient(create_app(Services(Database(engine), Environment()))) as client:
        for _ in range(1 + RUNS):
            start = time.perf_counter()
            reply = client.get(
                "/api/classes/class/overview", headers={"Authorization": f"Bearer {token}"}
            )
            times.append(time.perf_counter() - start)
    overview = reply.json()
    totals = [each for student in overview["students"] for each in student["games"].values()]
    assert sum(x["won"] + x["tied"] + x["lost"] for x in totals) == GAMES * 3 // 2
    assert sum(bool(mistake["example"]) for mistake in overview["mistakes"]) == 20
    first, *later = times
    print(f"first request, which imports the coaches: {first:.3f} s")
    print(f"next {RUNS}: median {statistics.median(later):.3f} s, slowest {max(later):.3f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--db", metavar="URL")
    with tempfile.TemporaryDirectory() as folder:
        measure(parser.parse_args().db or f"sqlite:///{folder}/games.db")
    print(f"goal: {GOAL_SECONDS} s")


if __name__ == "__main__":
    main()
