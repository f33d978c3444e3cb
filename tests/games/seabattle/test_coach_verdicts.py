"""The coach's numbers and sentences, against every fleet of a small game, listed by the rules."""

import re
from collections import Counter
from functools import cache, cached_property
from itertools import product
from random import Random

import pytest

from facedown import registry
from facedown.coach.review import review
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.games.seabattle import agents, faults, grid, notation
from facedown.games.seabattle.coach import evaluation, knowledge, verdicts
from facedown.games.seabattle.expert import choosing
from facedown.games.seabattle.game import SeaBattle

APART = SeaBattle({"size": 5, "fleet": [4, 2, 1]})
TOUCHING = SeaBattle({"size": 5, "fleet": [3, 2], "touching": True, "extra_shot": False})
WESTERN = SeaBattle({"preset": "western"})
WESTERN_FLEET = "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2"
CELL, SHIP = r"[A-O]\d+", r"[A-O]\d+(?:-[A-O]\d+)?"


@cache
def cells(ship):
    return frozenset(grid.names_of(grid.ship_named(ship).cells))


def steps(one, another):
    return sorted((abs(ord(one[0]) - ord(another[0])), abs(int(one[1:]) - int(another[1:]))))


@cache
def every_fleet(game):
    placements = (grid.placements(game.sea.size, length) for length in game.sea.lengths)
    fleets = (ships for ships in product(*placements) if not faults.of_fleet(game.sea, ships))
    return [[ship.name for ship in ships] for ships in fleets]


def context_of(match, seat):
    return ViewContext(match.game, seat, match.view(seat), ("Ada", "Ben"), match.to_move)


class Truth:
    """What a context's seat can work out by trying every fleet."""

    def __init__(self, context):
        sea, enemy = context.game.sea, context.view["fleets"][1 - context.seat]
        marks = dict(
            zip(grid.names_of(grid.square(5)), "".join(context.view["target"]), strict=True)
        )
        self.open, self.hits = ({x for x in marks if marks[x] == mark} for mark in ".x")
        self.sea, self.sunk, self.afloat = sea, enemy["ships"], enemy["afloat"]
        wrecks = tuple(map(grid.ship_named, self.sunk))
        self.ways = {
            ship.name
            for length in self.afloat
            for ship in grid.placements(5, length)
            if cells(ship.name) <= self.open | self.hits
            and cells(ship.name) & self.open
            and not faults.of_ship(sea, wrecks, ship)
            and not faults.of_ship(sea, map_ships(self.hits - cells(ship.name)), ship)
        }
        allowed = self.ways.union(self.sunk)
        fleets = [
            set().union(*map(cells, fleet))
            for fleet in every_fleet(context.game)
            if allowed.issuperset(fleet)
        ]
        fleets = [fleet for fleet in fleets if self.hits <= fleet]
        counts = Counter(cell for fleet in fleets for cell in fleet)
        self.chance = {cell: counts[cell] / len(fleets) for cell in self.open}
        self.top = max(self.chance.values())
        self.target = context.view["target"]

    @cached_property
    def experts(self):
        possible = choosing.possible_shots(self.sea, self.target)
        return {x for x in possible if self.chance[x] >= 0.75 * self.top}

    def over(self, *names, length=None):
        ways = (cells(ship) for ship in self.ways)
        return sum(way.issuperset(names) and length in (None, len(way)) for way in ways)

    def shows(self, cell, percent):
        places = len(percent.partition(".")[2])
        return abs(100 * self.chance[cell] - float(percent)) <= 0.5001 / 10**places

    def line(self, line):
        return cells(line) <= self.hits and len(cells(line)) > 1

    def off(self, cell, line):
        beside = any(steps(cell, x) == [0, 1] for x in cells(line))
        return self.line(line) and beside and not self.in_line(cell, line)

    def in_line(self, cell, line):
        return all(steps(cell, x)[0] == 0 for x in cells(line))

    def around(self, cell):
        return sum(steps(cell, x)[1] == 1 and self.over(x) > 0 for x in self.open)

    def hiding_places(self):
        return sum(self.over(x) > 0 for x in self.open)


def map_ships(names):
    return tuple(map(grid.ship_named, names))


