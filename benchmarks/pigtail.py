"""The Pig's Tail expert against exact values and other agents, and the solution's rules of thumb.

./dev bench pigtail solve [--cases FILE]
./dev bench pigtail losses FOLDER [--cases FILE]     FOLDER is the folder that training fills
./dev bench pigtail verdicts FOLDER [--ranks N]      its first run solves the game
./dev bench pigtail rules FOLDER
./dev bench pigtail matches [--games N]
"""

import argparse
import json
import resource
import statistics
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import product, repeat
from pathlib import Path
from random import Random
from unittest import mock

import numpy as np

from facedown import registry
from facedown.bots.turn_lines import read_turn
from facedown.coach.grades import FAULTS, Grade, grade
from facedown.engine.agent import AnyTurn, Turn
from facedown.engine.expert import Task
from facedown.engine.match import Match
from facedown.games.pigtail import agents, notation, rules
from facedown.games.pigtail.coach import COACH
from facedown.games.pigtail.coach.evaluation import ROUNDING, Evaluation
from facedown.games.pigtail.expert import EXPERT, solving, training
from facedown.games.pigtail.expert.choosing import choose
from facedown.games.pigtail.expert.evaluators import distilled
from facedown.games.pigtail.solver import solve_all
from facedown.games.pigtail.solver.lookup import Solved
from facedown.games.pigtail.solver.positions import (
    DECK,
    DRAW,
    MOVES,
    NO_MOVE,
    NO_PILE,
    OTHER,
    OWN,
    TOP,
    position_of,
)
from facedown.games.pigtail.solver.training_data import label
from facedown.system import cores

POSITIONS = 3000
GAMES_AT_ONCE = 250
LEVEL = 0.0005
DECIDED = 0.9


def turn_at(row: np.ndarray, ranks: int) -> AnyTurn:
    """Real cards for a row of counts. Only the top of the pile is in its true place."""
    cards = [iter([suit + rank for rank in rules.RANKS]) for suit in rules.SUITS]
    pile = ranks - row[DECK] - row[OWN] - row[OTHER]
    hand, other, lying = (
        [next(cards[suit]) for suit in range(4) for _ in range(counts[suit])]
        for counts in (row[OWN], row[OTHER], pile)
    )
    lying.sort(key=lambda card: rules.SUITS.index(card[0]) == row[TOP])
    view = {"hand": hand, "other": other, "pile": lying, "deck": int(row[DECK].sum())}
    return Turn(registry.open_game("pigtail", {"ranks": ranks}), 0, view, Random(0))


def report_losses(title: str, cases: list[tuple[AnyTurn, dict[str, float]]]) -> None:
    print(f"{title}, {len(cases):,} positions")
    for name, agent in (("expert", EXPERT.move), ("classic", agents.classic)):
        losses, times = [], []
        for turn, values in cases:
            start = time.process_time()
            move = agent(turn)
            times.append(1000 * (time.process_time() - start))
            chosen = move if move == notation.DRAW else rules.suit_of(notation.card_of(move))
            losses.append(max(values.values()) - values[chosen])
        error = statistics.stdev(losses) / len(losses) ** 0.5
        print(
            f"  {name:8} gives away {np.mean(losses):.5f} ± {error:.5f} a move, over 0.1 on "
            f"{np.mean(np.array(losses) > 0.1):.2%}; "
            f"{np.median(times):.1f} ms a move, at most {max(times):.1f}"
        )


def solve(asked: argparse.Namespace) -> None:
    """The command's own solve, saves included, with the cases read off as it passes them."""
    cases = read_cases(asked.cases) if asked.cases else []
    by_deck = defaultdict(list)
    for turn, values in cases:
        row = position_of(turn.view, 13)
        by_deck[tuple(sorted(row[0, DECK].tolist(), reverse=True))].append((row, values))
    errors = []
    solve_sizes = solve_all.solve_sizes

    def checking(
        ranks: int, pages: solve_all.Pages, *, visit: solve_all.Visitor, **rest: int
    ) -> object:
        def check(deck: tuple[int, ...], pages: solve_all.Pages) -> None:
            visit(deck, pages)
            for row, values in by_deck[deck]:
                ours = dict(zip(MOVES, Solved(13, pages.__getitem__).moves(row)[0], strict=True))
                errors.append(max(abs(ours[move] - value) for move, value in values.items()))

        return solve_sizes(ranks, pages, visit=check, **rest)

    solving.solve(2, Task())  # Compiling is not timed.
    start, cpu = time.perf_counter(), time.process_time()
    with mock.patch.object(solve_all, "solve_sizes", checking):
        value = solving.solve(13, Task(say=print)).facts["value"]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    seconds, cpu = time.perf_counter() - start, time.process_time() - cpu
    print(f"value {value}, in {seconds:.0f} s and {cpu:.0f} CPU s, peak {peak:.1f} GB")
    print(f"{len(errors)} of {len(cases)} cases checked: at most {max(errors, default=0):.5f} off")


