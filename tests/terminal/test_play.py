"""`facedown play` over a pipe."""

import json

import pytest

from facedown import Match

# Enough typing to finish a game: a refused line costs nothing, and the next one is tried.
WHOLE_GAMES = {
    "seabattle": ["random", "done", *(f"{c}{r}" for c in "abcdefghij" for r in range(1, 11))],
    "hitblow": ["0 1 2 3"] * 10,
    "pigtail": ["d"] * 52,
    "arena": ["a"] * 2000,
}


def lines(*typed):
    return "".join(f"{line}\n" for line in typed)


def entries(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()[1:]]


@pytest.mark.parametrize("game", WHOLE_GAMES)
def test_each_game_plays_to_its_end_in_plain_text(facedown, tmp_path, game):
    done = facedown("play", game, "--seed", 1, "--record", "g", typed=lines(*WHOLE_GAMES[game]))
    assert (done.returncode, done.stderr) == (0, "")
    assert "\x1b" not in done.stdout
    winner = Match.load(tmp_path / "g").result["winner"]
    assert {0: "You win!", 1: "Classic wins.", None: "It is a tie."}[winner] in done.stdout


@pytest.mark.parametrize("game", WHOLE_GAMES)
def test_help_again_resign_work_at_the_first_prompt(facedown, tmp_path, game):
    done = facedown("play", game, "--record", "g.jsonl", typed=lines("HELP", "again", "resign"))
    assert "resign: give this game up." in done.stdout
    assert entries(tmp_path / "g-1.jsonl")[-1] == {"end": "abandoned", "seat": 0}
    assert entries(tmp_path / "g.jsonl")[-1] == {"seat": 0, "move": "resign"}


def test_a_seed_repeats_a_game_and_another_seed_does_not(facedown):
    first, same, different = (
        facedown("play", "pigtail", "--seed", seed, typed="d\n" * 9).stdout for seed in (5, 5, 6)
    )
    assert first == same != different


@pytest.mark.parametrize("leaving", ["", "quit\nd\n"])
def test_leaving_saves_the_unfinished_game(facedown, tmp_path, leaving):
    done = facedown("play", "pigtail", "--record", "g", typed="d\n" + leaving)
    assert done.returncode == 0
    assert Match.load(tmp_path / "g").view(0)["deck"] == 50


def test_a_refused_move_names_its_cause_and_costs_nothing(facedown, tmp_path):
    typed = lines("", "12", "1123", "\x1b[2J", "\udcff", "０１２３")
    done = facedown("play", "hitblow", "--record", "g", typed=typed)
    assert "\x1b" not in done.stdout
    assert [e["move"] for e in entries(tmp_path / "g") if e["seat"] == 0] == ["0123"]


def test_two_people_take_turns_at_one_keyboard(facedown):
    done = facedown("play", "hitblow", "--vs", "human", typed=lines("7281", "1234", "7281"))
    assert "Player 1 wins." in done.stdout


def test_the_computer_guesses_for_a_person_in_seat_one(facedown, tmp_path):
    facedown("play", "hitblow", "--seat", 1, "--seed", 1, "--record", "g", typed="7281\n")
    assert entries(tmp_path / "g")[-1] == {"seat": 0, "move": "7281"}


def test_arena_offers_only_the_names_met_in_earlier_sittings(facedown):
    assert "Hydra" not in facedown("play", "arena", typed="help\n").stdout
    facedown("play", "arena", typed="hidra\n")
    later = facedown("play", "arena", typed="help\n").stdout
    assert "Hydra" in later
    assert "Kobold" not in later


def test_each_round_is_told_once(facedown):
    shown = facedown("play", "arena", "--seed", 2, typed=lines("troll", "d", "m")).stdout
    assert shown.count("Adventurer defends") == shown.count("Adventurer maneuvers") == 1


def test_a_console_that_is_not_utf8_still_plays(facedown, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "You drew" in facedown("play", "pigtail", typed="d\n").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "chess"], "no game"),
        (["play", "pigtail", "-o", "ranks"], "key=value"),
        (["play", "seabattle", "-o", "size=5"], "fit"),
        (["play", "pigtail", "--vs", "genius"], "no agent"),
        (["play", "pigtail", "--vs", "cmd:./missing"], "cannot be started"),
        (["play", "pigtail", "--vs", "cmd:"], "Name a program"),
        (["play", "pigtail", "--seat", "2"], "--seat"),
        (["play", "pigtail", "--lang", "tlh"], "no language"),
        (["play", "pigtail", "--record", "no/such/folder"], "cannot be written"),
        (["match", "pigtail", "random", "random", "--games", "0"], "--games"),
        (["bot", "genius"], "no agent"),
        (["replay", "missing.jsonl"], "missing.jsonl cannot be read"),
        (["dance"], "dance"),
    ],
)
def test_bad_input_ends_with_one_message_and_status_two(facedown, arguments, cause):
    done = facedown(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert len(done.stderr.splitlines()) == 1
    assert cause in done.stderr


def test_bad_options_leave_an_earlier_record_alone(facedown, tmp_path):
    (tmp_path / "g").write_text("precious")
    facedown("play", "pigtail", "-o", "ranks=99", "--record", "g")
    assert (tmp_path / "g").read_text() == "precious"
