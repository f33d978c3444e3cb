"""Liar's Dice with one die each. Try it with `facedown play liars_dice.py`."""

from typing import NamedTuple

from facedown import kit
from facedown.kit import AT_ONCE, CHANCE, Action, Automaton, Chance, Event, Input, Row


class Table(NamedTuple):
    sides: int
    dice: tuple[int, ...] = ()  # By seat. Each is its owner's secret.
    bids: tuple[str, ...] = ()  # Such as "2 x 5": two dice show a five. The seats take turns.

    @property
    def mover(self) -> kit.Seat:
        return len(self.bids) % 2

    @property
    def bid_is_true(self) -> bool:
        count, face = map(int, self.bids[-1].split(" x "))
        return sum(die in (face, self.sides) for die in self.dice) >= count


def faces(table: Table) -> Chance:
    return Chance([str(face) for face in range(1, table.sides + 1)])


def add_die(table: Table, signal: kit.Signal) -> Table:
    return table._replace(dice=(*table.dice, int(signal.text)))


def add_bid(table: Table, signal: kit.Signal) -> Table:
    return table._replace(bids=(*table.bids, signal.text))


ROLLS = Event("e1", "a die is rolled", CHANCE, secret=True)
BIDS = Event("e2", "the mover bids")
CALLS = Event("e3", "the mover calls the bid a lie", word="liar")

both_rolled = Input[Table]("x1", "both seats have a die", "dice", lambda t, _: len(t.dice) == 2)
cover = Action[Table]("z1", "cover the die", "dice", add_die)
note = Action[Table]("z2", "note the bid", "bids", add_bid)

FLOW = Automaton[Table](
    start="rolling",
    slots={"rolling": faces, "bidding": lambda table: table.mover},
    rows=(
        Row("rolling", ROLLS, do=(cover,), to="rolled"),
        Row("rolled", AT_ONCE, when=(~both_rolled,), to="rolling"),
        Row("rolled", AT_ONCE, when=(both_rolled,), to="bidding"),
        Row("bidding", BIDS, do=(note,), to="bidding"),
        Row("bidding", CALLS, to="over"),
    ),
)


class LiarsDice(kit.Game[Table]):
    """Roll a secret die, bid on what both dice show, and catch the other player in a lie.

    A bid such as "2 x 5" says that two dice show a five. The highest face is wild. Each bid
    needs a higher count than the last, or the same count and a higher face.

    Or call "liar". The bidder wins if the bid was true, and the caller wins if it was not.
    """

    flow = FLOW
    schema = kit.OptionSchema((kit.Number("sides", "Sides of a die", default=6, low=2, high=6),))
    layout = (kit.Dice("dice", by_seat=True), kit.Value("bids"))

    def set_up(self) -> Table:
        return Table(self.options["sides"])

    def view(self, state: kit.State[Table], seat: kit.Seat | None) -> kit.Json:
        table = state.data
        view = {"dice": kit.hide_others(table.dice, seat), "bids": list(table.bids)}
        if state.phase == "over" and not state.stopped:  # By a call, and not by resigning.
            return view | {"dice": list(table.dice), "bid_was_true": table.bid_is_true}
        return view

    def legal(self, view: kit.Json) -> list[str]:
        sides = self.options["sides"]
        bids = [f"{count} x {face}" for count in (1, 2) for face in range(1, sides + 1)]
        if not view["bids"]:
            return bids
        return [*bids[bids.index(view["bids"][-1]) + 1 :], "liar"]

    def winner(self, data: Table) -> kit.Seat:
        caller = data.mover
        return kit.other(caller) if data.bid_is_true else caller


GAME = kit.GameSpec(LiarsDice, title="Liar's Dice", seats=("Bid first", "Bid second"))
