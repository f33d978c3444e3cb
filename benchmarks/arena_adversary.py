"""The Arena's expert adversary: how well it can be answered, how it treats habits, how fast it is.

./dev bench arena_adversary [replies | habits | times] [--fights N] [--seed N]
"""

import argparse
import math
import time
from collections import Counter
from itertools import product
from random import Random

import numpy as np

from facedown.engine.match import Match
from facedown.games.arena import agents
from facedown.games.arena.expert import adversary
from facedown.games.arena.expert.exploit import FIGHT_RISK, equilibrium
from facedown.games.arena.game import Arena
from facedown.games.arena.rules import (
    ADVENTURER,
    ADVERSARY,
    LAST_ROUND,
    LIFE_PER_LEVEL,
    RECOVERY_ROUNDS,
    Fighter,
    Strategy,
    fresh,
)
from facedown.games.arena.solver.clashes import PAIR_OF_CLASH
from facedown.games.arena.solver.duel import Build, possible_skills, solve_duel
from facedown.games.arena.solver.duel_round import look_ahead, raise_odds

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


def games_of(after, skills, odds):
    """The matrix game for every pair of lives, with the Adventurer's strategies as rows."""
    return look_ahead(after, skills, odds, 1.0)[PAIR_OF_CLASH].transpose(2, 3, 0, 1)[1:, 1:]


def steady_mixes(duel, phase, skills):
    games = games_of(duel.layers[(phase + 1) % RECOVERY_ROUNDS], skills, duel.odds)
    return np.array([[equilibrium(game.copy())[2] for game in row] for row in games])


def classic_mixes(duel, phase, skills):
    lives = range(1, duel.foe.life + 1)
    wounded = [life < agents.WOUNDED_BELOW for life in lives]
    return np.array([[agents.WOUNDED_MIX if low else agents.USUAL_MIX for low in wounded]]) / 100


def best_reply(duel, mixes_for):
    """The best chance against fixed mixes, worked back from the last round that the rules allow."""
    wanted = [possible_skills(duel.hero, duel.foe, phase) for phase in range(RECOVERY_ROUNDS)]
    mixes = [[mixes_for(duel, n, skills) for skills in each] for n, each in enumerate(wanted)]
    layers = [np.zeros_like(layer) for layer in duel.layers]
    for layer in layers:
        layer[..., 1:, 0] = 1.0
    before = None
    for number in range(LAST_ROUND, 0, -1):
        phase = number % RECOVERY_ROUNDS
        after = layers[(phase + 1) % RECOVERY_ROUNDS]
        for skills, mix in zip(wanted[phase], mixes[phase], strict=True):
            plane = layers[phase][tuple(n - 1 if phase else 0 for n in skills)]
            plane[1:, 1:] = (games_of(after, skills, duel.odds) @ mix[..., None]).max(axis=(2, 3))
        if phase == 1:
            if before is not None and np.abs(layers[1] - before).max() < 1e-10:
                break  # More rounds would change nothing.
            before = layers[1].copy()
    return layers[1].flat[-1], LAST_ROUND + 1 - number


def replies(_flags):
    print("row  value     best reply  (rounds)  ceiling   best reply to classic")
    for row, foe in enumerate(FOES, 1):
        duel = solve_duel(Build.of(HERO), Build.of(foe))
        value = duel.layers[1].flat[-1]
        held, rounds = best_reply(duel, steady_mixes)
        classic, _rounds = best_reply(duel, classic_mixes)
        ceiling = raise_odds(value, FIGHT_RISK)
        print(f"{row:3}  {value:.6f}  {held:.6f}    {rounds:8}  {ceiling:.6f}  {classic:.6f}")


def steady(turn):
    """The expert without its lean."""
    hero, foe = Fighter(**turn.view["adventurer"]), Fighter(**turn.view["adversary"])
    game = adversary.duels.between(hero, foe).matrix(hero, foe, turn.view["round"])
    return turn.rng.choices(STRATEGIES, equilibrium(game)[2])[0]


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
    print("level  fights  exact  slowest, CPU s")
    for gains in range(Arena().options["fights"]):
        life, seconds, exact = HERO.life + LIFE_PER_LEVEL * gains, [], 0
        for attack, foe in product(range(gains + 1), FOES):
            hero = Build(life, HERO.attack + attack, HERO.defence + gains - attack)
            start = time.process_time()
            exact += solve_duel(hero, Build.of(foe)).exact
            seconds.append(time.process_time() - start)
        print(f"{gains + 1:5}  {len(seconds):6}  {exact:5}  {max(seconds):.2f}", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (replies, habits, times)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--fights", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    flags = parser.parse_args()
    adversary.prepare(GAME)
    for part in [parts[flags.part]] if flags.part else parts.values():
        part(flags)
