"""The public API is a promise: nothing here may be changed, only added to."""

import pytest

import facedown


def test_the_public_names():
    assert facedown.__all__ == [
        "GAMES",
        "BadInput",
        "IllegalMove",
        "Match",
        "UnreadableMove",
        "play",
        "run_bot",
    ]


@pytest.mark.parametrize("game", facedown.GAMES)
def test_a_seeded_match_repeats_and_loads_again(game, tmp_path):
    def whole_match():
        match = facedown.Match(game, players=("Ada", "Bo"), seed=1)
        while match.to_move:
            seat = match.to_move[0]
            match.play(seat, match.suggest(seat))
        return match

    match = whole_match()
    assert match.record() == whole_match().record()
    (tmp_path / "g").write_text(match.record(), "utf-8")
    loaded = facedown.Match.load(tmp_path / "g")
    assert (loaded.game, loaded.options, loaded.result) == (game, match.options, match.result)


def test_unreadable_and_illegal_moves_are_different_errors():
    match = facedown.Match("pigtail")
    with pytest.raises(facedown.UnreadableMove):
        match.play(0, "castle")
    with pytest.raises(facedown.IllegalMove):
        match.play(0, "SQ")
    with pytest.raises(facedown.IllegalMove):
        match.play(1, "draw")
    assert (match.legal(0), match.legal(1)) == (["draw"], [])


def test_a_third_seat_cannot_be_used_to_peek():
    with pytest.raises(ValueError, match="0 or 1"):
        facedown.Match("seabattle").view(-1)
