"""The terms of a set table, shared luck, and the mark of a guest."""

import pytest

from facedown import registry
from facedown.engine.luck import SharedLuck
from facedown.engine.match import Match
from facedown.errors import InvalidState
from facedown.tables.views import spectator_view
from tests.classroom.school import School
from tests.coaching.helpers import prepare, short_game
from tests.server.site import SHORT_GAMES
from tests.tables.setting import BACK, set_tables


def loaded(site, path):
    return site.client.portal.call(site.services.tables.room, path.removeprefix("/tables/")).table


def test_a_set_table_is_not_listed_or_repeated(site, ada, bob, eve):
    (path,) = set_tables(site, [(ada, bob)])
    assert (ada.see(path)["back"], eve.see(path)["seat"]) == (BACK, None)
    assert eve.see("/lobby")["tables"] == eve.see("/game/index")["data"]["games"] == []
    assert ada.post(f"{path}/again").status_code == 409
    assert ada.see(path)["result"] is None
    ada.move(path, "resign")
    assert [bob.post(f"{path}/{x}").status_code for x in ("again", "rematch")] == [409, 409]


@pytest.mark.parametrize(("hints", "status"), [(False, 403), (True, 200)])
def test_hints_may_be_off_against_the_computer(site, ada, hints, status):
    prepare("pigtail")
    options, practice = SHORT_GAMES["pigtail"], short_game(ada)
    (path,) = set_tables(site, [(ada, "random")], options=options, hints=hints)
    replies = (
        ada.get(f"{path}/hint"),
        ada.get(f"{practice}/hint"),
        ada.post("/games/pigtail/paper", options=options),
        ada.post(f"{path}/stand-in", agent="classic"),
    )
    assert [reply.status_code for reply in replies] == [status] * 4


@pytest.mark.parametrize("agent", ["random", "classic"])
def test_the_computer_hides_one_fleet_for_each_seed(site, ada, agent):
    fleets = []
    for seed in ("one", "one", "another"):
        (path,) = set_tables(site, [(ada, agent)], "seabattle", {"preset": "western"}, seed=seed)
        ada.post(f"{path}/join")
        fleets.append(ada.move(path, "resign").json()["view"]["fleets"][1]["ships"])
    assert fleets[0] == fleets[1] != fleets[2]


def test_each_state_counts_its_own_draws():
    luck = SharedLuck("seed")
    later = luck.after_chance(("tossing",))
    assert later.for_chance(("dealing",)).random() == luck.for_chance(("dealing",)).random()
    assert later.for_chance(("tossing",)).random() != luck.for_chance(("tossing",)).random()


def test_every_card_can_come_first():
    first_cards = set()
    for seed in map(str, range(100)):
        match = Match(registry.open_game("pigtail", {"ranks": 2}), luck=SharedLuck(seed))
        match.play(0, "draw")
        first_cards.add(match.record.entries[-1])
    assert len(first_cards) == 8


def test_a_spectators_view_has_nicknames_and_no_closed_game(site, ada, bob):
    (path,) = set_tables(site, [(ada, bob)])
    ada.move(path, "draw")
    shown = str(spectator_view(loaded(site, path), ("Owl", "Fox")))
    assert "Owl" in shown
    assert "Ada" not in shown
    (path,) = set_tables(site, [(ada, bob)], closed_until=site.time + 1)
    with pytest.raises(InvalidState):
        spectator_view(loaded(site, path))


def test_a_guest_is_told_from_a_student_of_the_same_name(site, ada, eve):
    student = School(site).student("Ada")
    for host, is_guest in ((student, False), (ada, True)):
        path = host.open()
        assert eve.see(f"{path}/invitation")["host_guest"] is is_guest
        host.post(f"{path}/leave")
    path = ada.open(friend=student)
    lists = eve.see("/lobby")["tables"], student.see("/tables?mine=playing")["tables"]
    for (table,) in (*lists, [eve.see(path)]):
        assert [x["guest"] for x in table["players"]] == [True, False]