# For each kind of sentence: is it true, given the truth, the move and the sentence's blanks?
VERDICTS = {
    "@ touches the sunk ship at &, and ships may not touch.": lambda t, m, c, s: (
        s in t.sunk and not t.sea.touching and any(steps(c, x)[1] == 1 for x in cells(s))
    ),
    "@ is off the line of the hits at &, and ships may not touch.": lambda t, m, c, s: (
        t.off(c, s) and t.chance[c] == 0
    ),
    "@ is off the line of the hits at &.": lambda t, m, c, s: t.off(c, s),
    "@ is at a corner of the hit at @, where no ship may lie.": lambda t, m, c, h: (
        h in t.hits and steps(c, h) == [1, 1] and t.chance[c] == 0
    ),
    "No ship still afloat fits at @.": lambda t, m, c: not t.over(c) and t.chance[c] == 0,
    "The last ship was already hit at @, and could not also lie at @.": lambda t, m, h, c: (
        len(t.afloat) == 1 and h in t.hits and t.chance[c] == 0
    ),
    "One ship would fit at @, but no whole fleet with a ship there would.": lambda t, m, c: (
        t.over(c) and t.chance[c] == 0
    ),
    "The ship that was hit at @ was left unfinished.": lambda t, m, h: (
        h in t.hits and not t.over(h, m)
    ),
    "@ is not next to the hit at @, so that ship may not reach it.": lambda t, m, c, h: (
        h in t.hits and steps(c, h)[1] > 1 and t.over(c, h) and t.chance[c] < 1
    ),
    "The ship that was hit at @ had # ways to lie over @, and only # over @.": (
        lambda t, m, h, n, b, k, c: t.over(h, b) == int(n) > int(k) == t.over(h, c) and h in t.hits
    ),
    "A ship of length # could still lie at @, but not at @.": lambda t, m, n, b, c: (
        t.over(b, length=int(n)) and not t.over(c, length=int(n))
    ),
    "A ship had # ways to lie over @, and only # over @.": lambda t, m, n, b, k, c: (
        t.over(b) == int(n) > int(k) == t.over(c)
    ),
    "A ship at @ would leave the others less room: it touches # cells? where they could be, "
    "and @ touches #.": lambda t, m, c, n, b, k: t.around(c) == int(n) > int(k) == t.around(b),
    "The chance of a hit at @ was #%.": lambda t, m, b, p: t.shows(b, p) and t.chance[b] == t.top,
    "The chance of a hit was #% at @, and #% at @.": lambda t, m, p, c, q, b: (
        c == m and t.shows(c, p) and t.shows(b, q) and float(p) < float(q) and t.chance[b] == t.top
    ),
    "The expert searches along evenly spaced diagonals, which leave a ship no gap.": lambda t, m: (
        t.sea.touching
    ),
    "The expert allows for people's habits, such as keeping ships to the edges.": lambda t, m: (
        not t.sea.touching
    ),
    "The expert also shoots at @, with #% against #% at @.": lambda t, m, c, p, q, b: (
        c == m and c in t.experts and t.shows(c, p) and t.shows(b, q) and t.chance[b] == t.top
    ),
    "The ship that was hit at @ had to go on to @.": lambda t, m, h, c: (
        h in t.hits and t.over(h) == t.over(h, c)
    ),
    "The shot continued the line of the hits at &.": lambda t, m, s: t.line(s) and t.in_line(m, s),
    "The shot followed up the hit at @.": lambda t, m, h: h in t.hits and steps(m, h) == [0, 1],
    "Only ships of length 1 were left, with # cells? to hide in.": lambda t, m, n: (
        set(t.afloat) == {1} and t.hiding_places() == int(n)
    ),
    "The longest ship afloat had # ways? to lie there.": lambda t, m, n: (
        t.over(m, length=max(t.afloat)) == int(n)
    ),
    "@ was a sure hit.": lambda t, m, c: t.chance[c] == 1,
    "@ had the best chance of a hit: #%.": lambda t, m, c, p: (
        t.shows(c, p) and [x for x in t.open if t.chance[x] == t.top] == [c]
    ),
    "No cell had a better chance of a hit than @: #%.": lambda t, m, c, p: (
        t.shows(c, p) and t.chance[c] == t.top
    ),
}
REASONS = {
    "The hits at & lie in a line, so they may well be one ship that goes on.": lambda t, m, s: (
        t.line(s) and t.in_line(m, s)
    ),
    "The hits at & are one ship, and it must go on along their line.": lambda t, m, s: (
        t.line(s) and t.in_line(m, s) and not t.sea.touching
    ),
    "The ship that was hit at @ has # ways? to lie.": lambda t, m, h, n: (
        h in t.hits and t.over(h) == int(n)
    ),
    "Only ships of length 1 are left, with # cells? to hide in.": lambda t, m, n: (
        set(t.afloat) == {1} and t.hiding_places() == int(n)
    ),
    "A ship has more ways to lie over the middle than over a corner.": lambda t, m: (
        t.over("C3") > t.over("A1")
    ),
    "A ship has more ways to lie over the middle, but one along an edge leaves more room for the "
    "others.": lambda t, m: t.over("C3") > t.over("A1") and not t.sea.touching,
    "A ship of length # still has # ways? to lie.": lambda t, m, length, n: (
        t.over(length=int(length)) == int(n)
    ),
    "The best chance of a hit is #%.": lambda t, m, p: t.shows(m, p),
}


