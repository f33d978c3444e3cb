"""What each strategy is worth in a round, to either seat.

The chance to survive ten fights can be too small to tell a blunder from a slip. So worths are
counted fight by fight: 1 is the Adventurer's chance after winning this fight unhurt.
"""

from dataclasses import dataclass

from facedown.engine.turn import Seat
from facedown.games.arena.agents import classic_mix
from facedown.games.arena.coach.odds import Odds, odds
from facedown.games.arena.expert import adventurer, adversary
from facedown.games.arena.expert.exploit import equilibrium
from facedown.games.arena.expert.online_search import EXACT_WITHIN
from facedown.games.arena.game import Arena
from facedown.games.arena.rules import ADVENTURER, ADVERSARY, Fighter, Strategy
from facedown.games.arena.solver.rounds import Floats
from facedown.games.arena.views import Position, View

TIE = 1e-6  # The solvers work no finer.
LEAST_SHARE = 0.05  # A strategy that the expert adversary plays this often is as good as any.


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    seat: Seat
    own: Fighter
    rival: Fighter
    round: int
    worths: dict[Strategy, float]
    exact: bool
    standing: float  # The seat's chance to win the whole game.
    their_mix: list[float]  # How the rival is taken to play.
    mix: dict[Strategy, float]  # The expert adversary's. Empty if there is no cause to mix.
    victory: float  # The worth of winning the fight with the present life.

    @property
    def best(self) -> Strategy:
        ranks = self.mix or self.worths
        return max(ranks, key=ranks.__getitem__)

    def loss(self, strategy: Strategy) -> float:
        gap = max(self.worths.values()) - self.worths[strategy]
        return 0.0 if gap <= TIE or self.mix.get(strategy, 0.0) >= LEAST_SHARE else gap

    def odds(self, strategy: Strategy) -> Odds:
        return odds(self.seat, self.own, self.rival, strategy, self.their_mix)


def evaluate(game: Arena, seat: Seat, view: Position) -> Evaluation:
    return _for_adventurer(game, view) if seat == ADVENTURER else _for_adversary(game, view)


def luck_of_coins(game: Arena, seat: Seat, view: Position, after: View) -> float | None:
    """It is counted once both strategies are known, so its mean is 0 against any opponent."""
    if after["last"] is None or after["last"]["round"] != view["round"]:
        return None  # The game was stopped before the coins fell.
    deeds = after["last"]["deeds"]
    own, theirs = (Strategy(deed["strategy"]) for deed in deeds)
    row, column = map(list(Strategy).index, (own, theirs))
    life, foe_life = (deed["fighter"]["life"] for deed in deeds)
    won, goes_on = life > 0 and foe_life == 0, after["phase"] == view["phase"]
    if seat == ADVENTURER:
        prize = _prize(game, view)
        expected = adventurer.strategies(game, view, theirs).values[row]
        got = adventurer.strategies(game, after).values.max() if goes_on else won * prize[life - 1]
        return float(got - expected) / unit_of(prize)
    got = equilibrium(adversary.round_game(after))[0] if goes_on else won
    return float(adversary.round_game(view)[row, column] - got)


def unit_of(prize: Floats) -> float:
    return float(prize.max()) or 1.0


def _for_adventurer(game: Arena, view: Position) -> Evaluation:
    hero, foe = _fighters(view)
    values, error = adventurer.strategies(game, view)
    prize = _prize(game, view)
    unit, habit = unit_of(prize), classic_mix(foe.life)
    return Evaluation(
        seat=ADVENTURER,
        own=hero,
        rival=foe,
        round=view["round"],
        worths=_by_strategy(values / unit),
        exact=bool(error / unit <= EXACT_WITHIN),
        standing=min(1.0, float(values.max())),
        their_mix=[share / sum(habit) for share in habit],
        mix={},
        victory=float(prize[hero.life - 1]) / unit,
    )


def _for_adversary(game: Arena, view: Position) -> Evaluation:
    hero, foe = _fighters(view)
    matrix = adversary.round_game(view)
    value, theirs, _own = equilibrium(matrix)
    return Evaluation(
        seat=ADVERSARY,
        own=foe,
        rival=hero,
        round=view["round"],
        worths=_by_strategy(1 - theirs @ matrix),
        exact=False,  # It ignores the later fights, and nobody knows how this Adventurer plays.
        standing=min(1.0, max(0.0, 1 - value * float(_prize(game, view).max()))),
        their_mix=theirs.tolist(),
        mix=_by_strategy(adversary.own_mix(view)) if matrix.max() - matrix.min() > TIE else {},
        victory=1.0,
    )


def _fighters(view: Position) -> tuple[Fighter, Fighter]:
    assert view["adversary"] is not None, "no fight is on"
    return Fighter(**view["adventurer"]), Fighter(**view["adversary"])


def _prize(game: Arena, view: Position) -> Floats:
    return adventurer.prize(game, view, _fighters(view)[1].name).values


def _by_strategy(numbers: Floats) -> dict[Strategy, float]:
    return dict(zip(Strategy, numbers.clip(0.0, 1.0).tolist(), strict=True))
