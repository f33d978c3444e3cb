"""The source of a tiny game, and variants of it."""

COIN = '''\
from facedown import kit

HIDES = kit.Event("e1", "the coin is hidden", secret=True)
GUESSES = kit.Event("e2", "a hand is guessed")
note = kit.Action("z1", "note the hand", "hands", lambda hands, e: (*hands, e.text))


class Coin(kit.Game):
    """Find the coin."""

    flow = kit.Automaton(
        start="hiding",
        slots={"hiding": 1, "guessing": 0},
        rows=(
            kit.Row("hiding", HIDES, do=(note,), to="guessing"),
            kit.Row("guessing", GUESSES, do=(note,), to="over"),
        ),
    )

    def set_up(self):
        return ()

    def view(self, state, seat):
        return {"hands": list(state.data) if seat == 1 or state.phase == "over" else []}

    def legal(self, view):
        return ["left", "right"]

    def winner(self, data):
        return 0 if data[0] == data[1] else 1


def cautious(turn):
    """Always takes the left hand."""
    return "left"


GAME = kit.GameSpec(Coin, agents={"cautious": cautious})
'''

# The same moves are legal in it, but the other seat wins.
CHANGED = COIN.replace("data[0] == data[1]", "data[0] != data[1]")
UNLISTED = COIN.replace(
    '["left", "right"]', "None\n\n    def parse(self, view, text):\n        return text"
).replace('{"cautious":', '{"random":')


def write(folder, source=COIN, name="coin.py"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(source.encode())
    return folder / name
