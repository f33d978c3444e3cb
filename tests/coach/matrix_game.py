"""Rock, paper, scissors with a losing fourth move, and options that break it."""

from facedown import kit

MOVES = ["rock", "paper", "scissors", "feather"]
SHOWN = kit.Event("e1", "both hands are shown")
keep = kit.Action("z1", "keep the moves", "hands", lambda _, event: event.moves)


class MatrixGame(kit.Game):
    flow = kit.Automaton(
        start="choosing",
        slots={"choosing": kit.BOTH},
        rows=(kit.Row("choosing", SHOWN, do=(keep,), to="over"),),
    )
    schema = kit.OptionSchema(
        (
            kit.Number("stake", "Stake", default=10, low=1, high=100),
            kit.Choice(
                "fault",
                "Fault",
                default="none",
                choices={x: x for x in ("none", "unlisted", "crash")},
            ),
        )
    )

    def set_up(self):
        return ()

    def view(self, state, seat):
        return {"hands": list(state.data)}

    def legal(self, view):
        return None if self.options["fault"] == "unlisted" else MOVES

    def parse(self, view, text):
        return text

    def winner(self, data):
        first, second = map(MOVES.index, data)
        if first == second:
            return None
        return int(first == 3) if 3 in (first, second) else int((first - second) % 3 == 2)

    def payoff(self, data):
        return super().payoff(data) * self.options["stake"] / (self.options["fault"] != "crash")


GAME = kit.GameSpec(MatrixGame)