def read_cases(file: Path) -> list[tuple[AnyTurn, dict[str, float]]]:
    lines = map(json.loads, file.read_text().splitlines())
    return [(read_turn(json.dumps(x["turn"]).encode(), Random(0)), x["values"]) for x in lines]


def losses(asked: argparse.Namespace) -> None:
    if asked.cases:
        report_losses(asked.cases.name, read_cases(asked.cases))
    for ranks in training.TRAINING_POSITIONS:
        rows, answers = (each[:POSITIONS] for each in training.held_out(asked.folder, ranks))
        values = (
            {m: v for m, v in zip(MOVES, x.tolist(), strict=True) if v != NO_MOVE} for x in answers
        )
        turns = map(turn_at, rows, repeat(ranks))
        report_losses(f"held out, {ranks} ranks", list(zip(turns, values, strict=True)))


def from_play(folder: Path, ranks: int, rounds: int) -> tuple[np.ndarray, np.ndarray]:
    """The positions of games between every two levels. Even rounds are left for tuning."""
    file = folder / f"play-{ranks}-{rounds}.npz"
    if not file.exists():
        game, rows = registry.open_game("pigtail", {"ranks": ranks}), []
        levels = [registry.agent("pigtail", name) for name in registry.levels("pigtail")]
        pairs = list(product(levels, repeat=2))
        for round_, pair in product(range(1, 2 * rounds, 2), range(len(pairs))):
            number = round_ * len(pairs) + pair
            match, rng = Match(game, luck=Random(number)), Random(f"agents {number}")
            while match.to_move:
                (seat,) = match.to_move
                rows.append(position_of(match.shared_view(seat), ranks))
                match.ask(seat, pairs[pair][seat], rng)
        positions = np.concatenate(rows)
        folder.mkdir(parents=True, exist_ok=True)
        np.savez(file, positions=positions, values=label(positions, ranks, cores()))
    with np.load(file) as stored:
        return stored["positions"], stored["values"]


def verdicts(asked: argparse.Namespace) -> None:
    """How the coach grades a sample of all the choices that there were, by their exact loss."""
    if asked.cases:
        cases = read_cases(asked.cases)
        rows = np.concatenate([position_of(turn.view, asked.ranks) for turn, _ in cases])
        values = np.array([[exact.get(move, NO_MOVE) for move in MOVES] for _, exact in cases])
    else:
        rows, values = from_play(asked.folder, asked.ranks, asked.rounds)
    legal, loss = values != NO_MOVE, values.max(axis=1, keepdims=True) - values
    inaccuracy, mistake, _blunder = COACH.scale.limits
    kinds = {
        # Where every choice is as good as another, the coach has nothing to get right.
        "best moves": (loss <= ROUNDING) & (legal & (loss > ROUNDING)).any(axis=1, keepdims=True),
        "equal choices": ~(legal & (loss > ROUNDING)).any(axis=1, keepdims=True),
        "inaccuracies": (inaccuracy <= loss) & (loss < mistake),
        "mistakes and blunders": mistake <= loss,
    }
    for name, where in kinds.items():
        places = np.argwhere(where & legal & (legal.sum(axis=1, keepdims=True) > 1))
        size = asked.best if name == "best moves" else asked.others
        grades, times = Counter(), []
        for row, move in np.random.default_rng(0).permutation(places)[:size]:
            turn, start = turn_at(rows[row], asked.ranks), time.process_time()
            evaluation = Evaluation(turn.game, turn.view).to_judge(MOVES[move])
            grades[grade(evaluation.loss(MOVES[move]), COACH.scale)] += 1
            times.append(1000 * (time.process_time() - start))
        faults, total = sum(grades[each] for each in FAULTS), grades.total()
        print(f"{total:,} {name}: {faults:,} graded an inaccuracy or worse ({faults / total:.3%})")
        print("  " + ", ".join(f"{each} {grades[each] / total:.2%}" for each in Grade))
        print(f"  {np.mean(times):.1f} CPU ms a verdict, at most {max(times):.0f}", flush=True)


