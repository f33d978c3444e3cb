"""A whole game in one file. Try it with `facedown play which_hand.py`."""

from typing import NamedTuple

from facedown import kit
from facedown.kit import AT_ONCE, Action, Automaton, Event, Input, Row


class Table(NamedTuple):
    coin: str = ""  # The secret.
    rounds: tuple[tuple[str, str], ...] = ()  # Where the coin was, and where it was sought.

    @property
    def wins(self) -> tuple[int, int]:
        found = sum(coin == guess for coin, guess in self.rounds)
        return found, len(self.rounds) - found


HIDES = Event("e1", "the coin is hidden", secret=True)
GUESSES = Event("e2", "a hand is guessed")
decided = Input[Table]("x1", "a player has two rounds", "score", lambda t, _: 2 in t.wins)
hide = Action[Table]("z1", "close hands", "coin", lambda t, e: t._replace(coin=e.text))
show = Action[Table](
    "z2", "open hands", "coin", lambda t, e: Table("", (*t.rounds, (t.coin, e.text)))
)


class WhichHand(kit.Game[Table]):
    """One player hides a coin, and the other guesses the hand. Two rounds win."""

    flow = Automaton[Table](
        start="hiding",
        slots={"hiding": 1, "guessing": 0},
        rows=(
            Row("hiding", HIDES, do=(hide,), to="guessing"),
            Row("guessing", GUESSES, do=(show,), to="shown"),
            Row("shown", AT_ONCE, when=(decided,), to="over"),
            Row("shown", AT_ONCE, when=(~decided,), to="hiding"),
        ),
    )

    def set_up(self) -> Table:
        return Table()

    def view(self, state: kit.State[Table], seat: kit.Seat | None) -> kit.Json:
        rounds = [{"coin": coin, "guess": guess} for coin, guess in state.data.rounds]
        return {"coin": (state.data.coin or None) if seat == 1 else None, "rounds": rounds}

    def legal(self, view: kit.Json) -> list[str]:
        return ["left", "right"]

    def scores(self, data: Table) -> tuple[int, int]:
        return data.wins

    def winner(self, data: Table) -> kit.Seat:
        return data.wins.index(2)


GAME = kit.GameSpec(WhichHand, title="Which Hand?", seats=("Guess", "Hide"), score="Rounds won")
