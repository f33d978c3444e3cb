"""The expert adversary, against slow solvers that know only the game's rules."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from facedown.engine.agent import Turn
from facedown.engine.match import Match
from facedown.engine.turn import Chance, Over
from facedown.errors import BadPosition
from facedown.games.arena import agents
from facedown.games.arena.bestiary import Bestiary, Creature, standard
from facedown.games.arena.expert import adversary, precomputed
from facedown.games.arena.expert.exploit import FIGHT_RISK, ROUND_RISK, odds_factor
from facedown.games.arena.game import Arena
from facedown.games.arena.rules import Fighter, Strategy, fresh
from facedown.games.arena.solver import equilibrium
from facedown.games.arena.solver.duel import solve_duel
from facedown.games.arena.solver.matchup import Stats

NAMES = [strategy.value for strategy in Strategy]
ARENA = Arena({"fights": 1})
WEAKEST, *_, STRONGEST = standard().adversaries
# Life, attack and defence of the Adventurer, then of the adversary.
TINY = [((3, 2, 2), (3, 2, 1)), ((2, 3, 1), (3, 1, 3))]


def values_by_corners(games):
    """Each game's value, as the lowest of all the corners of the columns' linear programme."""
    limits = np.zeros((len(games), 8, 5))
    limits[:, :4, :4], limits[:, :4, 4], limits[:, 4:, :4] = games, -1, -np.eye(4)
    systems = np.zeros((len(games), 70, 5, 5))
    systems[:, :, :4] = limits[:, list(combinations(range(8), 4))]
    systems[:, :, 4, :4] = 1
    systems[np.abs(np.linalg.det(systems)) < 1e-14] = np.eye(5)[::-1]
    mixes = np.linalg.inv(systems)[..., :4, 4].clip(0) + 1e-300
    mixes /= mixes.sum(axis=-1, keepdims=True)
    return np.einsum("gij,gcj->gci", games, mixes).max(axis=2).min(axis=1)


def matrix_games(kind):
    rng, shape = np.random.default_rng(5), (400, 4, 4)
    ties = rng.integers(0, 3, shape).astype(float)
    return {
        "random": rng.random(shape),
        "full of ties": ties,
        "nearly tied": ties + rng.random(shape) * 10.0 ** rng.integers(-16, -4, (400, 1, 1)),
        "of rank one": rng.normal(size=(400, 4, 1)) * rng.normal(size=(400, 1, 4)),
        "with twin strategies": rng.random(shape)[:, [0, 0, 1, 2]][:, :, [0, 1, 1, 2]].copy(),
        "constant": np.ones(shape) * rng.random((400, 1, 1)),
    }[kind]


KINDS = ["random", "full of ties", "nearly tied", "of rank one", "with twin strategies", "constant"]


@pytest.mark.parametrize("kind", KINDS)
def test_both_mixes_hold_a_matrix_games_value_against_every_reply(kind):
    games = matrix_games(kind)
    for game, expected in zip(games, values_by_corners(games), strict=True):
        value, rows, columns, _support = equilibrium.solve(game)
        assert min(*rows, *columns) >= 0
        assert (rows.sum(), columns.sum()) == pytest.approx((1, 1))
        held = value, (rows @ game).min(), (game @ columns).max()
        assert held == pytest.approx((expected,) * 3, abs=1e-7)


@pytest.mark.parametrize("kind", KINDS)
def test_no_guess_at_the_support_gives_a_wrong_value(kind):
    games = matrix_games(kind)[:60]
    expected, found = values_by_corners(games), np.zeros(len(games), bool)
    for support in equilibrium.SUPPORTS:
        values, fits = equilibrium.values_on(games.transpose(1, 2, 0), support)
        assert values[fits] == pytest.approx(expected[fits], abs=1e-7)
        found |= fits
    assert found.sum() > 50


@pytest.mark.parametrize("kind", KINDS)
def test_a_batch_of_games_has_their_values_whatever_the_batch_before(kind):
    solver, games = equilibrium.BatchSolver(np.arange(16).reshape(4, 4)), matrix_games(kind)[:120]
    for batch in games[:60], games[60:].astype(np.float32):
        expected = values_by_corners(batch.astype(float))
        assert solver.values(batch.reshape(-1, 16).T) == pytest.approx(expected, abs=1e-5)


class PlainFight:
    """Every position of a tiny fight, found and linked by playing the game itself."""

    def __init__(self, hero, foe):
        bestiary = Bestiary(Creature("Hero", 1, 0, *hero), (Creature("Foe", 1, 0, *foe),))
        self.game = game = Arena({"fights": 1}, bestiary)
        self.states, self._numbers = [], {}
        self._number(game.apply(game.start(), 0, "fight Foe"))
        links, wins = defaultdict(float), defaultdict(float)
        for here, state in enumerate(self.states):
            for i, j in product(range(4), repeat=2):
                chosen = game.apply(game.apply(state, 0, NAMES[i]), 1, NAMES[j])
                for chance, after in self._outcomes(chosen):
                    if isinstance(turn := game.turn(after), Over):
                        wins[here, i, j] += chance * (turn.result.winner == 0)
                    else:
                        links[here, i, j, self._number(after)] += chance
        size = len(self.states)
        self.links, self.wins = np.zeros((size, 4, 4, size)), np.zeros((size, 4, 4))
        for array, entries in ((self.links, links), (self.wins, wins)):
            for place, chance in entries.items():
                array[place] = chance
        self.values = self._solve()

    def _number(self, state):
        key = state.data.adventurer, state.data.adversary, state.data.round % 5
        if key not in self._numbers:
            self._numbers[key] = len(self.states)
            self.states.append(state)
        return self._numbers[key]

    def _outcomes(self, state, chance=1.0):
        turn = self.game.turn(state)
        if not isinstance(turn, Chance):
            yield chance, state
            return
        weights = turn.weights or [1] * len(turn.outcomes)
        for outcome, weight in zip(turn.outcomes, weights, strict=True):
            after = self.game.apply(state, None, outcome)
            yield from self._outcomes(after, chance * weight / sum(weights))

    def _solve(self):
        values, before = np.zeros(len(self.states)), 1.0
        phases = np.array([state.data.round % 5 for state in self.states])
        while np.abs(values - before).max() > 1e-8:
            before = values.copy()
            for phase in range(4, -1, -1):
                values[phases == phase] = values_by_corners(self.games(values)[phases == phase])
        return values

    def games(self, values):
        return self.wins + self.links @ values

    def advice(self, habit=None, later=0):
        views = [self.game.view(state, 1) for state in self.states]
        return [advise(view, habit, view["round"] + later, self.game) for view in views]

    def replies(self, values, advice):
        """What each of the Adventurer's strategies gets against these mixes."""
        mixes = np.array([list(line["mix"].values()) for line in advice])
        return np.einsum("sij,sj->si", self.games(values), mixes)


