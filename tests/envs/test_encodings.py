"""What the numbers mean, and that they keep secrets."""

from itertools import product
from random import Random

import numpy as np
import pytest

from facedown import registry
from facedown.engine.turn import other
from facedown.envs import gymnasium_env, pettingzoo_env
from facedown.errors import IllegalMove
from facedown.games.seabattle import encoding as sea_encoding
from facedown.games.seabattle import grid
from tests.envs.learning import any_of, moves_of, play_both_seats
from tests.playing import SETUPS, finished, name_of, positions, rebuilt
from tests.twins import twins

EXTREMES = [
    ("seabattle", {"size": 15, "fleet": [15, 1], "extra_shot": False}),
    ("seabattle", {"size": 5, "fleet": [1]}),
    ("hitblow", {"length": 6, "symbols": 10, "repeats": True, "tries": 50, "mode": "race"}),
    ("hitblow", {"length": 6, "symbols": 6, "tries": 1}),
]
CROWDED = [
    {"size": 5, "fleet": [1] * 9},
    {"size": 5, "fleet": [3, 3, 2, 2, 1]},
    {"size": 5, "fleet": [4, 4, 4, 4, 3, 3, 3], "touching": True},
    {"size": 7, "fleet": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1]},
]


def started(game, options=None, actions=()):
    env = pettingzoo_env(game, options)
    env.reset(seed=0)
    for action in actions:
        env.step(action)
    return env


def seen(env, seat=0):
    return env.observe(f"player_{seat}")["observation"]


def allowed(env):
    return np.flatnonzero(env.last()[0]["action_mask"]).tolist()


def whole_moves(encoding, view, parts=()):
    """Every move that the masks lead to. It fails at a dead end."""
    actions = np.flatnonzero(encoding.mask(view, parts))
    assert len(actions), f"a dead end after {parts}"
    for longer in ((*parts, int(action)) for action in actions):
        if encoding.is_whole(view, longer):
            yield encoding.spell(view, longer)
        else:
            yield from whole_moves(encoding, view, longer)


