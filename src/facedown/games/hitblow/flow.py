"""The order of play in Hit & Blow.

H0 is the whole game. H1 takes the secrets, and then H2 runs a solo game or H3 a race.
Every input reads only what both seats know, so the path through the tables gives nothing away.
"""

from enum import StrEnum

from facedown.games.hitblow import rules
from facedown.games.hitblow.rules import Board
from facedown.kit import (
    AT_ONCE,
    MATCH,
    NESTED_ENDED,
    Action,
    Automaton,
    Event,
    Input,
    Row,
    Waiting,
)
from facedown.kit.text import N_

SECRETS, GUESSES = N_("secrets"), N_("guesses")

SETS = Event("e1", N_("a player sets a secret"), secret=True)
GUESSES_OPENLY = Event("e2", N_("the guesser names a code"))
GUESSES_UNSEEN = Event("e3", N_("a racer names a code, unseen"), secret=True)

secrets_are_set = Input[Board](
    "x1", N_("every secret is set"), SECRETS, lambda b, _: not rules.yet_to_set(b)
)
is_a_race = Input[Board]("x2", N_("the game is a race"), MATCH, lambda b, _: b.race)
secret_is_found = Input[Board](
    "x3", N_("a secret is found"), GUESSES, lambda b, _: bool(rules.finders(b))
)
both_are_found = Input[Board](
    "x4", N_("both secrets are found"), GUESSES, lambda b, _: len(rules.finders(b)) == 2
)
out_of_tries = Input[Board](
    "x5", N_("no tries are left"), GUESSES, lambda b, _: rules.out_of_tries(b)
)

hide_secret = Action[Board](
    "z1", N_("hide the secret"), SECRETS, lambda b, e: rules.hide_secret(b, e.mover, e.text)
)
answer_guess = Action[Board](
    "z2", N_("answer the guess"), GUESSES, lambda b, e: rules.answer_guess(b, e.mover, e.text)
)
show_round = Action[Board](
    "z3", N_("show the round to both seats"), GUESSES, lambda b, _: rules.show_round(b)
)
finder_wins = Action[Board](
    "z4", N_("let the finder win"), MATCH, lambda b, _: rules.declare(b, rules.finders(b)[0])
)
setter_wins = Action[Board](
    "z5", N_("let the setter win"), MATCH, lambda b, _: rules.declare(b, rules.SETTER)
)
call_a_tie = Action[Board]("z6", N_("call a tie"), MATCH, lambda b, _: rules.declare(b, None))


def _setters(board: Board) -> Waiting:
    return Waiting(rules.yet_to_set(board))


def _guessers(board: Board) -> Waiting:
    return Waiting(rules.yet_to_guess(board))


class Setting(StrEnum):
    CHOOSING = "choosing"
    HIDDEN = "hidden"
    DONE = "done"


H1 = Automaton[Board](
    id="H1",
    title=N_("Setting secrets"),
    states={
        Setting.CHOOSING: N_("A secret is being chosen"),
        Setting.HIDDEN: N_("The secret is hidden"),
        Setting.DONE: N_("Every secret is set"),
    },
    start=Setting.CHOOSING,
    ends=(Setting.DONE,),
    slots={Setting.CHOOSING: _setters},
    rows=(
        Row(Setting.CHOOSING, SETS, do=(hide_secret,), to=Setting.HIDDEN),
        Row(Setting.HIDDEN, AT_ONCE, when=(secrets_are_set,), to=Setting.DONE),
        Row(Setting.HIDDEN, AT_ONCE, when=(~secrets_are_set,), to=Setting.CHOOSING),
    ),
    ignores={Setting.DONE: (SETS,)},
)


class Solo(StrEnum):
    GUESSING = "guessing"
    ANSWERED = "answered"
    DONE = "done"


