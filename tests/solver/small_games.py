"""Games for the solver's tests, each written as a few functions of the moves so far."""

from pathlib import Path
from runpy import run_path

from facedown import kit
from facedown.kit import AT_ONCE, BOTH, Action, Automaton, Chance, Event, Input, Row, Waiting

EXAMPLES = Path(__file__).parents[2] / "examples" / "games"


def example(name, **options):
    return run_path(str(EXAMPLES / f"{name}.py"))["GAME"].game(options)


def game_of(*, slot, view, legal, payoff, note=lambda past, e: (*past, *(e.moves or [e.text]))):
    """The game is over once `payoff` is not None."""
    over = Input("x1", "it is over", "rules", lambda past, _: payoff(past) is not None)

    class Small(kit.Game):
        flow = Automaton(
            start="playing",
            slots={"playing": slot},
            rows=(
                Row("playing", Event("e1", "a step"), do=(Action("z1", "", "", note),), to="done"),
                Row("done", AT_ONCE, when=(over,), to="over"),
                Row("done", AT_ONCE, when=(~over,), to="playing"),
            ),
        )

        def set_up(self):
            return ()

        def view(self, state, seat):
            return {"seen": view(state.data, seat)}

        def legal(self, view):
            return legal(view["seen"])

        def winner(self, data):
            return None

        def payoff(self, data):
            return payoff(data)

    return Small()


def pennies(slot=BOTH, heads=2, **changes):
    """Seat 0 wins `heads` or 1 for a match, and else loses 1. With 2, both play heads 2 in 5."""
    table = {("h", "h"): heads, ("t", "t"): 1, ("h", "t"): -1, ("t", "h"): -1}
    rules = {
        "slot": slot,
        "view": lambda past, seat: None,
        "legal": lambda seen: ["h", "t"],
        "payoff": lambda past: table.get(tuple(past)),
    }
    return game_of(**rules | changes)


def pennies_in_any_order():
    return pennies(lambda past: 1 if past else Waiting((0, 1)))


def glimpse():
    """Seat 0 sees a coin only while seat 1 moves, and must then name it."""
    return game_of(
        slot=lambda past: (Chance(["h", "t"], [3, 1]), 1, 0)[len(past)],
        view=lambda past, seat: past[0] if len(past) == 1 and seat == 0 else len(past),
        legal=lambda seen: ["go"] if seen == 1 else ["h", "t"],
        payoff=lambda past: None if len(past) < 3 else 1 if past[0] == past[2] else -1,
    )


def nim(stones, *, remembers=True):
    """Take one or two stones, and the last one wins. A multiple of three is lost."""

    def left(past):
        return stones - sum(map(int, past))

    return game_of(
        slot=lambda past: len(past) % 2,
        view=lambda past, seat: [left(past), *(past if remembers else ())],
        legal=lambda seen: ["1", "2"][: seen[0]],
        payoff=lambda past: None if left(past) else 1 if len(past) % 2 else -1,
    )


def waiting_game():
    """Either seat may wait for ever. Seat 0 wins by stopping, and loses by giving up."""
    return game_of(
        slot=lambda past: int(past == ("wait",)),
        view=lambda past, seat: seat,
        legal=lambda seat: ["on"] if seat else ["wait", "stop", "give up"],
        payoff={("stop",): 1, ("give up",): -1}.get,
        note=lambda past, e: (e.text,),
    )
