"""The levels, hints and reviews that a game gets with no code of its own."""

from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from facedown import registry
from facedown.coach import advice
from facedown.coach.progress import GameSummary, summarise
from facedown.coach.review import review
from facedown.engine.expert import Unsolvable, must_prepare
from facedown.engine.match import Match
from facedown.engine.record import ChanceOutcome, Move
from facedown.engine.turn import Chance, Over
from facedown.errors import BadInput, BadPosition
from facedown.solver import SLIPS, coach
from facedown.solver.cache import policy
from facedown.solver.policy import Choice, Policy, view_key

EXAMPLES = Path(__file__).parents[2] / "examples/games"
MATRIX = Path(__file__).with_name("matrix_game.py")
NAMES = ("Ada", "Bob")


@pytest.fixture
def kuhn(load):
    return load(EXAMPLES / "kuhn_poker.py")


def dealt(game, cards, *moves):
    match = Match(game)
    for card in cards:
        match.replay(ChanceOutcome(card))
    for at, move in enumerate(moves):
        match.replay(Move(at % 2, move))
    return match


def expected_payoff(game, state, slips):
    """Seat 0's, when each seat plays at random with its chance in `slips`."""
    turn = game.turn(state)
    if isinstance(turn, Over):
        return game.payoff(state.data)
    if isinstance(turn, Chance):
        seat, chances = None, turn.probabilities()
    else:
        seat = turn.seats[0]
        moves, mix, *_ = policy(game).at(seat, game.view(state, seat))
        slip = slips[seat]
        chances = {x: (1 - slip) * p + slip / len(moves) for x, p in zip(moves, mix, strict=True)}
    return sum(
        p * expected_payoff(game, game.apply(state, seat, x), slips) for x, p in chances.items()
    )


def gains(game):
    """What each level wins a game from the one before it, over both seats."""
    start, slips = game.start(), [1, *SLIPS.values(), 0]
    return [
        (expected_payoff(game, start, (high, low)) - expected_payoff(game, start, (low, high))) / 2
        for low, high in pairwise(slips)
    ]


@pytest.mark.parametrize(("file", "options"), [("kuhn_poker", {}), ("liars_dice", {"sides": 3})])
def test_each_level_beats_the_one_before_it(load, file, options):
    game = load(EXAMPLES / f"{file}.py", **options)
    assert list(registry.agents(game.name)) == list(registry.AGENTS)
    assert min(gains(game)) > 0.01


@pytest.mark.parametrize(("level", "slips"), [*SLIPS.items(), ("expert", 0)])
def test_a_level_slips_as_often_as_it_should(load, level, slips):
    game = load(MATRIX)
    turn = Match(game).turn_for(1, Random(0))
    played = Counter(registry.agent(game.name, level)(turn) for _ in range(2000))
    assert played["feather"] / 2000 == pytest.approx(slips / 4, abs=0.015)
    assert played["rock"] / 2000 == pytest.approx((1 - slips / 4) / 3, abs=0.03)


def test_the_levels_are_ready_together_and_only_for_that_game(load, kuhn, tmp_path):
    game = load(MATRIX)
    levels = [registry.agent(game.name, name) for name in (*SLIPS, "expert")]
    assert all(must_prepare(level, game) for level in levels)
    levels[0].prepare(game)
    assert not any(must_prepare(level, game) for level in levels)

    edited = tmp_path / MATRIX.name
    edited.write_text(MATRIX.read_text().replace("int(first == 3)", "int(first != 3)"))
    changed = load(edited)
    for another in (kuhn, type(game)({"stake": 1}), changed):
        assert all(must_prepare(level, another) for level in levels)
    assert registry.expert(game.name)(Match(changed).turn_for(0, Random(0))) == "feather"


@pytest.mark.parametrize(("fault", "words"), [("unlisted", "legal"), ("crash", "division by zero")])
def test_an_unsolvable_game_says_why(load, fault, words):
    game = load(MATRIX, fault=fault)
    with pytest.raises(Unsolvable, match=words):
        registry.agent(game.name, "beginner")(Match(game).turn_for(0, Random(0)))


def test_advice_has_the_mix_and_the_values(kuhn):
    turn, expert = (
        dealt(kuhn, "QK", "check", "bet").turn_for(0, Random(0)),
        registry.expert(kuhn.name),
    )
    found = expert.expert.advise(turn)
    assert found["exact"]
    assert found["values"] == pytest.approx({"call": -1, "fold": -1}, abs=0.03)
    assert sum(found["mix"].values()) == pytest.approx(1, abs=1e-4)
    turn.view["cards"] = ["A", None]
    with pytest.raises(BadPosition):
        expert.expert.advise(turn)