@cache
def pattern(kind):
    blanks = {"@": f"({CELL})", "&": f"({SHIP})", "#": r"([\d.]+)", ".": r"\."}
    return re.compile("".join(blanks.get(sign, sign) for sign in kind))


def checked_kinds(text, kinds, truth, move):
    for sentence in re.split(r"(?<=\.) ", text):
        [(kind, found)] = [(x, found) for x in kinds if (found := pattern(x).fullmatch(sentence))]
        assert kinds[kind](truth, move, *found.groups()), sentence
        yield kind


@pytest.fixture(scope="module")
def positions():
    found = []
    for game, seed in product((APART, TOUCHING), range(10)):
        match, rng = Match(game), Random(seed)
        while match.to_move:
            seat = match.to_move[0]
            if match.view(seat)["phase"] == "battle":
                found.append((context := context_of(match, seat), Truth(context)))
            match.ask(seat, agents.beginner, rng)
    return found


def test_a_loss_is_the_chance_given_up_and_the_heat_map_shows_those_chances(positions):
    for context, truth in positions[::3]:
        coach = registry.coach(context.game)
        for move, chance in truth.chance.items():
            verdict = coach.judge(context, move)
            assert verdict.exact
            if chance == truth.top or move in truth.experts:
                assert (verdict.loss, verdict.best) == (0, move)
            else:
                assert verdict.loss == pytest.approx(truth.top - chance)
                assert truth.chance[verdict.best] == truth.top
        drawn = {x["move"]: x["share"] for row in verdict.picture["cells"] for x in row}
        drawn.pop(None, None)
        assert drawn == pytest.approx(truth.chance, abs=1e-6)


def test_every_kind_of_verdict_is_true(positions):
    seen = set()
    for context, truth in positions:
        coach = registry.coach(context.game)
        for move in truth.open:
            seen.update(checked_kinds(coach.judge(context, move).why, VERDICTS, truth, move))
    assert seen == set(VERDICTS)


def test_a_hint_has_a_true_reason_and_a_best_move_that_only_its_last_step_names(positions):
    seen = set()
    for context, truth in positions:
        hint = registry.coach(context.game).hint(context, Random(0))
        seen.update(checked_kinds(hint.reason, REASONS, truth, hint.move))
        assert truth.chance[hint.move] == truth.top
        assert not re.search(CELL, hint.nudge)
        assert hint.move not in re.findall(CELL, hint.reason)
    assert seen == set(REASONS)


def battle(game, enemy, *shots):
    """Seat 0 is to shoot after these shots. Seat 1 shoots as a veteran."""
    match, rng = Match(game), Random(0)
    match.play(0, enemy)
    match.play(1, enemy)
    for shot in shots:
        match.play(0, shot)
        while match.to_move == (1,):
            match.ask(1, agents.veteran, rng)
    return match


def test_luck_averages_to_nothing_over_all_fleets():
    game = SeaBattle({"size": 5, "fleet": [5, 4]})
    coach, lucks = registry.coach(game), []
    for fleet in every_fleet(game):
        match = battle(game, " ".join(fleet))
        context = context_of(match, 0)
        match.play(0, "B1")
        lucks.append(coach.luck(context, "B1", match.view(0)))
    assert min(lucks) < 0 < max(lucks)
    assert sum(lucks) == pytest.approx(0, abs=1e-9)


