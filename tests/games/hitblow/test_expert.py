"""The expert's play, from turns that stand alone."""

from collections import Counter
from itertools import count
from random import Random

import pytest

from facedown.engine.agent import Turn
from facedown.errors import BadPosition
from facedown.games.hitblow import agents, rules
from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.expert import EXPERT, precomputed, splitting, stored_trees
from facedown.games.hitblow.game import HitAndBlow
from facedown.games.hitblow.rules import Guess
from facedown.games.hitblow.solver.table import rows
from facedown.kit.expert import without_compiling
from tests.games.hitblow.walking import brute_force, every_code, parts, total, walk


def turn(game, guesses=(), seed=0, phase="guess", **others):
    view = {
        key: [g._asdict() for g in seen] for key, seen in {"guesses": guesses, **others}.items()
    }
    return Turn(game, 0, {"phase": phase, **view}, Random(seed))


def walked(game, guesses=()):
    seeds, secrets = count(), list(Candidates(game.codes, guesses))

    def choose(so_far):
        return EXPERT.move(turn(game, so_far, next(seeds)))

    return walk(choose, secrets, guesses, game.tries)


@pytest.mark.parametrize(
    ("options", "best", "worst"),
    [
        ({}, 26274, 7),
        ({"preset": "mastermind"}, 5625, 6),
        ({"preset": "mastermind", "tries": 5}, 5626, 5),
        ({"length": 3, "symbols": 6}, 436, 5),
    ],
)
def test_against_every_secret_the_expert_totals_the_least(options, best, worst):
    lengths = walked(HitAndBlow(options))
    assert (total(lengths), max(lengths)) == (best, worst)


def test_in_super_mastermind_it_plays_a_renamed_branch_as_the_tree_does():
    game = HitAndBlow({"preset": "super"})
    tree = stored_trees.read(precomputed.trees(game.codes)[0])
    opening = EXPERT.advise(turn(game, seed=1))
    assert (opening["exact"], opening["candidates"]) == (False, 32768)
    assert opening["move"] != tree["guess"]

    def as_written(guesses):
        branch = tree
        for guess in guesses:
            branch = branch["after"][f"{guess.hits},{guess.near}"]
        return branch["guess"]

    first = (Guess(tree["guess"], 2, 2),)
    written = walk(as_written, list(Candidates(game.codes, first)), first)
    assert walked(game, (Guess(opening["move"], 2, 2),)) == written


@pytest.mark.parametrize("options", [{}, {"length": 3, "symbols": 6}])
def test_the_opening_is_not_predictable(options):
    assert len({EXPERT.move(turn(HitAndBlow(options), seed=seed)) for seed in range(20)}) > 12


def test_an_equivalent_opening_stays_on_the_tree_and_another_leaves_it():
    codes = HitAndBlow({"preset": "mastermind"}).codes
    assert precomputed.look_up(codes, [Guess("6256", 0, 1)], 9, Random(0))
    assert not precomputed.look_up(codes, [Guess("6226", 0, 1)], 9, Random(0))


def test_after_poor_play_a_small_position_is_solved_exactly():
    game = HitAndBlow({"length": 3, "symbols": 4, "repeats": True})
    guesses = (Guess("111", 0, 0), Guess("222", 1, 0))
    advice = EXPERT.advise(turn(game, guesses))
    best = brute_force(game.codes)(tuple(Candidates(game.codes, guesses)), 8)
    assert (advice["exact"], advice["candidates"]) == (True, 12)
    assert total(walked(game, guesses)) == best + 2 * 12


def test_with_two_tries_it_finds_as_many_secrets_as_can_be_found():
    game, guesses = HitAndBlow({"preset": "mastermind", "tries": 3}), (Guess("1122", 2, 1),)
    secrets = list(Candidates(game.codes, guesses))
    most = max(len(parts(secrets, code)) + (code in secrets) for code in every_code(game.codes))
    assert walked(game, guesses).total() == most


