"""The expert as the Adventurer, against reference values and against the rules themselves."""

import json
from functools import cache
from itertools import product
from math import comb, sqrt
from pathlib import Path
from random import Random

import numpy as np
import pytest

from facedown.engine.agent import Turn
from facedown.engine.expert import Task
from facedown.engine.match import Match
from facedown.errors import BadInput, BadPosition
from facedown.games.arena import agents, rules
from facedown.games.arena.bestiary import Bestiary, Creature, standard
from facedown.games.arena.expert import EXPERT, precomputed
from facedown.games.arena.game import Arena
from facedown.games.arena.solver.fight import Fight
from facedown.games.arena.solver.fight_cache import FightCache, estimate_entry, solve_entry
from facedown.games.arena.solver.matchup import Matchup, Stats

CASES = Path(__file__).with_name("advice.jsonl").read_text().splitlines()
ONE_FIGHT = [0.926529, 0.755029, 0.585141, 0.680611, 0.6263]
ONE_FIGHT += [0.295755, 0.41448, 0.524073, 0.177449, 0.006674]
TINY = Bestiary(
    Creature("Hero", 1, 0, 3, 2, 1),
    (Creature("Rat", 1, 60, 2, 1, 1), Creature("Wolf", 2, 70, 3, 1, 2)),
)


def advice(game, view):
    return EXPERT.advise(Turn(game, 0, game.read_view(view), Random(0)))


def position(game, foe=None, fight=1, **hero):
    return {
        "phase": "choose" if foe is None else "fight",
        "fight": fight,
        "round": 1,
        "adventurer": rules.fresh(game.bestiary.adventurer)._asdict() | hero,
        "adversary": None if foe is None else rules.fresh(game.bestiary.adversaries[foe])._asdict(),
    }


def matchup(hero, foe):
    return Matchup(hero, foe, precomputed.CLASSIC)


def ends_of_round(hero, foe, own):
    """Each pair of fighters that the rules can leave, with its chance against `classic`."""
    mix = agents.WOUNDED_MIX if foe.life < agents.WOUNDED_BELOW else agents.USUAL_MIX
    for theirs, percent in zip(rules.Strategy, mix, strict=True):
        n, m = rules.coins_for(hero, own), rules.coins_for(foe, theirs)
        for heads in product(range(n + 1), range(m + 1)):
            chance = percent / 100 * comb(n, heads[0]) * comb(m, heads[1]) / 2 ** (n + m)
            chosen = rules.Campaign(TINY, 1, hero, foe, choices=(own, theirs), heads=heads)
            ends = [rules.clash(chosen)]
            for seat in (0, 1):
                if rules.is_penalised(ends[0], seat):
                    ends = [rules.penalise(end, seat, s) for end in ends for s in rules.Skill]
            yield from ((end.adventurer, end.adversary, chance / len(ends)) for end in ends)


def test_the_last_rounds_agree_with_a_search_through_the_rules():
    full = Creature("Hero", 1, 0, 4, 2, 3), Creature("Foe", 1, 0, 3, 2, 2)
    prize = np.array([0.2, 0.5, 0.6, 1.0])

    ends = cache(lambda *choice: list(ends_of_round(*choice)))

    @cache
    def strategies(number, hero, foe):
        return [
            sum(chance * after(number, *end) for *end, chance in ends(hero, foe, own))
            for own in rules.Strategy
        ]

    @cache
    def after(number, hero, foe):
        if hero.life == 0 or foe.life == 0:
            return prize[hero.life - 1] if hero.life else 0
        if number == rules.LAST_ROUND:
            return 0
        if (number + 1) % rules.RECOVERY_ROUNDS == 0:
            hero, foe = (
                f._replace(attack=f.max_attack, defence=f.max_defence) for f in (hero, foe)
            )
        return max(strategies(number + 1, hero, foe))

    fight = Fight(matchup(*map(Stats.of, full)), prize)
    for number, life in product(range(494, 501), (1, 3)):
        hero, foe = rules.fresh(full[0]), rules.fresh(full[1])._replace(life=life)
        hero = hero._replace(life=3, defence=2)
        found = fight.strategies(number, Stats(3, 2, 2), Stats(life, 2, 2))
        assert found == pytest.approx(strategies(number, hero, foe), abs=1e-12)


