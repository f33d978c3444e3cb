"""A class's overview, and its students' games."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from facedown import registry
from facedown.accounts.models import Account
from facedown.classroom.overview import service as overview_service
from facedown.classroom.schema import members
from facedown.coach.grades import FAULTS
from facedown.coach.review import review
from facedown.coaching import service
from facedown.games.hitblow.coach import COACH
from facedown.tables.models import pass_seats
from facedown.tables.set_tables import Side, Terms, insert_set_tables
from tests.classroom.assigning import DAY, DEAL, assign, start
from tests.classroom.school import School
from tests.classroom.test_personal_data import exported
from tests.coaching.helpers import finished_game, prepare, send, short_game
from tests.db.test_release import answers, restore
from tests.server.site import SHORT_GAMES, Site, play_on
from tests.solver.small_games import EXAMPLES
from tests.tables.clustered.cluster import eventually
from tests.uploads.test_uploading import upload


@pytest.fixture(autouse=True)
def _reviews_in_this_process(monkeypatch):
    async def review_here(record, seats, on_progress):
        return review(record, seats=seats)

    monkeypatch.setattr(service, "review_in_worker", review_here)


@pytest.fixture
def ada(school, class_id):
    return school.student("Ada", class_id)


def settled(teacher, class_id):
    path = f"/classes/{class_id}/overview"
    eventually(lambda: teacher.see(path)["pending"] == 0)
    return teacher.see(path)


def row(overview, name):
    return next(student for student in overview["students"] if student["name"] == name)


def games_of(teacher, class_id, student, page=1):
    return teacher.see(f"/classes/{class_id}/students/{student.id}/games?page={page}")


def as_teacher(class_id, path):
    return path.replace("/tables", f"/classes/{class_id}/games")


def closed_game(site, student, seed):
    """A game of Pigtail with shared luck, which opens in an hour."""
    prepare("pigtail")
    game = registry.open_game("pigtail", SHORT_GAMES["pigtail"])
    terms = Terms("homework", "/", seed=seed, closed_until=site.time + 3600)
    sides = {"set": (Side(student.id), Side(agent="random"))}
    site.client.portal.call(
        site.services.database.transaction,
        lambda tx: insert_set_tables(tx, game, terms, sides, site.time),
    )
    return "/tables/set"


def test_the_totals_and_mistakes_are_those_of_the_games_reviews(school, teacher, class_id, ada):
    bob, outsider = school.guest("Bob", class_id), school.guest("Eve")
    school.student("Idle", class_id)
    played = [
        (finished_game(ada, "seabattle", bob), {0: ada, 1: bob}),
        (finished_game(outsider, "seabattle", ada), {1: ada}),
        (finished_game(ada, "hitblow"), {0: ada}),
    ]
    overview = settled(teacher, class_id)

    sums, faults = Counter(), []
    for path, students in played:
        table = ada.see(path)
        found = send(ada, "/reviews", ada.get(f"{path}/record").content).json()
        for seat, student in students.items():
            outcome = {None: "tied", seat: "won"}.get(table["result"]["winner"], "lost")
            sums[student, table["game"], outcome] += 1
            for key in ("loss", "judged"):
                sums[student, table["game"], key] += found["seats"][seat][key]
            faults += [
                {**move, "game": table["game"], "table": table["id"], "by": student}
                for move in found["moves"]
                if move["seat"] == seat and move["grade"] in FAULTS
            ]
    assert set(row(overview, "Ada")["games"]) == {"seabattle", "hitblow"}
    for name, student in (("Ada", ada), ("Bob", bob)):
        for game, totals in row(overview, name)["games"].items():
            mean = sums[student, game, "loss"] / sums[student, game, "judged"]
            assert totals["loss"] == pytest.approx(mean)
            assert all(totals[x] == sums[student, game, x] for x in ("won", "tied", "lost"))
    assert [x["name"] for x in overview["students"]] == ["Ada", "Bob", "Idle"]
    assert (row(overview, "Idle")["games"], row(overview, "Idle")["last_active"]) == ({}, None)
    assert row(overview, "Bob")["student_id"] is None

    counts = Counter((move["game"], move["kind"]) for move in faults)
    assert overview["mistakes"][0]["times"] == max(counts.values()) > 1
    for mistake in overview["mistakes"]:
        same = [x for x in faults if (x["game"], x["kind"]) == (mistake["game"], mistake["kind"])]
        assert mistake["label"] == same[0]["kind_text"]
        assert (mistake["times"], mistake["students"]) == (len(same), len({x["by"] for x in same}))
        worst = max(move["loss"] for move in same)
        example = mistake["example"]["table"], mistake["example"]["step"]
        assert example in [(x["table"], x["step"]) for x in same if x["loss"] == worst]


def test_an_export_has_the_true_count_of_moves_whatever_they_weigh(
    teacher, class_id, ada, monkeypatch
):
    prepare("hitblow")
    judge = COACH.judge
    monkeypatch.setattr(COACH, "judge", lambda *asked: replace(judge(*asked), weight=3))
    finished_game(ada, "hitblow")
    totals = row(settled(teacher, class_id), "Ada")["games"]["hitblow"]
    [game] = json.loads(exported(teacher, class_id, ada)["student.json"])["games"]
    record = ada.get(f"/tables/{game['table']}/record").content
    found = send(ada, "/reviews", record).json()["seats"][game["seat"]]
    assert (game["judged"], game["weight"]) == (found["judged"], 3 * found["judged"])
    assert game["loss"] / game["weight"] == pytest.approx(totals["loss"])


@pytest.fixture(params=["a game from a file", "a bestiary"])
def own_rules(request, teacher):
    if request.param == "a bestiary":
        prepare("arena")
        yield "arena", {"fights": 1, "bestiary": upload(teacher).json()["id"]}
    else:
        yield registry.load(EXAMPLES / "kuhn_poker.py"), {}
        registry.forget("kuhn_poker")


def test_a_teachers_own_rules_are_reviewed_and_graded(site, teacher, class_id, ada, own_rules):
    game, options = own_rules
    task = assign(teacher, class_id, DEAL, game=game, options=options)
    play_on(path := start(ada, task), ada)
    site.time += DAY
    totals = row(settled(teacher, class_id), "Ada")["games"][game]
    record = teacher.get(f"{as_teacher(class_id, path)}/record").content
    found = send(teacher, "/reviews", record).json()["seats"][0]
    assert totals["loss"] == pytest.approx(found["mean_loss"])
    (graded,) = teacher.see(task)["students"]
    assert graded["marks"][0] == totals["won"] + totals["tied"] / 2
    assert graded["progress"]["games"][0]["loss"] == pytest.approx(found["mean_loss"])


def test_games_from_before_joining_or_signing_in_are_counted(site, school, teacher, class_id):
    newcomer, guest = school.student("New"), school.guest("Guest", class_id)
    finished_game(newcomer, "hitblow")
    finished_game(guest, "seabattle")
    assert settled(teacher, class_id)["mistakes"]

    account = Account("new", newcomer.id, "New", "!")
    site.client.portal.call(pass_seats, site.services.database, guest.id, account)
    assert settled(teacher, class_id)["mistakes"] == []
    school._add(members, class_id=class_id, player_id=newcomer.id, nickname="N")
    overview = settled(teacher, class_id)
    assert row(overview, "Guest")["games"] == {}
    assert [x["loss"] is not None for x in row(overview, "New")["games"].values()] == [True, True]
    assert "seabattle" in {mistake["game"] for mistake in overview["mistakes"]}


def test_a_game_played_on_from_a_record_is_listed_but_not_counted(school, teacher, class_id, ada):
    eve = school.guest("Eve")
    record = eve.get(f"{finished_game(eve, 'seabattle')}/record").content
    play_on(f"/tables/{send(ada, '/films/play?step=4&opponent=random', record).json()['id']}", ada)
    overview = settled(teacher, class_id)
    assert (row(overview, "Ada")["games"], overview["mistakes"]) == ({}, [])
    assert row(overview, "Ada")["last_active"]
    assert [game["outcome"] for game in games_of(teacher, class_id, ada)["games"]] == [None]


def test_a_students_games_come_in_pages_with_the_running_ones_first(
    site, teacher, class_id, ada, monkeypatch
):
    monkeypatch.setattr(overview_service, "GAMES_A_PAGE", 2)
    running, finished = short_game(ada, private=True), []
    ada.post(f"{ada.open()}/leave")  # Nobody joined it.
    for _ in range(3):
        site.time += 1
        finished.insert(0, finished_game(ada, private=True))
    assert row(settled(teacher, class_id), "Ada")["playing"] == 1
    pages = [games_of(teacher, class_id, ada, page) for page in (1, 2)]
    assert [page["more"] for page in pages] == [True, False]
    listed = [(f"/tables/{x['id']}", x["may_open"]) for page in pages for x in page["games"]]
    assert listed == [(running, False), *((path, True) for path in finished)]


def test_a_teacher_opens_only_the_finished_games_of_their_students(school, teacher, class_id, ada):
    eve = school.guest("Eve")
    hers, running = finished_game(ada, private=True, seat=1), short_game(ada)
    foreign = finished_game(eve)
    assert teacher.see(as_teacher(class_id, hers)) == {"seat": 1, "guests": [False, False]}
    for part in ("film", "record"):
        shown = teacher.get(f"{as_teacher(class_id, hers)}/{part}")
        assert shown.content == ada.get(f"{hers}/{part}").content
        assert teacher.get(f"{as_teacher(class_id, running)}/{part}").status_code == 409
        assert teacher.get(f"{as_teacher(class_id, foreign)}/{part}").status_code == 403
    assert teacher.get(f"/classes/{class_id}/students/{eve.id}/games").status_code == 403


def test_a_closed_game_gives_its_loss_and_mistakes_when_it_opens(site, teacher, class_id, ada):
    path = closed_game(site, ada, "one")
    play_on(path, ada)
    eventually(lambda: site.sql("SELECT * FROM losses"))
    site.sql(
        "INSERT INTO mistakes SELECT table_id, seat, 'a kind', player_id, game, occasion, 1, 1, 0.5"
        " FROM outcomes"
    )
    for is_open in (False, True):
        overview = settled(teacher, class_id)
        totals = row(overview, "Ada")["games"]["pigtail"]
        (game,) = games_of(teacher, class_id, ada)["games"]
        assert totals["won"] + totals["tied"] + totals["lost"] == 1
        shown = totals["loss_text"], overview["mistakes"], game["loss_text"], game["may_open"]
        assert list(map(bool, shown)) == [is_open] * 4
        for part in ("film", "record"):
            assert teacher.get(f"{as_teacher(class_id, path)}/{part}").is_success == is_open
        site.time += 3600


def test_twins_that_differ_in_a_running_and_a_closed_deal_show_the_same(tmp_path):
    def lesson(seed):
        site = Site(tmp_path / f"{seed}.db")
        site._environment = replace(site._environment, luck=lambda: Random(seed))
        with site:
            school = School(site)
            teacher = school.teacher("Tess")
            class_id = school.new_class(teacher)
            ada = school.student("Ada", class_id)
            running, closed = short_game(ada), closed_game(site, ada, seed)
            for path in (running, closed):
                play_on(path, ada, moves=2)
            ada.move(closed, "resign")
            overview = settled(teacher, class_id)
            replies = [overview, games_of(teacher, class_id, ada)] + [
                teacher.get(as_teacher(class_id, path) + part).json()
                for path in (running, closed)
                for part in ("", "/film", "/record")
            ]
            lines = "SELECT line FROM entries WHERE table_id = ?"
            secrets = [site.sql(lines, path.split("/")[-1]) for path in (running, closed)]
            assert row(overview, "Ada")["games"]["pigtail"]["lost"] == 1
            return json.dumps(replies), secrets

    (first, its_secrets), (second, other_secrets) = lesson("one"), lesson("two")
    assert all(a != b for a, b in zip(its_secrets, other_secrets, strict=True))
    assert first == second


def test_the_games_of_an_earlier_release_are_counted_as_progress_counts_them(tmp_path):
    with Site(restore("database.sql", tmp_path / "games.db")) as site:
        [(player_id,)] = site.sql("SELECT player_id FROM accounts WHERE student_id = '007'")
        counted = site.sql(
            "SELECT game, outcome, count(*) FROM outcomes WHERE player_id = ? GROUP BY 1, 2",
            player_id,
        )
    games = next(iter(answers()["progress"].values()))["games"]
    released = {(x["game"], y, x[y]) for x in games for y in ("won", "tied", "lost") if x[y]}
    assert {row for row in counted if row[1]} == released != set()
