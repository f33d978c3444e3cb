"""One attempt, its result, the day's table, and what stays secret."""

import json
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

from facedown import registry
from facedown.daily import service, views
from facedown.daily.models import Entry
from facedown.daily.performance import Performance
from facedown.engine.agent import Turn
from facedown.engine.luck import SharedLuck
from tests.classroom.school import School
from tests.classroom.test_personal_data import exported
from tests.daily.playing import DAY, RESULT, begin, code_at, settled, sign_in, win
from tests.server.site import Site
from tests.solver.small_games import EXAMPLES
from tests.tables.clustered.cluster import Cluster, eventually


def test_two_servers_and_a_double_tap_give_one_secret_and_one_table(postgres, monkeypatch):
    monkeypatch.setattr(service, "new_seed", iter("abcd").__next__)
    with Cluster(postgres.new_database(), 2) as cluster, ThreadPoolExecutor(4) as threads:
        ada, bob = cluster.first.guest("Ada"), cluster.last.guest("Bob")
        second_tab = type(ada)(cluster.last, ada.token)
        paths = list(threads.map(begin, (ada, second_tab, ada, bob)))
        assert paths[0] == paths[1] == paths[2] != paths[3]
        answers = []
        for player, path in ((ada, paths[0]), (bob, paths[3])):
            for guess in ("0123", "4567", "8901", "2468"):
                player.move(path, guess)
            answers.append(player.see(path)["view"]["guesses"])
        assert answers[0] == answers[1] != []
        bob.move(paths[3], "resign")
        assert settled(bob)["players"] == 1


def test_there_is_no_help_no_second_attempt_and_no_seed_in_the_date(site, ada):
    path = begin(ada)
    assert ada.get(f"{path}/hint").status_code == 403
    assert ada.post(f"{path}/stand-in", agent="classic").status_code == 403
    ada.move(path, "resign")
    assert ada.post(f"{path}/again").status_code == 409
    assert begin(ada) == path
    assert ada.post("/daily/chess/play", utc_offset=0).status_code == 404
    assert [ada.get(f"/daily/hitblow/{x}").status_code for x in ("9999-12-31", "x")] == [409, 422]
    seeds = site.sql("DELETE FROM challenges RETURNING seed")
    begin(ada)
    assert site.sql("SELECT seed FROM challenges") != seeds


def test_the_result_shows_skill_and_luck_beside_the_experts(site, ada, bob, eve, worker_jobs):
    table = win(ada, path := begin(ada), misses=3)
    code = code_at(site, path)
    assert table["news"] == [f"You found {code}."]
    assert table["view"]["guesses"][-1] == {"code": code, "hits": 4, "near": 0}
    win(bob, begin(bob))
    eve.move(begin(eve), "resign")

    result = settled(ada)
    rows = [(x["place"], x["score"], x["own"]) for x in result["rows"]]
    assert rows == [(1, 1, False), (2, 4, True), (None, 0, False)]
    assert result["expert"]["outcome"] == "won"
    assert worker_jobs.count("play_as_expert") == 1
    own = result["own"]
    assert own["share"].startswith("🟩🟥🟥")
    assert own["share"][4:] == f" · Facedown · Hit & Blow · {DAY} · 🏆 Guesses made: 4"
    lucky = settled(bob)["own"]
    assert (lucky["loss_text"], lucky["luck_text"][:2]) == ("0", "+4")
    for route in ("record", "film", "review"):
        assert ada.get(f"{path}/{route}").status_code == 409

    site.restart()
    assert settled(ada) == result
    site.time += 2 * 86_400
    review = ada.see(f"{path}/review")["seats"][0]["summary"]
    assert review.endswith("Loss a move: {loss_text}. Luck a move: {luck_text}.".format(**own))
    assert site.guest("Late").see(RESULT)["players"] == 3


def test_the_expert_meets_the_luck_of_the_table_in_a_game_from_a_file(request, site, ada):
    name = registry.load(EXAMPLES / "kuhn_poker.py")
    request.addfinalizer(lambda: registry.forget(name))
    table = ada.see(path := begin(ada, game=name))
    game = registry.open_game(name, table["options"])
    luck = SharedLuck(site.sql("SELECT seed FROM challenges")[0][0])
    while table["result"] is None:
        turn = Turn(game, 0, table["view"], luck.for_agent(0, table["turn"]))
        table = ada.move(path, registry.agent(name, "expert")(turn), table["turn"]).json()
    result = settled(ada, table["back"])
    assert result["expert"].items() <= result["own"].items()
    assert result["expert"]["loss_text"]


