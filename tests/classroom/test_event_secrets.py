"""Twins: two events that differ only in a secret give the same replies."""

from facedown.classroom.events import service
from tests.classroom.assigning import no_reviews as no_reviews
from tests.classroom.lesson_event import Lesson
from tests.server.site import Site
from tests.tables.clustered.cluster import eventually


def replies(lesson):
    lesson.wait()
    shown = [lesson.projector(), lesson.teacher.see(lesson.events)]
    for student in lesson.students:
        with student.socket(lesson.events) as socket:
            shown += socket.receive_json(), student.see(lesson.path)
    return shown


def test_nothing_depends_on_a_players_code(tmp_path):
    def twin(code):
        with Site(tmp_path / f"{code}.db") as site, Lesson(site, ["Ada", "Bob"]) as lesson:
            lesson.start("hitblow", options={})
            guesser, setter = lesson.at_table_of(lesson.students[0])
            assert setter.move(lesson.table(setter), code).status_code == 200
            assert guesser.move(lesson.table(guesser), "0123").status_code == 200
            return replies(lesson)

    first = twin("4567")
    assert first[0]["featured"]["table"]["step"] == 2
    assert first == twin("9876")


def test_nothing_depends_on_the_shared_luck(tmp_path, monkeypatch):
    def twin(seed):
        monkeypatch.setattr(service, "new_seed", lambda: seed)
        with Site(tmp_path / f"{seed}.db") as site, Lesson(site, ["Ada", "Bob"]) as lesson:
            ada, _bob = lesson.students
            lesson.start("hitblow", options={}, kind="shared")
            table = lesson.table(ada)
            eventually(lambda: ada.see(table)["to_move"] == [0])
            lesson.resign(ada)
            code = site.sql(
                "SELECT line FROM entries WHERE table_id = ?", lesson.me(ada)["last_table"]
            )
            return code, [*replies(lesson), ada.see(table)]

    (one_code, one), (other_code, other) = twin("a"), twin("b")
    assert one_code != other_code
    assert one == other


def test_shared_luck_is_played_once_and_opens_with_the_podium(site):
    with Lesson(site, ["Ada", "Bob"]) as lesson:
        lesson.start(kind="shared", options={"ranks": 4})
        ada, bob = lesson.students
        tables = [lesson.table(x) for x in lesson.students]
        lesson.play_out(ada)
        lesson.wait(20)
        assert (lesson.me(ada)["status"], lesson.table(ada)) == ("done", None)
        lesson.teacher.post(f"{lesson.path}/end", stop_games=False)
        assert ada.get(f"{tables[0]}/record").status_code == 409
        assert [lesson.projector()[x] for x in ("featured", "mistake")] == [None, None]

        lesson.play_out(bob)
        lesson.wait()
        records = [x.get(f"{y}/record").text for x, y in zip((ada, bob), tables, strict=True)]
        assert records[0].splitlines()[1:] == records[1].splitlines()[1:] != []
        assert len(lesson.projector()["podium"]) == 2


def test_with_nicknames_no_real_name_is_sent(site):
    with Lesson(site, ["Ada", "Bob"]) as lesson:
        site.sql("UPDATE members SET nickname = 'Otter ' || player_id")
        lesson.start()
        lesson.play_out(lesson.students[0], moves=2)
        assert any(
            "Ada" in x or "Bob" in x for x in lesson.projector()["featured"]["table"]["news"]
        )
        assert lesson.put(lesson.teacher, "nicknames", nicknames=True).json()["nicknames"]
        shown = replies(lesson)
        table = lesson.me(lesson.students[0])["table"]
        lesson.play_out(lesson.students[0])
        shown.append(lesson.projector(f"?featured={table}"))
        assert shown[-1]["featured"]["table"]["conclusion"]
        assert "ada" not in str(shown).lower()
        assert "bob" not in str(shown).lower()
        assert {x["name"] for x in lesson.teacher.see(lesson.path)["standings"]} == {"Ada", "Bob"}
