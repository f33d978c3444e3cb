"""Other ways to an assigned puzzle's answer, and what a replay's position must not give away."""

from facedown import registry
from facedown.engine.match import Match
from tests.classroom.assigning import DAY, seen
from tests.classroom.puzzling import OPTIONS, assign_set, miss, send_position
from tests.classroom.puzzling import known_puzzles as known_puzzles
from tests.classroom.puzzling import shared_site as shared_site
from tests.classroom.puzzling import site as site
from tests.coaching.helpers import prepare


def test_a_new_guest_may_not_look_first_in_a_class_with_accounts(site, school, teacher, class_id):
    early, puzzles = school.guest("Early", class_id), assign_set(teacher, class_id)
    site.time += 1
    late = school.guest("Late", class_id)
    school.student("Elsewhere", school.new_class(teacher, "Other"))
    assert miss(late, f"{puzzles}/1").is_success

    ann, second = school.student("Ann", class_id), f"{puzzles}/2"
    assert [miss(x, second).status_code for x in (late, early, ann)] == [403, 200, 200]
    assert late.see(second)["solution"] is None
    assert "Sign in" in late.see(second)["assignment"]["obstacle"]
    assert not seen(late, puzzles.replace("/puzzles/", "/assignments/"))["may_play"]


def test_help_on_paper_waits_until_the_puzzles_are_tried(site, school, teacher, class_id):
    ann, bo = school.student("Ann", class_id), school.student("Bo", class_id)
    puzzles = assign_set(teacher, class_id, title="For Friday")

    def paper(person):
        return person.post("/games/hitblow/paper", options=OPTIONS)

    assert paper(teacher).is_success
    for number in 1, 2:
        assert "For Friday" in paper(ann).json()["detail"]
        miss(ann, f"{puzzles}/{number}")
    assert paper(ann).is_success
    assert paper(bo).is_client_error
    site.time += 2 * DAY
    assert paper(bo).is_success


def test_a_vote_on_a_fight_names_no_adversary_that_is_still_to_meet(
    site, school, teacher, class_id
):
    prepare("arena")
    orc = {"name": "Orc", "level": 1, "points": 20, "life": 3, "attack": 1, "defence": 1}
    heron = orc | {"name": "Unmet Heron", "level": 9}
    match = Match(registry.open_game("arena", {"bestiary": [orc, heron]}), ("Zenobia", "Quillon"))
    match.run()
    match.play(0, "fight")
    match.run()
    record = match.record.text()
    assert "Heron" in record

    ann, started = (
        school.student("Ann", class_id),
        send_position(teacher, class_id, "/vote", record, 1),
    )
    vote = f"/classes/{class_id}/votes/{started.json()['id']}"
    told = ann.get(vote).text
    assert teacher.post(f"{vote}/reveal").is_success
    told += ann.get(vote).text + teacher.get(vote).text + str(site.sql("SELECT * FROM votes"))
    assert [x for x in ("Orc", "Heron", "Zenobia", "Quillon") if x in told] == ["Orc"]
