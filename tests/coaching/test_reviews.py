"""Reviews, which are made in another process, and trying a move again."""

import asyncio
import json
import multiprocessing
import os
from concurrent.futures import CancelledError
from functools import partial

import psutil
import pytest

from facedown import jobs, registry, warm_up
from facedown.coach.review import review
from facedown.coaching import service
from facedown.coaching.review_worker import _review, review_in_worker
from facedown.coaching.streaming import ProgressResponse
from facedown.engine.expert import LazyExpert
from facedown.engine.replay import replay
from facedown.http.requests import JSON_LINES
from tests.coaching.helpers import finished_game, send, short_game


@pytest.fixture
def record(ada):
    return ada.get(f"{finished_game(ada)}/record").content


def read(record):
    return replay(record, registry.open_game, source="record").record


def lines_of(guest, record):
    reply = send(guest, "/reviews", record, accept=JSON_LINES)
    assert (reply.status_code, reply.headers["content-type"]) == (
        200,
        f"{JSON_LINES}; charset=utf-8",
    )
    return [json.loads(line) for line in reply.iter_lines()]


def test_a_table_and_its_record_get_the_review_that_the_coach_gives(ada):
    path = finished_game(ada)
    record = ada.get(f"{path}/record").content
    assert ada.see(f"{path}/review") == send(ada, "/reviews", record).json() == review(read(record))


def test_a_review_opens_when_the_game_is_over_and_a_private_one_only_to_its_players(ada, eve):
    path = short_game(ada, private=True)
    assert ada.get(f"{path}/review").status_code == 409
    ada.move(path, "resign")
    assert [x.get(f"{path}/review").status_code for x in (ada, eve)] == [200, 403]


def test_lines_count_the_moves_and_end_with_the_review(ada, record):
    *counts, last = lines_of(ada, record)
    total = len(last["review"]["moves"])
    assert counts == [{"done": done, "total": total} for done in range(total + 1)]


def test_lines_say_first_that_the_expert_is_preparing(ada, record, monkeypatch):
    compiled = []

    async def compile_in_worker(game):
        compiled.append(game.name)

    monkeypatch.setattr(warm_up, "_compile_in_worker", compile_in_worker)
    monkeypatch.setattr(warm_up, "is_compiled", lambda expert, game: False)
    fresh = LazyExpert("facedown.games.pigtail.expert:EXPERT")
    monkeypatch.setattr(registry, "expert", lambda game: fresh)
    assert lines_of(ada, record)[0] == {"preparing": True}
    assert lines_of(ada, record)[0]["done"] == 0
    assert compiled == ["pigtail"]


def test_a_refusal_is_a_status_before_the_first_line_and_a_line_after_it(ada, record, monkeypatch):
    monkeypatch.setattr(service, "SECONDS_A_REVIEW", 0)
    assert lines_of(ada, record)[-1]["status"] == 422
    monkeypatch.setattr(service, "MOST_IN_ALL", 0)
    assert send(ada, "/reviews", record, accept=JSON_LINES).status_code == 429
    monkeypatch.setattr(service, "LONGEST_REVIEW", 3)
    for route in ("/reviews", "/reviews/position?step=1", "/reviews/retry?step=1&move=draw"):
        refusal = send(ada, route, record, accept=JSON_LINES)
        assert (refusal.status_code, "too long" in refusal.json()["detail"]) == (422, True)


def test_a_hint_does_not_wait_for_reviews(ada, monkeypatch):
    begun, path = asyncio.Event(), short_game(ada)
    over = finished_game(ada)

    async def endless(record, seats, tell):
        begun.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(service, "review_in_worker", endless)
    monkeypatch.setattr(service, "MOST_EACH", 1)
    services, portal = ada.site.services, ada.site.client.portal
    player = portal.call(services.players.holder_of, ada.token)
    record = read(ada.get(f"{over}/record").content)
    reviewing = portal.start_task_soon(
        services.coach.review, player, record, service.ignore_progress
    )
    portal.call(begun.wait)
    assert ada.get(f"{over}/review").status_code == 429
    assert ada.get(f"{path}/hint").status_code == 200
    reviewing.cancel()


@pytest.mark.parametrize("accept", [JSON_LINES, "application/json"])
def test_work_is_cancelled_when_its_reader_leaves(accept):
    async def scenario():
        begun, outcome = asyncio.Event(), []

        async def work(tell):
            begun.set()
            try:
                await asyncio.sleep(20)
            except asyncio.CancelledError:
                outcome.append("cancelled")
                raise

        async def receive():
            await begun.wait()
            return {"type": "http.disconnect"}

        await ProgressResponse("review", work)(
            {"headers": [(b"accept", accept.encode())]}, receive, None
        )
        return list(outcome)

    assert asyncio.run(scenario()) == ["cancelled"]


def test_a_server_that_stops_says_so_in_the_last_line():
    async def scenario():
        sent = asyncio.Queue()

        async def work(tell):
            await tell({"done": 0})
            await asyncio.sleep(20)

        scope = {"headers": [(b"accept", JSON_LINES.encode())]}
        reply = asyncio.create_task(
            ProgressResponse("review", work)(scope, asyncio.Queue().get, sent.put)
        )
        await sent.get()
        await sent.get()
        reply.cancel()
        await reply
        return sent.get_nowait()

    last = asyncio.run(scenario())
    assert (json.loads(last["body"])["status"], last["more_body"]) == (503, False)


def test_a_reviewer_that_is_told_to_stop_does_so_within_a_move(record):
    ours, theirs = multiprocessing.Pipe()
    with ours, theirs:
        ours.send(None)
        answer = jobs._answer(theirs, partial(_review, None, record, (0, 1), "en"), reports=True)
        assert isinstance(answer, CancelledError)
        assert not ours.poll()


def test_a_cancelled_review_or_a_dead_reviewer_spoils_no_later_review(ada, record):
    async def leave(progress):
        raise asyncio.CancelledError

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(review_in_worker(read(record), (0,), leave))
    assert send(ada, "/reviews", record).json() == review(read(record))
    psutil.Process(jobs.REVIEWS.submit(os.getpid).result()).kill()
    assert send(ada, "/reviews", record).json() == review(read(record))


def test_any_legal_move_can_be_tried_again_and_the_best_loses_nothing(ada, record):
    moves = review(read(record))["moves"]
    worst = max(moves, key=lambda move: move["loss"] or 0)
    step = worst["step"]
    position = send(ada, f"/reviews/position?step={step}", record).json()
    assert position["seat"] == worst["seat"]
    assert position["prompt"]
    losses = {
        move: send(ada, f"/reviews/retry?step={step}&move={move}", record).json()["loss"]
        for move in position["legal"]
    }
    assert losses[worst["move"]] == worst["loss"] > losses[worst["best"]] == 0


@pytest.mark.parametrize("game", ["seabattle", "hitblow", "arena"])
def test_every_move_of_a_record_has_a_position(ada, game):
    record = ada.get(f"{finished_game(ada, game)}/record").content
    for step in (1, 2, 3, service.count_moves(read(record))):
        assert send(ada, f"/reviews/position?step={step}", record).json()["prompt"]


@pytest.mark.parametrize(
    "query",
    ["retry?step=1&move=fly", "retry?step=1&move=resign", "retry?step=1", "retry?step=0&move=draw"]
    + [f"position?step={step}" for step in (0, -1, 9999, "x")],
)
def test_a_retry_that_makes_no_sense_is_refused(ada, record, query):
    assert send(ada, f"/reviews/{query}", record).status_code == 422