def rules_of_thumb(asked: argparse.Namespace) -> None:
    rows, values = training.labelled(asked.folder, 13)
    undecided = abs(values.max(axis=1)) < DECIDED  # In a lost game every move is the best.
    rows, values = rows[undecided], values[undecided]
    at, best = np.arange(len(rows)), values.max(axis=1)
    deck, own, top = rows[:, DECK], rows[:, OWN], rows[:, TOP]
    on_top = top[:, None] == np.arange(4)
    lead, left = rows[:, OTHER].sum(axis=1) - own.sum(axis=1), deck.sum(axis=1)
    risk = (deck * on_top).sum(axis=1) / left
    safe = (own > 0) & ~on_top
    can_take = ((own > 0) & on_top).any(axis=1)
    take = np.where(can_take, values[at, np.minimum(top + 1, NO_PILE)], NO_MOVE)
    best_safe = np.where(safe, values[:, 1:], NO_MOVE).max(axis=1)
    by_hand = values[at, 1 + np.where(safe, own, -1).argmax(axis=1)]
    by_deck = values[at, 1 + np.where(safe, deck, -1).argmax(axis=1)]
    several, choice = safe.sum(axis=1) > 1, safe.any(axis=1)
    pile = 52 - rows[:, :TOP].sum(axis=1)
    rules_of_thumb = {
        "ahead, a draw cannot match: draw": (choice & (lead > 0) & (risk == 0), values[:, DRAW]),
        "behind, a draw cannot match: draw": (choice & (lead < 0) & (risk == 0), values[:, DRAW]),
        "a draw can match: draw": (choice & (risk > 0), values[:, DRAW]),
        "a draw can match: the best safe play": (choice & (risk > 0), best_safe),
        "safe suits: the one most held": (several & (best_safe == best), by_hand),
        "safe suits: the one most in the deck": (several & (best_safe == best), by_deck),
        "a pile of 1 or 2: take it": (can_take & (pile <= 2), take),
        "a pile of 6 or more: take it": (can_take & (pile >= 6), take),
    }
    for name, (where, worth) in rules_of_thumb.items():
        loss = (best - worth)[where]
        share = np.mean(loss < LEVEL)
        print(f"{name:42} best in {share:4.0%}, costs {loss.mean():.4f} ({where.sum():,})")
    others = np.maximum(best_safe, values[:, DRAW])
    print(f"taking is the only best move in {np.mean((take > others + LEVEL)[can_take]):.0%}")
    for low, high in ((35, 52), (18, 34), (1, 17)):
        level = abs(best[(low <= left) & (left <= high)]) < LEVEL
        print(f"level with {low}-{high} cards left: {level.mean():.0%}")


def play(opponent: str, first: int) -> Counter[str]:
    """Real matches side by side, so that the network can value all their positions at once."""
    game, evaluator = registry.open_game("pigtail"), distilled(13)
    rng, rival = Random(first), registry.agent("pigtail", opponent)
    seated = [(Match(game, luck=Random(first + n)), n % 2) for n in range(GAMES_AT_ONCE)]
    while playing := [(match, seat) for match, seat in seated if match.to_move]:
        asked = []
        for match, seat in playing:
            if seat not in match.to_move:
                match.ask(1 - seat, rival, rng)
            elif (view := match.shared_view(seat))["hand"]:
                asked.append((match, seat, view, position_of(view, 13)))
            else:
                match.play(seat, notation.DRAW)
        values = evaluator.moves(np.concatenate([row for *_, row in asked])) if asked else []
        for (match, seat, view, row), worth in zip(asked, values, strict=True):
            move = MOVES[choose(row, worth, view["stood"], evaluator)]
            match.play(seat, move if move == notation.DRAW else f"play {move}")
    names = {None: "ties", 0: "wins", 1: "losses"}
    winners = ((match.result.winner, seat) for match, seat in seated)
    return Counter(
        names[None if winner is None else int(winner != seat)] for winner, seat in winners
    )


def matches(asked: argparse.Namespace) -> None:
    starts = range(0, asked.games, GAMES_AT_ONCE)
    with ProcessPoolExecutor() as pool:
        for opponent in ("classic", "random"):
            tally = sum(pool.map(play, repeat(opponent), starts), Counter())
            total = tally.total()
            shares = ((name, tally[name] / total) for name in ("wins", "ties", "losses"))
            said = (f"{x} {p:.2%} ± {(p * (1 - p) / total) ** 0.5:.2%}" for x, p in shares)
            print(f"against {opponent}, {total:,} games: {', '.join(said)}", flush=True)


if __name__ == "__main__":
    parts = {"solve": solve, "losses": losses, "verdicts": verdicts}
    parts |= {"rules": rules_of_thumb, "matches": matches}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--cases", type=Path, help="JSON lines of `turn` and exact `values`")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--ranks", type=int, default=13)
    parser.add_argument("--rounds", type=int, default=32, help="of 25 games each")
    parser.add_argument("--best", type=int, default=40_000, help="how many best moves to grade")
    parser.add_argument("--others", type=int, default=1500, help="and how many of each other kind")
    arguments = parser.parse_args()
    parts[arguments.part](arguments)
