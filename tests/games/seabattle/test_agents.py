from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from facedown.engine.agent import Turn
from facedown.engine.match import Match
from facedown.engine.trace import Entered, Left
from facedown.games.seabattle import agents, faults, grid, notation, packing, rules
from facedown.games.seabattle.game import SeaBattle

TIGHT = [
    {"size": 7},
    {"fleet": [1] * 25},
    {"fleet": [2] * 20},
    {"size": 5, "fleet": [5] * 5, "touching": True},
    {"size": 15, "fleet": [8] * 28, "touching": True},
    {"size": 15, "fleet": [1] * 225, "touching": True},
]


def aims(target, **options):
    game = SeaBattle({"size": 5, "fleet": [4, 2]} | options)
    view = game.read_view({"phase": "battle", "target": target.split()})
    return {agents.classic(Turn(game, 0, view, Random(seed))) for seed in range(60)}


def test_the_robot_tries_every_neighbour_of_a_single_hit():
    assert aims("..... .ox.. ..... ..... .....") == {"C1", "D2", "C3"}


def test_the_robot_goes_on_along_a_line():
    assert aims("..... .xx.. ..... ..... .....") == {"A2", "D2"}


def test_the_robot_turns_aside_when_a_line_crosses_touching_ships():
    assert aims("oxxo. ..... ..... ..... .....", touching=True) == {"B2", "C2"}


def test_the_robot_searches_the_longest_run_and_skips_known_empty_water():
    assert aims("##... ..... o.o.o oo.oo ....o", fleet=[2, 2]) == {"A5", "B5", "C5", "D5"}


@pytest.mark.parametrize(("size", "touching"), list(product(range(5, 16), (False, True))))
def test_classic_plays_on_every_board_size_from_turn_lines_alone(size, touching):
    fleet = [size, 2, 1] if size < 8 else [4, 3, 3, 2, 2, 2, 1, 1, 1, 1]
    game = SeaBattle({"size": size, "fleet": fleet, "touching": touching, "extra_shot": size < 10})
    match, rng = Match(game), Random(size)
    while match.to_move:
        seat = match.to_move[0]
        view = game.read_view({key: match.view(seat)[key] for key in ("phase", "target")})
        match.play(seat, agents.classic(Turn(game, seat, view, rng)))
    assert match.view(None)["fleets"][1 - match.result.winner]["afloat"] == []


@pytest.mark.parametrize("options", TIGHT)
def test_both_agents_place_a_fleet_that_only_just_fits(options):
    match = Match(SeaBattle(options))
    match.ask(0, agents.random, Random(0))
    match.ask(1, agents.classic, Random(0))
    assert match.view(None)["phase"] == "battle"


def test_a2_runs_inside_a0_and_a4_inside_a3():
    trace, rng = [], Random(0)
    match = Match(SeaBattle(), trace=trace)
    for seat in (0, 1, 0):
        match.ask(seat, agents.classic, rng)
    stack, nestings = [], set()
    for note in trace:
        if isinstance(note, Entered):
            stack.append(note.automaton.id)
            nestings.add(" ".join(stack))
        elif isinstance(note, Left):
            stack.pop()
    assert nestings == {"A0", "A0 A2", "A0 A3", "A0 A3 A4"}


def test_every_random_fleet_is_equally_likely():
    # A long ship on the edge leaves more room, which placing ship by ship would not weigh.
    game = SeaBattle({"size": 5, "fleet": [5, 4]})
    fleets = [
        notation.write_fleet(ships)
        for ships in product(grid.placements(5, 5), grid.placements(5, 4))
        if faults.of_fleet(game.sea, ships) is None
    ]
    turn, each = Turn(game, 0, {"phase": "place"}, Random(0)), 200
    counts = Counter(agents.random(turn) for _ in range(each * len(fleets)))
    assert len(fleets) == 48
    assert set(counts) == set(fleets)
    chi_square = sum((count - each) ** 2 / each for count in counts.values())
    assert chi_square < 82.7  # Exceeded once in 1,000 with 47 degrees of freedom.


def fits_by_brute_force(sea, placed=()):
    left = rules.unplaced(sea, placed)
    if not left:
        return True
    return any(
        fits_by_brute_force(sea, placed + ships)
        for ships in combinations(rules.free_placements(sea, placed, left[0]), left.count(left[0]))
        if faults.of_ships(sea, ships) is None
    )


@pytest.mark.parametrize("touching", [False, True])
def test_the_packing_search_agrees_with_brute_force(touching):
    rng, answers = Random(0), set()
    for _ in range(60):
        lengths = rng.choices(range(1 + touching, 6), k=rng.randint(3, 5) + 2 * touching)
        sea = rules.Sea(5, tuple(sorted(lengths, reverse=True)), touching, True)
        placed = (rng.choice(grid.placements(5, sea.lengths[-1])),)
        found = packing.pack(sea, placed)
        assert found.impossible != fits_by_brute_force(sea, placed), (sea, placed)
        assert found.impossible or faults.of_fleet(sea, placed + found.ships) is None
        answers.add(found.impossible)
    assert answers == {False, True}


def test_a_search_that_runs_out_of_effort_claims_no_proof():
    assert packing.pack(SeaBattle().sea, effort=4) == (None, False)
