"""Hit & Blow's solver and expert: totals, times, and what playing to win a race is worth.

./dev bench hitblow solve [--peer PATH]   PATH is mmstrat, of widmaN/mastermind-strategy
./dev bench hitblow super [--seconds N]
./dev bench hitblow moves [--games N]
./dev bench hitblow race [--games N] [--seed N] [--rival expert|classic] [--preset NAME]
"""

import argparse
import resource
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from random import Random

from facedown.engine.agent import Agent, Turn
from facedown.engine.expert import Task
from facedown.games.hitblow import agents, rules
from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.expert import EXPERT
from facedown.games.hitblow.expert.stored_trees import STORED_TREES
from facedown.games.hitblow.game import HitAndBlow
from facedown.games.hitblow.rules import Code, Guess

# Length, symbols, repeats and the worst case allowed, with the best total.
LARGE = {
    (4, 6, True, None): 5625,
    (4, 6, True, 5): 5626,
    (4, 7, True, None): 11228,
    (4, 8, True, None): 20471,
    (4, 10, False, None): 26274,
}
PEER_RULES = {(4, 6, True, None): "p4c6r", (4, 7, True, None): "p4c7r"}
QUICK_ROUNDS = 9  # For Mastermind, which is solved too soon for one timing to tell.
PUBLISHED_SUPER = 179_929
SHAPES = (
    (4, 10, False),
    (4, 10, True),
    (5, 6, True),
    (5, 8, True),
    (6, 4, True),
    (6, 10, False),
    (6, 10, True),
)


def game_of(length: int, symbols: int, repeats: bool, **more: object) -> HitAndBlow:
    return HitAndBlow({"length": length, "symbols": symbols, "repeats": repeats, **more})


def ask(agent: Agent, game: HitAndBlow, rng: Random, guesses: list[Guess], other=()) -> Code:
    seen = {"guesses": [g._asdict() for g in guesses], "other": [g._asdict() for g in other]}
    return agent(Turn(game, 0, {"phase": "guess", **seen}, rng))


