"""The Arena's expert adversary: how well it can be answered, how it treats habits, how fast it is.

./dev bench arena_adversary [replies | habits | times] [--fights N] [--seed N]
./dev bench arena_adversary rebuild    rebuild the solved fights that ship in the package
"""

import argparse
import math
import time
from collections import Counter
from itertools import groupby, product
from random import Random

import numpy as np

from facedown.engine.match import Match
from facedown.games.arena import agents
from facedown.games.arena.bestiary import Creature
from facedown.games.arena.expert import adversary, precomputed
from facedown.games.arena.expert.exploit import FIGHT_RISK
from facedown.games.arena.game import Arena
from facedown.games.arena.rules import (
    ADVENTURER,
    ADVERSARY,
    LAST_ROUND,
    RECOVERY_ROUNDS,
    Fighter,
    Strategy,
    fresh,
)
from facedown.games.arena.solver.duel import EXACT_WITHIN, raise_odds
from facedown.games.arena.solver.equilibrium import solve
from facedown.games.arena.solver.matchup import Stats
from facedown.games.arena.solver.rounds import PAIR_OF_CLASH, Rounds, unpenalised

GAME = Arena({"fights": 1})
HERO = fresh(GAME.bestiary.adventurer)
FOES = [fresh(creature) for creature in GAME.bestiary.adversaries]
STRATEGIES = [strategy.value for strategy in Strategy]

# How a player weighs attack, defend, feint and maneuver.
PLAYERS = {
    "always attacks": (1, 0, 0, 0),
    "always defends": (0, 1, 0, 0),
    "always feints": (0, 0, 1, 0),
    "mostly attacks": (7, 1, 1, 1),
    "mostly defends": (1, 7, 1, 1),
    "half attacks, half feints": (1, 0, 1, 0),
}


def games_of(rounds, after, count):
    """The matrix game of every position in a layer, with the Adventurer's strategies as rows."""
    ((_part, by_pair),) = rounds.look_ahead(after, count, positions=10**9)
    return np.moveaxis(by_pair[PAIR_OF_CLASH], (0, 1), (-2, -1))


def steady_mixes(duel, phase):
    after = duel.layer((phase + 1) % RECOVERY_ROUNDS)
    games = games_of(duel.rounds, after, duel.rounds.counts[phase])
    mixes = [solve(game).column_mix for game in games.reshape(-1, *games.shape[-2:])]
    return np.reshape(mixes, games.shape[:-1])


def classic_mixes(duel, phase):
    lives = range(1, duel.rounds.foe.life + 1)
    return np.array([agents.classic_mix(life) for life in lives]) / 100


def best_reply(duel, mixes_for):
    """The best chance against fixed mixes, worked back from the last round that the rules allow."""
    hero, foe = duel.rounds.hero, duel.rounds.foe
    rounds = Rounds(hero, foe, np.ones(hero.life), any_drop=True)
    mixes = [mixes_for(duel, phase) for phase in range(RECOVERY_ROUNDS)]
    layer, before = np.zeros_like(unpenalised(rounds.blank(1))), None
    for number in range(LAST_ROUND, 0, -1):
        phase = number % RECOVERY_ROUNDS
        games = games_of(rounds, layer, rounds.counts[phase])
        layer = np.einsum("...ij,...j->i...", games, mixes[phase]).max(axis=0)
        if phase == 0:
            layer = unpenalised(layer)
        elif phase == 1:
            if before is not None and np.abs(layer - before).max() < 1e-8:
                break  # More rounds would change nothing.
            before = layer
    return layer[0, 0, 0, -1, -1], LAST_ROUND + 1 - number


def replies(_flags):
    print("row  value     best reply  (rounds)  ceiling   best reply to classic")
    for row, foe in enumerate(FOES, 1):
        duel = precomputed.duel(Stats.of(HERO), Stats.of(foe))
        value = duel.layer(1)[0, 0, 0, -1, -1]
        held, rounds = best_reply(duel, steady_mixes)
        classic, _rounds = best_reply(duel, classic_mixes)
        ceiling = raise_odds(value, FIGHT_RISK)
        print(f"{row:3}  {value:.6f}  {held:.6f}    {rounds:8}  {ceiling:.6f}  {classic:.6f}")


def steady(turn):
    """The expert without its lean."""
    hero, foe = Fighter(**turn.view["adventurer"]), Fighter(**turn.view["adversary"])
    game = adversary.duels.between(hero, foe).matrix(hero, foe, turn.view["round"])
    return turn.rng.choices(STRATEGIES, solve(game).column_mix)[0]


def leaning(turn):
    return adversary.move(turn)


def forgetful(turn):
    """The expert on a view without `habits`."""
    del turn.view["habits"]
    return adversary.move(turn)


def fight(weights, agent, seed):
    match, player = Match(GAME, luck=Random(seed)), Random(f"player {seed}")
    rng = Random(f"adversary {seed}")
    match.play(ADVENTURER, f"fight {FOES[0].name}")
    while match.result is None:
        match.play(ADVENTURER, player.choices(STRATEGIES, weights)[0])
        match.ask(ADVERSARY, agent, rng)
    return match.result.winner


def habits(flags):
    print("Percentages of a first fight against row 1, with one standard error")
    for player, agent in [*product(PLAYERS, (steady, leaning)), ("always defends", forgetful)]:
        # Stalled fights are long and all alike, so fewer of them do.
        fights = flags.fights // 10 if player == "always defends" else flags.fights
        ends = Counter(fight(PLAYERS[player], agent, flags.seed + n) for n in range(fights))
        shares = [ends[winner] / fights for winner in (ADVENTURER, None, ADVERSARY)]
        won, tied, lost = (
            f"{100 * p:5.1f} ± {100 * math.sqrt(p * (1 - p) / fights):.1f}" for p in shares
        )
        print(f"{player:26} {agent.__name__:10} wins {won}  ties {tied}  loses {lost}", flush=True)


def times(_flags):
    """The first advice in each fight that the standard bestiary can bring.

    A shipped fight counts as exact if a sweep leaves its values as they are.
    """
    bounds = precomputed.campaign_bounds()
    print("level  fights  exact  slowest, CPU s")
    for level, stages in groupby(bounds.stages(left=1), lambda stage: stage.level):
        seconds, exact = [], 0
        for stage, foe in product(stages, bounds.foes):
            fighters = [fresh(Creature("", 1, 0, *one)) for one in (stage.stats, foe)]
            start = time.process_time()
            duel = precomputed.duel(stage.stats, foe)
            duel.matrix(*fighters, round_number=1)
            seconds.append(time.process_time() - start)
            exact += np.abs(duel.sweep() - duel.plane).max() <= EXACT_WITHIN
        print(f"{level:5}  {len(seconds):6}  {exact:5}  {max(seconds):.2f}", flush=True)


def rebuild(_flags):
    precomputed.rebuild_duels(print)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (replies, habits, times, rebuild)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--fights", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    flags = parser.parse_args()
    for part in [parts[flags.part]] if flags.part else (replies, habits, times):
        part(flags)