plain_fight = cache(PlainFight)


def advise(view, habit=None, round_number=1, game=ARENA):
    view = {**view, "round": round_number, "habits": None}
    if habit is not None:
        view["habits"] = [dict(zip(NAMES, habit, strict=True)), dict.fromkeys(NAMES, 0)]
    return adversary.advise(Turn(game, 1, game.read_view(view), Random(0)))


def raised(chance, factor):
    return factor * chance / (factor * chance + 1 - chance)


def begin(foe=WEAKEST, seed=0, game=ARENA):
    match = Match(game, luck=Random(seed))
    match.play(0, f"fight {foe.name}")
    return match


@pytest.mark.parametrize("fighters", TINY)
def test_every_round_of_a_tiny_fight_has_the_matrix_that_the_rules_give(fighters):
    plain, duel = plain_fight(*fighters), solve_duel(*(Stats(*one) for one in fighters))
    found = [duel.matrix(s.data.adventurer, s.data.adversary, s.data.round) for s in plain.states]
    assert duel.exact
    assert np.abs(found - plain.games(plain.values)).max() < 1e-6


@pytest.mark.parametrize("fighters", TINY)
def test_the_best_reply_over_500_rounds_gets_the_value_and_no_more(fighters):
    plain = plain_fight(*fighters)
    advice, best = plain.advice(), np.zeros(len(plain.states))
    for _ in range(500):
        best = plain.replies(best, advice).max(axis=1)
    assert best == pytest.approx(plain.values, abs=1e-5)
    assert [min(line["values"].values()) for line in advice] == pytest.approx(best, abs=1e-5)