def test_nothing_sent_before_an_attempt_depends_on_the_secret(tmp_path, monkeypatch):
    heard, codes = [], set()
    for misses, seed in enumerate(("one", "another")):
        monkeypatch.setattr(service, "new_seed", lambda seed=seed: seed)
        with Site(tmp_path / f"{seed}.db") as site:
            ada, bob = site.guest("Ada"), site.guest("Bob")
            win(bob, theirs := begin(bob), misses)
            settled(bob)
            codes.add(code_at(site, theirs))
            routes = "/daily", RESULT, "/lobby", theirs, f"{theirs}/log", f"{theirs}/record"
            replies = [*map(ada.get, routes)]
            monkeypatch.setattr(site.services.daily, "_ask_expert", lambda challenge: False)
            replies += (ada.get(begin(ada, game=name)) for name in registry.GAMES)
            replies += map(ada.get, routes)
            heard.append([(x.status_code, x.headers.raw, x.content) for x in replies])
            assert [x.status_code for x in replies[:2]] == [200, 409]
    assert heard[0] == heard[1]
    assert len(codes) == 2


def test_an_account_keeps_the_attempt_with_which_its_guest_scouted(site, ada):
    ann = School(site).student("Ann")
    win(ada, scouted := begin(ada), misses=2)
    site.time += 1
    win(ann, begin(ann))
    assert [(x["score"], x["guest"]) for x in settled(ann)["rows"]] == [(1, False), (3, True)]
    sign_in(ada, ann)
    assert [(x["score"], x["guest"]) for x in settled(ann)["rows"]] == [(3, False)]
    assert begin(ann) == scouted


def test_signing_in_never_trades_a_result_for_a_game_whose_secret_is_known(site, ada):
    ann = School(site).student("Ann")
    left = begin(ada)
    site.time += 1
    win(ann, played := begin(ann), misses=2)
    sign_in(ada, ann)
    assert begin(ann) == played
    assert {"game": "hitblow", "state": "finished"} in ann.see("/daily")["games"]
    site.time += 1
    win(ann, left)
    assert [x["score"] for x in settled(ann)["rows"]] == [3]


def test_the_expert_plays_again_after_a_failure(monkeypatch, ada):
    outcomes = Mock(side_effect=[OSError("The worker was killed."), Performance(0, 5, False)])
    monkeypatch.setattr(service, "play_as_expert", lambda *_: outcomes())
    monkeypatch.setattr(service, "_RETRY_AFTER", 0)
    ada.move(begin(ada), "resign")
    eventually(lambda: ada.see(RESULT)["expert"])
    assert outcomes.call_count == 2


def test_a_name_is_shown_only_by_choice_and_goes_with_its_player(site, ada, bob):
    school = School(site)
    teacher = school.teacher("Tom")
    class_id = school.new_class(teacher)
    ann = school.student("Ann", class_id)
    for misses, player in enumerate((bob, ada, ann)):
        win(player, path := begin(player), 2 * misses)

    def names():
        return [row["name"] for row in settled(bob)["rows"]]

    assert names() == [None, None, None]
    for player, shown in ((ada, True), (ann, True), (bob, True), (bob, False)):
        assert player.post("/daily/name", shown=shown).status_code == 204
    assert set(names()) == {None, "Ada", "Ann"}

    facts = json.loads(exported(teacher, class_id, ann)["student.json"])
    assert facts["named_in_daily_tables"]
    assert [(f"/tables/{x['table']}", x["record"]) for x in facts["games"]] == [(path, None)]

    assert teacher.post(f"/classes/{class_id}/students/{ann.id}/erasure", whole=True).is_success
    site.time += 399 * 86_400
    bob.see("/me")
    site.time += 2 * 86_400
    site.guest("Eve")  # A new token sweeps away Ada's, which has expired.
    assert names() == [None, None, None]


def test_a_long_table_has_the_best_rows_and_ones_own():
    def entry(number):
        played = Performance(0, 5, False, loss=number // 2, grades="0")
        return Entry(str(number), "", None, True, number, False, played)

    rows = views.table_rows("hitblow", [*map(entry, range(50))], "41")
    assert [row["place"] for row in rows[:3]] == [1, 1, 3]
    assert (len(rows), rows[-1]["place"], rows[-1]["own"]) == (views.ROWS_SHOWN + 1, 41, True)
