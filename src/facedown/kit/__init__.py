"""All that a game needs to import. `facedown new-game NAME` writes a whole one to start from.

A game is immutable data, a table of rows that change it, and a view for each seat. In this one
a coin is tossed unseen, and both seats call it at once:

>>> from facedown import kit
>>> TOSSED = kit.Event("e1", "the coin is tossed", kit.CHANCE, secret=True)
>>> CALLED = kit.Event("e2", "both seats call")
>>> cover = kit.Action("z1", "cover the coin", "coin", lambda data, signal: (signal.text,))
>>> note = kit.Action("z2", "note the calls", "calls", lambda data, signal: data + signal.moves)
>>> class Toss(kit.Game):
...     flow = kit.Automaton(
...         start="tossing",
...         slots={"tossing": kit.Chance(["heads", "tails"], [2, 1]), "calling": kit.BOTH},
...         rows=(
...             kit.Row("tossing", TOSSED, do=(cover,), to="calling"),
...             kit.Row("calling", CALLED, do=(note,), to="over"),
...         ),
...     )
...     def set_up(self):
...         return ()
...     def view(self, state, seat):
...         return {"coin": state.data[0] if state.phase == "over" else None}
...     def legal(self, view):
...         return ["heads", "tails"]
...     def winner(self, data):
...         coin, *calls = data
...         return calls.index(coin) if calls.count(coin) == 1 else None
>>> GAME = kit.GameSpec(Toss)

Chance is a slot that lists its outcomes. Facedown draws one, and a solver tries them all:

>>> game = Toss()
>>> game.turn(game.start()).probabilities()  # doctest: +ELLIPSIS
{'heads': 0.66..., 'tails': 0.33...}
>>> state = game.apply(game.start(), None, "tails")

A secret is left out of the view, and `secret=True` keeps it out of the log:

>>> game.view(state, 0)
{'coin': None}

In a slot for `BOTH`, the first move waits unseen, and the table gets the two as `signal.moves`:

>>> state = game.apply(state, 1, "tails")
>>> state.data
('tails',)
>>> game.turn(game.apply(state, 0, "heads")).result.winner
1

The submodules are for a game with its own sentences, expert, coach, encoding or editor.
"""

from facedown.engine.agent import Turn
from facedown.engine.automaton import (
    AT_ONCE,
    CHANCE,
    MATCH,
    NESTED_ENDED,
    PLAYER,
    Action,
    Automaton,
    Event,
    Input,
    Row,
    Signal,
    State,
)
from facedown.engine.game import Game
from facedown.engine.layout import Cards, Dice, Grid, Value
from facedown.engine.options import Choice, Number, Numbers, OptionSchema, Preset, Switch
from facedown.engine.presenter import Line, Presenter, Span, ViewContext
from facedown.engine.spec import GameSpec
from facedown.engine.turn import BOTH, SEATS, Chance, Over, Result, Seat, Waiting, other
from facedown.errors import BadInput, BadOptions, BadPosition, IllegalMove, UnreadableMove
from facedown.jsonl import Json, is_whole
from facedown.kit._secrets import hide_others

__all__ = [
    "AT_ONCE",
    "BOTH",
    "CHANCE",
    "MATCH",
    "NESTED_ENDED",
    "PLAYER",
    "SEATS",
    "Action",
    "Automaton",
    "BadInput",
    "BadOptions",
    "BadPosition",
    "Cards",
    "Chance",
    "Choice",
    "Dice",
    "Event",
    "Game",
    "GameSpec",
    "Grid",
    "IllegalMove",
    "Input",
    "Json",
    "Line",
    "Number",
    "Numbers",
    "OptionSchema",
    "Over",
    "Presenter",
    "Preset",
    "Result",
    "Row",
    "Seat",
    "Signal",
    "Span",
    "State",
    "Switch",
    "Turn",
    "UnreadableMove",
    "Value",
    "ViewContext",
    "Waiting",
    "hide_others",
    "is_whole",
    "other",
]
