"""A game for Facedown. It works as it is: change one thing, check it, and play again.

`facedown check-game` explains what is wrong with this file, and `facedown play` with
`--trace all` shows each row of its table as it runs.

Some things to try first: let a true boast score triple, make big fish rare with
`Chance(outcomes, weights)`, or let a player throw a fish back and cast again.
"""

from typing import NamedTuple

from facedown import kit
from facedown.kit import AT_ONCE, CHANCE, Action, Automaton, Chance, Event, Input, Row

# 1. The data: all that there is to know about a game in play, secrets included. It is immutable,
# so use tuples and not lists, and make a changed copy with `_replace`.


class Table(NamedTuple):
    biggest: int  # The size of the biggest fish in the lake.
    fish: tuple[int, ...] = ()  # By seat. Each is its owner's secret until it is measured.
    boasts: tuple[int, ...] = ()  # By seat.
    measured: tuple[bool, ...] = ()  # By seat, once its boast has had a reply.
    coins: tuple[int, int] = (0, 0)

    @property
    def teller(self) -> kit.Seat:
        """Whose story it is. The seats are 0 and 1."""
        return len(self.measured)


# 2. The events: what can happen. Moves and chance outcomes are text, which arrives as
# `signal.text`. Nobody else's log shows the text of a secret event. Where a state takes
# several events, `word` is the first word of the moves that mean this one.

CATCHES = Event("e1", "a fish is caught", CHANCE, secret=True)
BOASTS = Event("e2", "the teller boasts")
BELIEVES = Event("e3", "the listener believes it", word="believe")
MEASURES = Event("e4", "the listener measures the fish", word="measure")

# 3. The inputs, which are yes-or-no questions, and the actions, which return new data. Each has
# an id, its words for the log, the thing that it is about, and a function. Both seats see the
# answers in the log, so ask about a secret only as it comes out.


def keep_fish(table: Table, signal: kit.Signal) -> Table:
    return table._replace(fish=(*table.fish, int(signal.text)))


def note_boast(table: Table, signal: kit.Signal) -> Table:
    return table._replace(boasts=(*table.boasts, int(signal.text.removeprefix("boast "))))


def pay_boast(table: Table, signal: kit.Signal) -> Table:
    coins = list(table.coins)
    coins[table.teller] += table.boasts[-1]
    return table._replace(coins=(coins[0], coins[1]))


def note_reply(table: Table, signal: kit.Signal) -> Table:
    return table._replace(measured=(*table.measured, signal.event is MEASURES))


is_true = Input[Table]("x1", "the boast is true", "fish", lambda t, _: t.fish[-1] == t.boasts[-1])
both_told = Input[Table]("x2", "both have boasted", "story", lambda t, _: len(t.boasts) == 2)

keep = Action[Table]("z1", "hide the fish", "fish", keep_fish)
note = Action[Table]("z2", "note the boast", "story", note_boast)
pay = Action[Table]("z3", "pay the teller the boast", "coins", pay_boast)
finish = Action[Table]("z4", "end this story", "story", note_reply)

# 4. The automaton: the order of play. The game, its log and its diagram all come from it.


def cast(table: Table) -> Chance:
    """What may be caught. Facedown draws one of the outcomes, so a game never uses `random`."""
    return Chance([str(size) for size in range(1, table.biggest + 1)])


FLOW = Automaton[Table](
    start="casting",
    ends=("over",),
    # What each state waits for: chance, a seat, or `kit.BOTH` for two unseen moves at once.
    slots={
        "casting": cast,
        "boasting": lambda table: table.teller,
        "listening": lambda table: kit.other(table.teller),
    },
    # In a state, on an event, `when` the inputs agree (~ is "not"): `do` these, and go `to` there.
    rows=(
        Row("casting", CATCHES, do=(keep,), to="boasting"),
        Row("boasting", BOASTS, do=(note,), to="listening"),
        Row("listening", BELIEVES, do=(pay, finish), to="told"),
        Row("listening", MEASURES, when=(is_true,), do=(pay, pay, finish), to="told"),
        Row("listening", MEASURES, when=(~is_true,), do=(finish,), to="told"),
        Row("told", AT_ONCE, when=(~both_told,), to="casting"),
        Row("told", AT_ONCE, when=(both_told,), to="over"),
    ),
)

# 5. The game: what each seat sees, what it may do, and who wins. Players read the docstring.


class MyGame(kit.Game[Table]):
    """Catch a fish, boast of its size, and hope that nobody has a ruler.

    Each player in turn catches a fish that the other cannot see, and boasts that it is as big
    as it really is, or bigger. The other player believes the boast or measures the fish.

    A boast that is believed earns its size in coins. One that is measured earns double if it
    is true, and nothing if it is not. The richer player wins, and the bigger the lead the better.
    """

    name = "fish_story"  # In records and links.
    flow = FLOW
    # Players choose options in the browser, or with `-o biggest=3`.
    schema = kit.OptionSchema((kit.Number("biggest", "Biggest fish", default=6, low=2, high=6),))
    # How the board draws keys of the view. There are also `kit.Cards` and `kit.Grid`.
    layout = (
        kit.Dice("fish", by_seat=True),
        kit.Value("boasts", "Boast", by_seat=True),
        kit.Value("measured", by_seat=True),
    )

    def set_up(self) -> Table:
        return Table(self.options["biggest"])

    def view(self, state: kit.State[Table], seat: kit.Seat | None) -> kit.Json:
        """All that a seat has seen so far, and no more. A spectator's seat is None."""
        table = state.data
        fish = kit.hide_others(table.fish, seat)  # None is drawn covered.
        for owner, measured in enumerate(table.measured):
            if measured:
                fish[owner] = table.fish[owner]
        return {"fish": fish, "boasts": list(table.boasts), "measured": list(table.measured)}

    def legal(self, view: kit.Json) -> list[str]:
        """The moves of the seat that is to move. It gets only the view, so it cannot leak."""
        if len(view["boasts"]) > len(view["measured"]):
            return ["believe", "measure"]
        return [f"boast {size}" for size in range(view["fish"][-1], self.options["biggest"] + 1)]

    def scores(self, data: Table) -> tuple[int, int]:
        return data.coins

    def winner(self, data: Table) -> kit.Seat | None:
        first, second = data.coins
        return None if first == second else 0 if first > second else 1

    def payoff(self, data: Table) -> int:
        """What seat 0 gains, which the expert plays for. Without it, a win is 1 and a loss -1."""
        return data.coins[0] - data.coins[1]


# Facedown looks for this name.
GAME = kit.GameSpec(MyGame, title="Fish Story", score="Coins")
