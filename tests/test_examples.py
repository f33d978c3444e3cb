"""The example games follow their rules, show what they should, and stay short."""

from pathlib import Path

import pytest

from facedown import registry
from facedown.engine.match import Match
from facedown.engine.record import ChanceOutcome, Move
from facedown.engine.turn import Chance

ROOT = Path(__file__).parent.parent
FILES = {file.stem: file for file in ROOT.glob("examples/games/*.py")}
FILES["starter"] = ROOT / "src/facedown/kit/_starter.py"


@pytest.fixture
def played():
    """Plays moves and chance outcomes, which are written with commas between them."""
    names = []

    def play(game, script):
        names.append(registry.load(FILES[game]))
        match = Match(registry.open_game(names[-1]))
        for text in script.split(", "):
            if isinstance(match.turn, Chance):
                match.replay(ChanceOutcome(text))
            else:
                match.replay(Move(match.to_move[0], text))
        return match

    yield play
    for name in names:
        registry.forget(name)


@pytest.mark.parametrize(
    ("game", "script", "payoff"),
    [
        ("which_hand", "left, left, left, right, right, left", -1),
        ("which_hand", "left, left, right, right", 1),
        ("kuhn_poker", "K, J, check, check", 1),
        ("kuhn_poker", "J, K, bet, fold", 1),
        ("kuhn_poker", "Q, K, check, bet, call", -2),
        ("leduc_poker", "K, J, raise, raise, call, J, check, raise, raise, call", -13),
        ("leduc_poker", "K, J, check, raise, call, Q, raise, raise, fold", -7),
        ("leduc_poker", "Q, Q, check, check, K, raise, call", 0),
        ("liars_dice", "3, 6, 1 x 2, 2 x 3, liar", -1),  # The six is wild.
        ("liars_dice", "3, 6, 2 x 6, liar", -1),
        ("liars_dice", "3, 4, 1 x 4, liar", 1),
        ("starter", "2, boast 5, believe, 4, boast 4, measure", -3),
        ("starter", "2, boast 5, measure, 1, boast 6, measure", 0),
    ],
)
def test_a_game_ends_as_its_rules_say(played, game, script, payoff):
    match = played(game, script)
    assert match.game.payoff(match.state.data) == payoff
    assert match.result.winner == (None if payoff == 0 else int(payoff < 0))


@pytest.mark.parametrize(
    ("game", "script", "key", "seen"),
    [
        ("kuhn_poker", "K, J, bet, call", "cards", ["K", "J"]),
        ("kuhn_poker", "K, J, bet, fold", "cards", ["K", None]),
        ("kuhn_poker", "K, J, bet, resign", "cards", ["K", None]),
        ("leduc_poker", "K, J, check, check, Q, check, check", "cards", ["K", "J"]),
        ("leduc_poker", "K, J, check, check, Q, raise, fold", "cards", ["K", None]),
        ("leduc_poker", "K, J, resign", "cards", ["K", None]),
        ("liars_dice", "3, 4, 1 x 4, liar", "dice", [3, 4]),
        ("liars_dice", "3, 4, resign", "dice", [3, None]),
        ("starter", "2, boast 5, measure, 1, boast 6, believe", "fish", [2, None]),
        ("starter", "2, boast 5, believe, 1, boast 6, measure", "fish", [2, 1]),
    ],
)
def test_the_other_seats_secret_is_shown_only_when_it_is_called(played, game, script, key, seen):
    assert played(game, script).view(0)[key] == seen


@pytest.mark.parametrize(("game", "most"), [("which_hand", 60), ("liars_dice", 120)])
def test_an_example_is_short(game, most):
    assert len(FILES[game].read_text("utf-8").splitlines()) <= most
