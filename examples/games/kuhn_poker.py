"""The smallest poker in which it pays to bluff. Try it with `facedown play kuhn_poker.py`."""

from typing import NamedTuple

from facedown import kit
from facedown.kit import AT_ONCE, CHANCE, Action, Automaton, Chance, Event, Input, Row

DECK = ("J", "Q", "K")  # From low to high.


class Table(NamedTuple):
    cards: tuple[str, ...] = ()  # By seat. Each is its owner's secret.
    betting: tuple[str, ...] = ()  # The moves so far. The seats take turns.

    @property
    def mover(self) -> kit.Seat:
        return len(self.betting) % 2

    @property
    def stakes(self) -> list[int]:
        """The chips that each seat has put in: the ante, and one for a bet or a call."""
        return [1 + sum(x in ("bet", "call") for x in self.betting[s::2]) for s in kit.SEATS]


def undealt(table: Table) -> Chance:
    return Chance([card for card in DECK if card not in table.cards])


DEALT = Event("e1", "a card is dealt", CHANCE, secret=True)
CHECKS = Event("e2", "the mover checks", word="check")
BETS = Event("e3", "the mover bets a chip", word="bet")
CALLS = Event("e4", "the mover calls", word="call")
FOLDS = Event("e5", "the mover folds", word="fold")

both_dealt = Input[Table]("x1", "both seats have a card", "cards", lambda t, _: len(t.cards) == 2)
take = Action[Table](
    "z1", "take the card", "cards", lambda t, e: t._replace(cards=(*t.cards, e.text))
)
note = Action[Table](
    "z2", "note the move", "betting", lambda t, e: t._replace(betting=(*t.betting, e.text))
)

FLOW = Automaton[Table](
    start="dealing",
    slots={"dealing": undealt, "opening": 0, "checked": 1, "answering": lambda t: t.mover},
    rows=(
        Row("dealing", DEALT, do=(take,), to="dealt"),
        Row("dealt", AT_ONCE, when=(~both_dealt,), to="dealing"),
        Row("dealt", AT_ONCE, when=(both_dealt,), to="opening"),
        Row("opening", CHECKS, do=(note,), to="checked"),
        Row("checked", CHECKS, do=(note,), to="over"),
        Row(("opening", "checked"), BETS, do=(note,), to="answering"),
        Row("answering", CALLS, do=(note,), to="over"),
        Row("answering", FOLDS, do=(note,), to="over"),
    ),
)


class KuhnPoker(kit.Game[Table]):
    """Three cards, one each, and one chip to bet.

    The deck is a jack, a queen and a king. Each player puts a chip in the pot and is dealt a
    card. The first player checks or bets a chip, and after a check so does the second.

    A bet is called or folded. If nobody folds, the higher card takes the pot.
    """

    flow = FLOW
    layout = (
        kit.Cards("cards", by_seat=True),
        kit.Value("stakes", "In the pot", by_seat=True),
        kit.Value("betting"),
        kit.Value("won", "Chips won", by_seat=True),
    )

    def set_up(self) -> Table:
        return Table()

    def view(self, state: kit.State[Table], seat: kit.Seat | None) -> kit.Json:
        table = state.data
        view: kit.Json = {
            "cards": kit.hide_others(table.cards, seat),
            "stakes": table.stakes,
            "betting": list(table.betting),
        }
        if state.phase == "over" and not state.stopped:  # Played out, and not resigned.
            view["won"] = [self.payoff(table), -self.payoff(table)]
            if "fold" not in table.betting:
                view["cards"] = list(table.cards)
        return view

    def legal(self, view: kit.Json) -> list[str]:
        return ["call", "fold"] if "bet" in view["betting"] else ["check", "bet"]

    def winner(self, data: Table) -> kit.Seat:
        if "fold" in data.betting:
            return data.mover  # The turn has passed to the seat that did not fold.
        return max(kit.SEATS, key=lambda seat: DECK.index(data.cards[seat]))

    def payoff(self, data: Table) -> int:
        """The winner gains the loser's stake."""
        return -data.stakes[0] if self.winner(data) else data.stakes[1]


GAME = kit.GameSpec(KuhnPoker, title="Kuhn poker")