@pytest.mark.parametrize("later", [0, 60])
@pytest.mark.parametrize(
    "habit", [None, (0, 900, 0, 0), (40, 1, 0, 0), (9, 9, 50, 9), (5, 5, 0, 0)]
)
def test_no_reply_to_a_lean_raises_the_ceiling_or_gains_more_than_a_rounds_risk(habit, later):
    plain = plain_fight(*TINY[0])
    advice = plain.advice(habit, later)
    assert (
        plain.replies(plain.values, advice).max(axis=1) - plain.values
    ).max() < ROUND_RISK + 1e-6

    def factor(habit, round_number):
        breaks = round_number - 1 if habit is None else sum(habit) - max(habit)
        return odds_factor(min(breaks, round_number - 1))

    rounds = np.array([state.data.round + later for state in plain.states])
    for number, reply in product(set(rounds.tolist()), range(4)):
        then = habit and [count + (n == reply) for n, count in enumerate(habit)]
        after = plain.replies(raised(plain.values, factor(then, number + 1)), advice)[:, reply]
        before = raised(plain.values, factor(habit, number))
        assert (after - before)[rounds == number].max() < 1e-6


def test_a_player_who_fakes_a_habit_and_then_replies_best_stays_within_the_fights_risk():
    plain = plain_fight(*TINY[0])

    @cache
    def best(here, habit, number):
        if number > 6:  # From here on, grant the player all that exploiting could still give.
            return raised(plain.values[here], odds_factor(min(6, sum(habit) - max(habit))))
        view = plain.game.view(plain.states[here], 1)
        mix = list(advise(view, habit, number, plain.game)["mix"].values())
        chances = plain.wins[here] @ mix
        for reply, links in enumerate(mix @ plain.links[here]):
            then = tuple(count + (n == reply) for n, count in enumerate(habit))
            chances[reply] += sum(links[s] * best(s, then, number + 1) for s in links.nonzero()[0])
        return chances.max()

    assert best(0, (0, 900, 0, 0), 1) <= raised(plain.values[0], FIGHT_RISK)


def test_even_the_ceiling_is_below_the_best_reply_to_classic_in_every_fight():
    against_classic = [0.926529, 0.755029, 0.585141, 0.680611, 0.6263]
    against_classic += [0.295755, 0.41448, 0.524073, 0.177449, 0.006674]
    for foe, chance in zip(standard().adversaries, against_classic, strict=True):
        line = advise(begin(foe).view(1))
        assert line["exact"]
        assert 0 < raised(min(line["values"].values()), FIGHT_RISK) < chance


def test_it_feints_more_the_longer_a_player_has_kept_defending():
    feints = [advise(begin().view(1), (0, n, 0, 0))["mix"]["feint"] for n in (0, 1, 4, 16, 64)]
    assert feints == sorted(set(feints))
    assert feints[0] < 0.001
    assert feints[-1] > 0.25


def test_the_lean_gains_against_the_habit_in_every_position():
    plain = plain_fight(*TINY[0])
    steady = plain.replies(plain.values, plain.advice())
    for n, habit in enumerate(np.eye(4, dtype=int) * 30):
        gains = (steady - plain.replies(plain.values, plain.advice(habit.tolist())))[:, n]
        assert gains.min() > -1e-6
        assert gains.max() > 0.01


@pytest.mark.parametrize("foe", [WEAKEST, STRONGEST])
@pytest.mark.parametrize("strategy", NAMES)
def test_no_one_strategy_stalls_it_into_a_tie(strategy, foe):
    for seed in range(5):
        match, rng = begin(foe, seed), Random(seed)
        while match.result is None:
            match.play(0, strategy)
            match.ask(1, adversary.move, rng)
        assert match.result.winner is not None


def test_without_habits_a_fight_that_drags_on_still_brings_feints():
    view = begin().view(1)
    assert advise(view, None, 2)["mix"]["feint"] < 0.001
    assert advise(view, None, 102)["mix"]["feint"] > 0.02


def test_it_answers_alike_whatever_the_adventurer_has_just_chosen():
    match, rng = begin(), Random(3)
    while match.result is None:
        twins = [match.fork() for _ in NAMES]
        for twin, strategy in zip(twins, NAMES, strict=True):
            twin.play(0, strategy)
        lines = [adversary.advise(one.turn_for(1, Random(1))) for one in (match, *twins)]
        assert lines == [lines[0]] * 5
        match.ask(0, agents.classic, rng)
        match.ask(1, adversary.move, rng)


