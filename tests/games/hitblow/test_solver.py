"""The solver, against published totals and against brute force through the rules."""

import json
import threading
from itertools import count
from math import inf
from random import Random

import numpy as np
import pytest

from facedown.engine.expert import Task
from facedown.errors import BadInput
from facedown.games.hitblow import rules
from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.expert import EXPERT, solving
from facedown.games.hitblow.game import HitAndBlow
from facedown.games.hitblow.solver import halving, searcher, strategy, table
from facedown.games.hitblow.solver.search import ANY, follow, rate_and_shortlist, search
from facedown.games.hitblow.solver.searcher import OutOfTime, Searcher
from facedown.games.hitblow.solver.transposition_table import new_transposition_table
from facedown.games.hitblow.solver.workspace import IMPOSSIBLE, NO_LIMIT, WIDTH, new_workspace
from facedown.jobs import ThreadPool
from tests.games.hitblow.walking import brute_force, every_code, total, walk

TOTALS = {
    **{(3, n, True): t for n, t in enumerate([18, 73, 206, 451, 854, 1474, 2359, 3596], 2)},
    **{(4, n, True): t for n, t in enumerate([44, 246, 905, 2463, 5625], 2)},
    **{(5, n, True): t for n, t in enumerate([97, 816, 3954], 2)},
    (3, 6, False): 436,
    (3, 10, False): 3575,
    (4, 6, False): 1446,
    (4, 8, False): 7817,
}


def game(length, symbols, repeats):
    return HitAndBlow({"length": length, "symbols": symbols, "repeats": repeats})


def solved(*shape, **asked):
    return EXPERT.solve(game(*shape), Task(**asked))


def workspace_for(codes):
    rows = table.rows(codes, Candidates(codes, ()))
    return new_workspace(
        table.tabulate(rows, len(rows)), new_transposition_table(12), np.zeros(1, np.int64)
    )


def follower(tree):
    def choose(guesses):
        node = tree
        for guess in guesses:
            node = node["after"][f"{guess.hits},{guess.near}"]
        return node["guess"]

    return choose


@pytest.mark.parametrize("shape", [(2, 10, False), (4, 3, True), (5, 5, False), (6, 2, True)])
def test_the_table_answers_as_the_rules_do(shape):
    codes = game(*shape).codes
    built, everything = workspace_for(codes).table, every_code(codes)
    names = table.answer_list(codes.length)
    assert [table.spell(codes, row) for row in built.guesses] == everything
    for secret, row in zip(everything, built.answers.tolist(), strict=False):
        assert [names[given] for given in row] == [rules.answer(secret, c)[1:] for c in everything]


@pytest.mark.parametrize(("shape", "best"), TOTALS.items())
def test_the_known_totals_are_proven_by_trees_that_reach_them(shape, best):
    facts, _sentences, tree = solved(*shape, export=True)
    lengths = walk(follower(json.loads(json.dumps(tree))), every_code(game(*shape).codes))
    assert (facts["total"], facts["proven"], total(lengths)) == (best, True, best)
    assert (facts["worst"], facts["codes"]) == (max(lengths), lengths.total())


def test_mastermind_within_five_costs_one_guess_more():
    facts = solved(4, 6, True, within=5).facts
    assert (facts["total"], facts["worst"], facts["proven"]) == (5626, 5, True)


@pytest.mark.parametrize("shape", [(2, 2, False), (2, 5, True), (3, 4, False), (3, 3, True)])
@pytest.mark.parametrize("within", [1, 2, 3, 4, 5])
def test_a_worst_case_is_kept_or_proven_impossible(shape, within):
    codes = game(*shape).codes
    best = brute_force(codes)(tuple(every_code(codes)), within)
    facts, sentences, _tree = solved(*shape, within=within)
    assert (facts["total"] or inf, facts["proven"]) == (best, True)
    assert sentences[0].startswith("No strategy finds") == (best == inf)


@pytest.mark.parametrize("shape", [(2, 7, True), (3, 4, True), (5, 2, True), (3, 5, False)])
def test_any_set_is_solved_as_brute_force_solves_it(shape):
    codes, rng = game(*shape).codes, Random(1)
    workspace, everything, best = workspace_for(codes), every_code(codes), brute_force(codes)
    for _ in range(6):
        chosen = sorted(rng.sample(range(len(everything)), rng.randint(3, 13)))
        for tries in (2, 3, NO_LIMIT):
            found = search(workspace, np.array(chosen, np.int64), IMPOSSIBLE, tries, 0, ANY)[0]
            expected = best(tuple(everything[n] for n in chosen), min(tries, 13))
            assert found == min(expected, IMPOSSIBLE)


