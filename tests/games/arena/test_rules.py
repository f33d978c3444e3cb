"""Arena's rules, played with chosen coins."""

import json
from collections import Counter
from math import comb
from random import Random

import pytest

from facedown.engine.agent import Turn
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.engine.record import ChanceOutcome, Move
from facedown.engine.turn import Result
from facedown.errors import BadPosition, IllegalMove, UnreadableMove
from facedown.games.arena import GAME, agents
from facedown.games.arena.bestiary import Bestiary, Creature, standard
from facedown.games.arena.game import Arena
from facedown.i18n import use_language


def against(name, **options):
    match = Match(Arena(options))
    match.replay(Move(0, f"fight {name}"))
    return match


def clash(match, first, second, *luck):
    """One round, each side given as a strategy and its heads: `attack 2`."""
    sides = [side.split() for side in (first, second)]
    for seat, (strategy, _) in enumerate(sides):
        match.replay(Move(seat, strategy))
    for outcome in [f"heads {heads}" for _, heads in sides] + list(luck):
        match.replay(ChanceOutcome(outcome))


def idle(match, rounds):
    for _ in range(rounds):
        clash(match, "defend 0", "defend 0")


def beat(match):
    """Win the fight unharmed."""
    while match.view(0)["victory"] is None:
        clash(match, "feint 3", "defend 0")


def vitals(match, who):
    fighter = match.view(None)[who]
    return fighter["life"], fighter["attack"], fighter["defence"]


def news(match):
    return GAME.presenter.news(ViewContext(match.game, 0, match.view(0), ("", ""), match.to_move))


# From 5 life, 3 attack and 3 defence, with 1 head against the other's 2.
UNTOUCHED, HURT, HURT_DOUBLE, HEALED, PENALISED = (
    (5, 3, 3),
    (3, 3, 3),
    (1, 3, 3),
    (6, 3, 3),
    (5, 1, 3),
)
STRATEGIES = ("attack", "defend", "feint", "maneuver")
EFFECTS = {
    "attack": (HURT, UNTOUCHED, UNTOUCHED, UNTOUCHED),
    "defend": (HEALED, HEALED, HURT_DOUBLE, PENALISED),
    "feint": (HURT, UNTOUCHED, HURT, PENALISED),
    "maneuver": (HURT, UNTOUCHED, UNTOUCHED, PENALISED),
}


@pytest.mark.parametrize("who", ["adventurer", "adversary"])
@pytest.mark.parametrize("theirs", STRATEGIES)
@pytest.mark.parametrize("own", STRATEGIES)
def test_each_fighter_gets_the_effect_in_its_own_row(own, theirs, who):
    match = against("Nan")
    clash(match, "attack 3", "attack 3")
    clash(match, "attack 0", "attack 2")
    assert vitals(match, who) == UNTOUCHED

    sides = [f"{own} 1", f"{theirs} 2"]
    clash(match, *(sides if who == "adventurer" else reversed(sides)))
    while not match.to_move:
        match.replay(ChanceOutcome("lower attack"))
    assert vitals(match, who) == EFFECTS[own][STRATEGIES.index(theirs)]


def test_healing_stops_at_the_maximum():
    match = against("Nan")
    clash(match, "attack 0", "attack 1")
    clash(match, "defend 3", "defend 3")
    assert vitals(match, "adventurer")[0] == 10
    assert news(match)[2:] == [
        "Adventurer is left in peace and heals: life +1.",
        "Dwarf is safe, and at full life already.",
    ]


def test_penalties_go_to_the_adventurer_first_and_stop_at_one():
    match = against("Troll")
    clash(match, "maneuver 2", "maneuver 5", "lower attack", "lower defence")
    assert vitals(match, "adventurer") == (10, 1, 3)
    assert vitals(match, "adversary") == (18, 3, 3)
    assert match.view(0)["coins"] == {"attack": 1, "defend": 3, "feint": 1, "maneuver": 3}


def test_a_penalty_of_no_heads_still_throws_its_coin():
    match = against("Nan")
    clash(match, "defend 1", "maneuver 0")
    assert match.turn.outcomes == ("lower attack", "lower defence")


@pytest.mark.parametrize("recovery", [5, 10])
def test_penalties_end_as_each_fifth_round_begins(recovery):
    match = against("Nan")
    idle(match, recovery - 4)
    clash(match, "maneuver 1", "maneuver 2", "lower attack", "lower defence")
    assert match.view(0)["penalties_end"] == recovery
    idle(match, 1)
    assert (vitals(match, "adventurer"), vitals(match, "adversary")) == ((10, 1, 3), (8, 3, 2))
    idle(match, 1)
    assert (vitals(match, "adventurer"), vitals(match, "adversary")) == ((10, 3, 3), (8, 3, 3))
    assert news(match)[-1] == f"Round {recovery} begins, and all penalties end."


