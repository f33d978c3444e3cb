"""Games that are broken as students break them. Each gives its message and its shortest game."""

import sys
import threading
from typing import NamedTuple

import pytest

from facedown import registry
from facedown.errors import BadOptions
from facedown.testing import assert_sound, check_game, findings
from facedown.testing.rules import seat_and_text
from tests.testing.edits import EXAMPLES, edited

HAND, DICE, KUHN = "which_hand", "liars_dice", "kuhn_poker"
LEGAL = 'return ["left", "right"]'
ROUNDS = '"rounds": rounds'
FACES = "Chance([str(face) for face in range(1, table.sides + 1)])"
ADD_DIE = "    return table._replace(dice=(*table.dice, int(signal.text)))"
ADD_BID = "    return table._replace(bids=(*table.bids, signal.text))"
OWN_DIE = "kit.hide_others(table.dice, seat)"
HIDING = 'Row("hiding", HIDES, do=(hide,), to="guessing"),'
IMPORT = "from facedown import kit\n"
TWO_FINDS = "left, left, left, left"


class Case(NamedTuple):
    example: str
    edits: tuple[str, ...]
    says: str
    game: str | None  # Its moves and outcomes, or ... for any game.
    line: str | None = None  # Part of the source line that is pointed at.


def weighted(weights):
    return (FACES, f'Chance(["1", "2", "3"], {weights})')


def importing(module):
    return (IMPORT, f"import {module}\n{IMPORT}")