def test_symmetry_skips_guesses_but_changes_no_total():
    codes, rng = game(4, 5, True).codes, Random(2)
    plain, clever = workspace_for(codes), workspace_for(codes)
    clever.renaming_count[0] = clever.renamings.shape[1]
    everything = np.arange(625, dtype=np.int64)
    # 1111, 1112, 1122, 1123 and 1234.
    assert rate_and_shortlist(clever, everything, IMPOSSIBLE, 0) == 5
    for first in rng.sample(range(625), 8):
        follow(clever, first, 0)
        for part in table.split(plain.table, everything, first).values():
            totals = [
                search(workspace, part, IMPOSSIBLE, NO_LIMIT, 1, ANY)[0]
                for workspace in (plain, clever)
            ]
            assert totals[0] == totals[1]


def test_a_search_that_is_stopped_gives_its_best_tree_and_a_lower_bound():
    facts, sentences, tree = solved(4, 6, True, seconds=0, export=True)
    assert facts["lower_bound"] < 5625 <= facts["total"]
    assert total(walk(follower(tree), every_code(game(4, 6, True).codes))) == facts["total"]
    assert not facts["proven"]
    assert "stopped" in sentences[-1]


@pytest.mark.parametrize(("shape", "best"), [((2, 5, True), 81), ((4, 4, True), 905)])
def test_wherever_the_time_runs_out_the_bound_and_the_tree_are_true(shape, best, monkeypatch):
    codes, search_in_time, gaps = game(*shape).codes, Searcher.search, set()
    everything = every_code(codes)

    def stopped_at(last):
        calls = count()

        def search_or_stop(self, *arguments):
            # Only a part of the time is used up, so the search goes on to raise the bound.
            if self.deadline < inf and next(calls) in (last, 2 * last + 1) and not building:
                raise OutOfTime
            return search_in_time(self, *arguments)

        def build(*arguments):
            building.append(True)
            return halving.tree_of(*arguments)

        building = []
        monkeypatch.setattr(Searcher, "search", search_or_stop)
        monkeypatch.setattr(strategy, "tree_of", build)
        return strategy.solve(codes, NO_LIMIT, seconds=10**6)

    for last in (0, 1, 3, 10, 30, 10**6):
        tree, found, least = stopped_at(last)
        assert least <= best <= found == total(walk(follower(tree), everything))
        gaps.add(found - least)
    assert min(gaps) == 0 < max(gaps)


def test_more_effort_gives_a_better_tree_even_with_few_sets_remembered(monkeypatch):
    monkeypatch.setattr(halving, "_SMALL", 2)  # So that a small game is as deep as a large one.
    monkeypatch.setattr(searcher, "_MOST_TABLE_BITS", 4)
    codes, totals = game(4, 5, True).codes, []
    with ThreadPool("test") as pool:
        shared, root = Searcher(codes, NO_LIMIT, pool), halving.Node()
        for effort in range(4):
            halving.race(shared, root, shared.secrets, (), [7], effort)  # It opens with 1123.
            totals.append(root.total)
        tree, built = halving.tree_of(shared, root, shared.secrets, ())
    assert totals == sorted(totals, reverse=True)
    assert totals[0] > totals[-1] >= built == total(walk(follower(tree), every_code(codes)))


@pytest.mark.parametrize("size", [20, 100, 300])
def test_a_narrow_shortlist_is_the_start_of_the_whole_one(size):
    workspace = workspace_for(game(4, 5, True).codes)
    secrets = np.array(Random(size).sample(range(625), size), np.int64)
    everything = rate_and_shortlist(workspace, secrets, IMPOSSIBLE, 0)
    whole = sorted(workspace.shortlist[0, :everything])
    workspace.counters[WIDTH] = 7
    assert rate_and_shortlist(workspace, secrets, IMPOSSIBLE, 0) == 7 < everything
    assert list(workspace.shortlist[0, :7]) == whole[:7]


def test_an_interrupt_leaves_no_thread_searching():
    def interrupt(what, done, size):
        if what.startswith("Trying"):
            raise KeyboardInterrupt

    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        solved(4, 6, True, progress=interrupt)
    assert set(threading.enumerate()) <= before


def test_too_large_a_game_is_refused():
    with pytest.raises(BadInput, match="1000000 codes"):
        solved(6, 10, True)


def test_a_table_that_would_not_fit_in_memory_is_refused(monkeypatch):
    monkeypatch.setattr(solving, "free_memory", lambda: 10**9)
    with pytest.raises(BadInput, match=r"needs 1\.8 GB of memory, and only 1\.0 GB"):
        solved(5, 8, True)


@pytest.mark.parametrize(
    ("shape", "given", "used"),
    [((5, 8, True), None, 120), ((5, 8, True), 5, 5), ((4, 10, True), None, inf)],
)
def test_only_a_game_too_large_to_prove_has_a_time_limit_by_default(
    shape, given, used, monkeypatch
):
    limits, said = [], []

    def note_limit(codes, tries, report, seconds):
        limits.append(seconds)
        return strategy.Outcome(None, IMPOSSIBLE, 0)

    monkeypatch.setattr(solving, "free_memory", lambda: 10**10)
    monkeypatch.setattr(strategy, "solve", note_limit)
    solved(*shape, seconds=given, say=said.append)
    assert limits == [used]
    assert ["--seconds 120" in sentence for sentence in said] == [True] * (used == 120)
