from tests.server.site import SHORT_GAMES, play_on


def automata_in(log):
    return {line["automaton"] for step in log["steps"] for line in step["lines"]} - {None}


def inputs_in(log):
    return {line["id"] for step in log["steps"] for line in step["lines"]}


def battle(ada):
    path = ada.open("seabattle", options=SHORT_GAMES["seabattle"], opponent="classic")
    for command in ("random", "done"):
        ada.post(f"{path}/draft", command=command)
    return path


def test_a_log_grows_and_opens_at_the_end(ada):
    path = battle(ada)
    before = ada.see(f"{path}/log")
    assert (before["open"], "x21" in inputs_in(before)) == (False, False)
    ada.move(path, "A1")
    more = ada.see(f"{path}/log?from={len(before['steps'])}")
    assert before["steps"] + more["steps"] == ada.see(f"{path}/log")["steps"]
    assert more["steps"][-1]["move"] == ada.see(path)["step"]

    play_on(path, ada)
    after = ada.see(f"{path}/log")
    assert (after["open"], "x21" in inputs_in(after)) == (True, True)
    assert automata_in(after) == {"A0", "A1", "A2", "A3", "A4"}


def test_after_a_restart_the_log_is_what_a_replay_can_rebuild(site, ada):
    path = battle(ada)
    play_on(path, ada)
    site.restart()
    assert automata_in(ada.see(f"{path}/log")) == {"A0", "A3", "A4"}


def test_a_person_named_classic_is_not_taken_for_the_robot(site, ada):
    namesake = site.guest("classic")
    path = ada.open("seabattle", namesake, options=SHORT_GAMES["seabattle"])
    play_on(path, ada, namesake)
    assert automata_in(ada.see(f"{path}/log")) == {"A0", "A3"}


def test_a_stranger_cannot_read_a_private_log(ada, eve):
    assert eve.get(f"{ada.open(private=True)}/log").status_code == 403


def test_the_automata_of_a_game_are_public(site):
    described = site.client.get("/api/games/pigtail/automata").json()
    assert [automaton["id"] for automaton in described["automata"]] == ["P0", "P1"]
    assert site.client.get("/api/games/chess/automata").status_code == 404


def test_the_robot_is_not_credited_with_moves_from_before_it_sat_down(site, ada, bob):
    path = ada.open("seabattle", bob, options=SHORT_GAMES["seabattle"])
    for player, move in [(ada, "A1-A3 C1-C2"), (bob, "A1-A3 C1-C2"), (ada, "E5"), (bob, "E5")]:
        player.move(path, move)
    ada.move(path, "resign")
    record = ada.get(f"{path}/record").content
    reply = site.client.post(
        "/api/films/play?step=4&opponent=classic", content=record, headers=ada.headers
    )
    onward = f"/tables/{reply.json()['id']}"
    site.restart()
    assert "A4" not in automata_in(ada.see(f"{onward}/log"))
    ada.move(onward, "E4")
    assert "A4" in automata_in(ada.see(f"{onward}/log"))
