"""A real server, with worker processes, that is killed while it grades and plays a ladder."""

import json
import sqlite3
import time
from contextlib import ExitStack, closing

import httpx
import psutil

from facedown.classroom.ladder.models import GAMES_KEPT
from facedown.db.connect import open_engine
from tests.classroom.scene import Scene
from tests.classroom.uploading import GAME, store_graded
from tests.hosting.conftest import launch as launch
from tests.hosting.processes import PATIENCE, Phoenix
from tests.tournaments.classes import bot, until

# It fails its check if it reaches its server or its database, or has the server's priority.
CAUTIOUS = """import socket
for attempt in (lambda: socket.create_connection(("127.0.0.1", {port})), lambda: open({file!r})):
    try: attempt()
    except OSError: pass
    else: sys.exit("reached")
assert os.nice(0) >= 10
while os.path.exists("/proc/self/autogroup") and "nice 0" in open("/proc/self/autogroup").read():
    time.sleep(0.05)"""
# The id of each game that is kept, beside the number of games that the ratings count.
LADDER = "SELECT id, (SELECT 2 * sum(rounds) FROM ladder_pairs) FROM ladder_games"
SETTLED = "SELECT 1 FROM ladders WHERE settled"


def test_a_kill_loses_no_upload_and_counts_no_game_twice(launch, tmp_path):
    file = tmp_path / "games.db"
    server = launch(kind=Phoenix).ready()
    loaded = " ".join(x.path for x in psutil.Process(server.pid).memory_maps())
    assert "sqlite" in loaded
    assert "numpy" not in loaded
    assert "psutil" not in loaded  # So neither grading nor the sandbox slows a server's start.
    with ExitStack() as stack:
        engine = open_engine(f"sqlite:///{file}")
        stack.callback(engine.dispose)
        client = stack.enter_context(httpx.Client(trust_env=False, verify=False, timeout=PATIENCE))
        database = stack.enter_context(closing(sqlite3.connect(file)))
        client.base_url = server.url
        scene = Scene(engine, client, 0, time.time())
        task = {"kind": "bot", "games": 2, "ladder": False}
        homework = scene.assignment | {"task": task}
        id = scene.post("teacher", f"/classes/{scene.class_id}/assignments", homework)["id"]
        bots = f"/classes/{scene.class_id}/bots/{id}"

        def upload(who, source):
            return scene.post(who, f"{bots}/versions", [("files", ("bot.py", source))])["number"]

        def found(query):
            return database.execute(query).fetchall()

        assignments = f"/classes/{scene.class_id}/assignments"
        rated = scene.post("teacher", assignments, homework | GAME)["id"]
        store_graded(engine, rated, scene.player_id, 0)

        def turn_ladder(on):
            path = f"/api{assignments}/{rated}"
            scene.request("teacher", "PATCH", path, {"ladder": on}).raise_for_status()

        turn_ladder(on=True)
        until(lambda: found(LADDER))
        upload("student", bot(before=CAUTIOUS.format(port=client.base_url.port, file=str(file))))
        until(lambda: found("SELECT 1 FROM bot_versions WHERE progress > 0 OR NOT works"))
        upload("classmate", "print(")
        children = psutil.Process(server.pid).children(recursive=True)
        server.kill()
        assert found("SELECT works, grade FROM bot_versions WHERE progress > 0") == [(1, None)]
        until(lambda: not any(map(is_alive, children)))
        before = dict(found(LADDER))

        client.base_url = server.ready().url
        assert upload("classmate", "print(") == 1
        until(lambda: dict(found(LADDER)).keys() - before.keys() or found(SETTLED))
        turn_ladder(on=False)
        after = dict(found(LADDER))
        counted = max(after.values()) - max(before.values())
        assert min(counted, GAMES_KEPT) <= len(after.keys() - before.keys()) <= counted
        until(lambda: not found("SELECT 1 FROM bot_versions WHERE step IN ('check', 'grade')"))
        rows = scene.request("teacher", "GET", f"/api{bots}").json()["students"]
        latest = {
            x["name"]: x["latest"] and (x["latest"]["status"], x["latest"]["forfeits"])
            for x in rows
        }
        assert latest == {"classmate": ("faulty", None), "member": None, "student": ("graded", 0)}
        [[results]] = found("SELECT content FROM bot_parts WHERE name = 'results'")
        played = [(x["level"], x["start"], len(x["games"])) for x in json.loads(results)]
        assert len(played) == len(set(played)) == 10


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
