"""The general puzzler: views at which some moves clearly lose against the equilibrium."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from facedown.engine.agent import Agent
from facedown.engine.coach import Bar, Bars
from facedown.engine.game import AnyGame
from facedown.engine.match import Match
from facedown.engine.puzzles import Answer, Difficulty, Puzzler
from facedown.engine.turn import Seat
from facedown.i18n import N_, _, join_list, join_sentences, with_aside
from facedown.jsonl import Json
from facedown.solver.cache import policy
from facedown.solver.coach import COACH, MOST_BARS, Context, Evaluation, say_payoff, say_share
from facedown.solver.expert import EXPERT, is_exact, stake
from facedown.solver.policy import Choice, Policy

ONE_MOVE, SEVERAL_MOVES = "one-move", "several-moves"
_LABELS = {
    ONE_MOVE: N_("Only one move is right"),
    SEVERAL_MOVES: N_("Several moves are right, but not all"),
}

# At a view that experts meet more rarely, the equilibrium says little about the other's secrets.
_LEAST_REACH = 1e-4
# A kind of puzzle is offered if a game has so many on average, so these games will find one.
_LEAST_PER_GAME, _GAMES = 0.02, 2000


class _Proof(NamedTuple):
    theme: str | None
    difficulty: Difficulty
    best: tuple[str, ...]
    tempting: str


class GeneralPuzzler(Puzzler[AnyGame, Json]):
    """Looks its puzzles up in the general expert's solution, if that is exact."""

    themes = _LABELS

    def difficulties(self, game: AnyGame, theme: str) -> tuple[Difficulty, ...]:
        solved, per_game = policy(game), dict.fromkeys(Difficulty, 0.0)
        for table in solved.choices:
            for choice in table.values():
                if (proof := _prove(solved, choice)) and proof.theme == theme:
                    per_game[proof.difficulty] += choice.reach
        return tuple(x for x in Difficulty if per_game[x] >= _LEAST_PER_GAME)

    def positions(
        self,
        game: AnyGame,
        levels: Mapping[str, Agent],
        theme: str,
        difficulty: Difficulty,
        rng: Random,
    ) -> Iterator[tuple[Match, Seat]]:
        """A game may have its own agent named "expert", so the levels are not used."""
        solved = policy(game)
        for _game in range(_GAMES):
            match, suitable = Match(game, luck=rng), []
            match.run()
            while match.to_move:
                seat = match.to_move[0]
                proof = _prove(solved, solved.at(seat, match.shared_view(seat)))
                if proof and (proof.theme, proof.difficulty) == (theme, difficulty):
                    suitable.append((match.fork(), seat))
                match.ask(seat, EXPERT.move, rng)
            if suitable:
                yield rng.choice(suitable)

    def answer(self, context: Context) -> Answer | None:
        solved = policy(context.game)
        choice = None if context.seat is None else solved.at(context.seat, context.view)
        if choice is None or (proof := _prove(solved, choice)) is None:
            return None
        found = Evaluation(solved, choice)
        return Answer(
            theme=proof.theme,
            difficulty=proof.difficulty,
            task=_("Make a move with the best expected payoff against a perfect opponent."),
            best=proof.best,
            tempting=proof.tempting,
            why=_explain(found, proof),
            picture=_picture(found, proof),
        )

    def refute(self, context: Context, move: str) -> str:
        return COACH.judge(context, move).why


def _prove(solved: Policy, choice: Choice | None) -> _Proof | None:
    """None unless every move either loses nothing or clearly loses, and some move does."""
    if choice is None or choice.reach < _LEAST_REACH or not is_exact(solved):
        return None
    found = Evaluation(solved, choice)
    wrong = [move for move in choice.moves if found.loss(move)]
    if not wrong:
        return None
    tempting = min(wrong, key=found.loss)
    loss = found.loss(tempting)
    inaccuracy, mistake, blunder = (x * stake(solved) for x in COACH.scale.limits)
    # The solution's error is a sum over whole games, and all of it may lie at this view.
    if loss < inaccuracy or loss * choice.reach <= 2 * (solved.exploitability or 0):
        return None
    best = tuple(move for move in choice.moves if move not in wrong)
    # Where nearly any move is right, there is nothing to find.
    theme = ONE_MOVE if len(best) == 1 else SEVERAL_MOVES if len(best) <= 2 * len(wrong) else None
    if loss >= blunder:
        return _Proof(theme, Difficulty.EASY, best, tempting)
    return _Proof(theme, Difficulty.MEDIUM if loss >= mistake else Difficulty.HARD, best, tempting)


def _explain(found: Evaluation, proof: _Proof) -> str:
    mix = found.mix()
    usual = next(iter(mix))
    figures = _("The expected payoff of {best} is {most}, and that of {move} only {value}.").format(
        best=usual,
        most=say_payoff(found.values[usual]),
        move=proof.tempting,
        value=say_payoff(found.values[proof.tempting]),
    )
    if len(mix) == 1:
        return join_sentences([figures, _("The expert always makes the same move here.")])
    moves = join_list(with_aside(move, say_share(share)) for move, share in mix.items())
    habit = _("To stay unpredictable, the expert picks at random: {moves}.").format(moves=moves)
    return join_sentences([figures, habit])


def _picture(found: Evaluation, proof: _Proof) -> Bars:
    """The best moves, always with the tempting one. The worst legal move has an empty bar."""
    ordered = sorted(found.values.items(), key=lambda item: -item[1])
    (_best, high), (_worst, low) = ordered[0], ordered[-1]
    bars = [
        Bar(label=move, share=(value - low) / (high - low), text=say_payoff(value))
        for place, (move, value) in enumerate(ordered, 1)
        if place < MOST_BARS or move == proof.tempting
    ]
    return {"kind": "bars", "caption": _("Expected payoff"), "bars": bars}


PUZZLER = GeneralPuzzler()
