"""Puzzles at Hit and Blow, which a test solves from a student's own view by brute force."""

from dataclasses import replace
from itertools import permutations

import pytest

from facedown import registry
from facedown.classroom.assignments import service
from facedown.db.schema import metadata
from facedown.engine.match import Match
from tests.classroom.assigning import assign
from tests.server.site import Site

OPTIONS = {"length": 3, "symbols": 6}
ONE_FITS = {"kind": "puzzles", "count": 2, "theme": "only-one-fits"}


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("puzzles") / "games.db") as running:
        yield running


@pytest.fixture
def site(shared_site):
    """Emptying a server after each test is quicker than starting another."""
    start = shared_site.time
    yield shared_site
    shared_site.time = start
    with shared_site.engine.begin() as connection:
        for table in reversed(metadata.sorted_tables):
            connection.execute(table.delete())


@pytest.fixture(autouse=True)
def known_puzzles(monkeypatch):
    monkeypatch.setattr(service, "new_seed", lambda: "seed")
    registry.coach(registry.open_game("hitblow", OPTIONS))  # So that no process has to prepare it.


def assign_set(teacher, class_id, task=ONE_FITS, **body):
    """The path of its puzzles."""
    path = assign(teacher, class_id, task, **{"options": OPTIONS} | body)
    return path.replace("/assignments/", "/puzzles/")


def fitting(view):
    """The codes that agree with every answer so far."""

    def answer(code, guess):
        hits = sum(a == b for a, b in zip(code, guess, strict=True))
        return hits, len(set(code) & set(guess)) - hits

    codes = map("".join, permutations(view["symbols"], OPTIONS["length"]))
    return [
        code
        for code in codes
        if all(answer(code, x["code"]) == (x["hits"], x["near"]) for x in view["guesses"])
    ]


def solve(student, puzzle):
    [code] = fitting(student.see(puzzle)["question"]["view"])
    return student.post(puzzle, move=code)


def miss(student, puzzle):
    """Repeats the first guess, which is the same mistake in every disguise."""
    return student.post(puzzle, move=first_guess(student, puzzle))


def first_guess(person, puzzle):
    return first_guess_in(person.see(puzzle))


def first_guess_in(reply):
    return reply["question"]["view"]["guesses"][0]["code"]


def record_of(game, options, *moves):
    match = Match(registry.open_game(game, options), ("Zenobia", "Quillon"))
    match.run()
    for seat, move in moves:
        match.play(seat, move)
    return match.record.text()


def guessing(secret, *guesses):
    return record_of("hitblow", OPTIONS, (1, secret), *((0, guess) for guess in guesses))


def send_position(teacher, class_id, action, record, step, **query):
    return teacher.site.client.post(
        f"/api/classes/{class_id}/positions{action}",
        content=record,
        params={"step": step, "seat": 0, **query},
        headers=teacher.headers,
    )


def change_answers(monkeypatch, **changes):
    """Gives the twin of every puzzle: it looks the same, and has another answer."""
    puzzler = type(registry.unprepared_puzzler("hitblow"))
    real = puzzler.answer
    monkeypatch.setattr(puzzler, "answer", lambda *asked: replace(real(*asked), **changes))
