"""Poker with six cards and two rounds of betting. Try it with `facedown play leduc_poker.py`."""

from typing import NamedTuple

from facedown import kit
from facedown.kit import AT_ONCE, CHANCE, Action, Automaton, Chance, Event, Input, Row

RANKS = ("J", "Q", "K")  # From low to high. The deck has two of each.
RAISE_SIZES = (2, 4)  # By round.
MOST_RAISES = 2  # In one round.


class Table(NamedTuple):
    cards: tuple[str, ...] = ()  # By seat. Each is its owner's secret.
    board: str | None = None  # The public card.
    rounds: tuple[tuple[str, ...], ...] = ((),)  # The moves of each round of betting so far.
    stakes: tuple[int, int] = (1, 1)  # The chips that each seat has put in.

    @property
    def mover(self) -> kit.Seat:
        return len(self.rounds[-1]) % 2


def undealt(table: Table) -> Chance:
    seen = (*table.cards, table.board)
    return Chance(RANKS, weights=[2 - seen.count(rank) for rank in RANKS])


def note_move(table: Table, signal: kit.Signal) -> Table:
    return table._replace(rounds=(*table.rounds[:-1], (*table.rounds[-1], signal.text)))


def match_stakes(table: Table, signal: kit.Signal) -> Table:
    return table._replace(stakes=(max(table.stakes), max(table.stakes)))


def raise_stake(table: Table, signal: kit.Signal) -> Table:
    low = max(table.stakes)
    high = low + RAISE_SIZES[len(table.rounds) - 1]
    return table._replace(stakes=(low, high) if signal.seat else (high, low))


def turn_up(table: Table, signal: kit.Signal) -> Table:
    return table._replace(board=signal.text, rounds=(*table.rounds, ()))


DEALT = Event("e1", "a card is dealt", CHANCE, secret=True)
TURNED = Event("e2", "the public card is turned up", CHANCE)
CHECKS = Event("e3", "the mover checks", word="check")
RAISES = Event("e4", "the mover raises", word="raise")
CALLS = Event("e5", "the mover calls", word="call")
FOLDS = Event("e6", "the mover folds", word="fold")

both_dealt = Input[Table]("x1", "both seats have a card", "cards", lambda t, _: len(t.cards) == 2)
last_round = Input[Table]("x2", "the public card is up", "cards", lambda t, _: bool(t.board))

take = Action[Table](
    "z1", "take the card", "cards", lambda t, e: t._replace(cards=(*t.cards, e.text))
)
show = Action[Table]("z2", "show the card", "cards", turn_up)
note = Action[Table]("z3", "note the move", "betting", note_move)
match = Action[Table]("z4", "match the other's chips", "pot", match_stakes)
add = Action[Table]("z5", "match them and add a raise", "pot", raise_stake)

FLOW = Automaton[Table](
    start="dealing",
    slots={
        "dealing": undealt,
        "opening": 0,
        "checked": 1,
        "raised": lambda table: table.mover,
        "turning": undealt,
    },
    rows=(
        Row("dealing", DEALT, do=(take,), to="dealt"),
        Row("dealt", AT_ONCE, when=(~both_dealt,), to="dealing"),
        Row("dealt", AT_ONCE, when=(both_dealt,), to="opening"),
        Row("opening", CHECKS, do=(note,), to="checked"),
        Row("checked", CHECKS, do=(note,), to="level"),
        Row(("opening", "checked", "raised"), RAISES, do=(note, add), to="raised"),
        Row("raised", CALLS, do=(note, match), to="level"),
        Row("raised", FOLDS, do=(note,), to="over"),
        Row("level", AT_ONCE, when=(~last_round,), to="turning"),
        Row("level", AT_ONCE, when=(last_round,), to="over"),
        Row("turning", TURNED, do=(show,), to="opening"),
    ),
)


class LeducPoker(kit.Game[Table]):
    """One secret card each, one public card, and two rounds of betting.

    The deck has two jacks, two queens and two kings. Each player puts a chip in the pot and is
    dealt a card. A round of betting follows, then a public card, then another round.

    The first player starts both rounds. A raise is 2 chips in the first round and 4 in the
    second, and a round has at most two. A raise is called, raised or folded.

    If nobody folds, a card that pairs the public card takes the pot, or else the higher card.
    """

    flow = FLOW
    layout = (
        kit.Cards("cards", by_seat=True),
        kit.Cards("board", "Public card"),
        kit.Value("stakes", "In the pot", by_seat=True),
        kit.Value("betting", "Rounds of betting"),
        kit.Value("won", "Chips won", by_seat=True),
    )

    def set_up(self) -> Table:
        return Table()

    def view(self, state: kit.State[Table], seat: kit.Seat | None) -> kit.Json:
        table = state.data
        view: kit.Json = {
            "cards": kit.hide_others(table.cards, seat),
            "board": table.board,
            "stakes": list(table.stakes),
            "betting": [list(moves) for moves in table.rounds],
        }
        if state.phase == "over" and not state.stopped:  # Played out, and not resigned.
            view["won"] = [self.payoff(table), -self.payoff(table)]
            if "fold" not in table.rounds[-1]:
                view["cards"] = list(table.cards)
        return view

    def legal(self, view: kit.Json) -> list[str]:
        raises = view["betting"][-1].count("raise")
        if not raises:
            return ["check", "raise"]
        return ["call", "raise", "fold"] if raises < MOST_RAISES else ["call", "fold"]

    def winner(self, data: Table) -> kit.Seat | None:
        if "fold" in data.rounds[-1]:
            return data.mover  # The turn has passed to the seat that did not fold.
        hands = [(card == data.board, RANKS.index(card)) for card in data.cards]
        return None if hands[0] == hands[1] else hands.index(max(hands))

    def payoff(self, data: Table) -> int:
        """The winner gains the loser's stake."""
        winner = self.winner(data)
        return 0 if winner is None else -data.stakes[0] if winner else data.stakes[1]


GAME = kit.GameSpec(LeducPoker, title="Leduc poker")
