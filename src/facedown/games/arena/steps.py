"""The events, inputs and actions that Arena's automata are written in."""

from functools import cache
from math import comb

from facedown.engine.automaton import Action, Event, Input, Signal
from facedown.engine.interruptions import CHANCE, MATCH, PLAYER
from facedown.engine.list_option import partial_list
from facedown.engine.turn import Chance, Seat
from facedown.games.arena import rules
from facedown.games.arena.rules import ADVENTURER, ADVERSARY, Campaign, Skill, Strategy
from facedown.i18n import N_

FIGHTERS, COINS, BESTIARY = N_("fighters"), N_("coins"), N_("bestiary")

NAMES_FOE = Event("e1", N_("the Adventurer names an adversary"), PLAYER)
NAMES_NOBODY = Event("e2", N_("the Adventurer names nobody"), PLAYER)
FOE_DRAWN = Event("e3", N_("an adversary is drawn"), CHANCE)
CHOOSES = Event("e4", N_("a fighter chooses a strategy"), PLAYER, secret=True)
COINS_LAND = Event("e5", N_("a fighter's coins land"), CHANCE)
SKILL_LOWERED = Event("e6", N_("a coin picks the skill to lower"), CHANCE)
SKILL_RAISED = Event("e7", N_("a coin picks the skill to raise"), CHANCE)

# A chance event's first word in the notation.
LUCK = {"foe": FOE_DRAWN, "heads": COINS_LAND, "lower": SKILL_LOWERED, "raise": SKILL_RAISED}
LOWERING = Chance(tuple(f"lower {skill}" for skill in Skill))
RAISING = Chance(tuple(f"raise {skill}" for skill in Skill))


def any_foe(campaign: Campaign) -> Chance:
    near = campaign.bestiary.near(campaign.adventurer.level)
    if not near:
        raise partial_list()
    return Chance([f"foe {foe.name}" for foe in near])


@cache
def toss(coins: int) -> Chance:
    heads = range(coins + 1)
    return Chance(tuple(f"heads {n}" for n in heads), tuple(comb(coins, n) for n in heads))


def _detail(signal: Signal) -> str:
    """What follows the first word of a move or a chance event."""
    return signal.text.partition(" ")[2]


def _throw(id: str, says: str, seat: Seat) -> Action[Campaign]:
    return Action(id, says, COINS, lambda c, e: rules.throw(c, seat, int(_detail(e))))


def _penalise(id: str, says: str, seat: Seat) -> Action[Campaign]:
    return Action(id, says, FIGHTERS, lambda c, e: rules.penalise(c, seat, Skill(_detail(e))))


def _declare(id: str, says: str, seat: Seat) -> Action[Campaign]:
    return Action(id, says, MATCH, lambda c, _: c._replace(winner=seat))


# No input reads a strategy until `clash` has shown both, so a log gives no choice away.
adventurer_chose = Input[Campaign](
    "x1", N_("it is the Adventurer who chose"), PLAYER, lambda _, e: e.seat == ADVENTURER
)
adventurer_is_penalised = Input[Campaign](
    "x2",
    N_("the Adventurer is penalised"),
    FIGHTERS,
    lambda c, _: rules.is_penalised(c, ADVENTURER),
)
adversary_is_penalised = Input[Campaign](
    "x3", N_("the adversary is penalised"), FIGHTERS, lambda c, _: rules.is_penalised(c, ADVERSARY)
)
adventurer_is_down = Input[Campaign](
    "x4", N_("the Adventurer has no life"), FIGHTERS, lambda c, _: rules.is_down(c, ADVENTURER)
)
adversary_is_down = Input[Campaign](
    "x5", N_("the adversary has no life"), FIGHTERS, lambda c, _: rules.is_down(c, ADVERSARY)
)
was_last_round = Input[Campaign](
    "x6", N_("that was round 500"), MATCH, lambda c, _: c.round == rules.LAST_ROUND
)
is_recovery_round = Input[Campaign](
    "x7",
    N_("the round's number is a multiple of 5"),
    MATCH,
    lambda c, _: c.round % rules.RECOVERY_ROUNDS == 0,
)
level_is_due = Input[Campaign](
    "x8", N_("the points are enough for a new level"), FIGHTERS, lambda c, _: rules.level_is_due(c)
)
was_last_fight = Input[Campaign](
    "x9", N_("that was the last fight"), MATCH, lambda c, _: c.fight == c.fights
)

bring_in = Action[Campaign](
    "z1",
    N_("bring in the adversary"),
    BESTIARY,
    lambda c, e: rules.meet(c, _detail(e), drawn=e.event is FOE_DRAWN),
)
keep_choice = Action[Campaign](
    "z2",
    N_("keep the strategy face down"),
    MATCH,
    lambda c, e: rules.choose(c, e.mover, Strategy(e.text)),
)
count_adventurers_heads = _throw("z3", N_("count the Adventurer's heads"), ADVENTURER)
count_adversarys_heads = _throw("z4", N_("count the adversary's heads"), ADVERSARY)
clash = Action[Campaign](
    "z5", N_("show both strategies, then hurt and heal"), FIGHTERS, lambda c, _: rules.clash(c)
)
penalise_adventurer = _penalise("z6", N_("lower the Adventurer's skill"), ADVENTURER)
penalise_adversary = _penalise("z7", N_("lower the adversary's skill"), ADVERSARY)
next_round = Action[Campaign](
    "z8", N_("begin the next round"), MATCH, lambda c, _: c._replace(round=c.round + 1)
)
recover = Action[Campaign](
    "z9", N_("end both fighters' penalties"), FIGHTERS, lambda c, _: rules.recover(c)
)
earn = Action[Campaign](
    "z10", N_("give the Adventurer the points"), FIGHTERS, lambda c, _: rules.earn(c)
)
level_up = Action[Campaign](
    "z11",
    N_("raise the Adventurer by a level"),
    FIGHTERS,
    lambda c, e: rules.level_up(c, Skill(_detail(e))),
)
leave_ring = Action[Campaign](
    "z12", N_("clear the ring and end the penalties"), FIGHTERS, lambda c, _: rules.leave_ring(c)
)
next_fight = Action[Campaign](
    "z13", N_("announce the next fight"), MATCH, lambda c, _: c._replace(fight=c.fight + 1)
)
adventurer_wins = _declare("z14", N_("let the Adventurer win"), ADVENTURER)
adversaries_win = _declare("z15", N_("let the adversaries win"), ADVERSARY)