def test_its_moves_follow_its_mix_and_its_own_generator():
    view = ARENA.read_view(begin().view(1))
    view["adventurer"]["life"] = view["adversary"]["life"] = 4

    def moves(count):
        turn = Turn(ARENA, 1, view, Random(7))
        return [adversary.move(turn) for _ in range(count)]

    played = moves(2000)
    assert played[:50] == moves(50)
    shares = {name: Counter(played)[name] / 2000 for name in NAMES}
    assert shares == pytest.approx(advise(view)["mix"], abs=0.04)


def test_a_shipped_fight_is_what_solving_from_nothing_gives():
    builds = Stats.of(standard().adventurer), Stats.of(WEAKEST)
    assert precomputed.duel(*builds).plane == pytest.approx(solve_duel(*builds).plane, abs=1e-6)


def test_every_standard_fight_ships_and_one_of_a_high_level_is_exact():
    bounds = precomputed.campaign_bounds()
    with np.load(precomputed.DUELS_FILE) as stored:
        shapes = {name: stored[name].shape for name in stored}
    assert shapes == {
        "-".join(map(str, (*stage.stats, *foe))): (stage.stats.life, foe.life)
        for stage, foe in product(bounds.stages(left=1), bounds.foes)
    }
    duel = precomputed.duel(Stats(26, 8, 6), Stats.of(WEAKEST))
    assert duel.exact
    assert duel.sweep() == pytest.approx(duel.plane, abs=1e-5)


def test_a_shipped_fight_gives_the_same_rounds_in_whichever_order_they_are_asked_for():
    hero, foe = fresh(standard().adventurer), fresh(WEAKEST)
    rounds = [(hero, foe, number) for number in range(1, 6)]
    rounds += [(hero._replace(attack=1), foe, 6), (hero, foe._replace(defence=1), 6)]
    first, second = (precomputed.duel(Stats.of(hero), Stats.of(foe)) for _ in range(2))
    forwards = np.array([first.matrix(*one) for one in rounds])
    assert np.array_equal(forwards[::-1], [second.matrix(*one) for one in reversed(rounds)])
    solved = solve_duel(Stats.of(hero), Stats.of(foe))
    assert forwards == pytest.approx(np.array([solved.matrix(*one) for one in rounds]), abs=1e-6)


def test_too_little_work_gives_an_estimate_that_says_so():
    hero, foe = fresh(standard().adventurer), fresh(standard().adversaries[8])
    whole, rough = (solve_duel(Stats.of(hero), Stats.of(foe), work) for work in (10**7, 200_000))
    assert (whole.exact, rough.exact) == (True, False)
    assert rough.matrix(hero, foe, 1) == pytest.approx(whole.matrix(hero, foe, 1), abs=0.001)


@pytest.mark.parametrize("build", [(900, 40, 40), (2, 60, 60), (10**6, 1, 1)])
def test_a_giant_is_estimated_from_a_smaller_fight(build):
    giant = Creature("Giant", 1, 0, *build)
    game = Arena({"fights": 1}, Bestiary(standard().adventurer, (giant,)))
    view = begin(giant, game=game).view(1)
    view["adversary"] = Fighter(**view["adversary"])._replace(life=1, attack=1)._asdict()
    line = advise(view, (3, 0, 0, 0), 2, game)
    assert not line["exact"]
    assert sum(line["mix"].values()) == pytest.approx(1)


def test_advice_near_the_last_round_is_an_estimate():
    assert [advise(begin().view(1), None, n)["exact"] for n in (300, 301)] == [True, False]


@pytest.mark.parametrize(("round_number", "attack", "defence"), [(1, 2, 3), (5, 3, 2), (6, 2, 2)])
def test_penalties_that_the_round_cannot_have_are_refused(round_number, attack, defence):
    view = begin().view(1)
    view["adventurer"] |= {"attack": attack, "defence": defence}
    with pytest.raises(BadPosition, match="more penalties"):
        advise(view, None, round_number)


def test_there_is_no_advice_for_the_adversary_between_fights():
    with pytest.raises(BadPosition, match="until a fight begins"):
        advise(Match(ARENA).view(1))
