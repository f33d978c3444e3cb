"""`facedown join`, against a real server on the loopback address."""

import json
import shlex
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from argon2 import PasswordHasher

from facedown.bots.client import read_link
from facedown.cli.join import join
from facedown.errors import BadInput
from tests.hosting.processes import Process, hear, is_asked


def serve(folder, *flags):
    return closing(Process(f"sqlite:///{folder / 'games.db'}", folder / "log", *flags).ready())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with serve(folder) as running:
        running.file = folder / "games.db"
        yield running


def program(source):
    return "cmd:" + shlex.join([sys.executable, "-c", source])


def link(server, path):
    return server.url + path.replace("tables", "join")


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("school.example:8000", ("http://school.example:8000", None)),
        ("https://school.example/join/a-B_1/", ("https://school.example", "a-B_1")),
        ("http://[::1]:8000/play/abc?lang=ru", ("http://[::1]:8000", "abc")),
    ],
)
def test_a_link_is_read_as_it_is_copied(text, read):
    assert read_link(text) == read


@pytest.mark.parametrize("text", ["", "file:///etc", "http://host:port", "http://["])
def test_what_is_no_link_is_refused(text):
    with pytest.raises(BadInput, match="is not a table's link"):
        read_link(text)


@pytest.mark.parametrize(("game", "option"), [("arena", "fights=1"), ("seabattle", "size=10")])
def test_an_agent_opens_a_table_and_plays_the_server(facedown, server, game, option):
    new = ("--game", game, "-o", option, "--vs", "random", "--seat", 1)
    done = facedown("join", server.url, "classic", *new, "--name", "小猪", "--json")
    told = json.loads(done.stdout)
    table = server.guest("Ada").see(f"/tables/{told['id']}")
    assert (table["result"], table["ending"]) == (told["result"], None)
    assert table["players"][1]["name"] == "小猪"


def test_a_bot_that_fails_frees_the_other_player(facedown, server):
    ada = server.guest("Ada")
    path = ada.open(seat=1)
    assert "cannot be started" in facedown("join", link(server, path), "cmd:no-such-bot").stderr
    assert ada.see(path)["players"][0] is None
    done = facedown("join", link(server, path), program("input(); print('fold')"))
    assert (done.returncode, 'answered "fold"' in done.stderr) == (2, True)
    assert ada.see(path)["result"]["winner"] == 1


def test_a_wrong_link_is_explained(facedown, server):
    assert "--game" in facedown("join", server.url, "classic").stderr
    assert "table" in facedown("join", f"{server.url}/join/nothing", "classic").stderr
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        done = facedown("join", f"127.0.0.1:{deaf.getsockname()[1]}/join/x", "classic")
    assert (done.returncode, "cannot be used" in done.stderr) == (2, True)


def test_a_program_keeps_its_seat_when_the_server_is_killed_and_restarted(tmp_path):
    def draw(caller, until):
        with caller.socket(path) as line:
            while not until(table := hear(line, lambda table: is_asked(table) or table["result"])):
                caller.post(f"{path}/moves", move="draw", turn=table["turn"])
        return table

    with serve(tmp_path) as first:
        ada = first.guest("Ada")
        path = ada.open(options={"ranks": 3})
        drawer = program("import facedown; facedown.run_bot(lambda turn: 'draw')")
        command = [sys.executable, "-m", "facedown", "join", link(first, path), drawer, "--json"]
        bot = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        try:
            draw(ada, until=lambda table: table["turn"] == 2)
            first.kill()
            with serve(tmp_path, "--port", first.url.rpartition(":")[2]) as second:
                table = draw(ada.at(second), until=lambda table: table["result"])
                told, complaints = bot.communicate(timeout=60)
        finally:
            bot.kill()
    assert (json.loads(told)["result"], table["ending"]) == (table["result"], None)
    assert complaints == "The connection is lost. Trying again...\n"


def test_a_bot_signs_in_and_its_moves_are_not_its_author_s_own(server, monkeypatch, capsys):
    def sql(statement, *values):
        with closing(sqlite3.connect(server.file)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    hashed = PasswordHasher(1, memory_cost=8, parallelism=1).hash("open sesame")
    sql("insert into players values ('ada', 'Ada', 0)")
    sql("insert into accounts values ('s1', 'ada', ?, 0)", hashed)
    checks = "import os, sys\nassert 'FACEDOWN_PASSWORD' not in os.environ\n"
    drawer = program(checks + "for line in sys.stdin: print('draw', flush=True)")
    new = {"game": "pigtail", "options": ["ranks=2"], "vs": "random", "as_json": True}
    for password, cause in (("", "set FACEDOWN_PASSWORD"), ("open barley", "password is wrong")):
        monkeypatch.setenv("FACEDOWN_PASSWORD", password)
        with pytest.raises(BadInput, match=cause):
            join(server.url, drawer, account="s1", **new)
    monkeypatch.setenv("FACEDOWN_PASSWORD", "open sesame")
    join(server.url, drawer, account="s1", **new)
    table = server.guest("Bob").see(f"/tables/{json.loads(capsys.readouterr().out)['id']}")
    assert (table["players"][0]["name"], table["players"][0]["guest"]) == ("Ada", False)
    assert (table["ending"], len(table["conclusion"]["stand_ins"])) == (None, 1)
    assert sql("select first_counts from results where table_id = ?", table["id"]) == [(0,)]
    assert sql("select * from tokens where player_id = 'ada'") == []