def test_wounds_carry_over_to_the_next_fight_and_penalties_do_not():
    match = against("Nan")
    clash(match, "defend 0", "maneuver 2", "lower defence")
    clash(match, "attack 3", "attack 3")
    beat(match)
    view = match.view(0)
    assert (view["phase"], view["fight"], view["round"], view["adversary"]) == (
        "choose",
        2,
        1,
        None,
    )
    assert vitals(match, "adventurer") == (7, 3, 3)


def test_to_fall_with_the_adversary_is_to_lose():
    match = against("Nan")
    for blows in (0, 3, 3, 3):
        clash(match, f"attack {blows}", "attack 3")
    assert vitals(match, "adventurer")[0] == vitals(match, "adversary")[0] == 0
    assert match.result == Result(1, (0, 0))
    assert news(match)[-1].startswith("Both fighters fall")


def test_a_fight_undecided_after_round_500_ties_the_game():
    match = against("Nan")
    idle(match, 499)
    assert match.result is None
    idle(match, 1)
    assert match.result == Result(None, (0, 0))


def test_a_victory_in_round_500_counts():
    match = against("Nan", fights=1)
    clash(match, "feint 3", "defend 0")
    idle(match, 498)
    beat(match)
    assert match.result == Result(0, (25, 0))


def test_halves_round_up_and_a_far_weaker_adversary_earns_nothing():
    match = Match(Arena())
    earned = []
    for name in ("Troll", "Nan", "Orc", "Nan", "Nan"):
        match.replay(Move(0, name))
        beat(match)
        if not match.to_move:
            match.replay(ChanceOutcome("raise attack"))
        earned.append(match.view(0)["victory"]["points"])
    assert earned == [150, 13, 35, 13, 0]


@pytest.mark.parametrize(("skill", "expected"), [("attack", (12, 4, 3)), ("defence", (12, 3, 4))])
def test_a_victory_brings_one_level_at_most_even_in_the_last_fight(skill, expected):
    match = against("Hidra", fights=1)
    clash(match, "attack 0", "attack 8")
    beat(match)
    match.replay(ChanceOutcome(f"raise {skill}"))
    assert match.result == Result(0, (240, 0))
    assert match.view(0)["adventurer"]["level"] == 2
    assert vitals(match, "adventurer") == expected
    assert news(match)[-1].startswith(f"Level 2! {skill.title()} +1")


def test_exactly_a_hundred_points_bring_a_level():
    match = against("Ogre")
    beat(match)
    assert match.view(0)["adventurer"]["points"] == 100
    assert match.turn.outcomes == ("raise attack", "raise defence")


@pytest.mark.parametrize(
    ("level", "levels"), [(1, {1, 2}), (3, {2, 3, 4}), (6, {5}), (7, {5}), (11, {5})]
)
def test_the_crowd_picks_within_one_level_or_else_the_nearest(level, levels):
    everyone = standard().adversaries
    assert standard().near(level) == [foe for foe in everyone if foe.level in levels]


def test_a_game_plays_with_the_bestiary_that_it_is_given():
    match = Match(Arena({}, Bestiary(standard().adventurer, (Creature("Moth", 4, 9, 1, 1, 1),))))
    assert match.play(0, "Orc") == "fight"
    assert match.view(0)["looks"]["Moth"] == {"portrait": None, "names": {}}


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("dwarf", "fight Nan"),
        ("FIGHT  deep   ONE ", "fight Profund"),
        ("bruixot MALIGNE", "fight Bruixot maligne"),
        ("бой ГИДРА", "fight Hidra"),
        ("ｵｰｸ", "fight Orc"),
        ("挑战巨魔", "fight Troll"),
        ("", "fight"),
        ("fight", "fight"),
        ("fight Dragon", "fight"),
        ("Adventurer", "fight"),
    ],
)
def test_a_challenge_is_stored_under_the_adversarys_first_name(typed, move):
    assert Match(Arena()).read(0, typed) == move


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("a A Attack Atacar атака 攻击", "attack"),
        ("d Ｄ DEFEND defensar з 防御", "defend"),
        ("f E feint Engany ф フェイント", "feint"),
        ("m maneuver manoeuvre Maniobra МАНЁВР 机动", "maneuver"),
    ],
)
def test_a_strategy_is_its_word_or_its_first_letter(typed, move):
    assert {against("Nan").read(1, word) for word in typed.split()} == {move}


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("", UnreadableMove),
        ("att", UnreadableMove),
        ("Orc", UnreadableMove),
        ("fight", IllegalMove),
    ],
)
def test_only_a_strategy_will_do_in_a_fight(typed, error):
    with pytest.raises(error, match="maneuver"):
        against("Nan").read(0, typed)


