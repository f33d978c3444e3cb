import json
from functools import cache
from itertools import permutations

import numpy as np
import pytest

from facedown import registry
from facedown.engine.expert import Task
from facedown.errors import BadInput
from facedown.games.pigtail import rules
from facedown.games.pigtail.expert import solving
from facedown.games.pigtail.expert.evaluators import evaluator_for
from facedown.games.pigtail.solver import layout, solve_all, training_data
from facedown.games.pigtail.solver.lookup import Solved
from facedown.games.pigtail.solver.positions import NO_PILE, TOP, position_of
from facedown.games.pigtail.solver.tablebase import Tablebase
from facedown.games.pigtail.solver.training_data import label


@pytest.fixture(autouse=True)
def _own_shelves(tmp_path, monkeypatch):
    monkeypatch.setenv("FACEDOWN_HOME", str(tmp_path / "home"))


@cache
def solved(ranks):
    return Solved(ranks, solve_all.solve_in_memory(ranks).__getitem__)


def by_suit(table):
    """For each suit: how many are in the deck and in each hand, and whether it is on top."""
    hands = (table.hands[table.mover], table.hands[1 - table.mover])
    places = ["".join(cards) for cards in (table.deck, *hands, table.pile[-1:])]
    return tuple(tuple(place.count(suit) for place in places) for suit in rules.SUITS)


def in_any_suits(table):
    return tuple(sorted(by_suit(table)))


def deck_size(key):
    return sum(suit[0] for suit in key)


def every_position(game, key_of):
    """Played out by the game's own automata: each position's view, and its moves' outcomes."""
    found, waiting = {}, [game.start()]

    def outcome(state):
        if not state.data.deck:
            winner = game.turn(state).result.winner
            return 0 if winner is None else 1 if winner == state.data.mover else -1
        # Values ignore how often a position has stood.
        waiting.append(state._replace(data=state.data._replace(since_draw=())))
        return key_of(state.data)

    while waiting:
        state = waiting.pop()
        table = state.data
        if (key := key_of(table)) in found:
            continue
        drawing = game.apply(state, table.mover, "draw")
        left, one_of = rules.count_suits(table.deck), {card[0]: card for card in table.deck}
        draw = [
            (left[suit] / len(table.deck), outcome(game.apply(drawing, None, card)))
            for suit, card in one_of.items()
        ]
        held = {card[0]: card for card in table.hands[table.mover]}.values()
        plays = [[(1, outcome(game.apply(state, table.mover, f"play {x}")))] for x in held]
        found[key] = (game.view(state, table.mover), [draw, *plays])
    return found


def plain_values(positions):
    values = {0: 0, 1: 1, -1: -1} | dict.fromkeys(positions, 0.0)
    for size in sorted(set(map(deck_size, positions))):
        keys = [key for key in positions if deck_size(key) == size]
        while True:
            new = {
                key: max(-sum(p * values[then] for p, then in move) for move in positions[key][1])
                for key in keys
            }
            if all(values[key] == new[key] for key in keys):
                break
            values |= new
    return [values[key] for key in positions]


@cache
def plainly_solved(ranks, key_of):
    positions = every_position(registry.open_game("pigtail", {"ranks": ranks}), key_of)
    rows = np.concatenate([position_of(view, ranks) for view, _ in positions.values()])
    return rows, np.array(plain_values(positions))


def under_every_naming(rows, values):
    """All the positions that differ from these only in the names of the suits."""
    renamed = []
    for order in permutations(range(4)):
        counts = rows[:, :TOP].reshape(-1, 3, 4)[:, :, order].reshape(-1, TOP)
        new_top = np.int8([*map(order.index, range(4)), NO_PILE])
        renamed.append(np.column_stack([counts, new_top[rows[:, TOP]]]))
    distinct, first = np.unique(np.concatenate(renamed), axis=0, return_index=True)
    return distinct, values[first % len(values)]