@pytest.mark.parametrize("setup", [s for s in SETUPS if s[0] != "pigtail"], ids=name_of)
def test_twins_are_observed_alike(setup):
    match = finished(setup, seed=0)
    encoding = registry.encoding(match.game)
    pairs = list(twins(setup, seed=0))
    told_apart_by_the_keeper = False
    for keeper, *entries in pairs[:: 1 + len(pairs) // 16]:
        seeker = other(keeper)
        one, another = (rebuilt(match, each) for each in entries)
        assert np.array_equal(
            *(encoding.observe(each.view(seeker), seeker, ()) for each in (one, another))
        )
        if seeker in one.to_move:
            assert np.array_equal(*(encoding.mask(m.view(seeker), ()) for m in (one, another)))
        told_apart_by_the_keeper |= one.view(keeper) != another.view(keeper)
    assert told_apart_by_the_keeper


@pytest.mark.parametrize(
    ("game", "options", "actions"),
    [
        ("seabattle", {"size": 5, "fleet": [2, 1]}, ([25, 49], [62, 25])),
        ("hitblow", {"length": 2, "mode": "race"}, ([1, 2], [3, 4])),
    ],
)
def test_a_secret_in_the_making_shows_only_to_its_maker(game, options, actions):
    for count in (1, 2):
        one, another = (started(game, options, each[:count]) for each in actions)
        assert not np.array_equal(seen(one, 0), seen(another, 0))
        assert np.array_equal(seen(one, 1), seen(another, 1))
        assert one.infos == another.infos


def test_the_adversary_does_not_see_the_adventurers_strategy():
    one, another = (started("arena", actions=[5, strategy]) for strategy in (0, 1))
    assert one.agent_selection == "player_1"
    assert np.array_equal(seen(one, 1), seen(another, 1))


@pytest.mark.parametrize("setup", SETUPS + EXTREMES, ids=name_of)
def test_every_observation_is_within_its_space(setup):
    encoding = registry.encoding(registry.open_game(*setup))
    for match in positions(setup, seed=4):
        for seat in (0, 1):
            observation = encoding.observe(match.view(seat), seat, ())
            assert (observation.shape, observation.dtype) == (encoding.shape, np.float32)
            assert 0 <= observation.min() <= observation.max() <= 1


@pytest.mark.parametrize("setup", EXTREMES, ids=name_of)
def test_the_largest_and_smallest_options_are_played_to_the_end(setup):
    env = pettingzoo_env(*setup)
    assert sum(play_both_seats(env, seed=0).values()) == 0
    assert "forfeit" not in env.record()


@pytest.mark.parametrize(
    "options",
    [{"size": 5, "fleet": [5, 3, 3]}, {"size": 5, "fleet": [5, 5, 5, 4], "touching": True}],
    ids=str,
)
def test_the_masks_lead_to_every_legal_fleet_and_to_nothing_else(options):
    game = registry.open_game("seabattle", options)
    view, legal = game.view(game.start(), 0), set()
    for ships in product(*(grid.placements(5, length) for length in options["fleet"])):
        if sum(ship.cells for ship in ships).bit_count() == sum(options["fleet"]):
            move = game.parse(view, " ".join(ship.name for ship in ships))
            try:
                game.check(view, move)
            except IllegalMove:
                continue
            legal.add(move)
    assert set(whole_moves(registry.encoding(game), view)) == legal


@pytest.mark.parametrize("options", CROWDED, ids=str)
@pytest.mark.parametrize("searches", [True, False])
def test_placing_never_dead_ends_even_if_every_search_gives_up(options, searches, monkeypatch):
    if not searches:
        monkeypatch.setattr(sea_encoding, "_SEARCH_EFFORT", 0)
    sea_encoding._safe_places.cache_clear()
    rng = Random(0)
    for _ in range(3):
        env = started("seabattle", options)
        for _ship in options["fleet"]:
            env.step(any_of(env.last()[0]["action_mask"], rng))
        assert len(moves_of(env, 0)[0].split()) == len(options["fleet"])
    sea_encoding._safe_places.cache_clear()


def test_a_free_place_that_leaves_no_room_is_masked():
    # Nine singles fit a 5×5 board in one way alone.
    assert allowed(started("seabattle", CROWDED[0])) == [25, 27, 29, 35, 37, 39, 45, 47, 49]


def test_sea_battles_planes():
    env = started("seabattle", {"size": 5, "fleet": [3, 1]}, [50 + 1])
    assert np.all(seen(env)[..., 10] == np.float32(1 / 5))
    # Then E5; A1-C1 and A3; a sinking at A3, a hit at A1, a miss at E1; a hit at B2.
    for action in (25 + 24, 25 + 0, 25 + 10, 10, 0, 4, 6):
        env.step(action)
    assert moves_of(env, 0) == ["B1-B3 E5", "A3", "A1", "E1"]
    cells = [np.flatnonzero(plane).tolist() for plane in np.moveaxis(seen(env), 2, 0)]
    assert (len(cells[0]), cells[1:4]) == (22, [[4], [0], [10]])
    assert (len(cells[4]), cells[5:8]) == (24, [[], [6], []])
    assert cells[8:] == [[1, 6, 11, 24], [10], []]
    assert seen(env)[0, 1, 8] == np.float32(3 / 5)
    assert allowed(env) == [cell for cell in range(25) if cell != 6]


@pytest.mark.parametrize(("repeats", "count"), [(True, 4**3), (False, 4 * 3 * 2)])
def test_the_masks_lead_to_every_code(repeats, count):
    game = registry.open_game("hitblow", {"length": 3, "symbols": 4, "repeats": repeats})
    view = game.view(game.start(), 1)
    codes = set(whole_moves(registry.encoding(game), view))
    for code in codes:
        game.check(view, code)
    assert len(codes) == count


def test_hit_and_blows_rows():
    env = started("hitblow", {"length": 2, "symbols": 3, "tries": 2}, [0, 1, 0, 2, 1])
    guess = [1, 1, 0, 0, 0, 0, 1, 0.5, 0]  # 13, against the secret 12.
    assert seen(env, 0).tolist() == [[0, 0, 1, *[0] * 6], [1, *[0] * 8], guess, [0] * 9]
    assert seen(env, 1).tolist() == [[0] * 9, [1, 1, 0, 0, 0, 1, 0, 0, 0], guess, [0] * 9]


def test_pigs_tails_counts_and_suits():
    for match in positions(("pigtail", {"ranks": 4}), seed=1):
        encoding = registry.encoding(match.game)
        for seat in match.to_move:
            view = match.view(seat)
            hand, *elsewhere, top, _stood = encoding.observe(view, seat, ()).reshape(6, 4)
            assert (hand + sum(elsewhere)).tolist() == [1, 1, 1, 1]
            assert (4 * hand).tolist() == ["".join(view["hand"]).count(suit) for suit in "SHCD"]
            assert ["SHCD"[i] for i in np.flatnonzero(top)] == [c[0] for c in view["pile"][-1:]]
            moves = set(whole_moves(encoding, view))
            assert moves <= set(match.legal(seat))
            assert {move[:6] for move in moves} == {move[:6] for move in match.legal(seat)}


def test_arenas_actions_are_challenges_and_then_strategies():
    env = started("arena")
    assert allowed(env) == list(range(4, 15))
    env.step(14)
    assert allowed(env) == [0, 1, 2, 3]
    assert seen(env)[-10:].tolist() == [0] * 9 + [1]
    assert (seen(env)[9], seen(env)[16]) == (np.float32(10 / 30), 1)  # The two lives.
    env.step(3)
    env.step(1)
    assert (moves_of(env, 0), moves_of(env, 1)) == (["fight Hidra", "maneuver"], ["defend"])
    assert seen(env)[22:38].tolist() == [0, 0, 0, 1] * 2 + [0, 1, 0, 0] * 2


def test_a_random_setup_begins_with_the_first_shot():
    env = gymnasium_env("seabattle", {"preset": "western"}, random_setup=True)
    observation, info = env.reset(seed=0)
    assert np.flatnonzero(info["action_mask"]).tolist() == list(range(100))
    assert np.count_nonzero(observation[..., 8]) == 17
