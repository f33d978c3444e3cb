"""The expert as the adversary: each round's Nash equilibrium, adjusted to exploit habits."""

from collections import OrderedDict
from functools import lru_cache, partial
from threading import Lock

from facedown.games.arena.expert import precomputed
from facedown.games.arena.expert.exploit import exploiting_mix
from facedown.games.arena.game import Arena, Position
from facedown.games.arena.rules import ADVENTURER, RECOVERY_ROUNDS, Fighter, Strategy
from facedown.games.arena.solver.duel import Duel
from facedown.games.arena.solver.equilibrium import solve
from facedown.games.arena.solver.matchup import Stats
from facedown.games.arena.solver.rounds import Floats
from facedown.kit import BadPosition, Json, Turn
from facedown.kit.text import _

# A fight is solved as if it had no last round, which is too far off to matter until this one.
LAST_EXACT_ROUND = 300

_KEPT_BYTES = 128 * 2**20
_KEPT_FIGHTS = 256
_STRATEGIES = [strategy.value for strategy in Strategy]


class _DuelCache:
    """A thread-safe LRU cache of solved fights, limited both in number and in bytes."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[Stats, Stats], Duel] = OrderedDict()
        self._lock = Lock()

    def between(self, hero: Fighter, foe: Fighter) -> Duel:
        builds = Stats.full(hero), Stats.full(foe)
        with self._lock:
            if builds in self._kept:
                self._kept.move_to_end(builds)
                return self._kept[builds]
        duel = precomputed.duel(*builds)  # Outside the lock, so that other fights need not wait.
        with self._lock:
            self._kept[builds] = duel
            while len(self._kept) > _KEPT_FIGHTS or self._bytes() > _KEPT_BYTES:
                self._kept.popitem(last=False)
        return duel

    def _bytes(self) -> int:
        return sum(duel.nbytes for duel in self._kept.values())


duels = _DuelCache()


def move(turn: Turn[Arena, Position]) -> str:
    return turn.rng.choices(_STRATEGIES, own_mix(turn.view).tolist())[0]


def advise(turn: Turn[Arena, Position]) -> Json:
    """`values` is the Adventurer's chance after each strategy, if both keep to the equilibrium."""
    game, mix = round_game(turn.view), own_mix(turn.view)
    return {
        "move": turn.rng.choices(_STRATEGIES, mix.tolist())[0],
        "exact": is_exact(turn.view),
        "mix": _by_strategy(mix),
        "values": _by_strategy(solve(game).row_mix @ game),
    }


def is_exact(view: Position) -> bool:
    return duels.between(*_fighters(view)).exact and view["round"] <= LAST_EXACT_ROUND


def round_game(view: Position, factor: float = 1.0) -> Floats:
    """The Adventurer's chance in this fight after each pair of strategies, its own as rows."""
    return _matrix(*_fighters(view), view["round"] % RECOVERY_ROUNDS, factor)


@lru_cache(maxsize=1024)  # A verdict and its luck ask for the same ones.
def _matrix(hero: Fighter, foe: Fighter, phase: int, factor: float) -> Floats:
    return duels.between(hero, foe).matrix(hero, foe, phase, factor)


def own_mix(view: Position) -> Floats:
    habit = [view["habits"][ADVENTURER][name] for name in _STRATEGIES] if "habits" in view else None
    return exploiting_mix(partial(round_game, view), habit, view["round"])


def _fighters(view: Position) -> tuple[Fighter, Fighter]:
    if view["adversary"] is None:
        raise BadPosition(_("The adversary has nothing to choose until a fight begins."))
    fighters = Fighter(**view["adventurer"]), Fighter(**view["adversary"])
    rounds_since_rest = min(view["round"] - 1, view["round"] % RECOVERY_ROUNDS)
    for one in fighters:
        if (one.attack < one.max_attack) + (one.defence < one.max_defence) > rounds_since_rest:
            message = _("A fighter has more penalties than it can have in round {round}.")
            raise BadPosition(message.format(round=view["round"]))
    return fighters


def _by_strategy(numbers: Floats) -> dict[str, float]:
    return dict(zip(_STRATEGIES, numbers.clip(0.0, 1.0).tolist(), strict=True))
