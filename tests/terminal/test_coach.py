"""Hints, reviews, paper games and progress, over a pipe."""

import json
import re

from facedown import Match

SMALL = ("hitblow", "-o", "length=3", "-o", "symbols=6")


def lines(*typed):
    return "".join(f"{line}\n" for line in typed)


def save_a_game_with_a_repeated_guess(path):
    match = Match("hitblow", {"length": 3, "symbols": 6}, players=("Ada", "Bo"))
    match.play(1, "456")
    for guess in ("123", "123", "456"):
        match.play(0, guess)
    path.write_text(match.record(), "utf-8")


def test_only_the_third_hint_gives_the_move(facedown):
    said = facedown("play", *SMALL, "--seed", 1, typed=lines("123", "hint", "hint", "hint")).stdout
    nudge, _, rest = said.partition("Type hint again for the reason.")
    reason, _, move = rest.partition("Type hint again for the move.")
    assert "Best move" not in nudge + reason
    given = re.search(r"Best move(?:, by estimate)?: ([1-6]{3})\b", move)
    assert given
    assert given[1] not in nudge + reason


def test_two_people_get_hints_only_if_they_ask_for_them_at_the_start(facedown):
    command = ("play", "pigtail", "--vs", "human")
    assert "Hints are off" in facedown(*command, typed="hint\n").stdout
    assert "Type hint again" in facedown(*command, "--hints", typed="hint\n").stdout


def test_a_game_in_play_is_not_reviewed(facedown):
    assert "when it is over" in facedown("play", *SMALL, typed="review\n").stdout


def test_a_review_names_the_moment_that_mattered_most(facedown, tmp_path):
    save_a_game_with_a_repeated_guess(tmp_path / "g")
    moves = json.loads(facedown("review", "g", "--json").stdout)["moves"]
    assert [(x["seat"], x["move"]) for x in moves] == [(1, "456"), *[(0, "123")] * 2, (0, "456")]
    assert (moves[0]["loss"], moves[1]["loss"], moves[2]["loss"]) == (None, 0, 1)

    moments = facedown("review", "g").stdout.partition("What mattered most:\n")[2]
    assert moments.startswith("  3. Ada: 123 · Blunder, loss 1.00")
    assert moves[2]["why"] in moments


def test_trying_again_grades_moves_until_one_is_best(facedown, tmp_path):
    save_a_game_with_a_repeated_guess(tmp_path / "g")
    said = facedown("review", "g", "--again", 3, typed=lines("12", "123", "456", "123")).stdout
    assert (said.count("Blunder"), said.count("Best move")) == (1, 1)
    missing = facedown("review", "g", "--again", 9)
    assert (missing.returncode, missing.stderr) == (2, "facedown: This record has no move 9.\n")


def test_a_paper_game_points_at_a_conflict_and_goes_on_after_an_undo(facedown):
    typed = lines("123 0 0", "456 1 2", "145 0 0", "undo", "nonsense", "465 3 0", "help")
    said = facedown("paper", *SMALL, "-o", "preset=bulls", typed=typed).stdout
    conflict = said.split(">\n")[3]
    assert "  3. 145" in conflict
    assert "Best move" not in conflict
    assert "Best move" in said.split(">\n")[4]
    assert said.count("quit: leave") == 1  # It was solved before `help` was read.


def test_results_are_kept_past_a_damaged_line(facedown, tmp_path):
    assert "No game" in facedown("progress").stdout
    game = ("play", "hitblow", "-o", "length=2", "-o", "symbols=2", "--vs", "random")
    for _ in range(3):
        said = facedown(*game, typed=lines("12", "21")).stdout
        with (tmp_path / "home/progress/hitblow.jsonl").open("a") as file:
            file.write('\n{"when": 1, "seat": 0, "rec')
    assert "Try --vs beginner." in said
    (summary,) = json.loads(facedown("progress", "--json").stdout)["games"]
    assert (summary["won"], [x["loss"] for x in summary["history"]]) == (3, [0, 0, 0])
    assert "Against Random: won 3, tied 0, lost 0" in facedown("progress").stdout
