"""False alarms and catches of the flag for bots that choose alike, in simulated classes.

./dev bench similarity [CLASSES]

Independent students put together a few of a game's usual ideas, and many arrive at the same ones.
Some tune weights of their own. A copy is another student's bot, rewritten so that only its moves
can give it away. A renamed copy is given the same shingles as its original, so those columns show
only whether the two agree enough. No independent bot has any, so they raise no false alarm here.
"""

import sys
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import permutations
from math import exp
from operator import mul
from pathlib import Path
from random import Random
from typing import Any

from facedown import registry
from facedown.bots.starters import starter
from facedown.engine.agent import Agent, AnyTurn
from facedown.grading.similarity import flags
from facedown.grading.similarity_probes import Choices, Survey, survey

POOL = 150  # Independent bots, from which each class is drawn.
SIZES = (8, 25, 60)
GROUPS = 20  # Of each kind.
SEED = 1
MOST_CODES = 60
SHINGLES = list(range(200))
EXPERT_ASKINGS = 12

Ideas = dict[str, tuple[float, ...]]  # For each move, how much each idea likes it: from 0 to 1.


def pigtail(turn: AnyTurn) -> Ideas:
    view = turn.view
    top, deck = view["pile"][-1][0] if view["pile"] else "", view["deck_suits"]
    own, other = (Counter(card[0] for card in view[hand]) for hand in ("hand", "other"))
    risk, lead = deck.get(top, 0) / view["deck"], other.total() - own.total()
    draws = (not risk, risk < 0.15, lead > 0 and risk < 0.2, view["deck"] > 26)
    ideas: Ideas = {"draw": (0.5, *[0.0] * 4, *draws)}
    for card in view["hand"]:
        suit, size = card[0], len(view["hand"])
        shares = (deck[suit] / view["deck"], own[suit] / size, 1 / (1 + other[suit]), 1 / own[suit])
        ideas[f"play {card}"] = (suit != top, *(x * (suit != top) for x in (*shares, *[0.5] * 4)))
    return {move: ideas[move] for move in turn.legal or () if move in ideas}


def seabattle(turn: AnyTurn) -> Ideas:
    rows = turn.view["target"]
    board = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    sides = ((0, 1), (1, 0), (0, -1), (-1, 0))

    def ideas(x: int, y: int) -> tuple[float, ...]:
        near, far = ([board.get((x + n * a, y + n * b)) for a, b in sides] for n in (1, 2))
        corners = [board.get((x + a, y + b)) for a in (-1, 1) for b in (-1, 1)]
        return (
            "x" in near,
            (x + y) % 2 == 0,
            "#" not in near + corners and "x" not in corners,
            ("x", "x") in zip(near, far, strict=True),
            (near + far).count(".") / 8,
            1 - (abs(x - 4.5) + abs(y - 4.5)) / 9,
            (x + y) % 3 == 0,
            (x + y) % 2,
        )

    return {move: ideas(ord(move[0]) - ord("A"), int(move[1:]) - 1) for move in turn.legal or ()}