CASES = {
    "state with no row": Case(
        HAND, ('(decided,), to="over"', '(decided,), to="finished"'),
        "The state finished has no row", TWO_FINDS,
    ),
    "misspelt target": Case(
        HAND, ('to="guessing"', 'to="guesing"'), "Are guesing and guessing one state", "left"
    ),
    "misspelt slot": Case(
        HAND, ('"guessing": 0', '"Guessing": 0'), "Are Guessing and guessing one state", "left"
    ),
    "no slot": Case(HAND, (', "guessing": 0', ""), "The state guessing has no slot", "left"),
    "seat 2": Case(HAND, ('"guessing": 0', '"guessing": 2'), "guessing gives 2.", "left"),
    "no comma": Case(HAND, ("do=(hide,)", "do=(hide)"), "In row 1, `when` must be a tuple", None),
    "overlapping guards": Case(
        HAND, ("when=(~decided,), ", ""), "rows 3 and 4 both take ε [x1]", TWO_FINDS
    ),
    "incomplete guards": Case(
        HAND, ('Row("shown", AT_ONCE, when=(~decided,), to="hiding"),', ""),
        "no row takes ε [¬x1]", "left, left",
    ),
    "move with no row": Case(
        KUHN, ('["check", "bet"]', '["check", "bet", "raise"]'),
        "the state opening has no row for 'raise'", "J, Q, raise",
    ),
    "rounds are not kept": Case(
        HAND, ('Table("", (*t.rounds, (t.coin, e.text)))', 'Table("")'),
        "the moves from number 1 on lead back", "left, left",
    ),
    "the same bid again": Case(
        DICE, ('["bids"][-1]) + 1 :]', '["bids"][-1]) :]'),
        "still going on after 2000 moves", ...,
    ),
    "dice are not kept": Case(
        DICE, (ADD_DIE, "    return table._replace(dice=(int(signal.text),))"),
        "no moves and no luck lead to an end", "",
    ),
    "loop of AT_ONCE rows": Case(
        HAND, ('(~decided,), to="hiding"', '(~decided,), do=(hide,), to="shown"'),
        "go round and round through shown", "left, left",
    ),
    "no legal move": Case(
        DICE, (', "liar"]', "]"), "turn of seat 1, but `legal` gives no move", "1, 1, 2 x 2"
    ),
    "legal returns nothing": Case(HAND, (LEGAL, "pass"), "`legal` returns None", ""),
    "numbers as moves": Case(HAND, (LEGAL, "return [0, 1]"), "`legal` lists 0.", "", "def legal"),
    "resign as a move": Case(HAND, (LEGAL, 'return ["left", "Resign"]'), 'lists "resign"', ""),
    "refused move": Case(
        HAND, (LEGAL, f'{LEGAL}\n\n    def check(self, view, move):\n        if move != "left":\n'
               '            raise kit.IllegalMove("No.")'),
        '"right" is listed by `legal`, but it is refused: No.', "right", "raise kit.IllegalMove",
    ),
    "move that is read as another": Case(
        HAND, (LEGAL, f"{LEGAL}\n\n    def parse(self, view, text):\n        return 'left'"),
        '`parse` reads it as "left"', "right",
    ),
    "action with no return": Case(
        DICE, (ADD_BID, ADD_BID.replace("return ", "")),
        "The action z2 returns None", "1, 1, 1 x 1", "def add_bid",
    ),
    "append to the data": Case(
        DICE, (ADD_BID, "    table.bids.append(signal.text)\n    return table",
               'Table(self.options["sides"])', 'Table(self.options["sides"], (), [])'),
        "change the data in place", "1, 1, 1 x 1", "table.bids.append",
    ),
    "write into the data": Case(
        DICE, (ADD_BID, "    table.bids[:] = [signal.text]\n    return table",
               'Table(self.options["sides"])', 'Table(self.options["sides"], (), [])'),
        "change the data in place", "1, 1, 1 x 1", "table.bids[:] =",
    ),
    "random": Case(
        DICE, (*importing("random"), "int(signal.text)", "random.randint(1, 6)"),
        "draw their own luck", "1", "random.randint",
    ),
    "shuffle in set_up": Case(
        HAND, (*importing("random"), "return Table()", "return Table(random.Random())"),
        "draw their own luck", "", "random.Random()",
    ),
    "clock": Case(
        DICE, (*importing("time"), "int(signal.text)", "int(time.time()) % 6 + 1"),
        "read the clock", "1", "time.time()",
    ),
    "global": Case(
        DICE, (IMPORT, f"{IMPORT}made = 0\n",
               ADD_BID, f"    global made\n    made += 1\n{ADD_BID}"),
        "change `made`, which all games share", "1, 1, 1 x 1", "made += 1",
    ),
    "self": Case(
        HAND, (LEGAL, f"self.asked += 1\n        {LEGAL}\n\n    asked = 0"),
        "change `self.asked`", "", "self.asked += 1",
    ),
    "view shares a list": Case(
        DICE, ('"bids": list(table.bids)', '"bids": table.bids',
               "(*table.bids, signal.text)", "[*table.bids, signal.text]"),
        "hands out the game's own ['1 x 1']", "1, 1, 1 x 1", "def view",
    ),
    "thirds": Case(DICE, weighted("[0.3, 0.3, 0.3]"), "add up to 0.9, and not", "", "def faces"),
    "negative weight": Case(DICE, weighted("[2, -1, 0]"), "from 0 up", ""),
    "too few weights": Case(DICE, weighted("[1, 1]"), "one weight for each outcome", ""),
    "numbers as outcomes": Case(DICE, (FACES, "Chance(range(1, 7))"), "the outcome 1.", ""),
    "deck runs out": Case(KUHN, ('("J", "Q", "K")', '("J",)'), "at least one outcome", "J"),
    "set in the view": Case(HAND, (ROUNDS, f'"hands": {{1}}, {ROUNDS}'), "The view has {1},", ""),
    "spectator": Case(
        DICE, (OWN_DIE, "table.dice[seat]"), "crashes for a spectator", "1, 1", "table.dice[seat]"
    ),
    "resignation": Case(
        DICE, (" and not state.stopped", ""), "IndexError", "1, 1, resign", "self.bids[-1]"
    ),
    "winner is a bool": Case(
        HAND, ("data.wins.index(2)", "data.wins[1] == 2"), "`winner` returns False", TWO_FINDS
    ),
    "one score": Case(HAND, ("return data.wins\n", "return 0\n"), "`scores` returns 0", ""),
    "payoff of the wrong seat": Case(
        KUHN, ("-data.stakes[0] if", "data.stakes[0] if"),
        "`payoff` returns 1 where `winner` returns 1", "J, Q, check, check", "def payoff",
    ),
    "agent": Case(
        HAND, ('score="Rounds won"', 'agents={"classic": lambda turn: "up"}'),
        "The agent classic answers 'up' for seat 1", "",
    ),
    "misspelt layout": Case(DICE, ('Value("bids")', 'Value("bid")'), 'layout names "bid"', None),
    "crash": Case(
        DICE, ('.split(" x ")', '.split(" X ")'), "ValueError", "1, 1, 1 x 1, liar", '" X "'
    ),
    "exit": Case(DICE, (ADD_BID, "    raise SystemExit"), "SystemExit", "1, 1, 1 x 1", "raise"),
    "syntax error": Case(HAND, ("-> Table:", ""), "SyntaxError", None),
    "secret move in the view": Case(
        HAND, (" if seat == 1 else None", ""),
        'seat 0 can tell "left" from "right" by view["coin"]', "left",
    ),
    "secret move in a later round": Case(
        HAND, ("if seat == 1", "if seat == 1 or rounds"), "seat 0 can tell", "left, left, left"
    ),
    "secret for spectators": Case(HAND, ("seat == 1", "seat != 0"), "a spectator can tell", "left"),
    "secret in the scores": Case(
        HAND, ("return data.wins\n", "return len(data.coin), 0\n"), "by the scores", "left"
    ),
    "both dice in the view": Case(
        DICE, (OWN_DIE, "None if seat is None else list(table.dice)"),
        'each seat can tell "1" from "2" by view["dice"]', "1, 1",
    ),
    "their sum": Case(DICE, (OWN_DIE, f'{OWN_DIE}, "sum": sum(table.dice)'), '["sum"]', "1, 1"),
    "move not marked": Case(HAND, (", secret=True", ""), "Give the event secret=True", "left"),
    "deal not marked": Case(KUHN, (", secret=True", ""), "Give the event secret=True", "J, Q"),
    "guard reads the secret move": Case(
        HAND, (
            "\n\nclass WhichHand",
            'is_left = Input("x2", "it is on the left", "coin", lambda t, e: e.text == "left")\n'
            "\n\nclass WhichHand",
            HIDING,
            HIDING.replace("do=", "when=(is_left,), do=")
            + HIDING.replace("do=", "when=(~is_left,), do="),
        ),
        "its log differs at x2 (it is on the left)", "left", "is_left =",
    ),
    "guard reads a die later": Case(
        DICE, (
            "FLOW = ",
            'is_true = Input("x2", "the bid is true", "dice", lambda t, e: t.bid_is_true)\nFLOW = ',
            'do=(note,), to="bidding"),',
            'do=(note,), to="bid"), Row("bid", AT_ONCE, when=(is_true,), to="bidding"),'
            'Row("bid", AT_ONCE, when=(~is_true,), to="bidding"),',
        ),
        "its log differs at x2 (the bid is true)", ...,
    ),
}  # fmt: skip


