"""Arena's expert as the Adventurer, and its coach.

./dev bench arena fights               the ten single fights of a fresh Adventurer
./dev bench arena solve [AIM [FIGHTS]] a campaign from nothing
./dev bench arena play [GAMES [SEED]]  campaigns through the rules, beside the solved chance
./dev bench arena slowest              first advice in the largest fights
./dev bench arena long                 hints and reviews of whole campaigns, for both seats
./dev bench arena verdicts [FIGHTS]    verdicts on estimated fights, beside the exact ones
./dev bench arena rebuild              rebuild the fight cache that ships in the package
"""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from multiprocessing import get_context
from random import Random

import numpy as np

from facedown.coach.move_context import move_contexts
from facedown.coach.review import review
from facedown.engine.agent import Turn
from facedown.engine.expert import Task
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.engine.record import Record
from facedown.games.arena import agents, rules
from facedown.games.arena.coach import COACH
from facedown.games.arena.expert import EXPERT, adventurer, precomputed
from facedown.games.arena.game import Arena
from facedown.games.arena.solver.fight import Fight
from facedown.games.arena.solver.matchup import Matchup, Stats

GAME = Arena()
SECONDS_A_HINT, SECONDS_A_REVIEW = 0.3, 5.0
# Which row of the bestiary is called in each fight. The last brings the largest fights there are.
CAMPAIGNS = {
    "easy": [7] + [0] * 9,
    "middling": [2, 3, 4, 6, 7] * 2,
    "largest": [9] * 3 + [8] * 7,
}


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


def lucky_campaign(rows: list[int]) -> Record:
    """`veteran` plays `classic`, but a round that would halve the Adventurer's life is redone."""
    rng = Random(1)
    match = Match(GAME, luck=rng)
    for row in rows:
        match.play(rules.ADVENTURER, f"fight {GAME.bestiary.adversaries[row].name}")
        while match.result is None and match.state.data.adversary is not None:
            trial = match.fork()
            for seat in trial.to_move:
                trial.ask(seat, (agents.veteran, agents.classic)[seat], rng)
            hero = trial.state.data.adventurer
            match = trial if 2 * hero.life > hero.max_life else match
    return match.record


def time_hints(name: str) -> list[float]:
    """The slowest of each seat."""
    seconds, rng = [0.0, 0.0], Random(1)
    EXPERT.prepare(GAME)
    for played in move_contexts(lucky_campaign(CAMPAIGNS[name])):
        start = time.process_time()
        COACH.hint(played.context, rng)
        seconds[played.seat] = max(seconds[played.seat], time.process_time() - start)
    return seconds


def time_review(name: str) -> tuple[float, int, int]:
    """Its seconds, the moves in it, and the last level."""
    record = lucky_campaign(CAMPAIGNS[name])
    level = move_contexts(record)[-1].context.view["adventurer"]["level"]
    start = time.process_time()
    moves = review(record)["moves"]
    return time.process_time() - start, len(moves), level


def long() -> None:
    print(f"Goals: a hint in {SECONDS_A_HINT} s, and a review of both in {SECONDS_A_REVIEW} s")
    print("CPU s     level  moves  slowest hint  the adversary's  review")
    # A process for each measurement, so that none finds a fight already solved.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for name in CAMPAIGNS:
            own, theirs = pool.submit(time_hints, name).result()
            seconds, moves, level = pool.submit(time_review, name).result()
            print(f"{name:9} {level:5}  {moves:5}  {own:12.2f}  {theirs:15.2f}  {seconds:6.2f}")


def verdicts(fights: str = "12") -> None:
    """Fights of levels 3 to 6 that are too large to solve in play, at random positions."""
    rng, counts, worst = Random(1), Counter(), 0.0
    inaccuracy, mistake, _blunder = COACH.scale.limits
    bounds = precomputed.campaign_bounds()
    stages = [stage for stage in bounds.stages(left=2) if 3 <= stage.level <= 6]
    while counts["fights"] < int(fights):
        stage, creature = rng.choice(stages), rng.choice(GAME.bestiary.adversaries)
        points = rng.choice(list(bounds.tier(stage).row_of))
        hero = rules.fresh(GAME.bestiary.adventurer._replace(**stage.stats._asdict()))
        hero, foe = hero._replace(level=stage.level, points=points), rules.fresh(creature)
        view = {"phase": "fight", "fight": 9, "round": 1}
        view |= {"adventurer": hero._asdict(), "adversary": foe._asdict()}
        if adventurer.strategies(GAME, view).error < float("inf"):
            continue
        prize = adventurer.prize(GAME, view, foe.name).values
        matchup = Matchup(stage.stats, Stats.of(foe), precomputed.CLASSIC)
        truth = Fight(matchup, prize.astype(np.float32), 1e-4)
        counts["fights"] += 1
        for _ in range(300):
            number = rng.randint(1, 9)
            now = [worn(one, number, rng) for one in (hero, foe)]
            view |= {"round": number, "adventurer": now[0]._asdict(), "adversary": now[1]._asdict()}
            context = ViewContext(GAME, rules.ADVENTURER, view, ("", ""), (rules.ADVENTURER,))
            values = truth.strategies(number, *map(Stats.of, now)) / prize.max()
            losses = (values.max() - values).tolist()
            for move, loss in zip(rules.Strategy, losses, strict=True):
                judged = COACH.judge(context, move).loss
                worst = max(worst, abs(judged - loss))
                counts.update(best=loss == 0, marked=loss == 0 < judged, mistakes=loss >= mistake)
                counts.update(blamed=loss == 0 and judged >= inaccuracy)
                counts.update(caught=loss >= mistake and judged >= inaccuracy)
    print("{best} best moves: {marked} marked down, {blamed} as an inaccuracy".format_map(counts))
    print("{mistakes} mistakes: {caught} caught".format_map(counts))
    print(f"The largest error of a loss is {worst:.4f}")


def worn(fighter: rules.Fighter, round_number: int, rng: Random) -> rules.Fighter:
    """With any life, and perhaps one penalty if the round allows it."""
    fighter = fighter._replace(life=rng.randint(1, fighter.life))
    if round_number % rules.RECOVERY_ROUNDS < 2:
        return fighter
    return rules.weakened(fighter, rng.choice(list(rules.Skill)), rng.randint(0, 2))


def rebuild() -> None:
    precomputed.save(precomputed.rebuild(print))


if __name__ == "__main__":
    parts = fights, solve, play, slowest, long, verdicts, rebuild
    commands = {one.__name__: one for one in parts}
    name, *arguments = sys.argv[1:] or ["fights"]
    if name not in commands:
        sys.exit(__doc__)
    if name != "rebuild":
        adventurer.prepare(GAME)
    commands[name](*arguments)
