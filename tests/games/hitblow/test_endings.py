import pytest

from facedown import registry
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext

SOLO = [(1, "5678")]
RACE = [(0, "1234"), (1, "5678")]


@pytest.mark.parametrize("seat", [0, 1, None])
@pytest.mark.parametrize(
    ("mode", "moves", "ending"),
    [
        (
            "race",
            [*RACE, (0, "0123"), (1, "0123")],
            "The tries ran out, and neither secret was found.",
        ),
        ("race", [*RACE, (0, "5678"), (1, "1234")], "Both secrets were found in the same round."),
        ("race", [*RACE, (0, "0123"), (1, "1234")], "found 1234."),
        ("race", [*RACE, (0, "0123"), (1, "resign")], "made a guess."),
        ("solo", [*SOLO, (0, "0123")], "The tries ran out, and the secret was not found."),
        ("solo", [*SOLO, (0, "5678")], "found 5678."),
    ],
)
def test_the_last_news_says_why_the_game_ended(mode, moves, ending, seat):
    match = Match(registry.open_game("hitblow", {"mode": mode, "tries": 1}))
    for mover, move in moves:
        match.play(mover, move)
    context = ViewContext(match.game, seat, match.view(seat), ("A", "B"), match.to_move)
    assert registry.spec("hitblow").presenter.news(context)[-1].endswith(ending)