@pytest.fixture
def check(tmp_path):
    def check(text, options=None, positions=200):
        (tmp_path / "mine.py").write_text(text, "utf-8")
        report = check_game(tmp_path / "mine.py", options, positions=positions)
        registry.forget(report.game)
        return report

    return check


def moves_of(fault):
    return None if fault.game is None else ", ".join(seat_and_text(x)[1] for x in fault.game)


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_fault_is_explained_with_its_shortest_game(check, case):
    text = edited(case.example, *case.edits)
    report = check(text, {"sides": 2} if case.example == DICE else None)
    (fault, *_others) = [x for x in report.faults if case.says in x.message] or [None]
    assert fault, report.explain()
    assert case.game is ... or moves_of(fault) == case.game
    if case.line:
        assert case.line in fault.source.text
        assert fault.source.file == "mine.py"
        assert text.splitlines()[fault.source.line - 1].strip() == fault.source.text


@pytest.mark.parametrize("loop", ["while True: pass", "while True: time.sleep(0.01)"])
def test_a_loop_with_no_way_out_is_stopped_at_its_line(check, monkeypatch, loop):
    monkeypatch.setitem(findings.Findings.at.__wrapped__.__kwdefaults__, "seconds", 0.3)
    running = set(sys._current_frames())
    (fault,) = check(edited(DICE, *importing("time"), ADD_BID, f"    {loop}")).faults
    assert (fault.kind, moves_of(fault), fault.source.text) == ("hang", "1, 1, 1 x 1", loop)
    for thread in threading.enumerate():
        if thread.ident not in running:
            thread.join()


