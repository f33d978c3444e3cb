"""Assignments at Hit and Blow, which a test wins by reading the code from the database."""

import json

import pytest

from facedown.coaching.background import BackgroundReviews

DAY = 24 * 60 * 60
# A test server's clock starts at 09:00 on 15 January 2027 in Madrid.
TOMORROW = "2027-01-16T09:00"
BEAT = {"kind": "beat", "opponent": "beginner"}
LOSS = {"kind": "loss", "opponent": "random", "games": 2, "loss": 0.1}
DEAL = {"kind": "deal", "opponent": "random"}


@pytest.fixture(autouse=True)
def no_reviews(monkeypatch):
    """The tests store the losses that they need."""

    async def nothing_to_do(self):
        return False

    monkeypatch.setattr(BackgroundReviews, "_review_some", nothing_to_do)


def try_to_set(teacher, class_id, task, **body):
    usual = {"title": "Homework", "game": "hitblow", "deadline": TOMORROW}
    return teacher.post(f"/classes/{class_id}/assignments", task=task, **usual | body)


def assign(teacher, class_id, task, **body):
    """The new assignment's path."""
    reply = try_to_set(teacher, class_id, task, **body)
    assert reply.status_code == 200, reply.text
    return f"/classes/{class_id}/assignments/{reply.json()['id']}"


def change(teacher, assignment, **body):
    return teacher.site.client.patch(f"/api{assignment}", json=body, headers=teacher.headers)


def start(student, assignment):
    reply = student.post(f"{assignment}/play")
    assert reply.status_code == 200, reply.text
    return f"/tables/{reply.json()['id']}"


def seen(student, assignment):
    """The assignment as its student's list has it."""
    path, _, id = assignment.rpartition("/")
    return next(x for x in student.see(path)["assignments"] if x["id"] == id)


def verdicts(student, assignment):
    """The earliest first."""
    return [game["verdict"] for game in reversed(seen(student, assignment)["progress"]["games"])]


def code_at(site, table):
    first = "select line from entries where table_id = ? and number = 0"
    return json.loads(site.sql(first, table.rpartition("/")[2])[0][0])["move"]


def win(student, table, loss=None):
    student.site.time += 1
    assert student.move(table, code_at(student.site, table)).json()["result"]["winner"] == 0
    if loss is not None:
        store_loss(student.site, table, loss)
    return table


def store_loss(site, table, loss):
    statement = "insert into losses (table_id, seat, mean) values (?, 0, ?)"
    site.sql(statement, table.rpartition("/")[2], loss)


def miss(student, table):
    """One wrong guess."""
    assert student.move(table, code_at(student.site, table)[::-1]).status_code == 200
