"""What a game gets from `Game` when it gives only its rules."""

import subprocess
import sys
from random import Random

import pytest

from facedown import kit
from facedown.engine.interpreter import BrokenTable
from facedown.engine.match import Match
from facedown.engine.record import Ending
from facedown.errors import OutOfTurn

BIDS = kit.Event("e1", "a bid", word="bid")
OTHER_MOVE = kit.Event("e2", "any other move")
ROLLED = kit.Event("e3", "a roll", kit.CHANCE)
QUITS = kit.Event("e4", "a way out of the nested automaton", word="fold")
MOVES = ["bid 1", "bid 10", "Call", "cash", "10"]

note = kit.Action("z1", "note", "", lambda data, e: (*data, (e.event.id, e.moves or e.text)))


class Notes(kit.Game):
    """Its data lists each event that its table got, with the text or the two moves."""

    flow = kit.Automaton(
        start="bidding",
        slots={"bidding": 0, "rolling": kit.Chance(["6"]), "showing": kit.BOTH},
        rows=(
            kit.Row("bidding", BIDS, do=(note,), to="rolling"),
            kit.Row("bidding", OTHER_MOVE, do=(note,), to="showing"),
            kit.Row("rolling", ROLLED, do=(note,), to="bidding"),
            kit.Row("showing", BIDS, do=(note,), to="over"),
            kit.Row("showing", OTHER_MOVE, do=(note,), to="over"),
        ),
    )

    def set_up(self):
        return ()

    def view(self, state, seat):
        return {"phase": state.phase, "notes": list(state.data), "moves": MOVES}

    def legal(self, view):
        return view["moves"]

    def winner(self, data):
        return 1


class NestedNotes(Notes):
    flow = kit.Automaton(
        start="playing",
        nested={
            "playing": kit.Automaton(
                id="A1",
                start="first",
                slots={"first": 0, "second": lambda data: len(data)},
                rows=(
                    kit.Row("first", BIDS, do=(note,), to="second"),
                    kit.Row("second", OTHER_MOVE, do=(note,), to="over"),
                ),
            )
        },
        rows=(
            kit.Row("playing", QUITS, do=(note,), to="over"),
            kit.Row("playing", kit.NESTED_ENDED, to="over"),
        ),
    )

    def legal(self, view):
        return [*MOVES, "fold"]


def played(game, *moves):
    match = Match(game, luck=Random(0))
    for seat, move in moves:
        match.play(seat, move)
    return match


def test_a_game_is_named_after_its_class():
    assert (Notes.name, NestedNotes.name) == ("notes", "nested_notes")


@pytest.mark.parametrize(
    ("typed", "move"),
    [("bid 1", "bid 1"), (" ＢＩＤ  10 ", "bid 10"), ("call", "Call"), ("cas", "cash")],
)
def test_a_move_is_read_in_any_letter_case_or_by_its_first_letters(typed, move):
    assert played(Notes()).read(0, typed) == move


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("ca", ": Call, cash"), ("b", ": bid 1, bid 10\\."), ("1", "cash, 10"), ("", "cash, 10")],
)
def test_other_text_is_refused_with_the_moves_that_it_may_mean(typed, offered):
    with pytest.raises(kit.UnreadableMove, match=offered):
        played(Notes()).read(0, typed)


def test_a_move_from_the_games_own_parser_is_checked_against_the_legal_ones():
    class Trusting(Notes):
        def parse(self, view, text):
            return text

    match = played(Trusting(), (0, "bid 1"))
    with pytest.raises(kit.IllegalMove, match='"bid 2" is not a move here'):
        match.play(0, "bid 2")


def test_a_refusal_cuts_a_long_list_of_moves():
    with pytest.raises(kit.IllegalMove, match="10, 11, …"):
        Notes().check({"moves": [str(n) for n in range(500)]}, "x")


def test_a_game_that_lists_no_moves_is_told_to_parse_them():
    with pytest.raises(NotImplementedError, match="needs a `parse`"):
        Notes().parse({"moves": None}, "bid 1")


def test_a_move_goes_to_the_event_of_its_word_or_else_to_the_one_with_none():
    match = played(Notes(), (0, "bid 10"), (0, "cash"))
    assert match.state.data == (("e1", "bid 10"), ("e3", "6"), ("e2", "cash"))


def test_events_that_no_word_tells_apart_are_a_broken_table():
    class Wordless(Notes):
        flow = kit.Automaton(
            start="a",
            slots={"a": 0},
            rows=(kit.Row("a", OTHER_MOVE, to="over"), kit.Row("a", ROLLED, to="over")),
        )

    with pytest.raises(BrokenTable, match="different `word`"):
        played(Wordless(), (0, "cash"))