def test_the_news_tells_who_picked_the_adversary():
    match = Match(Arena(), luck=Random(1))
    match.play(0, "fight")
    assert news(match)[0].startswith("The crowd picks an adversary: ")
    with use_language("ru"):
        assert "Гном" in news(against("Nan"))[0]


def test_the_news_says_what_a_round_did_and_why():
    match = against("Orc")
    clash(match, "feint 2", "defend 1")
    assert news(match) == [
        "Adventurer feints: 2 heads.",
        "Orc defends: 1 head.",
        "Orc guards against a feint, which hurts double: life -4.",
    ]


def test_habits_count_finished_rounds_only():
    match = against("Orc")
    clash(match, "feint 0", "defend 0")
    match.replay(Move(0, "attack"))
    used = [+Counter(habit) for habit in match.view(1)["habits"]]
    assert used == [{"feint": 1}, {"defend": 1}]


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(("life", "mix"), [(2, (30, 30, 20, 20)), (1, (10, 50, 20, 20))])
def test_classic_defends_more_on_its_last_life(seat, life, mix):
    view = against("Nan").view(seat)
    view[("adventurer", "adversary")[seat]]["life"] = life
    game = Arena()
    turn = Turn(game, seat, game.read_view(view), Random(7))
    played = Counter(agents.classic(turn) for _ in range(10_000))
    assert [played[strategy] / 100 for strategy in STRATEGIES] == pytest.approx(mix, abs=1.5)


@pytest.mark.parametrize("agent", [GAME.agents["random"], GAME.agents["classic"]])
def test_random_and_classic_name_nobody(agent):
    assert agent(Match(Arena()).turn_for(0, Random(0))) == "fight"


@pytest.mark.parametrize(
    ("strategy", "coins"), [("attack", 8), ("defend", 2), ("feint", 8), ("maneuver", 2)]
)
def test_heads_fall_as_fair_coins_do(strategy, coins):
    match = against("Hidra")
    for entry in (Move(1, strategy), Move(0, "attack"), ChanceOutcome("heads 0")):
        match.replay(entry)
    luck = Random(3)
    thrown = Counter(match.turn.draw(luck) for _ in range(20_000))
    shares = {heads: count / 20_000 for heads, count in thrown.items()}
    fair = {f"heads {n}": comb(coins, n) / 2**coins for n in range(coins + 1)}
    assert shares == pytest.approx(fair, abs=0.01)


def test_a_turn_line_needs_only_the_promised_keys():
    view = json.loads(json.dumps(against("Orc").view(0)))
    promised = {key: view[key] for key in ("phase", "fight", "round", "adventurer", "adversary")}
    assert Arena().read_view(promised) == promised
    assert Arena().read_view(view) == promised | {"habits": view["habits"]}


@pytest.mark.parametrize(
    ("holder", "damage", "cause"),
    [
        (None, {"phase": "over"}, "is over"),
        (None, {"phase": ["fight"]}, '"phase"'),
        (None, {"phase": "choose"}, "must be null"),
        (None, {"fight": 11}, '"fight"'),
        (None, {"round": True}, '"round"'),
        (None, {"adversary": None}, "must be a fighter"),
        (None, {"habits": [{}]}, '"habits"'),
        ("adventurer", {"life": 0}, 'In "adventurer": "life"'),
        ("adventurer", {"name": "Ada"}, '"name"'),
        ("adventurer", {"max_attack": 4}, "do not fit the level"),
        ("adventurer", {"level": 2, "max_life": 12, "max_attack": 4}, "too few"),
        ("adversary", {"attack": 5}, 'In "adversary": "attack"'),
        ("adversary", {"name": "Dragon"}, "no adversary"),
        ("adversary", {"max_life": 99}, "do not fit its name"),
    ],
)
def test_an_impossible_view_is_refused_with_its_cause(holder, damage, cause):
    view = against("Orc").view(0)
    (view[holder] if holder else view).update(damage)
    with pytest.raises(BadPosition, match=cause):
        Arena().read_view(view)
