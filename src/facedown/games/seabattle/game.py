"""Sea Battle as the engine sees it: options, views and legal moves."""

from collections.abc import Mapping
from itertools import compress
from typing import Literal, TypedDict

from facedown.games.seabattle import faults, flow, grid, known_cells, notation, packing, rules
from facedown.games.seabattle.flow import Phase
from facedown.games.seabattle.grid import CELLS, DOWN
from facedown.games.seabattle.notation import shown
from facedown.games.seabattle.rules import HIT, MISS, OPEN, SUNK, Answer, Battle, Sea, Waters
from facedown.kit import (
    BadOptions,
    BadPosition,
    Game,
    IllegalMove,
    Json,
    Number,
    Numbers,
    OptionSchema,
    Preset,
    Seat,
    State,
    Switch,
)
from facedown.kit.text import N_, _, quote

PhaseName = Literal["place", "battle", "over"]

_PHASE_NAMES: dict[str, PhaseName] = {
    **dict.fromkeys(flow.PLACING, "place"),
    Phase.BATTLE: "battle",
    Phase.OVER: "over",
}
_IS_OPEN = bytes(code == ord(OPEN) for code in range(256))
_RUSSIAN_FLEET = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)


class Position(TypedDict):
    """The part of a view that is needed to choose a move."""

    phase: PhaseName
    target: list[str]


class FleetNews(TypedDict):
    """What the viewer knows of one seat's fleet."""

    placed: bool
    ships: list[str]  # The sunk ones, or all of them if the viewer may see them.
    afloat: list[int]
    empty: list[str]


class LastShot(TypedDict):
    seat: Seat
    cell: str
    answer: Answer
    ship: str | None  # The ship that it sank.


class View(Position):
    """All that a seat is shown."""

    own: list[str]
    fleets: list[FleetNews]  # By seat.
    shots: list[int]
    last: LastShot | None