H2 = Automaton[Board](
    id="H2",
    title=N_("Solo guesses"),
    states={
        Solo.GUESSING: N_("The guesser chooses"),
        Solo.ANSWERED: N_("The guess is answered"),
        Solo.DONE: N_("No more guesses"),
    },
    start=Solo.GUESSING,
    ends=(Solo.DONE,),
    slots={Solo.GUESSING: _guessers},
    rows=(
        Row(Solo.GUESSING, GUESSES_OPENLY, do=(answer_guess, show_round), to=Solo.ANSWERED),
        Row(Solo.ANSWERED, AT_ONCE, when=(secret_is_found,), to=Solo.DONE),
        Row(Solo.ANSWERED, AT_ONCE, when=(~secret_is_found, out_of_tries), to=Solo.DONE),
        Row(Solo.ANSWERED, AT_ONCE, when=(~secret_is_found, ~out_of_tries), to=Solo.GUESSING),
    ),
    ignores={Solo.DONE: (GUESSES_OPENLY,)},
)


class Race(StrEnum):
    BOTH = "both"
    ONE = "one"
    SHOWN = "shown"
    DONE = "done"


H3 = Automaton[Board](
    id="H3",
    title=N_("Rounds of a race"),
    states={
        Race.BOTH: N_("Both racers choose"),
        Race.ONE: N_("One racer has yet to guess"),
        Race.SHOWN: N_("The round is shown"),
        Race.DONE: N_("No more rounds"),
    },
    start=Race.BOTH,
    ends=(Race.DONE,),
    slots={Race.BOTH: _guessers, Race.ONE: _guessers},
    rows=(
        # A find waits for the end of its round, so guessing first is no advantage.
        Row(Race.BOTH, GUESSES_UNSEEN, do=(answer_guess,), to=Race.ONE),
        Row(Race.ONE, GUESSES_UNSEEN, do=(answer_guess, show_round), to=Race.SHOWN),
        Row(Race.SHOWN, AT_ONCE, when=(secret_is_found,), to=Race.DONE),
        Row(Race.SHOWN, AT_ONCE, when=(~secret_is_found, out_of_tries), to=Race.DONE),
        Row(Race.SHOWN, AT_ONCE, when=(~secret_is_found, ~out_of_tries), to=Race.BOTH),
    ),
    ignores={Race.DONE: (GUESSES_UNSEEN,)},
)


class Phase(StrEnum):
    SET = "set"
    SOLO = "solo"
    RACE = "race"
    OVER = "over"


H0 = Automaton[Board](
    id="H0",
    title=N_("The game"),
    states={
        Phase.SET: N_("Setting secrets"),
        Phase.SOLO: N_("Solo game"),
        Phase.RACE: N_("Race"),
        Phase.OVER: N_("Game over"),
    },
    start=Phase.SET,
    ends=(Phase.OVER,),
    nested={Phase.SET: H1, Phase.SOLO: H2, Phase.RACE: H3},
    rows=(
        Row(Phase.SET, NESTED_ENDED, when=(~is_a_race,), to=Phase.SOLO),
        Row(Phase.SET, NESTED_ENDED, when=(is_a_race,), to=Phase.RACE),
        Row(Phase.SOLO, NESTED_ENDED, when=(secret_is_found,), do=(finder_wins,), to=Phase.OVER),
        Row(Phase.SOLO, NESTED_ENDED, when=(~secret_is_found,), do=(setter_wins,), to=Phase.OVER),
        Row(
            Phase.RACE,
            NESTED_ENDED,
            when=(secret_is_found, ~both_are_found),
            do=(finder_wins,),
            to=Phase.OVER,
        ),
        Row(
            Phase.RACE,
            NESTED_ENDED,
            when=(secret_is_found, both_are_found),
            do=(call_a_tie,),
            to=Phase.OVER,
        ),
        Row(Phase.RACE, NESTED_ENDED, when=(~secret_is_found,), do=(call_a_tie,), to=Phase.OVER),
    ),
    ignores={
        Phase.SET: (GUESSES_OPENLY, GUESSES_UNSEEN),
        Phase.SOLO: (SETS, GUESSES_UNSEEN),
        Phase.RACE: (SETS, GUESSES_OPENLY),
        Phase.OVER: (SETS, GUESSES_OPENLY, GUESSES_UNSEEN),
    },
)
