"""The Hit & Blow expert: a stored strategy where there is one, and otherwise a search."""

from collections.abc import Iterable
from typing import cast

from facedown.games.hitblow import agents, rules
from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.expert import precomputed, solving, stored_trees
from facedown.games.hitblow.expert.online_search import Choice, OnlineSearch
from facedown.games.hitblow.expert.rollouts import RACE_TACTICS_FROM, race_payoff
from facedown.games.hitblow.game import Answered, HitAndBlow, Position
from facedown.games.hitblow.rules import Codes, Guess
from facedown.games.hitblow.solver.table import answer_list
from facedown.kit import BadPosition, Json, Turn
from facedown.kit.expert import Expert, Solution, Task, may_compile
from facedown.kit.text import _

_USUAL_SPREAD = 0.4  # A guess divides the candidates by about this share of all answers.


class HitAndBlowExpert(Expert[HitAndBlow, Position]):
    """Minimises the mean number of guesses. Late in a race, it maximises its chance to win."""

    solve_takes = frozenset({"seconds", "within", "export"})

    def prepare(self, game: HitAndBlow) -> None:
        for stored in precomputed.trees(game.codes):
            stored_trees.read(stored)
        Candidates(game.codes, ())
        # The kernels are the same for all options, so the smallest game compiles them.
        small = Codes(2, rules.symbols(3), repeats=True)
        guesses = [Guess("11", 0, 0)]
        OnlineSearch(small, guesses, Candidates(small, guesses), seed=0).plan(3)

    def answers_unprepared(self, game: HitAndBlow) -> bool:
        return True

    def move(self, turn: Turn[HitAndBlow, Position]) -> str:
        return str(self.advise(turn)["move"])

    def advise(self, turn: Turn[HitAndBlow, Position]) -> Json:
        candidates = Candidates(turn.game.codes, _guesses(turn.view["guesses"]))
        if not candidates:
            raise BadPosition(_("No code fits all of these answers."))
        if turn.view["phase"] == "set":
            code, exact = agents.random(turn), True
        else:
            code, exact = _choose(turn, candidates)
        return {"move": code, "exact": exact, "candidates": len(candidates)}

    def solve(self, game: HitAndBlow, task: Task) -> Solution:
        return solving.solve(game.codes, task)


def _choose(turn: Turn[HitAndBlow, Position], candidates: Candidates) -> Choice:
    codes, rng, guesses = turn.game.codes, turn.rng, _guesses(turn.view["guesses"])
    tries = turn.game.tries - len(guesses)
    rival = _rival_candidates(turn) if turn.game.race else None
    if len(candidates) <= 2 or tries == 1:
        return Choice(rng.choice(candidates), exact=True)
    near_the_end = rival is not None and len(candidates) <= RACE_TACTICS_FROM
    if not near_the_end and (code := precomputed.look_up(codes, guesses, tries, rng)):
        return Choice(code, exact=rival is None and precomputed.is_proven(codes))
    searcher = OnlineSearch(codes, guesses, candidates, rng.getrandbits(64))
    if rival is not None and near_the_end:
        code, exact = searcher.for_payoff(race_payoff(rival, tries, codes.length)), False
    else:
        # The expert never leaves a tree by itself. So where there is one, no seed could repeat
        # this game, and the move need not wait for the search to compile.
        took_over = precomputed.least_total(codes, turn.game.tries) is not None
        code, exact = searcher.for_the_mean(tries, searching=may_compile() or not took_over)
    return Choice(
        code if guesses else precomputed.randomise_opening(code, codes, rng),
        exact and rival is None,
    )


def _rival_candidates(turn: Turn[HitAndBlow, Position]) -> float:
    """How many codes the other racer still has to choose from, or the usual number if unseen."""
    codes, seen = turn.game.codes, cast(Json, turn.view).get("other")
    if seen is None:
        spread = _USUAL_SPREAD * len(answer_list(codes.length))
        return max(len(Candidates(codes, ())) / spread ** len(turn.view["guesses"]), 1)
    if not (candidates := Candidates(codes, _guesses(seen))):
        raise BadPosition(_("No code fits all of the other seat's answers."))
    return len(candidates)


def _guesses(lines: Iterable[Answered]) -> list[Guess]:
    return [Guess(**line) for line in lines]


EXPERT = HitAndBlowExpert()