def cpu_seconds() -> float:
    """Of all this process's threads, and of the programs that it has run."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(work: Callable[[], object]) -> tuple[object, float, float]:
    wall, cpu = time.perf_counter(), cpu_seconds()
    return work(), time.perf_counter() - wall, cpu_seconds() - cpu


def our_facts(length: int, symbols: int, repeats: bool, within: int | None) -> object:
    return EXPERT.solve(game_of(length, symbols, repeats), Task(within=within)).facts


def peer_total(peer: str, peer_rules: str) -> str:
    flags = ["-r", peer_rules, "-s", "optimal", "-q", "-S"]
    return subprocess.check_output([peer, *flags], text=True).partition(":")[0]


def solve(peer: str | None) -> None:
    """Each run builds its tables from nothing. Imports and loading the kernels are not timed."""
    our_facts(4, 5, True, None)  # Compiles.
    for case, known in LARGE.items():
        solvers = {"Facedown": partial(our_facts, *case)}
        if peer and case in PEER_RULES:
            solvers["peer"] = partial(peer_total, peer, PEER_RULES[case])
        rounds = range(QUICK_ROUNDS if case[:2] == (4, 6) else 1)
        runs = [{name: timed(solver) for name, solver in solvers.items()} for _ in rounds]
        print(f"{case}, expected {known}")
        for name in solvers:
            results, walls, cpus = zip(*(run[name] for run in runs), strict=True)
            wall, cpu = statistics.median(walls), statistics.median(cpus)
            print(f"  {name}: {results[-1]}; {wall:.3f} s, {cpu:.3f} s of CPU", flush=True)


def solve_super(seconds: float) -> None:
    our_facts(4, 5, True, None)  # Compiles.
    game = HitAndBlow({"preset": "super"})
    facts, wall, cpu = timed(lambda: EXPERT.solve(game, Task(seconds=seconds)).facts)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    shipped = min(stored.total for stored in STORED_TREES if stored.codes == game.codes)
    print(f"{facts}; {wall:.0f} s, {cpu:.0f} s of CPU, peak memory {memory} MB")
    print(f"the shipped tree totals {shipped}, and the best published {PUBLISHED_SUPER}")


def moves(games: int, rng: Random) -> None:
    """Games in which up to two random guesses come first, so that they are off any tree."""
    for shape in SHAPES:
        walls, cpus = [], []
        for number in range(games):
            mode, tries = rng.choice(["solo", "race"]), rng.choice([5, 6, 10, 50])
            game = game_of(*shape, mode=mode, tries=tries)
            EXPERT.prepare(game)
            secret, guesses = ask(agents.random, game, rng, []), []
            while len(guesses) < tries and not (guesses and guesses[-1].code == secret):
                agent = agents.random if len(guesses) < number % 3 else EXPERT.move
                wall, cpu = time.perf_counter(), time.process_time()
                guesses.append(rules.answer(secret, ask(agent, game, rng, guesses, guesses)))
                if agent is not agents.random:
                    walls.append(time.perf_counter() - wall)
                    cpus.append(time.process_time() - cpu)
        print(
            f"{shape}: {len(cpus)} moves, CPU median {statistics.median(cpus):.3f} s, "
            f"slowest {max(cpus):.3f} s; slowest on the clock {max(walls):.3f} s",
            flush=True,
        )
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


def score(
    game: HitAndBlow, rng: Random, secrets: list[Code], guesses: list[Guess], rival: list[Guess]
) -> float:
    """The expert's points over all these secrets, against a rival whose whole game is given."""
    if len(guesses) >= len(rival):
        return 0
    code, parts = ask(EXPERT.move, game, rng, guesses, rival[: len(guesses)]), defaultdict(list)
    for secret in secrets:
        parts[rules.answer(secret, code)].append(secret)
    win = 1 if len(guesses) + 1 < len(rival) else 0.5
    return sum(
        win if part == [code] else score(game, rng, part, [*guesses, guess], rival)
        for guess, part in parts.items()
    )


def race(games: int, rng: Random, rival: Agent, preset: str) -> None:
    """After two shared guesses, both ways of playing meet every secret that is left."""
    solo, racing = (HitAndBlow({"preset": preset, "mode": mode}) for mode in ("solo", "race"))

    def played(agent: Agent, most: int) -> list[Guess]:
        secret, guesses = ask(agents.random, solo, rng, []), []
        while len(guesses) < most and not (guesses and guesses[-1].code == secret):
            guesses.append(rules.answer(secret, ask(agent, solo, rng, guesses)))
        return guesses

    pairs = []
    while len(pairs) < games:
        theirs, ours = played(rival, solo.tries), played(EXPERT.move, 2)
        if len(theirs) <= 2 or ours[-1].hits == solo.codes.length:
            continue  # Over before the two ways can differ.
        secrets = list(Candidates(solo.codes, ours))
        pairs.append([score(g, rng, secrets, ours, theirs) / len(secrets) for g in (solo, racing)])
    for_mean, to_win = map(statistics.fmean, zip(*pairs, strict=True))
    error = statistics.stdev(after - before for before, after in pairs) / games**0.5
    print(f"points a race: {for_mean:.4f} playing for the mean, {to_win:.4f} playing to win")
    print(f"gain {to_win - for_mean:+.4f} ± {error:.4f} (standard error), {games} rival games")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("part", choices=["solve", "super", "moves", "race"])
    parser.add_argument("--peer")
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rival", choices=["expert", "classic"], default="expert")
    parser.add_argument("--preset", default="hitblow")
    given = parser.parse_args()
    if given.part == "solve":
        solve(given.peer)
    elif given.part == "super":
        solve_super(given.seconds)
    elif given.part == "moves":
        moves(given.games or 12, Random(given.seed))
    else:
        rival = EXPERT.move if given.rival == "expert" else agents.classic
        race(given.games or 300, Random(given.seed), rival, given.preset)


if __name__ == "__main__":
    main()