def test_in_a_race_it_gambles_only_when_the_other_is_about_to_finish():
    game = HitAndBlow({"mode": "race"})
    mine = [Guess("0123", 3, 0), Guess("0124", 3, 0)]  # 012 and one of five digits.
    close = [Guess("0123", 2, 2), Guess("0132", 0, 4)]
    far = [Guess("0123", 0, 1), Guess("0123", 0, 1)]
    assert len(Candidates(game.codes, close)) == 1
    assert EXPERT.move(turn(game, mine, other=close)).startswith("012")
    assert not EXPERT.move(turn(game, mine, other=far)).startswith("012")
    game.check(None, EXPERT.move(turn(game, mine)))


@pytest.mark.parametrize("repeats", [True, False])
def test_the_largest_games_are_estimated_with_a_true_count(repeats):
    game, guesses = HitAndBlow({"length": 6, "repeats": repeats, "tries": 12}), []
    while not guesses or guesses[-1].hits < 6:
        advice = EXPERT.advise(turn(game, guesses))
        game.check(None, advice["move"])
        assert advice["candidates"] == len(Candidates(game.codes, guesses))
        assert advice["candidates"] < 100 or not advice["exact"]
        guesses.append(rules.answer("902741", advice["move"]))
    assert len(guesses) <= 10


def test_any_options_and_any_play_get_a_legal_guess_that_a_seed_repeats():
    rng = Random(3)
    for _ in range(40):
        length, symbols = rng.randint(2, 5), rng.randint(2, 6)
        options = {"length": length, "symbols": symbols, "mode": rng.choice(["solo", "race"])}
        options |= {"repeats": length > symbols or rng.random() < 0.5}
        game = HitAndBlow(options | {"tries": rng.choice([3, 4, 5, 50])})
        secret, *played = (agents.random(turn(game, seed=rng.random())) for _ in range(3))
        guesses = [rules.answer(secret, code) for code in played if code != secret]
        move = EXPERT.move(turn(game, guesses))
        game.check(None, move)
        assert EXPERT.move(turn(game, guesses)) == move


@pytest.mark.parametrize("mode", ["solo", "race"])
@pytest.mark.parametrize("preset", ["hitblow", "mastermind", "super"])
def test_in_a_preset_it_plays_the_same_before_its_kernels_are_compiled(preset, mode):
    game, guesses = HitAndBlow({"preset": preset, "mode": mode}), []
    secret = agents.random(turn(game, seed=7))
    while not guesses or guesses[-1].code != secret:
        with without_compiling():
            move = EXPERT.move(turn(game, guesses, other=guesses))
        assert move == EXPERT.move(turn(game, guesses, other=guesses))
        guesses.append(rules.answer(secret, move))


def test_it_takes_over_a_game_off_the_tree_without_its_kernels():
    game, guesses = HitAndBlow({"preset": "mastermind"}), (Guess("1234", 2, 2),)
    with without_compiling():
        lengths = walked(game, guesses)
    assert total(lengths) == total(walked(game, guesses))


def test_the_table_of_answers_follows_the_rules():
    codes = HitAndBlow({"length": 4, "symbols": 3, "repeats": True}).codes
    names, table = every_code(codes), rows(codes, Candidates(codes, ()))
    answers = splitting.answer_table(table, table)
    given = [[rules.answer(secret, code) for code in names] for secret in names]
    assert answers.tolist() == [[5 * x.hits + x.near for x in row] for row in given]
    for code, sizes in zip(names, splitting.part_sizes(answers, 4), strict=True):
        assert sorted(sizes[sizes > 0]) == sorted([1, *map(len, parts(names, code).values())])


def test_every_secret_is_as_likely_as_the_next():
    game = HitAndBlow({"length": 2, "symbols": 3, "repeats": True})
    chosen = Counter(EXPERT.move(turn(game, seed=seed, phase="set")) for seed in range(900))
    assert sorted(chosen) == every_code(game.codes)
    assert 70 < min(chosen.values()) <= max(chosen.values()) < 130


def test_answers_that_no_code_fits_are_refused():
    game, wrong = HitAndBlow({"mode": "race"}), [Guess("0123", 0, 0), Guess("4567", 0, 0)]
    with pytest.raises(BadPosition, match="these answers"):
        EXPERT.advise(turn(game, wrong))
    with pytest.raises(BadPosition, match="other seat"):
        EXPERT.advise(turn(game, wrong[:1], other=wrong))
