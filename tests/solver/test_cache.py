"""The stored policies, and `facedown solve`, which stores them too."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from facedown.engine.expert import Task
from facedown.errors import BadInput
from facedown.solver import cache, report, solving
from tests.solver.small_games import example, glimpse, pennies, waiting_game


@pytest.fixture(autouse=True)
def runs(monkeypatch, tmp_path):
    """The games that the cache has had to solve."""
    games, solved = [], solving.solved
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(solving, "_MOST_ITERATIONS", 200)
    monkeypatch.setattr(solving, "_SAMPLING_WORK", 1000)
    monkeypatch.setattr(solving, "solved", lambda game: games.append(game) or solved(game))
    return games


def test_a_policy_is_computed_once_for_all_threads_and_later_loads(runs):
    game = pennies()
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(cache.policy, [game] * 4)
    assert all(x is first for x in others)
    assert cache.policy(pennies()) == first
    assert runs == [game]


def test_other_rules_or_options_get_another_policy():
    assert cache.policy(pennies(heads=2)).value == pytest.approx(0.2, abs=0.01)
    assert cache.policy(pennies(heads=1)).value == pytest.approx(0, abs=0.01)
    game = example("liars_dice", sides=2)
    assert cache.policy(game).value == pytest.approx(0.5, abs=0.01)
    assert cache.policy(type(game)({"sides": 3})).value < 0.4


@pytest.mark.parametrize(
    "damage", [lambda x: b"", lambda x: x[:-9], lambda x: x.replace(b"0.", b"1.")]
)
def test_a_damaged_file_is_made_again(tmp_path, damage):
    first = cache.policy(pennies())
    (file,) = tmp_path.glob("cache/policies/*")
    whole = file.read_bytes()
    file.write_bytes(damage(whole))
    assert cache.policy(pennies()) == first
    assert file.read_bytes() == whole


def test_without_a_cache_folder_play_goes_on_and_keep_is_refused(tmp_path):
    (tmp_path / "cache").write_text("A file is in the way.")
    assert cache.policy(pennies()).exact
    with pytest.raises(BadInput, match="cannot be written"):
        report.solve(pennies(), Task(keep=True))


def test_old_policies_make_room(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_MOST_BYTES_ON_DISK", 1)
    for heads in 1, 2, 3:
        cache.policy(pennies(heads=heads))
    assert len(list(tmp_path.glob("cache/policies/*"))) == 1


def test_the_expert_takes_a_timed_run_only_if_it_is_kept(runs):
    report.solve(pennies(), Task(seconds=0))
    assert cache.policy(pennies()).exact
    report.solve(pennies(), Task(seconds=0, keep=True))
    report.solve(pennies(), Task())
    assert not cache.policy(pennies()).exact
    report.solve(pennies(heads=3), Task())
    assert cache.policy(pennies(heads=3)).exact
    assert len(runs) == 1


def test_the_report_shows_what_a_view_forgets():
    solution = report.solve(glimpse(), Task())
    assert json.loads(json.dumps(solution.facts))["forgets"] == {
        "seat": 0,
        "view": {"seen": 2},
        "histories": [[{"chance": x}, {"seat": 1, "move": "go"}] for x in "ht"],
    }
    assert "  the start → chance: t → seat 1: go" in solution.sentences


def test_the_report_calls_a_sampled_result_an_estimate():
    solution = report.solve(waiting_game(), Task())
    assert (solution.facts["exact"], solution.facts["exploitability"]) == (False, None)
    assert "an estimate from sampling" in solution.sentences[0]
