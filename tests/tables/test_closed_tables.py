"""Twins: until a closed game opens, no way of ending it tells two shared secrets apart."""

import pytest

from facedown import registry
from facedown.engine.luck import SharedLuck
from facedown.engine.match import Match
from tests.server.site import SHORT_GAMES
from tests.server.test_secrets import AT_THE_TABLE, COURSE, ENDING, ask
from tests.solver.small_games import EXAMPLES
from tests.tables.setting import open_at, set_tables

FLEET = "A1-A3 C1-C2"
# The options, the moves before the end, and a move that then loses.
GAMES = {
    "hitblow": ({"tries": 1}, [], "0123"),
    "seabattle": (SHORT_GAMES["seabattle"], [FLEET], None),
    "arena": (SHORT_GAMES["arena"], ["fight Nan"], None),
    "pigtail": (SHORT_GAMES["pigtail"], [], None),
    "liars_dice": ({}, [], "2 x 6"),
}
ROUTES = [x for x in (*(AT_THE_TABLE | ENDING).items(), *COURSE.values()) if "{id}" in x[0]]
ROUTES += [("GET /api/tables?mine=finished&limit=1", None), ("GET /api/lobby", None)]
HOUR = 3600
LEFT_OUT = "The board leaves out the move that ended the game, as it could reveal a secret."


@pytest.fixture(scope="module", autouse=True)
def liars_dice():
    yield registry.load(EXAMPLES / "liars_dice.py")
    registry.forget("liars_dice")


def twin_seeds(game):
    seeds = {}
    if game == "hitblow":  # Two codes that give the losing guess one answer.
        for seed in map(str, range(300)):
            match = Match(registry.open_game(game, GAMES[game][0]))
            match.ask(1, registry.agent(game, "random"), SharedLuck(seed).for_agent(1, 0))
            match.play(0, GAMES[game][2])
            if twin := seeds.get(answer := str(match.view(0)["guesses"])):
                return twin, seed
            seeds[answer] = seed
    if game != "liars_dice":
        return "one", "another"
    for seed in map(str, range(300)):
        match = Match(registry.open_game(game, {}), luck=SharedLuck(seed))
        match.run()
        seeds[match.state.data.dice] = seed
    return seeds[1, 2], seeds[1, 3]


def all_seen(people, path, game):
    """Every reply about a table, without its id."""
    seen = []
    for person in people:
        seen += [(x, status, body) for x, status, _, body in ask(person, path, game, ROUTES)]
        with person.socket(path) as socket:
            seen.append(("socket", 0, socket.receive_text().encode()))
    table_id = path.removeprefix("/tables/").encode()
    return [(route, status, body.replace(table_id, b"")) for route, status, body in seen]


def records(twins):
    return {student.get(f"{path}/record").text for student, path in twins}


@pytest.mark.parametrize("game", GAMES)
def test_no_ending_reveals_the_shared_secret(site, eve, game):
    options, moves, losing = GAMES[game]
    students = site.guest("Ada"), site.guest("Ada")
    for ending in filter(None, ("resign", "timeout", losing)):
        site.time += 1
        twins, terms = [], {"clock": 60, "closed_until": site.time + HOUR}
        for student, seed in zip(students, twin_seeds(game), strict=True):
            (path,) = set_tables(site, [(student, "random")], game, options, seed=seed, **terms)
            twins.append((student, path))
            student.post(f"{path}/join")  # It waits for the computer.
            for move in moves if ending == "timeout" else [*moves, ending]:
                assert student.move(path, move).status_code == 200
        site.time += 61
        site.client.portal.call(site.services.tables.tick)

        one, another = (all_seen([student, eve], path, game) for student, path in twins)
        assert one == another
        table = student.see(path)
        assert table["result"]["winner"] == 1
        assert table["closed_until"]
        news = [f'Your last move was "{losing}".', LEFT_OUT]
        if ending == losing and game == "hitblow":  # It has a closed view.
            assert table["news"][0] == f"You guessed {losing}."
        else:
            assert table["news"] == (news if ending == losing else [])
        for route in ("record", "film", "review"):
            assert student.get(f"{path}/{route}").status_code == 409
        assert not student.see(f"{path}/log")["open"]
        assert eve.get(path).status_code == 403

    site.time += HOUR
    assert student.see(f"{path}/log")["open"]
    # No card of Pig's Tail is drawn before it is needed, so these two hold none.
    assert len(records(twins)) == (1 if game == "pigtail" else 2)


def test_a_lost_battle_does_not_show_the_winners_fleet(site, eve):
    twins = []
    for fleet in ("A1-A3 C1-C2", "A1-A3 E1-E2"):
        ada, bob = site.guest("Ada"), site.guest("Bob")
        rules = "seabattle", SHORT_GAMES["seabattle"]
        (path,) = set_tables(site, [(bob, ada)], *rules, closed_until=site.time + HOUR)
        ada.move(path, FLEET)
        for move in (fleet, "A1", "A2", "A3", "C1", "C2"):
            bob.move(path, move)
        assert ada.see(path)["result"]["winner"] == 0
        twins.append((ada, path))
    site.restart()
    one, another = (all_seen([ada, eve], path, "seabattle") for ada, path in twins)
    assert one == another
    assert ada.see(path)["news"][-1] == "The whole fleet is sunk."
    open_at(site, site.time)
    assert len({str(ada.see(path)["view"]) for ada, path in twins}) == len(records(twins)) == 2


def test_the_course_api_keeps_a_closed_deal(site, ada):
    (path,) = set_tables(site, [(ada, "random")], seed="one", closed_until=site.time + HOUR)
    ada.move(path, "draw")
    ada.move(path, "resign")
    course = path.replace("tables", "game")
    assert ada.see(course)["code"] == 409
    site.time += HOUR
    assert ada.see(course)["data"]["finished"]