def test_a_hint_shows_the_mix_and_draws_from_it(kuhn):
    context = dealt(kuhn, "KJ", "check").context(1, NAMES)  # A jack bluffs a third of the time.
    hints = [advice.hint(context, Random(seed)) for seed in range(30)]
    shares = {bar["label"]: bar["share"] for bar in hints[0]["picture"]["bars"]}
    assert shares == pytest.approx({"check": 2 / 3, "bet": 1 / 3}, abs=0.02)
    assert {hint["move"] for hint in hints} == {"check", "bet"}
    assert hints[0]["exact"]


def test_a_review_gives_the_loss_and_the_luck_in_chips(kuhn):
    bluff, fold = review(dealt(kuhn, "QK", "check", "bet", "call").record)["moves"][1:]
    assert (bluff["loss"], fold["loss"]) == (0, 0)
    assert fold["luck"] == pytest.approx(-1, abs=0.03)  # It expected -1, and met the king.
    fold = review(dealt(kuhn, "JK", "bet", "fold").record)["moves"][1]
    assert (fold["loss"], fold["best"], fold["grade"]) == (pytest.approx(3), "call", "blunder")
    assert fold["luck"] == 0


def test_luck_that_cannot_be_told_is_not_called_zero(kuhn):
    bettor, caller = review(dealt(kuhn, "KQ", "bet", "call").record)["seats"]
    assert ("Luck" in bettor["summary"], "Luck" in caller["summary"]) == (False, True)


def test_a_verdict_does_not_depend_on_the_other_card(kuhn):
    first, second = (review(dealt(kuhn, x, "bet").record)["moves"] for x in ("QJ", "QK"))
    assert first == second


def test_the_grades_suit_the_stake(load):
    for stake in (1, 100):
        game = load(MATRIX, stake=stake)
        limits = registry.coach(game).scale_for(game).limits
        assert limits == pytest.approx([0.03 * stake, 0.1 * stake, 0.25 * stake])
        feather, rock = review(dealt(game, "", "feather", "rock").record)["moves"]
        assert feather["loss"] == pytest.approx(stake, rel=0.01)
        assert (rock["loss"], rock["luck"]) == (0, pytest.approx(stake, rel=0.01))


@pytest.mark.parametrize("doubt", [None, 0.5])
def test_what_is_not_proven_is_called_an_estimate(kuhn, monkeypatch, doubt):
    monkeypatch.setattr(coach, "policy", lambda game: policy(game)._replace(exploitability=doubt))
    match = dealt(kuhn, "JK", "bet")
    assert not advice.hint(match.context(1, NAMES), Random(0))["exact"]
    match.play(1, "fold")
    fold = review(match.record)["moves"][1]
    assert (fold["exact"], fold["loss_text"]) == (False, "about 3.00")


def test_a_view_that_sampling_missed_gets_a_legal_hint_and_no_grade(kuhn, monkeypatch):
    empty = policy(kuhn)._replace(choices=({}, {}), exploitability=None)
    monkeypatch.setattr(coach, "policy", lambda game: empty)
    match = dealt(kuhn, "JK", "bet")
    assert advice.hint(match.context(1, NAMES), Random(0))["move"] in match.legal(1)
    assert review(match.record)["moves"][0]["grade"] is None


@pytest.mark.parametrize(
    ("tries", "move", "loss"),
    [(2, "fold", None), (2, "call", None), (30, "fold", None), (30, "call", 0), (900, "fold", 0.5)],
)
def test_a_sampled_loss_that_may_be_luck_is_not_graded(kuhn, monkeypatch, tries, move, loss):
    context = dealt(kuhn, "JK", "bet").context(1, NAMES)
    choice = Choice(["call", "fold"], [1, 0], [0.5, 0], [tries, tries])
    sampled = Policy(({}, {view_key(context.view): choice}), 0, (-2, 2))
    monkeypatch.setattr(coach, "policy", lambda game: sampled)
    assert coach.COACH.judge(context, move).loss == loss


def test_progress_has_no_best_score_for_a_game_without_scores(kuhn, load):
    result = dealt(kuhn, "KJ", "check", "check").result
    summary = summarise([GameSummary(kuhn, 0, result, 0, "classic", False, 0.5)] * 3)
    assert (summary["won"], summary["best"], summary["next_level"]) == (3, [], "veteran")


def test_there_is_no_help_on_paper(kuhn):
    assert not advice.has_paper_help(kuhn.name)
    with pytest.raises(BadInput, match="on paper"):
        advice.page(kuhn, [])
    assert must_prepare(registry.expert(kuhn.name), kuhn)


@pytest.mark.parametrize("name", registry.GAMES)
def test_every_built_in_coach_helps_on_paper(name):
    assert registry.unprepared_coach(name).helps_on_paper
