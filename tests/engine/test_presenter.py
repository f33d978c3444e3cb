"""What a game with no presenter of its own says, draws and logs."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from facedown import kit, registry
from facedown.engine.layout import panels
from facedown.engine.match import Match
from facedown.engine.panel_text import draw_panels, tell_panels
from facedown.engine.presenter import Score
from facedown.engine.record import ChanceOutcome
from facedown.i18n import LANGUAGES, use_language
from facedown.inspector.log import read_log
from facedown.text import width

NAMES = ("Ada", "Bo")
PRESENTER = kit.Presenter()
EXAMPLES = Path(__file__).parents[2] / "examples" / "games"
HANDS = '''
from facedown import kit

SHOW = kit.Event("e1", "both show a hand", secret={secret})


class Hands(kit.Game):
    """Show a hand,
    again and again.

    - One point.
    - Another point.
    """

    flow = kit.Automaton(
        start="choosing",
        slots={{"choosing": {slot}}},
        rows=(kit.Row("choosing", SHOW, to="choosing"),),
    )

    def set_up(self):
        return ()

    def view(self, state, seat):
        return {{"motto": "\\x1b[2J"}}

    def legal(self, view):
        return ["rock", "paper", "help", "quit"]

    def winner(self, data):
        return None


GAME = kit.GameSpec(Hands)
'''


def write_hands(folder, *, slot="kit.BOTH", secret=False):
    (folder / "hands.py").write_text(HANDS.format(slot=slot, secret=secret), "utf-8")
    return folder / "hands.py"


@pytest.fixture
def start():
    loaded = set()

    def start(path, *chances):
        loaded.add(name := registry.load(path))
        match = Match(registry.open_game(name), NAMES, trace=[])
        for outcome in chances:
            match.replay(ChanceOutcome(outcome))
        return match

    yield start
    for name in loaded:
        registry.forget(name)


def plain(lines):
    return ["".join(x if isinstance(x, str) else x.text for x in line).rstrip() for line in lines]


def news(match, seat):
    return PRESENTER.news(match.context(seat, NAMES))


def all_told_to(match, seat):
    context = match.context(seat, NAMES)
    told = (PRESENTER.news, PRESENTER.draw, PRESENTER.typing_help, PRESENTER.is_secret)
    return [each(context) for each in told], read_log(match, seat)


def events(match, seat):
    return [step.title for step in read_log(match, seat)[1:]]


def test_the_rules_are_the_docstrings_paragraphs(start, tmp_path):
    assert PRESENTER.rules(start(write_hands(tmp_path)).game) == [
        "Show a hand, again and again.",
        "- One point.",
        "- Another point.",
    ]


def test_a_secret_move_is_told_only_to_its_owner(start):
    match = start(EXAMPLES / "which_hand.py")
    match.play(1, "left")
    assert news(match, 1) == ['You chose "left" in secret.']
    assert news(match, 0) == news(match, None) == ["Bo has moved in secret."]
    match.play(0, "right")
    assert (news(match, 0), news(match, 1)) == (['You chose "right".'], ['Ada chose "right".'])


@pytest.mark.parametrize("seat", [0, None])
def test_a_secret_die_shows_neither_to_the_other_seat_nor_to_a_spectator(start, seat):
    twins = [start(EXAMPLES / "liars_dice.py", "3", die) for die in "15"]
    assert all_told_to(twins[0], seat) == all_told_to(twins[1], seat)
    assert all_told_to(twins[0], 1) != all_told_to(twins[1], 1)
    assert news(twins[0], seat) == ["A die is rolled (×2)."]
    twins[1].play(0, "resign")
    assert events(twins[1], seat)[1].endswith("a die is rolled: 5")


@pytest.mark.parametrize("seat", [0, None])
def test_a_held_move_shows_only_when_both_have_moved(start, tmp_path, seat):
    twins = [start(write_hands(tmp_path)) for _twin in range(2)]
    twins[0].play(1, "rock")
    twins[1].play(1, "paper")
    assert all_told_to(twins[0], seat) == all_told_to(twins[1], seat)
    twins[0].play(0, "paper")
    assert news(twins[0], seat)[1] == 'Bo chose "rock".'
    assert events(twins[0], seat) == [
        "e93 a move is put face down: (secret)",
        "e1 both show a hand: paper, rock",
    ]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_secret_simultaneous_moves_stay_secret_whoever_is_first(start, tmp_path, order):
    match = start(write_hands(tmp_path, secret=True))
    for seat in order:
        match.play(seat, ("rock", "paper")[seat])
    assert [events(match, seat)[1].partition(": ")[2] for seat in (0, 1, None)] == [
        "rock, (secret)",
        "(secret), paper",
        "(secret), (secret)",
    ]
    assert news(match, 0) == ['You chose "rock" in secret.', "Bo has moved in secret."]


@pytest.mark.parametrize(
    ("slot", "secret", "hides"),
    [("0", False, False), ("0", True, True), ("lambda data: kit.BOTH", False, True)],
)
def test_only_a_game_with_secrets_needs_a_curtain(start, tmp_path, slot, secret, hides):
    match = start(write_hands(tmp_path, slot=slot, secret=secret))
    assert PRESENTER.is_secret(match.context(0, NAMES)) is hides
    match.play(0, "rock")
    assert [PRESENTER.is_secret(match.context(x, NAMES)) for x in (0, 1)] == [hides, hides]


def test_the_picture_and_its_description_hold_the_view_the_score_and_the_moves(start):
    match = start(EXAMPLES / "liars_dice.py", "3", "4")
    match.play(0, "2 x 5")
    context = replace(match.context(1, NAMES), score=Score("Wins", (2, 0)))
    assert plain(PRESENTER.draw(context)) == [
        "Dice        Ada  [?]",
        "            Bo   [4]",
        "Bids        2 x 5",
        "Wins        Ada  2",
        "            Bo   0",
        "Your moves  2 x 6 · liar",
    ]
    told = PRESENTER.describe(context, fully=False)
    assert (told[0], told[-1]) == ("Dice: Ada: hidden", "Your moves: 2 x 6, liar")


def test_a_grid_is_drawn_and_read_by_its_cells_names():
    shown = panels([kit.Grid("board")], {"board": ["X.", ".O"]}, NAMES)
    assert plain(draw_panels(shown)) == ["Board", "    A B", "  1 X ·", "  2 · O"]
    assert tell_panels(shown, fully=False) == ["Board: A1 X", "Board: B2 O"]


def test_anything_fits_80_columns_and_nothing_is_lost():
    view = {"grid": ["#" * 90] * 2, "k" * 99: "@" * 200, "cards": ["SQ"] * 40, "歌": ["語" * 70]}
    lines = plain(draw_panels(panels([kit.Grid("grid"), kit.Cards("cards")], view, NAMES)))
    assert max(map(width, lines)) <= 80
    assert ["".join(lines).count(x) for x in ("#", "@", "[Q♠]", "語")] == [180, 200, 40, 70]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("file", sorted(EXAMPLES.glob("*.py")), ids=lambda file: file.stem)
def test_every_move_of_an_example_is_told_and_drawn(start, file, language):
    match, rng = start(file), Random(1)
    match.run()
    with use_language(language):
        while match.to_move:
            seat = match.to_move[0]
            move = match.play(seat, rng.choice(match.legal(seat)))
            assert move in " ".join(news(match, seat))
            assert max(map(width, plain(PRESENTER.draw(match.context(seat, NAMES))))) <= 80
