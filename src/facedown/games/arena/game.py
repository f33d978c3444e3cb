"""Arena as the engine sees it: options, views and legal moves."""

from collections.abc import Mapping
from functools import cached_property
from typing import Self, cast

from facedown.engine.automaton import Event, State
from facedown.engine.game import Game
from facedown.engine.options import Number, OptionSheet
from facedown.engine.turn import Result, Seat
from facedown.errors import IllegalMove
from facedown.games.arena import flow, notation, rules, steps, views
from facedown.games.arena.bestiary import Bestiary, Creature, standard
from facedown.games.arena.flow import Stage
from facedown.games.arena.own_bestiary import BestiaryOption, row_of
from facedown.games.arena.rules import Campaign, Strategy
from facedown.games.arena.views import Position, View
from facedown.i18n import N_, _
from facedown.jsonl import Json

# A view does not tell the waits for chance apart from the phases that they belong to.
_PHASES: Mapping[str, Stage] = {Stage.DRAW: Stage.CHOOSE, Stage.NEW_LEVEL: Stage.FIGHT}


class Arena(Game[Campaign, Position]):
    name = "arena"
    flow = flow.R0
    sheet = OptionSheet(
        (
            Number("fights", N_("Fights to survive"), default=10, low=1, high=10),
            BestiaryOption("bestiary", N_("Your own adversaries")),
        )
    )

    def __init__(
        self, options: Mapping[str, object] | None = None, bestiary: Bestiary | None = None
    ) -> None:
        super().__init__(options)
        self._usual = bestiary or standard()

    @cached_property
    def bestiary(self) -> Bestiary:
        return self.option_list("bestiary") or self._usual

    def turn_options(self, view: Position) -> Json:
        """A bot is told only of the adversaries that this game has brought into the ring."""
        ring = [view["adversary"]["name"]] if view["adversary"] else []
        met = cast(View, view).get("met", ring)  # A view from outside has only the ring.
        return self.excerpt(met).whole_options()

    def as_seen_in(self, view: Position) -> Self:
        if not self.has_ids_only:
            return self
        rows, total = [], cast(View, view)["adversaries"]
        if foe := view["adversary"]:
            full = foe["max_life"], foe["max_attack"], foe["max_defence"]
            rows.append(row_of(Creature(foe["name"], foe["level"], foe["points"], *full)))
        part = {"id": self.options["bestiary"], "total": total, "rows": rows}
        return type(self)(self.options | {"bestiary": rows if len(rows) == total else part})

    def set_up(self) -> Campaign:
        return rules.set_out(self.bestiary, self.options["fights"])

    def event(self, state: State[Campaign], seat: Seat | None, move: str) -> Event:
        word, _space, name = move.partition(" ")
        if seat is None:
            return steps.LUCK[word]
        if word == notation.FIGHT:
            return steps.NAMES_FOE if name else steps.NAMES_NOBODY
        return steps.CHOOSES

    def result(self, data: Campaign) -> Result:
        return Result(data.winner, (data.adventurer.points, 0))

    def view(self, state: State[Campaign], seat: Seat | None) -> View:
        stage = state.path[0]
        return views.show(state.data, _PHASES.get(stage, stage).value, seat)

    def reveal(self, state: State[Campaign]) -> View:
        view = self.view(state, None)
        view["choices"] = [None if one is None else one.value for one in state.data.choices]
        return view

    def read_view(self, view: Json) -> Position:
        # Between fights a view names no adversary, so it can be read without the list.
        needs_no_list = self.has_ids_only and view.get("adversary") is None
        bestiary = standard() if needs_no_list else self.bestiary
        return views.read(view, bestiary, self.options["fights"])

    def parse(self, view: Position, text: str) -> str:
        if view["phase"] == Stage.CHOOSE:
            return notation.parse_challenge(text, self.bestiary)
        return notation.parse_strategy(text)

    def check(self, view: Position, move: str) -> None:
        # Whatever can be read in a phase is legal in it, so only its own notation need pass.
        if self.parse(view, move) != move:
            raise IllegalMove(_("That move cannot be made now."))

    def legal(self, view: Position) -> list[str] | None:
        # To list the challenges would give the adversaries' names away.
        return None if view["phase"] == Stage.CHOOSE else list(map(str, Strategy))