def test_a_nested_automaton_gives_the_slots_and_shares_the_moves_with_its_host():
    match = played(NestedNotes(), (0, "bid 1"))
    assert (match.to_move, match.state.phase) == ((1,), "playing")
    for move, event in (("cash", "e2"), ("fold", "e4")):
        ended = played(NestedNotes(), (0, "bid 1"), (1, move))
        assert (ended.state.data[-1], ended.result.winner) == ((event, move), 1)
    with pytest.raises(BrokenTable, match="first has no row for 'cash'"):
        played(NestedNotes(), (0, "cash"))


@pytest.mark.parametrize("first", kit.SEATS)
def test_simultaneous_moves_are_unseen_and_give_the_same_state_in_either_order(first):
    match, moves, second = played(Notes(), (0, "cash")), ("bid 1", "Call"), kit.other(first)
    before = match.view(second)
    assert match.to_move == (0, 1)

    match.play(first, moves[first])
    assert (match.to_move, match.view(second)) == ((second,), before)
    assert [x.text for x in match.latest(second) + match.latest(None)] == ["", ""]
    with pytest.raises(OutOfTurn):
        match.play(first, "cash")

    match.play(second, moves[second])
    assert match.state == kit.State(("over",), (("e2", "cash"), ("e1", moves)))


@pytest.mark.parametrize("holder", kit.SEATS)
@pytest.mark.parametrize("quitter", kit.SEATS)
def test_a_resignation_drops_a_held_move(holder, quitter):
    match = played(Notes(), (0, "cash"), (holder, "Call"), (quitter, "resign"))
    assert (match.result.winner, match.to_move) == (kit.other(quitter), ())
    assert (match.state.held, match.state.data) == (None, (("e2", "cash"),))


@pytest.mark.parametrize(("loser", "winner"), [(1, 0), (None, None)])
def test_an_end_from_outside_overrules_the_games_own_winner(loser, winner):
    match = played(NestedNotes(), (0, "bid 1"))
    match.end(Ending("timeout", loser))
    assert match.result == kit.Result(winner, (0, 0))


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        (Notes(), [(0, "cash"), (1, "Call")]),
        (Notes(), [(0, "cash"), (1, "resign")]),
        (NestedNotes(), [(0, "bid 1")]),
        (NestedNotes(), [(0, "fold")]),
    ],
)
def test_starting_again_leaves_nothing_of_the_last_game(game, moves):
    match = played(game, *moves)
    match.start_again()
    assert (match.state, match.result) == (game.start(), None)


def test_the_payoff_is_seat_0s():
    class Told(Notes):
        def winner(self, data):
            return data

    assert [Told().payoff(winner) for winner in (0, None, 1)] == [1, 0, -1]


def test_a_view_from_outside_must_give_legal_moves():
    assert Notes().read_view({"moves": ["a"]}) == {"moves": ["a"]}
    for view in ({}, {"moves": []}):
        with pytest.raises(kit.BadPosition):
            Notes().read_view(view)


@pytest.mark.parametrize("option", ["x", "preset"])
def test_a_game_without_options_says_so(option):
    game = Notes()
    assert (game.options, game.preset) == ({}, None)
    assert game.schema.describe() == {"options": [], "presets": []}
    with pytest.raises(kit.BadOptions, match=f'no option "{option}". This game has none'):
        Notes({option: "1"})


class WithOptions(Notes):
    schema = kit.OptionSchema(
        [kit.Number("bonus", "Bonus", 0, -5, 5), kit.Choice("deck", "Deck", "Big", ["Big", "toy"])],
        [kit.Preset("Easy", "Easy", {"bonus": 5})],
    )

    def __init__(self, options=None):
        super().__init__(options)
        self.bonus = self.options["bonus"]


def test_options_may_be_negative_or_have_capital_letters():
    game = WithOptions({"bonus": "-2", "deck": "BIG"})
    assert (game.bonus, game.options["deck"], game.preset) == (-2, "Big", None)
    assert WithOptions({"preset": "easy"}).bonus == 5
    assert WithOptions({"bonus": 5}).preset == "Easy"
    assert game.schema.describe()["options"][1]["choices"][1] == {"name": "toy", "label": "Toy"}


@pytest.mark.parametrize(
    ("default", "values", "cause"),
    [(9, {}, 'not "9"'), (1, {"dice": 7}, 'not "7"'), (1, {"die": 2}, 'no option "die"')],
)
def test_a_schema_that_refuses_its_own_values_cannot_be_made(default, values, cause):
    with pytest.raises(kit.BadOptions, match=cause):
        kit.OptionSchema(
            [kit.Number("dice", "Dice", default, 1, 5)], [kit.Preset("a", "A", values)]
        )


def test_the_kit_imports_no_game_and_no_slow_library():
    code = "import sys, facedown.kit; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    slow = {"numpy", "numba", "scipy", "pydantic", "sqlalchemy", "rich", "typer", "openpyxl"}
    assert not [x for x in run.stdout.split() if x in slow or x.startswith("facedown.games.")]
