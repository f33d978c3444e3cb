"""The fleet editor: it reads commands as events of A1, and describes the draft to boards."""

from random import Random

from facedown.games.seabattle import draft as a1
from facedown.games.seabattle import faults, grid, notation, rules
from facedown.games.seabattle.draft import A1, Draft, Edit, Order
from facedown.games.seabattle.game import Position, SeaBattle
from facedown.games.seabattle.grid import ACROSS, DOWN, Cell
from facedown.games.seabattle.rules import Sea
from facedown.kit import Event, IllegalMove, Json, Signal, State, UnreadableMove
from facedown.kit.controllers import Trace, begin, step
from facedown.kit.text import W_, Words, _, fold, join_sentences, printable, quote, spaced

_MEANINGS = Words(
    {
        "across": W_("across right horizontal h"),
        "down": W_("down vertical v"),
        "rotate": W_("rotate r turn"),
        "ship": W_("ship"),
        "back": W_("back undo remove"),
        "random": W_("random auto"),
        "clear": W_("clear"),
        "done": W_("done ready ok"),
    },
    always={
        "across": "вправо горизонтально 横 よこ dreta horitzontal",
        "down": "вниз вертикально 縦 たて 竖 avall",
        "rotate": "повернуть 回転 旋转 gira",
        "ship": "корабль 船 vaixell",
        "back": "назад убрать 戻す 撤销 desfés",
        "random": "случайно ランダム 随机 atzar",
        "clear": "очистить クリア 清空 buida",
        "set": "set",
        "done": "готово 完了 完成 fet",
    },
)
_HEADINGS = {"across": ACROSS, "down": DOWN}

Step = tuple[Event, Order]


class FleetEditor:
    """Runs A1 on typed commands, and gives the fleet as a move once it is confirmed."""

    def __init__(self, sea: Sea) -> None:
        self.sea = sea

    def start(self) -> State[Draft]:
        return begin(A1, a1.blank(self.sea))

    def edit(
        self, draft: State[Draft], command: str, rng: Random, trace: Trace | None = None
    ) -> State[Draft]:
        typed = spaced(fold(command))
        steps = self._read_word(typed, draft.data, rng) or self._read_place(typed)
        if not steps:
            hint = _("Type a place such as a1 down or a1-a4, or else random, back or done.")
            fault = _("{text} is not a place or a command.").format(text=quote(command.strip()))
            raise UnreadableMove(join_sentences([fault, hint]) if typed else hint)
        for event, order in steps:
            ordered = State(draft.path, draft.data._replace(order=order))
            draft = step(A1, ordered, Signal(event, text=printable(typed)), trace)
            if draft.data.refusal is not None:
                raise IllegalMove(draft.data.refusal)
        return State(draft.path, draft.data._replace(order=Order()))

    def show(self, draft: State[Draft]) -> Json:
        data = draft.data
        left = rules.unplaced(self.sea, data.placed)
        bows = grid.each(grid.square(self.sea.size)) if left else ()
        return {
            "ships": [ship.name for ship in data.placed],
            "left": list(left),
            "length": data.length if left else None,
            "direction": "across" if data.heading == ACROSS else "down",
            "ready": not left,
            "stuck": draft.phase == Edit.STUCK,
            "places": {grid.NAMES[bow]: self._verdict(data, bow) for bow in bows},
        }

    def move(self, draft: State[Draft]) -> str | None:
        confirmed = draft.phase == Edit.CONFIRMED
        return notation.write_fleet(draft.data.placed) if confirmed else None

    def _verdict(self, draft: Draft, bow: Cell) -> Json:
        """The part of the chosen ship that would be on the board, and why it may not lie there."""
        shown = min(draft.length, grid.room(self.sea.size, bow, draft.heading))
        return {
            "ship": grid.ship_at(bow, shown, draft.heading).name,
            "fault": faults.of_place(self.sea, draft.placed, bow, draft.length, draft.heading),
        }

    def _read_word(self, typed: str, draft: Draft, rng: Random) -> list[Step]:
        """A command that starts with a word."""
        word, _space, rest = typed.partition(" ")
        match _MEANINGS.get(word), rest:
            case "rotate", "":
                return [(a1.TURNS, Order(heading=ACROSS + DOWN - draft.heading))]
            case ("across" | "down") as direction, "":
                return [(a1.TURNS, Order(heading=_HEADINGS[direction]))]
            case "ship", _ if rest.isdecimal() and len(rest) < 4:
                return [(a1.PICKS, Order(length=int(rest)))]
            case "back", "":
                return [(a1.TAKES_BACK, Order())]
            case "back", _ if ships := notation.read_ships(rest, self.sea.size):
                return [(a1.TAKES_BACK, Order(cell=ship.bow)) for ship in ships]
            case "random", "":
                return [(a1.SCATTERS, Order(rng=rng))]
            case "clear", "":
                return [(a1.LISTS, Order())]
            case "set", _ if ships := notation.read_ships(rest, self.sea.size):
                return [(a1.LISTS, Order(ships=ships))]
            case "done", "":
                return [(a1.CONFIRMS, Order())]
        return []

    def _read_place(self, typed: str) -> list[Step]:
        """A cell with a direction, a cell, one ship, or the whole fleet."""
        size = self.sea.size
        start, _space, last = typed.rpartition(" ")
        heading = _HEADINGS.get(_MEANINGS.get(last) or "")
        if heading is not None and (cell := notation.read_cell(start, size)) is not None:
            return [(a1.POINTS, Order(cell, heading=heading))]
        if self.sea.lengths != (1,) and (cell := notation.read_cell(typed, size)) is not None:
            return [(a1.POINTS, Order(cell))]

        ships = notation.read_ships(typed, size)
        if ships is None:
            return []
        if len(ships) == 1 < len(self.sea.lengths):
            ship = ships[0]
            heading = ship.heading if ship.length > 1 else None
            return [(a1.POINTS, Order(ship.bow, ship.length, heading))]
        if fault := faults.of_fleet(self.sea, ships):
            raise IllegalMove(fault)
        return [(a1.LISTS, Order(ships=ships)), (a1.CONFIRMS, Order())]


def editor_for(game: SeaBattle, view: Position) -> FleetEditor | None:
    return FleetEditor(game.sea) if view["phase"] == "place" else None