class SeaBattle(Game[Battle, Position]):
    """The rules and automata of Sea Battle, behind the engine's `Game` interface."""

    name = "seabattle"
    flow = flow.A0
    schema = OptionSchema(
        (
            Number("size", N_("Board size"), default=10, low=5, high=grid.LARGEST),
            Numbers("fleet", N_("Ship lengths"), default=_RUSSIAN_FLEET, low=1, high=grid.LARGEST),
            Switch("touching", N_("Ships may touch"), default=False),
            Switch("extra_shot", N_("A hit earns another shot"), default=True),
        ),
        presets=(
            Preset(
                "russian",
                N_("Russian"),
                {"size": 10, "fleet": _RUSSIAN_FLEET, "touching": False, "extra_shot": True},
            ),
            Preset(
                "western",
                N_("Western"),
                {"size": 10, "fleet": (5, 4, 3, 3, 2), "touching": True, "extra_shot": False},
            ),
        ),
    )

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        given = dict(options or {})
        given["fleet"] = sorted(self.schema.read(given)["fleet"], reverse=True)
        super().__init__(given)
        chosen = self.options
        self.sea = Sea(
            chosen["size"], tuple(chosen["fleet"]), chosen["touching"], chosen["extra_shot"]
        )
        _require_room(self.sea)
        self._names = grid.names_of(grid.square(self.sea.size))
        self._on_board = frozenset(self._names)

    def set_up(self) -> Battle:
        return rules.new_battle(self.sea)

    def winner(self, data: Battle) -> Seat | None:
        return data.winner

    def scores(self, data: Battle) -> tuple[int, int]:
        return rules.scores(data)

    def view(self, state: State[Battle], seat: Seat | None) -> View:
        battle, phase = state.data, _PHASE_NAMES[state.phase]
        first, second = battle.waters
        # Marks are public, so a spectator gets seat 0's view of them.
        own, target = (second, first) if seat else (first, second)
        return {
            "phase": phase,
            "target": list(target.marks),
            "own": list(own.marks),
            "fleets": [
                _fleet_news(first, seat == 0 or phase == "over"),
                _fleet_news(second, seat == 1 or phase == "over"),
            ],
            "shots": [second.shots, first.shots],
            "last": _last_shot(battle),
        }

    def closed_view(self, state: State[Battle], seat: Seat | None) -> View:
        fleets = [_fleet_news(x, owner == seat) for owner, x in enumerate(state.data.waters)]
        return {**self.view(state, seat), "fleets": fleets}

    def reveal(self, state: State[Battle]) -> View:
        view = self.view(state, None)
        view["fleets"] = [_fleet_news(waters, revealed=True) for waters in state.data.waters]
        return view

    def read_view(self, view: Json) -> Position:
        size, phase = self.sea.size, view.get("phase")
        if phase == "over":
            raise BadPosition(_("The game is over."))
        if phase not in ("place", "battle"):
            raise BadPosition(_('"phase" must be "place" or "battle".'))
        unmarked = [OPEN * size] * size
        target = view.get("target", unmarked if phase == "place" else None)
        if not (
            isinstance(target, list)
            and len(target) == size
            and all(isinstance(row, str) and len(row) == size for row in target)
            and set("".join(target)) <= {OPEN, MISS, HIT, SUNK}
        ):
            message = _('"target" must be {size} rows of {size} marks, each one of . o x #')
            raise BadPosition(message.format(size=size))
        if phase == "place" and target != unmarked:
            raise BadPosition(_("No shot can be fired before the fleets are placed."))
        if not known_cells.is_plausible(self.sea, known_cells.read(self.sea, target)):
            raise BadPosition(_("No fleet that is still afloat fits these marks."))
        return Position(phase=phase, target=target)

    def parse(self, view: Position, text: str) -> str:
        if text in self._on_board:
            return text
        return notation.parse(text, self.sea.size, placing=view["phase"] == "place")

    def check(self, view: Position, move: str) -> None:
        if view["phase"] == "place":
            if fault := faults.of_fleet(self.sea, grid.ships_named(move)):
                raise IllegalMove(fault)
        elif move not in self._on_board:
            message = _("The fleets are placed. Shoot at one cell, such as E5, not at {text}.")
            raise IllegalMove(message.format(text=quote(shown(move))))
        elif view["target"][CELLS[move] // DOWN][CELLS[move] % DOWN] != OPEN:
            raise IllegalMove(_("You have already shot at {cell}.").format(cell=shown(move)))

    def legal(self, view: Position) -> list[str] | None:
        return None if view["phase"] == "place" else self.open_cells(view)

    def open_cells(self, view: Position) -> list[str]:
        return list(compress(self._names, "".join(view["target"]).encode().translate(_IS_OPEN)))


def _require_room(sea: Sea) -> None:
    if sea.lengths[0] > sea.size:
        message = _("A ship of length {length} does not fit a board of {size}×{size} cells.")
    elif sum(sea.lengths) > sea.size**2 or packing.pack(sea).impossible:
        message = (
            _("This fleet does not fit a board of {size}×{size} cells.")
            if sea.touching
            else _("This fleet does not fit a board of {size}×{size} cells without ships touching.")
        )
    elif packing.pack(sea).ships is None:
        message = _(
            "No way was found to fit this fleet on a board of {size}×{size} cells. "
            "Take a ship away, or choose a larger board."
        )
    else:
        return
    raise BadOptions(message.format(length=sea.lengths[0], size=sea.size))


def _fleet_news(waters: Waters, revealed: bool) -> FleetNews:
    return {
        "placed": bool(waters.fleet),
        "ships": list(waters.fleet if revealed else waters.sunk),
        "afloat": list(waters.afloat),
        "empty": list(grid.names_of(waters.empty)) if waters.empty else [],
    }


def _last_shot(battle: Battle) -> LastShot | None:
    if battle.last is None:
        return None
    seat, cell, answer = battle.last
    ship = battle.waters[1 - seat].sunk[-1] if answer == "sunk" else None
    return {"seat": seat, "cell": grid.NAMES[cell], "answer": answer, "ship": ship}
