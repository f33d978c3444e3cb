from random import Random

import numpy as np
import pytest

import facedown
from facedown.engine.agent import Turn
from facedown.games.seabattle import faults, grid, known_cells, rules
from facedown.games.seabattle.expert import EXPERT, habits
from facedown.games.seabattle.game import SeaBattle
from facedown.games.seabattle.solver import counting, hiding, informed_shooter, selfplay
from facedown.games.seabattle.solver.hiding import Style
from facedown.games.seabattle.solver.placements import placements_of

RUSSIAN = SeaBattle().sea


def open_water(fleet):
    long = [ship for ship in fleet if ship.length > 1]
    return (grid.square(10) & ~rules.claimed(RUSSIAN, long)).bit_count()


def leaning(target):
    """How many times likelier each cell is, for allowing for habits."""
    marks, hulls = known_cells.read(RUSSIAN, target), placements_of(10, RUSSIAN.lengths).hulls
    shares = counting.count(RUSSIAN, marks).shares
    allowed = habits.allow_for(RUSSIAN, marks, shares)
    assert allowed.sum() == pytest.approx(shares.sum())
    return (allowed @ hulls / np.maximum(shares @ hulls, 1e-9)).reshape(10, 10)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"preset": "western"},
        {"size": 7},
        {"size": 15},
        {"size": 5, "fleet": [1] * 9},
        {"size": 5, "fleet": [5, 5, 5]},
        {"size": 5, "fleet": [5] * 5, "touching": True},
        {"size": 6, "fleet": [2, 1, 1], "touching": True},
    ],
)
def test_the_expert_places_a_legal_fleet_for_any_options(options):
    game = SeaBattle(options)
    for seed in range(3):
        move = EXPERT.move(Turn(game, 0, {"phase": "place", "target": []}, Random(seed)))
        assert not faults.of_fleet(game.sea, grid.ships_named(move))


def test_the_expert_leaves_its_singles_wide_water_and_seldom_repeats_itself():
    fleets = [hiding.hide(RUSSIAN, Random(seed)) for seed in range(40)]
    assert np.mean([open_water(fleet) for fleet in fleets]) > 55  # A random fleet leaves 39.
    assert len({frozenset(s for s in fleet if s.length > 1) for fleet in fleets}) > 35


def test_the_shipped_mixture_is_made_of_the_styles_that_self_play_tries():
    assert set(hiding.mixture()) <= set(selfplay.STYLES)
    assert sum(hiding.mixture().values()) == pytest.approx(1, abs=0.05)


def test_self_play_gives_up_a_style_that_is_easy_to_find():
    styles = [Style(huddle=0, shore=0), Style(huddle=2, shore=0)]
    shares = selfplay.self_play(RUSSIAN, styles, Random(1), layouts=20, rounds=6, games=20)
    assert shares[1] > 0.9


def test_an_informed_shooter_who_knows_the_one_layout_sinks_it_without_a_miss():
    fleet = grid.ships_named("A1-A4 C1-C3 E1-E3 G1-G2 I1-I2 A6-B6 D6 F6 H6 J6")
    boards = informed_shooter.boards(10, [fleet])
    assert len(np.unique(boards, axis=0)) == informed_shooter.SYMMETRIES
    hunt = informed_shooter.InformedShooter(10, boards[:1], np.ones(1), singles=4).hunt(boards[0])
    assert (boards[0][hunt.shots[:16]] >= informed_shooter.FIRST_SHIP).all()
    assert len(set(hunt.shots)) == len(hunt.shots) == hunt.misses + 20


def test_ships_found_on_one_side_draw_fire_to_that_side():
    lean = leaning(["####.##.##", "." * 10, "###.......", *["." * 10] * 7])
    assert lean[2, 6] > 1.2
    assert lean[8, 6] < 0.9


def test_ships_found_all_over_the_board_suggest_no_habit():
    sea = ["." * 10] * 10
    sea[1], sea[8] = ".####.....", "....###..."
    sea[4] = sea[5] = ".......#.."
    lean = leaning(sea)
    assert np.abs(lean[lean > 0] - 1).max() < 0.03


def test_a_seed_repeats_a_whole_game_which_the_expert_wins_against_random():
    def play():
        match, moves = facedown.Match("seabattle", {"size": 7, "fleet": [3, 2, 2, 1]}, seed=3), []
        while match.to_move:
            seat = match.to_move[0]
            moves.append(match.suggest(seat, ("random", "expert")[seat]))
            match.play(seat, moves[-1])
        return moves, match.result["winner"]

    moves, winner = play()
    assert winner == 1
    assert play() == (moves, winner)
