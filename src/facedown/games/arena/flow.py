"""The order of play in Arena: R0 is the campaign, R1 a fight in it, and R2 a round of that."""

from enum import StrEnum
from functools import cache
from math import comb

from facedown.games.arena import rules
from facedown.games.arena.rules import ADVENTURER, ADVERSARY, Campaign, Skill, Strategy
from facedown.kit import (
    AT_ONCE,
    CHANCE,
    MATCH,
    NESTED_ENDED,
    PLAYER,
    SEATS,
    Action,
    Automaton,
    Chance,
    Event,
    Input,
    Row,
    Seat,
    Signal,
    Waiting,
)
from facedown.kit.lists import partial_list
from facedown.kit.text import N_

FIGHTERS, COINS, BESTIARY = N_("fighters"), N_("coins"), N_("bestiary")

NAMES_FOE = Event("e1", N_("the Adventurer names an adversary"), word="fight")
NAMES_NOBODY = Event("e2", N_("the Adventurer names nobody"))
FOE_DRAWN = Event("e3", N_("an adversary is drawn"), CHANCE)
CHOOSES = Event("e4", N_("a fighter chooses a strategy"), secret=True)
COINS_LAND = Event("e5", N_("a fighter's coins land"), CHANCE)
SKILL_LOWERED = Event("e6", N_("a coin picks the skill to lower"), CHANCE)
SKILL_RAISED = Event("e7", N_("a coin picks the skill to raise"), CHANCE)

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


_ROUND_EVENTS = (CHOOSES, COINS_LAND, SKILL_LOWERED)
_CHALLENGES = (NAMES_FOE, NAMES_NOBODY)


class Round(StrEnum):
    BOTH_CHOOSE = "both_choose"
    ADVENTURER_CHOOSES = "adventurer_chooses"
    ADVERSARY_CHOOSES = "adversary_chooses"
    ADVENTURER_THROWS = "adventurer_throws"
    ADVERSARY_THROWS = "adversary_throws"
    CLASHED = "clashed"
    ADVENTURER_PENALTY = "adventurer_penalty"
    ADVENTURER_SETTLED = "adventurer_settled"
    ADVERSARY_PENALTY = "adversary_penalty"
    DONE = "done"


_ONE_CHOOSES = (Round.ADVENTURER_CHOOSES, Round.ADVERSARY_CHOOSES)
_THROWS = (Round.ADVENTURER_THROWS, Round.ADVERSARY_THROWS)
_PENALTIES = (Round.ADVENTURER_PENALTY, Round.ADVERSARY_PENALTY)

R2 = Automaton[Campaign](
    id="R2",
    title=N_("A round"),
    states={
        Round.BOTH_CHOOSE: N_("Both choose in secret"),
        Round.ADVENTURER_CHOOSES: N_("The Adventurer has yet to choose"),
        Round.ADVERSARY_CHOOSES: N_("The adversary has yet to choose"),
        Round.ADVENTURER_THROWS: N_("The Adventurer throws"),
        Round.ADVERSARY_THROWS: N_("The adversary throws"),
        Round.CLASHED: N_("The strategies have met"),
        Round.ADVENTURER_PENALTY: N_("The Adventurer's penalty"),
        Round.ADVENTURER_SETTLED: N_("The Adventurer's part is settled"),
        Round.ADVERSARY_PENALTY: N_("The adversary's penalty"),
        Round.DONE: N_("The round is over"),
    },
    start=Round.BOTH_CHOOSE,
    ends=(Round.DONE,),
    slots={
        Round.BOTH_CHOOSE: Waiting(SEATS),
        Round.ADVENTURER_CHOOSES: ADVENTURER,
        Round.ADVERSARY_CHOOSES: ADVERSARY,
        Round.ADVENTURER_THROWS: lambda campaign: toss(rules.coins(campaign, ADVENTURER)),
        Round.ADVERSARY_THROWS: lambda campaign: toss(rules.coins(campaign, ADVERSARY)),
        Round.ADVENTURER_PENALTY: LOWERING,
        Round.ADVERSARY_PENALTY: LOWERING,
    },
    rows=(
        Row(
            Round.BOTH_CHOOSE,
            CHOOSES,
            when=(adventurer_chose,),
            do=(keep_choice,),
            to=Round.ADVERSARY_CHOOSES,
        ),
        Row(
            Round.BOTH_CHOOSE,
            CHOOSES,
            when=(~adventurer_chose,),
            do=(keep_choice,),
            to=Round.ADVENTURER_CHOOSES,
        ),
        Row(_ONE_CHOOSES, CHOOSES, do=(keep_choice,), to=Round.ADVENTURER_THROWS),
        Row(
            Round.ADVENTURER_THROWS,
            COINS_LAND,
            do=(count_adventurers_heads,),
            to=Round.ADVERSARY_THROWS,
        ),
        Row(
            Round.ADVERSARY_THROWS, COINS_LAND, do=(count_adversarys_heads, clash), to=Round.CLASHED
        ),
        Row(Round.CLASHED, AT_ONCE, when=(adventurer_is_penalised,), to=Round.ADVENTURER_PENALTY),
        Row(Round.CLASHED, AT_ONCE, when=(~adventurer_is_penalised,), to=Round.ADVENTURER_SETTLED),
        Row(
            Round.ADVENTURER_PENALTY,
            SKILL_LOWERED,
            do=(penalise_adventurer,),
            to=Round.ADVENTURER_SETTLED,
        ),
        Row(
            Round.ADVENTURER_SETTLED,
            AT_ONCE,
            when=(adversary_is_penalised,),
            to=Round.ADVERSARY_PENALTY,
        ),
        Row(Round.ADVENTURER_SETTLED, AT_ONCE, when=(~adversary_is_penalised,), to=Round.DONE),
        Row(Round.ADVERSARY_PENALTY, SKILL_LOWERED, do=(penalise_adversary,), to=Round.DONE),
    ),
    ignores={
        **dict.fromkeys((Round.BOTH_CHOOSE, *_ONE_CHOOSES), (COINS_LAND, SKILL_LOWERED)),
        **dict.fromkeys(_THROWS, (CHOOSES, SKILL_LOWERED)),
        **dict.fromkeys(_PENALTIES, (CHOOSES, COINS_LAND)),
        Round.DONE: _ROUND_EVENTS,
    },
)