def test_a_lucky_hit_can_be_a_poor_shot():
    match = battle(WESTERN, WESTERN_FLEET, "A1")
    shot = review(match.record)["moves"][2]
    assert (shot["grade"], shot["exact"]) == ("mistake", False)
    assert shot["luck"] == pytest.approx(0.92, abs=0.01)
    assert "about 8% at A1" in shot["why"]


def test_an_estimate_does_not_tell_equal_cells_apart():
    match = battle(WESTERN, WESTERN_FLEET)
    for move in ("E5", "E6", "F5", "F6"):
        verdict = registry.coach(match.game).judge(context_of(match, 0), move)
        assert verdict.loss == 0
        assert f"No cell was clearly likelier than {move}, at about 2" in verdict.why


def test_a_planted_blunder_is_the_top_moment():
    game = SeaBattle({"size": 7, "fleet": [4, 3, 2, 1]})
    match = battle(game, "A1-A4 C1-C3 E1-E2 G7", "A1", "A2", "B2", "A3", "A4")
    found = review(match.record)
    worst = found["moves"][found["moments"][0][0]]
    assert (worst["move"], worst["best"], worst["grade"]) == ("B2", "A3", "blunder")
    assert worst["loss"] == 1
    assert worst["why"] == (
        "B2 is off the line of the hits at A1-A2, and ships may not touch. "
        "The chance of a hit at A3 was 100%."
    )


def test_a_close_verdict_gets_more_draws_and_a_clear_one_does_not():
    match = battle(WESTERN, WESTERN_FLEET)
    board = knowledge.seen_in(context_of(match, 0))
    first = evaluation.evaluate(board)
    other = next(filter(first.is_close, first.chances))
    closer = evaluation.for_judging(board, other)
    assert closer.margins[other] < first.margins[other] / 2
    assert verdicts.for_shot(board, other).loss == closer.loss(other)
    assert evaluation.for_judging(board, grid.CELLS["J10"]) is first


def test_a_shot_is_not_graded_where_no_estimate_can_be_trusted():
    sea = SeaBattle({"size": 10, "fleet": [2] * 50, "touching": True}).sea
    verdict = verdicts.for_shot(knowledge.of_marks(sea, ["." * 10] * 10, []), grid.CELLS["E5"])
    assert (verdict.loss, verdict.best) == (None, None)


def test_a_far_worse_shot_is_not_excused_because_the_expert_would_make_it():
    # The wreck is the 3 and the 2, so the 5 is in the last row. To the expert it may be the 5.
    sea = SeaBattle({"size": 6, "fleet": [5, 3, 2], "touching": True}).sea
    target = ["#####o", "....oo", "....oo", "....oo", "oooooo", ".....o"]
    board = knowledge.of_marks(sea, target, ["A1-C1", "D1-E1"])
    verdict = verdicts.for_shot(board, grid.CELLS[choosing.shoot(sea, target, Random(0))])
    assert verdict.loss == 1


def test_the_western_expert_varies_its_search_within_what_the_coach_knows():
    sea, target, rng = WESTERN.sea, ["." * 10] * 10, Random(0)
    shots = {choosing.shoot(sea, target, rng) for _ in range(30)}
    assert len(shots) > 4
    assert shots <= choosing.possible_shots(sea, target)


@pytest.mark.parametrize("preset", ["russian", "western"])
def test_the_experts_plan_is_not_blamed(preset):
    match, rng = Match(SeaBattle({"preset": preset})), Random(1)
    while match.to_move:
        match.ask(match.to_move[0], registry.expert("seabattle"), rng)
    found = review(match.record)
    assert [seat["mean_loss"] for seat in found["seats"]] == [0, 0]
    assert any("The expert also shoots" in move["why"] for move in found["moves"])


@pytest.mark.parametrize("game", [APART, TOUCHING])
def test_a_fleet_is_hinted_and_not_graded(game):
    match, coach = Match(game), registry.coach(game)
    context = context_of(match, 1)
    fleet = coach.hint(context, Random(0)).move
    assert match.read(1, fleet) == fleet
    assert coach.judge(context, fleet).loss is None


def test_a_fleet_is_told_how_much_water_it_leaves_its_singles():
    longer = map_ships(["A1-A4", "C1-C2"])
    free = [x for x in grid.placements(5, 1) if not faults.of_ship(APART.sea, longer, x)]
    fleet = notation.write_fleet([*longer, free[0]])
    why = registry.coach(APART).judge(context_of(Match(APART), 0), fleet).why
    assert f"with {len(free)} cells to hide in" in why
