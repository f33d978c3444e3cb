"""What the terminal says of a game's end, and which games it counts."""

import json

import pytest

HEADER = {"facedown": 1, "game": "pigtail", "players": ["Ada", "Bo"]}


def replayed(facedown, tmp_path, *lines):
    (tmp_path / "g").write_text("".join(f"{json.dumps(x)}\n" for x in (HEADER, *lines)))
    return facedown("replay", "g")


def test_a_replay_marks_a_stand_in_and_explains_a_double_timeout(facedown, tmp_path):
    lent = {"seat": 0, "move": "draw", "stand_in": "expert"}
    timeout = {"end": "timeout", "seat": None}
    said = replayed(facedown, tmp_path, lent, {"chance": "H10"}, timeout).stdout
    assert "The computer (Expert) made this move for Ada." in said
    assert "The computer made 1 move for Ada." in said
    assert "Both players ran out of time.\nIt is a tie." in said


def test_a_mark_that_is_no_text_is_refused(facedown, tmp_path):
    done = replayed(facedown, tmp_path, {"seat": 0, "move": "draw", "stand_in": 7})
    assert (done.returncode, '"stand_in" must be text' in done.stderr) == (2, True)


def test_a_mark_cannot_command_the_terminal(facedown, tmp_path):
    said = replayed(facedown, tmp_path, {"seat": 0, "move": "draw", "stand_in": "\x1b[2J"}).stdout
    assert "made this move" in said
    assert "\x1b" not in said


@pytest.mark.parametrize(("typed", "losses"), [("resign\n", []), ("d\nresign\n", [1])])
def test_a_game_is_a_loss_only_after_a_move(facedown, typed, losses):
    facedown("play", "pigtail", "-o", "ranks=3", "--seed", 1, typed=typed)
    games = json.loads(facedown("progress", "--json").stdout)["games"]
    assert [game["lost"] for game in games] == losses