def test_advice_gives_the_reference_values():
    for case in map(json.loads, CASES):
        given = advice(Arena(case["turn"]["options"]), case["turn"]["view"])
        assert given["exact"]
        assert given["values"] == pytest.approx(case["values"], abs=1e-5)
        assert given["values"][given["move"]] == max(given["values"].values())


def test_each_single_fight_has_its_known_chance():
    game = Arena({"fights": 1})
    solved = [max(advice(game, position(game, foe))["values"].values()) for foe in range(10)]
    assert solved == pytest.approx(ONE_FIGHT, abs=2e-6)
    listed = advice(game, position(game))
    assert listed["exact"]
    assert list(listed["values"].values()) == pytest.approx(ONE_FIGHT, abs=1e-4)


def test_a_fight_cut_short_is_within_its_slack():
    pair = matchup(Stats(6, 2, 3), Stats(6, 2, 3))
    short, whole = Fight(pair, np.ones(6), cycles=12), Fight(pair, np.ones(6))
    assert 0 < (whole.opening() - short.opening()).max() <= short.slack < 1


@pytest.mark.parametrize(("entry_for", "tolerance"), [(solve_entry, 1e-2), (estimate_entry, 1e-3)])
def test_a_rough_entry_still_holds_the_truth_between_its_bounds(entry_for, tolerance):
    pair, prize = matchup(Stats(6, 4, 4), Stats(5, 4, 3)), np.linspace(0.5, 1, 6)
    truth, entry = Fight(pair, prize, 1e-7).opening(), entry_for(pair, prize, tolerance)
    assert all(entry.opening <= truth)
    assert all(truth <= entry.opening + entry.slack)
    assert entry.slack < 0.02


def test_one_solved_fight_bounds_another_prize():
    pair, fight_cache = matchup(Stats(4, 2, 2), Stats(4, 2, 2)), FightCache()
    fight_cache.add(pair, solve_entry(pair, np.array([0.5, 0.7, 0.9, 1]), 1e-9))
    prize = np.array([1.1, 1.5, 1.7, 2])
    truth = Fight(pair, prize).opening()
    lower, upper = fight_cache.lower(pair, prize[None])[0], fight_cache.upper(pair, prize[None])[0]
    assert all(lower < truth)
    assert all(truth < upper)
    assert all(upper < 1.2 * lower)


@pytest.mark.parametrize("aim", ["survival", "points"])
def test_solve_agrees_with_trying_every_campaign(aim):
    @cache
    def best(left, hero):
        if left == 0:
            return np.full(hero.max_life, float(aim == "survival"))
        values = []
        for foe in TINY.adversaries:
            won = rules.earn(rules.Campaign(TINY, 1, hero, rules.fresh(foe)))
            prize = best(left - 1, won.adventurer)
            if rules.level_is_due(won):
                risen = [rules.level_up(won, skill).adventurer for skill in rules.Skill]
                prize = np.full(hero.max_life, np.mean([best(left - 1, one)[-1] for one in risen]))
            prize = prize + won.victory.points * (aim == "points")
            body = Stats(hero.max_life, hero.max_attack, hero.max_defence)
            values.append(Fight(matchup(body, Stats.of(foe)), prize, 1e-11).opening())
        return np.max(values, axis=0)

    truth = best(3, rules.fresh(TINY.adventurer))[-1]
    facts = EXPERT.solve(Arena({"fights": 3}, TINY), Task(aim=aim)).facts
    assert facts["proven"]
    assert facts["lower"] - 1e-9 <= truth <= facts["upper"] + 1e-9