def test_a_fault_beyond_the_breadth_first_search_is_found_in_a_random_game(check):
    deep = f"    assert len(table.bids) < 5\n{ADD_BID}"
    (fault,) = check(edited(DICE, ADD_BID, deep), positions=1000).faults
    assert len(fault.game) == 2 + 6


BOTH_CHOOSE = (
    *('{"hiding": 1, "guessing": 0}', '{"hiding": kit.BOTH}', HIDING, ""),
    *('Row("guessing", GUESSES', 'Row("hiding", HIDES', "(t.coin, e.text)", "e.moves"),
)
FAIR = {
    "both choose at once": (HAND, *BOTH_CHOOSE),
    "two secret moves are opened together": (HAND, 'guessed")', 'guessed", secret=True)'),
    "all are told who has the higher card": (
        *(KUHN, '"stakes": table.stakes'),
        '"stakes": table.stakes, "higher": max(table.cards) == table.cards[0]',
    ),
    "a deck of two, so that one card tells the other": (KUHN, '"J", "Q", "K"', '"J", "Q"'),
    "a generator with a fixed seed": (
        *(HAND, *importing("random"), LEGAL),
        'return random.Random(1).sample(["left", "right"], 2)',
    ),
    "a cache": (
        *(HAND, IMPORT, f"{IMPORT}known = {{}}\n", LEGAL),
        'return list(known.setdefault(len(view["rounds"]), ("left", "right")))',
    ),
}


@pytest.mark.parametrize("edits", FAIR.values(), ids=FAIR)
def test_fair_rules_raise_no_alarm(check, edits):
    report = check(edited(*edits))
    assert report.faults == []
    assert report.exhaustive


def test_a_move_that_lies_face_down_must_not_show(check):
    held = f'"held": state.held and state.held.text, {ROUNDS}'
    (fault,) = check(edited(HAND, *BOTH_CHOOSE, ROUNDS, held)).faults
    assert (fault.kind, moves_of(fault)) == ("secret", "left")


def test_it_says_what_each_seat_can_learn():
    rows = check_game(EXAMPLES / "which_hand.py").knowledge
    assert {row.label(): row.sights for row in rows} == {
        "In the view: coin": ("no", "own", "no"),
        "In the view: rounds": ("yes", "yes", "yes"),
        "Scores": ("yes", "yes", "yes"),
        "In the log: e1 the coin is hidden": ("end", "own", "end"),
        "In the log: e2 a hand is guessed": ("yes", "yes", "yes"),
    }
    registry.forget(HAND)


def test_dice_that_lie_face_down_are_not_seen(check):
    rows = check(edited(DICE), {"sides": 2}).knowledge
    assert rows[0][1:] == ("dice", ("own", "own", "end"))


def test_a_secret_that_may_come_out_in_play_is_not_called_seen(check):
    called = f"list(table.dice) if len(table.bids) > 1 else {OWN_DIE}"
    rows = check(edited(DICE, OWN_DIE, called), {"sides": 2}).knowledge
    assert rows[0][1:] == ("dice", ("own", "own", "part"))


def test_pytest_gets_the_explanation(tmp_path):
    (tmp_path / "mine.py").write_text(edited(HAND, ", secret=True", ""), "utf-8")
    with pytest.raises(AssertionError, match=r"(?s)secret=True.*1\. seat 1: left"):
        assert_sound(tmp_path / "mine.py")
    with pytest.raises(BadOptions):
        assert_sound(tmp_path / "mine.py", {"sides": 3})
    registry.forget(HAND)