def hitblow(turn: AnyTurn) -> Ideas:
    def answer(secret: str, guess: str) -> tuple[int, int]:
        hits = sum(a == b for a, b in zip(secret, guess, strict=True))
        return hits, len(set(secret) & set(guess)) - hits

    guesses = turn.view["guesses"]
    codes = list(map("".join, permutations(turn.view["symbols"], turn.game.options["length"])))
    for guess in guesses:
        codes = [x for x in codes if answer(x, guess["code"]) == (guess["hits"], guess["near"])]
    codes = codes[:: 1 + len(codes) // MOST_CODES]
    tried, digits = Counter("".join(x["code"] for x in guesses)), Counter("".join(codes))

    def ideas(code: str) -> tuple[float, ...]:
        parts = Counter(answer(secret, code) for secret in codes)
        return (
            1,
            1 - max(parts.values()) / len(codes),
            len(parts) / 14,
            sum(digits[x] for x in code) / digits.total(),
            sum(x not in tried for x in code) / len(code),
            1 - sum(size**2 for size in parts.values()) / len(codes) ** 2,
        )

    return {code: ideas(code) for code in codes}


def arena(turn: AnyTurn) -> Ideas:
    if not turn.legal:
        return {}
    view, beats = turn.view, {"attack": "defend", "defend": "feint", "feint": "attack"}
    own, rival = (view["adventurer"], view["adversary"])[:: -1 if turn.seat else 1]
    habits, life = view["habits"][1 - turn.seat], own["life"] / own["max_life"]
    favourite = max(habits, key=habits.get, default="attack")
    return {
        move: (
            1,
            move == beats.get(favourite, "attack"),
            move == ("defend" if life < 0.5 else "attack"),
            move == "attack" and rival["life"] <= own["attack"],
            move == ("attack" if own["attack"] > rival["attack"] else "feint"),
            move == "defend" and own["life"] <= rival["attack"],
            move == "maneuver" and view["round"] < 3,
            move == "feint" and rival["life"] < rival["max_life"] / 2,
        )
        for move in turn.legal
    }


GAMES = {"pigtail": pigtail, "seabattle": seabattle, "hitblow": hitblow, "arena": arena}


class School:
    """Makes the bots of one game, and probes them."""

    def __init__(self, name: str, seed: int) -> None:
        self.name, self.rng = name, Random(seed)
        code: dict[str, Any] = {"__name__": "starter"}
        exec(starter(name, Path("my_bot.py")), code)
        code["random"] = self.rng
        self.starter: Agent = lambda turn: code["choose"](turn.to_json())
        self.survey: Survey = survey(registry.open_game(name), seed, self.starter)
        self._ideas = {id(turn): GAMES[name](turn) for turn in self.survey.positions.values()}
        self._count = max(len(x) for ideas in self._ideas.values() for x in ideas.values())

    def usual(self, most_ideas: int = 3) -> Agent:
        """The game's first idea, and then a few more, of which the early ones are commonest."""
        others = range(1, self._count)
        chosen = self.rng.choices(
            others, [1 / x for x in others], k=self.rng.randint(0, most_ideas)
        )
        pick = self.rng.choices([_first, _last, self.rng.choice], [5, 1, 4])[0]
        return self._bot(lambda ideas: [ideas[x] for x in (0, *chosen)], pick)

    def tuned(self, temperature: float = 0) -> Agent:
        """Weights of its own for every idea, and a liking of its own for each move."""
        weights = [3, *(self.rng.gauss(0.5, 1) for _idea in range(1, self._count))]
        liking = cache(lambda move: self.rng.gauss(0, 0.3))

        @cache
        def odds(key: int) -> list[float]:
            ideas = self._ideas[key]
            worth = [liking(x) + sum(map(mul, weights, ideas[x])) for x in ideas]
            return [exp((x - max(worth)) / (temperature or 1e-9)) for x in worth]

        def bot(turn: AnyTurn) -> str:
            moves = list(self._ideas[id(turn)])
            return self.rng.choices(moves, odds(id(turn)))[0] if moves else self.starter(turn)

        return bot

    def independent(self) -> Agent:
        kinds = (self.usual, lambda: self.starter, self.tuned, lambda: self.tuned(0.3))
        return self.rng.choices(kinds, [65, 10, 15, 10])[0]()

    def with_slips(self, bot: Agent, share: float = 0.1) -> Agent:
        return lambda turn: (self.starter if self.rng.random() < share else bot)(turn)

    def expert(self) -> Agent:
        """The best strategy as two students would both write it: with the first of equal moves."""
        agent, turns = registry.agent(self.name, "expert"), self.survey.positions.values()
        moves = {id(turn): min(agent(turn) for _asking in range(EXPERT_ASKINGS)) for turn in turns}
        return lambda turn: moves[id(turn)]

    def _bot(
        self, rank: Callable[[tuple[float, ...]], Any], pick: Callable[[list[str]], str]
    ) -> Agent:
        @cache
        def best(key: int) -> list[str]:
            ranks = {move: rank(ideas) for move, ideas in self._ideas[key].items()}
            top = max(ranks.values(), default=None)
            return [move for move in ranks if ranks[move] == top]

        return lambda turn: pick(best(id(turn))) if best(id(turn)) else self.starter(turn)


def _first(moves: list[str]) -> str:
    return moves[0]


def _last(moves: list[str]) -> str:
    return moves[-1]


def flagged(bots: list[Choices]) -> list[set[str]]:
    names = [str(place) for place in range(len(bots))]
    found = flags(dict(zip(names, names, strict=True)), dict(zip(names, bots, strict=True)))
    return [set(flag.bots) for flag in found]


def measure(name: str, classes: int) -> None:
    school = School(name, SEED)
    choices, rng, expert = school.survey.choices, school.rng, school.expert()
    pool = [choices(school.independent()) for _bot in range(POOL)]
    kinds: dict[str, Callable[[], list[Agent]]] = {
        "both best": lambda: [expert] * 2,
        "both starter": lambda: [school.with_slips(school.usual(), 0.8) for _bot in range(2)],
        "copy": lambda: [school.tuned()] * 2,
        "with slips": lambda: [bot := school.tuned(), school.with_slips(bot)],
        "three copies": lambda: [school.tuned()] * 3,
        "both slip": lambda: [school.with_slips(school.tuned(), 0.2)] * 2,
        "random copy": lambda: [school.tuned(0.3)] * 2,
        "usual copy": lambda: [school.usual()] * 2,
    }
    groups = {
        kind: [list(map(choices, make())) for _ in range(GROUPS)] for kind, make in kinds.items()
    }
    for kind in ("copy", "random copy", "usual copy"):
        renamed = [[bot | {"shingles": SHINGLES} for bot in group] for group in groups[kind]]
        groups[kind.replace("copy", "renamed")] = renamed
    print(f"{name:10}{'false alarm':>14}", *(f"{kind:>14}" for kind in groups))
    for size in SIZES:
        alarms = sum(bool(flagged(rng.sample(pool, size))) for _class in range(classes)) / classes
        shares = [
            sum(
                any({"0", "1"} <= x for x in flagged(group + rng.sample(pool, size - len(group))))
                for group in each
            )
            / GROUPS
            for each in groups.values()
        ]
        print(f"{size:10}{alarms:14.0%}", *(f"{share:14.0%}" for share in shares), flush=True)


if __name__ == "__main__":
    print(
        "The share of classes with a false alarm, and the share of planted groups that are flagged."
    )
    for game in GAMES:
        measure(game, int(sys.argv[1]) if len(sys.argv) > 1 else 200)