def test_the_shipped_fight_cache_agrees_with_solving_from_nothing():
    game = Arena({"fights": 2})
    solved, advised = EXPERT.solve(game, Task()).facts, advice(game, position(game))
    assert advised["move"] == solved["move"]
    assert max(advised["values"].values()) == pytest.approx(solved["value"], abs=1e-4)


def test_each_choice_is_worth_what_its_first_round_is():
    game = Arena()
    listed = list(advice(game, position(game))["values"].values())
    assert max(listed) > 0.182162
    for foe in (0, 2, 5):
        first_round = advice(game, position(game, foe))
        assert first_round["exact"]
        assert max(first_round["values"].values()) == pytest.approx(listed[foe], abs=1e-4)


def test_ten_fights_have_their_proven_chance():
    given = advice(Arena(), position(Arena()))
    assert given["exact"]
    assert max(given["values"].values()) == pytest.approx(0.361739, abs=1e-6)


def test_at_a_high_level_a_call_is_worth_about_what_its_first_round_is():
    game = Arena()
    hero = {"level": 6, "points": 500, "life": 6, "max_life": 20}
    hero |= {"attack": 6, "max_attack": 6, "defence": 5, "max_defence": 5}
    listed = list(advice(game, position(game, fight=8, **hero))["values"].values())
    for foe in (2, 8):
        first_round = advice(game, position(game, foe, fight=8, **hero))
        assert max(first_round["values"].values()) == pytest.approx(listed[foe], abs=0.03)


def test_games_through_the_rules_agree_with_the_solved_chance():
    game, rng, games, survived = Arena({"fights": 2}), Random(1), 150, 0
    for _ in range(games):
        match = Match(game, luck=rng)
        while match.result is None:
            seat = match.to_move[0]
            match.ask(seat, (EXPERT.move, agents.classic)[seat], rng)
        survived += match.result.winner == 0
    chance = max(advice(game, position(game))["values"].values())
    assert abs(survived / games - chance) < 3 * sqrt(chance * (1 - chance) / games)


def test_a_solve_out_of_time_gives_bounds_and_no_proof():
    solution = EXPERT.solve(Arena(), Task(seconds=0))
    assert (solution.facts["lower"], solution.facts["upper"]) == (0, 1)
    assert not solution.facts["proven"]


def test_an_unknown_aim_is_refused():
    with pytest.raises(BadInput, match="not an aim"):
        EXPERT.solve(Arena(), Task(aim="glory"))


def test_the_last_call_in_a_small_bestiary_is_exact():
    game = Arena({"fights": 1}, Bestiary(standard().adventurer, standard().adversaries[:2]))
    given = advice(game, position(game))
    assert given["exact"]
    assert list(given["values"].values()) == pytest.approx(ONE_FIGHT[:2], abs=1e-4)


def test_a_long_fight_that_is_small_enough_for_a_puzzle_is_exact():
    foe = Creature("Tortoise", 1, 10, 40, 3, 4)
    game = Arena({"fights": 1}, Bestiary(standard().adventurer, (foe,)))
    assert advice(game, position(game, 0))["exact"]


def test_another_bestiary_is_estimated_however_large():
    giant = Creature("Giant", 9, 500, 900, 60, 60)
    game = Arena(bestiary=Bestiary(standard().adventurer, (giant, TINY.adversaries[0])))
    chosen = advice(game, position(game))
    assert (chosen["move"], chosen["exact"]) == ("fight Rat", False)
    fighting = advice(game, position(game, 0))
    assert not fighting["exact"]
    assert max(fighting["values"].values()) < 0.01


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"level": 2, "points": 100, "max_life": 12, "max_attack": 4}, "more levels"),
        ({"attack": 2}, "Penalties end"),
        ({"points": 5000, "fight": 2}, "No victories"),
    ],
)
def test_a_position_that_cannot_occur_says_why(changes, why):
    with pytest.raises(BadPosition, match=why):
        advice(Arena(), position(Arena(), **changes))