class Fight(StrEnum):
    ROUND = "round"
    BETWEEN = "between"
    DONE = "done"


R1 = Automaton[Campaign](
    id="R1",
    title=N_("A fight"),
    states={
        Fight.ROUND: N_("A round is fought"),
        Fight.BETWEEN: N_("A new round begins"),
        Fight.DONE: N_("The fight is over"),
    },
    start=Fight.ROUND,
    ends=(Fight.DONE,),
    nested={Fight.ROUND: R2},
    rows=(
        Row(Fight.ROUND, NESTED_ENDED, when=(adventurer_is_down,), order=1, to=Fight.DONE),
        Row(Fight.ROUND, NESTED_ENDED, when=(adversary_is_down,), order=2, to=Fight.DONE),
        Row(Fight.ROUND, NESTED_ENDED, when=(was_last_round,), order=3, to=Fight.DONE),
        Row(Fight.ROUND, NESTED_ENDED, do=(next_round,), order=4, to=Fight.BETWEEN),
        Row(Fight.BETWEEN, AT_ONCE, when=(is_recovery_round,), do=(recover,), to=Fight.ROUND),
        Row(Fight.BETWEEN, AT_ONCE, when=(~is_recovery_round,), to=Fight.ROUND),
    ),
    ignores={Fight.DONE: _ROUND_EVENTS},
)


class Stage(StrEnum):
    CHOOSE = "choose"
    DRAW = "draw"
    FIGHT = "fight"
    VICTORY = "victory"
    NEW_LEVEL = "new_level"
    REST = "rest"
    OVER = "over"


R0 = Automaton[Campaign](
    id="R0",
    title=N_("The campaign"),
    states={
        Stage.CHOOSE: N_("The Adventurer picks a fight"),
        Stage.DRAW: N_("The crowd picks an adversary"),
        Stage.FIGHT: N_("The fight is on"),
        Stage.VICTORY: N_("Victory"),
        Stage.NEW_LEVEL: N_("A new level"),
        Stage.REST: N_("The Adventurer rests"),
        Stage.OVER: N_("Game over"),
    },
    start=Stage.CHOOSE,
    ends=(Stage.OVER,),
    nested={Stage.FIGHT: R1},
    slots={
        Stage.CHOOSE: ADVENTURER,
        Stage.DRAW: any_foe,
        Stage.NEW_LEVEL: RAISING,
    },
    rows=(
        Row(Stage.CHOOSE, NAMES_FOE, do=(bring_in,), to=Stage.FIGHT),
        Row(Stage.CHOOSE, NAMES_NOBODY, to=Stage.DRAW),
        Row(Stage.DRAW, FOE_DRAWN, do=(bring_in,), to=Stage.FIGHT),
        # The Adventurer's life is asked first: to fall with the adversary is still to lose.
        Row(
            Stage.FIGHT,
            NESTED_ENDED,
            when=(adventurer_is_down,),
            do=(adversaries_win,),
            to=Stage.OVER,
        ),
        Row(
            Stage.FIGHT,
            NESTED_ENDED,
            when=(~adventurer_is_down, adversary_is_down),
            do=(earn,),
            to=Stage.VICTORY,
        ),
        Row(
            Stage.FIGHT, NESTED_ENDED, when=(~adventurer_is_down, ~adversary_is_down), to=Stage.OVER
        ),
        Row(Stage.VICTORY, AT_ONCE, when=(level_is_due,), to=Stage.NEW_LEVEL),
        Row(Stage.VICTORY, AT_ONCE, when=(~level_is_due,), do=(leave_ring,), to=Stage.REST),
        Row(Stage.NEW_LEVEL, SKILL_RAISED, do=(level_up, leave_ring), to=Stage.REST),
        Row(Stage.REST, AT_ONCE, when=(was_last_fight,), do=(adventurer_wins,), to=Stage.OVER),
        Row(Stage.REST, AT_ONCE, when=(~was_last_fight,), do=(next_fight,), to=Stage.CHOOSE),
    ),
    ignores={
        Stage.CHOOSE: (FOE_DRAWN, *_ROUND_EVENTS, SKILL_RAISED),
        Stage.DRAW: (*_CHALLENGES, *_ROUND_EVENTS, SKILL_RAISED),
        Stage.FIGHT: (*_CHALLENGES, FOE_DRAWN, SKILL_RAISED),
        Stage.NEW_LEVEL: (*_CHALLENGES, FOE_DRAWN, *_ROUND_EVENTS),
        Stage.OVER: (*_CHALLENGES, FOE_DRAWN, *_ROUND_EVENTS, SKILL_RAISED),
    },
)
