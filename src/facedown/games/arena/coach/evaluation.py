"""What each challenge is worth to the Adventurer, and each strategy to either seat.

The chance to survive ten fights can be too small to tell a blunder from a slip. So worths are
counted fight by fight: 1 is the Adventurer's chance after winning this fight unhurt.
"""

from dataclasses import dataclass
from statistics import fmean

from facedown.games.arena import rules
from facedown.games.arena.agents import classic_mix
from facedown.games.arena.bestiary import MOST_COMPARED, Creature, difficulty, weakest
from facedown.games.arena.coach import wording
from facedown.games.arena.coach.odds import Odds, odds
from facedown.games.arena.expert import adventurer, adversary
from facedown.games.arena.expert.online_search import EXACT_WITHIN
from facedown.games.arena.game import Arena, Position, View
from facedown.games.arena.notation import FIGHT
from facedown.games.arena.rules import ADVENTURER, ADVERSARY, Fighter, Strategy
from facedown.games.arena.solver.equilibrium import solve
from facedown.games.arena.solver.rounds import Floats
from facedown.kit import Seat, ViewContext
from facedown.kit.coach import Bars
from facedown.kit.text import _

TIE = 1e-5  # The solvers work no finer.
# Half of an inaccuracy. A coarse model has been seen to err by up to 0.008 in a strategy's loss.
ROUND_MARGIN = 0.005
LEAST_SHARE = 0.05  # A strategy that the expert adversary plays this often is as good as any.


ArenaContext = ViewContext[Arena, View]


@dataclass(frozen=True)
class ChallengeEvaluation:
    """The worth of each challenge. It holds only the adversaries that the player may name.

    The others count only in the mean for a random adversary, so their names stay secret.
    """

    hero: Fighter
    foes: dict[str, Creature]  # By the move that calls each.
    worths: dict[str, float]  # By move, from the best down. A random adversary is among them.
    margins: dict[str, float]  # How far each worth may be too low.
    unit: float  # The chance to survive that a worth of 1 stands for.
    exact: bool
    last_fight: bool

    @property
    def best(self) -> str:
        return next(iter(self.worths))

    @property
    def survival(self) -> float:
        """The chance to survive every fight that is left, after the best choice."""
        return self.worths[self.best] * self.unit

    def gap(self, move: str) -> float:
        return self.worths[self.best] - self.worths[move]

    def loss(self, move: str) -> float:
        return self.gap(move) if self.gap(move) > max(TIE, self.margins[move]) else 0.0

    def brings_level(self, move: str) -> bool:
        """Whether a victory is known to bring a new level before the last fight."""
        if self.last_fight or move == FIGHT:
            return False
        reward = rules.reward(self.hero, rules.fresh(self.foes[move]))
        return self.hero.points + reward >= rules.next_level_at(self.hero)


@dataclass(frozen=True, kw_only=True)
class RoundEvaluation:
    """The worth of each strategy in one round, for one seat."""

    seat: Seat
    own: Fighter
    rival: Fighter
    round: int
    worths: dict[Strategy, float]
    exact: bool
    margin: float  # A smaller loss may be nothing but the estimate's error.
    standing: float  # The seat's chance to win the whole game.
    their_mix: list[float]  # How the rival is taken to play.
    mix: dict[Strategy, float]  # The expert adversary's. Empty if there is no cause to mix.
    victory: float  # The worth of winning the fight with the present life.

    @property
    def best(self) -> Strategy:
        ranks = self.mix or self.worths
        return max(ranks, key=ranks.__getitem__)

    @property
    def mixed(self) -> dict[Strategy, float]:
        """The strategies to choose among by chance, if there are several."""
        usual = {strategy: share for strategy, share in self.mix.items() if share >= LEAST_SHARE}
        return usual if len(usual) > 1 else {}

    def gap(self, strategy: Strategy) -> float:
        """What it is worth less than the best, unless the expert's mix has it too."""
        is_usual = self.mix.get(strategy, 0.0) >= LEAST_SHARE
        return 0.0 if is_usual else max(self.worths.values()) - self.worths[strategy]

    def loss(self, strategy: Strategy) -> float:
        return self.gap(strategy) if self.gap(strategy) > max(TIE, self.margin) else 0.0

    def odds(self, strategy: Strategy) -> Odds:
        return odds(self.seat, self.own, self.rival, strategy, self.their_mix)


