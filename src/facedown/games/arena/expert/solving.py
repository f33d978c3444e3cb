"""`facedown solve arena`: the best campaign against `classic`, without the precomputed fights."""

import time
from math import ceil, floor

from facedown.games.arena.bestiary import MOST_COMPARED, Bestiary
from facedown.games.arena.expert.precomputed import CLASSIC
from facedown.games.arena.game import Arena
from facedown.games.arena.notation import FIGHT
from facedown.games.arena.solver.campaign import Aim, CampaignBounds
from facedown.games.arena.solver.campaign_states import count_totals
from facedown.games.arena.solver.fight_cache import FightCache
from facedown.games.arena.solver.search import Search
from facedown.kit import BadInput
from facedown.kit.expert import Solution, Task
from facedown.kit.text import N_, _, format_number, quote

# Rough bounds come first, and rule out most choices before any is solved finely.
_TOLERANCES = (1e-2, 1e-4, 1e-7, 1e-8)
_FLOOR_TOLERANCE = 1e-7
_MOST_TOTALS = 5000  # Of points that an Adventurer may have before the last fight.
_DECIMALS = {Aim.SURVIVAL: 6, Aim.POINTS: 3}  # Bounds that meet in the last of them are a proof.
_PROVEN = {
    Aim.SURVIVAL: N_("Best play survives with chance {value}. This is proven."),
    Aim.POINTS: N_("Best play earns {value} points on average. This is proven."),
}
_BOUNDED = {
    Aim.SURVIVAL: N_("Best play survives with a chance between {lower} and {upper}."),
    Aim.POINTS: N_("Best play earns between {lower} and {upper} points on average."),
}


def solve(game: Arena, task: Task) -> Solution:
    aim, started = _aim(task), time.monotonic()
    if cause := _why_too_large(game.bestiary, game.options["fights"]):
        raise BadInput(cause)
    bounds = CampaignBounds(game.bestiary, game.options["fights"], CLASSIC, aim, FightCache())
    decimals, start = _DECIMALS[aim], bounds.start
    unit = 10.0**-decimals

    def in_time() -> bool:
        task.progress(
            _("Fights solved: {count}").format(count=len(bounds.fight_cache)),
            len(bounds.fight_cache),
            None,
        )
        return task.seconds is None or time.monotonic() - started < task.seconds

    search = Search(bounds, in_time)
    search.solve_baseline(_FLOOR_TOLERANCE)
    for tolerance in _TOLERANCES:
        search.converge(tolerance)
        lower, upper = (float(bounds.best(start, bound)[0, -1]) for bound in (False, True))
        proven = upper - lower <= unit / 2
        if proven or not in_time():
            break

    first = game.bestiary.adversaries[bounds.choices(start, upper=False)[:, 0, -1].argmax()]
    shown = {
        "value": lower,
        "lower": floor(lower / unit) * unit,
        "upper": ceil(upper / unit) * unit,
    }
    sentence = _((_PROVEN if proven else _BOUNDED)[aim])
    sentences = [
        sentence.format(**{key: format_number(n, f".{decimals}f") for key, n in shown.items()})
    ]
    if proven:
        sentences.append(_("Its first adversary is: {name}.").format(name=first.title))
    facts = {"aim": aim.value, "value": lower, "lower": lower, "upper": upper, "proven": proven}
    return Solution(facts | {"move": f"{FIGHT} {first.name}"}, sentences)


def _why_too_large(bestiary: Bestiary, fights: int) -> str | None:
    if len(bestiary.adversaries) > MOST_COMPARED:
        message = _("This bestiary is too large to solve: the limit of adversaries is {most}.")
        return message.format(most=MOST_COMPARED)
    if giant := next((foe for foe in bestiary.adversaries if foe.is_giant), None):
        message = _("This bestiary is too large to solve: {name} has too high numbers.")
        return message.format(name=quote(giant.title))
    if count_totals(bestiary, fights, _MOST_TOTALS) > _MOST_TOTALS:
        return _(
            "This bestiary is too large to solve: its points add up in too many ways. "
            "Try fewer fights."
        )
    return None


def _aim(task: Task) -> Aim:
    try:
        return Aim(task.aim or Aim.SURVIVAL)
    except ValueError:
        message = _('{aim} is not an aim. Choose "survival" or "points".')
        raise BadInput(message.format(aim=quote(str(task.aim)))) from None