def test_the_rules_treat_all_suits_alike():
    """So the plain solver may play out one naming of each position, which is 20 times as quick."""
    rows, values = under_every_naming(*plainly_solved(2, in_any_suits))
    each_row, each_value = plainly_solved(2, by_suit)
    expected = dict(zip(map(bytes, each_row), each_value, strict=True))
    assert dict(zip(map(bytes, rows), values, strict=True)) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("ranks", "positions"), [(2, 4813), (3, 199_550)])
def test_every_position_agrees_with_a_plain_solver_on_the_games_own_rules(ranks, positions):
    rows, values = under_every_naming(*plainly_solved(ranks, in_any_suits))
    assert len(rows) == positions
    assert np.abs(solved(ranks).values(rows) - values).max() <= 0.0002


@pytest.mark.parametrize(
    ("ranks", "value"),
    [(2, 0.0952), (3, -0.0518), (4, -0.0121), (5, -0.0301), (7, -0.0171)],
)
def test_the_first_players_value(ranks, value):
    assert solving.solve(ranks, Task()).facts["value"] == pytest.approx(value, abs=0.0001)


def test_labels_picked_up_on_the_way_are_the_tables_own():
    positions = training_data.sample(4, 2000, np.random.default_rng(1))
    assert np.array_equal(label(positions, 4, workers=2), solved(4).moves(positions))


def test_an_interrupted_solve_resumes_and_then_clears_up(monkeypatch):
    monkeypatch.setattr(solving, "SECONDS_BETWEEN_SAVES", 0)

    def interrupt(what, done, total):
        if "size 9 " in what:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solving.solve(4, Task(progress=interrupt))
    tablebase = Tablebase(4, whole=False)
    assert [folder.name for folder in tablebase.folder.iterdir()] == ["8"]

    said, worked = [], []
    solution = solving.solve(
        4, Task(say=said.append, progress=lambda what, *_: worked.append(what))
    )
    assert solution.facts["value"] == pytest.approx(-0.0121, abs=0.0001)
    assert "Resuming after the decks of size 8." in said
    assert worked[0] == "Decks of size 9 of 16"
    assert not tablebase.folder.exists()


def test_a_kept_table_makes_advice_exact_and_damage_to_it_is_named(facedown):
    view = {"hand": ["S1", "H1"], "other": ["H2"], "pile": ["C1"], "deck": 24}
    line = json.dumps({"game": "pigtail", "options": {"ranks": 7}, "seat": 0, "view": view})
    assert not evaluator_for(7).exact
    done = facedown("solve", "pigtail", "-o", "ranks=7", "--keep")
    assert "of memory" in done.stderr.splitlines()[0]
    advice = json.loads(facedown("advise", typed=line).stdout)
    assert advice["exact"]
    draw, spade, heart, *_ = solved(7).moves(position_of(view, 7))[0]
    assert advice["values"] == pytest.approx({"draw": draw, "S": spade, "H": heart}, abs=1e-5)

    for file in (Tablebase(7, whole=True).folder / "24").iterdir():
        file.write_bytes(file.read_bytes()[:100])
    assert "missing or damaged" in json.loads(facedown("advise", typed=line).stdout)["error"]


def test_it_refuses_before_it_starts_if_memory_or_disk_is_short(monkeypatch):
    monkeypatch.setattr(solving, "free_memory", lambda: 10**9)
    with pytest.raises(BadInput, match=r"needs \d\.\d GB of memory.*Only 1.0 GB of memory"):
        solving.solve(13, Task())
    monkeypatch.setattr(solving, "free_memory", lambda: 10**11)
    usage = solving.shutil.disk_usage("/")._replace(free=10**10)
    monkeypatch.setattr(solving.shutil, "disk_usage", lambda folder: usage)
    with pytest.raises(BadInput, match=r"48\.5 GB of disk.*Only 10.0 GB of disk"):
        solving.solve(13, Task(keep=True))


def test_the_stated_sizes_are_those_of_the_pages():
    for page, values in solve_all.solve_in_memory(3).items():
        assert layout.page_bytes(page, 3) == pytest.approx(values.nbytes, abs=32)