def evaluate_challenge(context: ArenaContext, move: str) -> ChallengeEvaluation:
    game, view = context.game, context.view
    hero, bestiary = Fighter(**view["adventurer"]), game.bestiary
    # A file of discoveries may have been edited.
    book = {foe for name in (*game.discovered, *view["met"]) if (foe := bestiary.find(name))}
    known = {foe.name for foe in weakest(book)} | {wording.name_in(move)}
    foes = {f"{FIGHT} {foe.name}": foe for foe in bestiary.adversaries if foe.name in known}
    crowd = _cross_section(bestiary.near(hero.level))
    comers = {call: [foe] for call, foe in foes.items()} | {FIGHT: crowd}
    everyone = [*foes.values(), *crowd]
    found = adventurer.challenges(game, view, everyone)

    def by_call(numbers: Floats) -> dict[str, float]:
        by_foe = dict(zip(everyone, numbers.tolist(), strict=True))
        return {call: fmean(by_foe[foe] for foe in comers[call]) for call in comers}

    values = by_call(found.values)
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    unit = fmean(_unit_of(adventurer.prize(game, view, x.name).values) for x in comers[ranked[0]])
    worths = {call: min(1.0, values[call] / unit) for call in ranked}
    margins = {call: margin / unit for call, margin in by_call(found.margins).items()}
    # The crowd also picks from the adversaries that are withheld.
    exact = bool(found.error / unit <= EXACT_WITHIN) and not bestiary.withheld
    return ChallengeEvaluation(
        hero, foes, worths, margins, unit, exact, view["fight"] == game.options["fights"]
    )


def evaluate_round(context: ArenaContext) -> RoundEvaluation:
    evaluate = _for_adventurer if context.seat == ADVENTURER else _for_adversary
    return evaluate(context.game, context.view)


def luck_of_crowd(context: ArenaContext, move: str, after: View) -> float | None:
    """The worth of the adversary that the crowd picked, less the mean. A call has no luck."""
    if move != FIGHT or after["adversary"] is None:
        return None
    foe = context.game.bestiary[after["adversary"]["name"]]
    found = evaluate_challenge(context, move)
    (chance,) = adventurer.challenges(context.game, context.view, [foe]).values
    return float(chance) / found.unit - found.worths[FIGHT]


def luck_of_coins(context: ArenaContext, after: View) -> float | None:
    """The luck of a throw, given both strategies, so that its mean is 0 against any opponent."""
    game, seat, view = context.game, context.seat, context.view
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
        return float(got - expected) / _unit_of(prize)
    got = solve(adversary.round_game(after)).value if goes_on else won
    return float(adversary.round_game(view)[row, column] - got)


def challenge_picture(context: ArenaContext, found: ChallengeEvaluation) -> Bars:
    caption = wording.worth_caption(
        found.survival, exact=found.exact, last_fight=found.last_fight, choosing=True
    )
    return wording.bars(context.game.bestiary, caption, found.worths)


def worths_picture(context: ArenaContext, found: RoundEvaluation) -> Bars:
    if found.seat == ADVENTURER:
        last_fight = context.view["fight"] == context.game.options["fights"]
        caption = wording.worth_caption(found.standing, exact=found.exact, last_fight=last_fight)
    else:
        caption = _("Chance to stop the Adventurer in this fight, against best play.")
    return _bars(context, caption, found.worths)


def mix_picture(context: ArenaContext, found: RoundEvaluation) -> Bars:
    return _bars(context, _("How often to play each strategy here."), found.mix)


def _bars(context: ArenaContext, caption: str, chances: dict[Strategy, float]) -> Bars:
    by_move = {strategy.value: chance for strategy, chance in chances.items()}
    return wording.bars(context.game.bestiary, caption, by_move)


def _cross_section(foes: list[Creature]) -> list[Creature]:
    """A stratified sample, if there are too many: the middle one of each band of difficulty."""
    if len(foes) <= MOST_COMPARED:
        return foes
    ranked = sorted(foes, key=difficulty)
    return [ranked[int((n + 0.5) * len(foes) / MOST_COMPARED)] for n in range(MOST_COMPARED)]


def _unit_of(prize: Floats) -> float:
    return float(prize.max()) or 1.0


def _for_adventurer(game: Arena, view: Position) -> RoundEvaluation:
    hero, foe = _fighters(view)
    values, error = adventurer.strategies(game, view)
    prize = _prize(game, view)
    unit, habit = _unit_of(prize), classic_mix(foe.life)
    return RoundEvaluation(
        seat=ADVENTURER,
        own=hero,
        rival=foe,
        round=view["round"],
        worths=_by_strategy(values / unit),
        exact=bool(error / unit <= EXACT_WITHIN),
        margin=0.0 if error / unit <= EXACT_WITHIN else min(error / unit, ROUND_MARGIN),
        standing=min(1.0, float(values.max())),
        their_mix=[share / sum(habit) for share in habit],
        mix={},
        victory=float(prize[hero.life - 1]) / unit,
    )


def _for_adversary(game: Arena, view: Position) -> RoundEvaluation:
    hero, foe = _fighters(view)
    matrix = adversary.round_game(view)
    value, theirs, _own, _support = solve(matrix)
    return RoundEvaluation(
        seat=ADVERSARY,
        own=foe,
        rival=hero,
        round=view["round"],
        worths=_by_strategy(1 - theirs @ matrix),
        exact=False,  # It ignores the later fights, and nobody knows how this Adventurer plays.
        margin=0.0 if adversary.is_exact(view) else ROUND_MARGIN,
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
