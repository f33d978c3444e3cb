"""Arena's expert as the Adventurer.

./dev bench arena fights               the ten single fights of a fresh Adventurer
./dev bench arena solve [AIM [FIGHTS]] a campaign from nothing
./dev bench arena play [GAMES [SEED]]  campaigns through the rules, beside the solved chance
./dev bench arena slowest              first advice in the largest fights
./dev bench arena rebuild              rebuild the fight cache that ships in the package
"""

import sys
import time
from math import sqrt
from random import Random

import numpy as np

from facedown.engine.agent import Turn
from facedown.engine.expert import Task
from facedown.engine.match import Match
from facedown.games.arena import agents, rules
from facedown.games.arena.expert import EXPERT, adventurer, precomputed
from facedown.games.arena.game import Arena
from facedown.games.arena.solver.fight import Fight
from facedown.games.arena.solver.fight_arrays import Matchup, Stats

GAME = Arena()


def fights() -> None:
    hero, start = Stats.of(GAME.bestiary.adventurer), time.process_time()
    for foe in GAME.bestiary.adversaries:
        fight = Fight(Matchup(hero, Stats.of(foe), precomputed.CLASSIC), np.ones(hero.life), 1e-7)
        print(f"{foe.title:16} {fight.opening()[-1]:.6f}")
    print(f"{time.process_time() - start:.2f} CPU seconds (goal: under 5)")


def solve(aim: str = "survival", fights: str = "10") -> None:
    start = time.process_time()
    print(EXPERT.solve(Arena({"fights": int(fights)}), Task(aim=aim)).facts)
    print(f"{time.process_time() - start:.1f} CPU seconds")


def play(games: str = "2000", seed: str = "1") -> None:
    rng, count, survived = Random(int(seed)), int(games), 0
    for _ in range(count):
        match = Match(GAME, luck=rng)
        while match.result is None:
            seat = match.to_move[0]
            match.ask(seat, EXPERT.move if seat == rules.ADVENTURER else agents.classic, rng)
        survived += match.result.winner == rules.ADVENTURER
    share, bounds = survived / count, precomputed.campaign_bounds()
    error = sqrt(share * (1 - share) / count)
    print(f"survived {survived} of {count}: {share:.4f} ± {error:.4f} (one standard error)")
    print(f"solved   {bounds.best(bounds.start, upper=False)[0, -1]:.6f}")


def slowest() -> None:
    bounds = precomputed.campaign_bounds()
    for stage in bounds.stages(left=2):
        if stage.stats.attack - stage.stats.defence not in (0, 1):
            continue
        life, attack, defence = stage.stats
        hero = GAME.bestiary.adventurer._replace(
            level=stage.level, life=life, attack=attack, defence=defence
        )._replace(points=max(bounds.tier(stage).row_of))
        seconds, exact = [], 0
        for foe in GAME.bestiary.adversaries:
            view = {"phase": "fight", "fight": 9, "round": 1}
            view["adventurer"] = rules.fresh(hero)._asdict()
            view["adversary"] = rules.fresh(foe)._asdict()
            start = time.process_time()
            exact += EXPERT.advise(Turn(GAME, rules.ADVENTURER, view, Random(0)))["exact"]
            seconds.append(time.process_time() - start)
        print(f"level {stage.level}: at most {max(seconds):.2f} CPU seconds; {exact} of 10 exact")


def rebuild() -> None:
    precomputed.save(precomputed.rebuild(print))


if __name__ == "__main__":
    commands = {one.__name__: one for one in (fights, solve, play, slowest, rebuild)}
    name, *arguments = sys.argv[1:] or ["fights"]
    if name not in commands:
        sys.exit(__doc__)
    if name != "rebuild":
        adventurer.prepare(GAME)
    commands[name](*arguments)
