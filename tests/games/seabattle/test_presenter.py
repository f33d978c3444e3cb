from random import Random

from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.games.seabattle import GAME
from facedown.games.seabattle.editor import FleetEditor
from facedown.games.seabattle.game import SeaBattle


def drawn(match, draft=None):
    context = ViewContext(match.game, 0, match.view(0), ("Ada", "Bo"), match.to_move, draft)
    lines = GAME.presenter.draw(context)
    return ["".join(getattr(span, "text", span) for span in line) for line in lines]


def test_the_terminal_shows_the_draft_and_a_dead_end():
    game = SeaBattle({"size": 5, "fleet": [5, 5, 1]})
    editor = FleetEditor(game.sea)
    lines = drawn(Match(game), editor.show(editor.edit(editor.start(), "b2-b2", Random(0))))
    assert lines[3] == " 2 - ■ - . ."
    assert "Dead end" in lines[-1]


def test_the_terminal_shows_both_boards_without_colour():
    match = Match(SeaBattle({"size": 5, "fleet": [3, 1]}))
    for seat, move in [(0, "B2-B4 D2"), (1, "A1-C1 E5"), (0, "E5"), (0, "A3"), (1, "B3")]:
        match.play(seat, move)
    assert drawn(match)[:7] == [
        "Your fleet                        Bo's fleet",
        "   A B C D E                         A B C D E",
        " 1 . . . . .                       1 . . . . .",
        " 2 . ■ . ■ .                       2 . . . . .",
        " 3 .[x]. . .                       3 o . . . .",
        " 4 . ■ . . .                       4 . . . - -",
        " 5 . . . . .                       5 . . . - #",
    ]


def test_the_largest_boards_fit_80_columns():
    match = Match(SeaBattle({"size": 15, "fleet": [15, 14, 13, 12, 11, 10], "touching": True}))
    assert max(map(len, drawn(match))) <= 80
