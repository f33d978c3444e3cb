"""The order of play in Arena: R0 is the campaign, R1 a fight in it, and R2 a round of that."""

from enum import StrEnum

from facedown.engine.automaton import AT_ONCE, NESTED_ENDED, Automaton, Row
from facedown.engine.interruptions import RESIGNED, STOPPED, interruptions
from facedown.engine.turn import SEATS, Waiting
from facedown.games.arena import rules
from facedown.games.arena.rules import ADVENTURER, ADVERSARY, Campaign
from facedown.games.arena.steps import (
    CHOOSES,
    COINS_LAND,
    FOE_DRAWN,
    LOWERING,
    NAMES_FOE,
    NAMES_NOBODY,
    RAISING,
    SKILL_LOWERED,
    SKILL_RAISED,
    adventurer_chose,
    adventurer_is_down,
    adventurer_is_penalised,
    adventurer_wins,
    adversaries_win,
    adversary_is_down,
    adversary_is_penalised,
    any_foe,
    bring_in,
    clash,
    count_adventurers_heads,
    count_adversarys_heads,
    earn,
    is_recovery_round,
    keep_choice,
    leave_ring,
    level_is_due,
    level_up,
    next_fight,
    next_round,
    penalise_adventurer,
    penalise_adversary,
    recover,
    toss,
    was_last_fight,
    was_last_round,
)
from facedown.i18n import N_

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
        Round.BOTH_CHOOSE: lambda _: Waiting(SEATS),
        Round.ADVENTURER_CHOOSES: lambda _: Waiting((ADVENTURER,)),
        Round.ADVERSARY_CHOOSES: lambda _: Waiting((ADVERSARY,)),
        Round.ADVENTURER_THROWS: lambda campaign: toss(rules.coins(campaign, ADVENTURER)),
        Round.ADVERSARY_THROWS: lambda campaign: toss(rules.coins(campaign, ADVERSARY)),
        Round.ADVENTURER_PENALTY: lambda _: LOWERING,
        Round.ADVERSARY_PENALTY: lambda _: LOWERING,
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
        Stage.CHOOSE: lambda _: Waiting((ADVENTURER,)),
        Stage.DRAW: any_foe,
        Stage.NEW_LEVEL: lambda _: RAISING,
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
        *interruptions(
            playing=(Stage.CHOOSE, Stage.DRAW, Stage.FIGHT, Stage.NEW_LEVEL),
            start=Stage.CHOOSE,
            over=Stage.OVER,
            declare=lambda campaign, winner: campaign._replace(winner=winner),
            reset=lambda campaign: rules.set_out(campaign.bestiary, campaign.fights),
        ),
    ),
    ignores={
        Stage.CHOOSE: (FOE_DRAWN, *_ROUND_EVENTS, SKILL_RAISED),
        Stage.DRAW: (*_CHALLENGES, *_ROUND_EVENTS, SKILL_RAISED),
        Stage.FIGHT: (*_CHALLENGES, FOE_DRAWN, SKILL_RAISED),
        Stage.NEW_LEVEL: (*_CHALLENGES, FOE_DRAWN, *_ROUND_EVENTS),
        Stage.OVER: (*_CHALLENGES, FOE_DRAWN, *_ROUND_EVENTS, SKILL_RAISED, RESIGNED, STOPPED),
    },
)
