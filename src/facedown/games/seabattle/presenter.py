"""Sea Battle in words, and on a terminal."""

import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from facedown.games.seabattle import grid, notation, rules
from facedown.games.seabattle.game import LastShot, SeaBattle, View
from facedown.games.seabattle.rules import HIT, MISS, OPEN, SUNK
from facedown.kit import Json, Line, Presenter, Seat, Span, ViewContext, other, text
from facedown.kit.text import _, join_list, join_sentences, labelled, ngettext

_SHIP, _EMPTY = "■", "-"
_STYLES = {
    OPEN: "blue",
    MISS: "cyan",
    HIT: "bold red",
    SUNK: "red",
    _SHIP: "bold green",
    _EMPTY: "dim",
}
_COLUMNS, _GAP, _NARROWEST_BOARD = 80, 4, 30

SeaBattleContext = ViewContext[SeaBattle, View]
Block = list[list[Span]]


class SeaBattlePresenter(Presenter[SeaBattle, View]):
    """Turns a view into sentences and terminal lines."""

    def rules(self, game: SeaBattle) -> list[str]:
        sea = game.sea
        return [
            _(
                "Each player hides a fleet on a board of {size}×{size} cells. A ship is a straight "
                "line, across or down. The ships' lengths are {lengths}."
            ).format(size=sea.size, lengths=join_list(sea.lengths)),
            _("Ships may touch, but not overlap.")
            if sea.touching
            else _(
                "Ships may not touch, even at a corner. So the water around a sunk ship is "
                "empty, and is marked for you."
            ),
            _(
                "Shoot at a cell of the other board that you have not tried. The answer is miss, "
                "hit, or sunk when every cell of a ship is hit."
            ),
            _("After a hit or a sinking you shoot again. A miss passes the turn.")
            if sea.extra_shot
            else _("The turn passes after every shot, hit or miss."),
            _("Sink the whole enemy fleet to win. Your score is the number of shots you fired."),
        ]

    def news(self, context: SeaBattleContext) -> list[str]:
        view = context.view
        if view["last"] is not None:
            return _tell(view["last"], context)
        if view["phase"] == "battle":
            return [_("Both fleets are placed. The battle begins.")]
        return [
            _("Your fleet is placed.")
            if seat == context.seat
            else _("{name} has placed a fleet.").format(name=context.names[seat])
            for seat, fleet in enumerate(view["fleets"])
            if fleet["placed"] and view["phase"] == "place"
        ]

    def prompt(self, context: SeaBattleContext) -> str:
        draft = context.draft
        if context.view["phase"] != "place":
            return _("Choose a cell to shoot at")
        if draft is None:
            return _("Place your fleet")
        if draft["ready"]:
            return _("Confirm your fleet")
        if draft["stuck"]:
            return _("Take a ship back")
        if draft["length"] == 1:
            return _("Place a ship of length 1")
        if draft["direction"] == "down":
            return _("Place a ship of length {length}, going down").format(length=draft["length"])
        return _("Place a ship of length {length}, going across").format(length=draft["length"])

    def typing_help(self, context: SeaBattleContext) -> list[str]:
        if context.view["phase"] != "place":
            return [_("A cell, such as e5: shoot at it.")]
        return [
            _("a1, a1 down or a1 across: place the chosen ship, with its top or left end there."),
            _("a1-a4: place the ship with these ends."),
            _("ship 3: choose a ship by its length. rotate: turn it."),
            _("back: take the last ship back. back a1: take back the ship there."),
            _("random: place the other ships for you. clear: take every ship back."),
            _("done: confirm the fleet."),
            _("Every ship in one line, such as A1-A4 C1-C3 E5: place and confirm them at once."),
        ]

    def draw(self, context: SeaBattleContext) -> list[Line]:
        side = context.seat or 0
        if context.draft is not None:
            return _draft(context, context.draft)
        own = _waters(context, side, context.view["own"])
        target = _waters(context, other(side), context.view["target"])
        legend = _("{ship} ship   o miss   x hit   # sunk").format(ship=_SHIP)
        if not context.game.sea.touching:
            legend = _("{ship} ship   o miss   x hit   # sunk   - known empty").format(ship=_SHIP)
        return [*_arrange(own, target), [], [Span(legend, "dim")]]

    def describe(self, context: SeaBattleContext, *, fully: bool) -> list[str]:
        if context.draft is not None:
            return _tell_draft(context.draft)
        side = context.seat or 0
        return [
            *_tell_waters(context, side, context.view["own"], fully),
            *_tell_waters(context, other(side), context.view["target"], fully),
        ]

    def show_notation(self, text: str, game: SeaBattle) -> str:
        return notation.shown(text)

    def is_secret(self, context: SeaBattleContext) -> bool:
        return context.view["phase"] != "over"


def _tell(last: LastShot, context: SeaBattleContext) -> list[str]:
    length = grid.ship_named(last["ship"]).length if last["ship"] else 0
    if last["seat"] == context.seat:
        told = {
            "miss": _("You shot at {cell}: miss."),
            "hit": _("You shot at {cell}: hit!"),
            "sunk": _("You shot at {cell} and sank a ship of length {length}!"),
        }
    else:
        told = {
            "miss": _("{name} shot at {cell}: miss."),
            "hit": _("{name} shot at {cell}: hit!"),
            "sunk": _("{name} shot at {cell} and sank a ship of length {length}!"),
        }
    name = context.names[last["seat"]]
    news = [
        told[last["answer"]].format(name=name, cell=notation.shown(last["cell"]), length=length)
    ]
    if not context.view["fleets"][other(last["seat"])]["afloat"]:
        news.append(_("The whole fleet is sunk."))
    return news


def _draft(context: SeaBattleContext, draft: Json) -> list[Line]:
    sea = context.game.sea
    ships = [grid.ship_named(name) for name in draft["ships"]]
    barred = grid.names_of(rules.claimed(sea, ships) & grid.square(sea.size))
    board = _board(context.view["own"], draft["ships"], barred if draft["left"] else (), None)
    left = _lengths(_("To place:"), draft["left"], _COLUMNS) if draft["left"] else []
    return [[Span(_("Your fleet"), "bold")], *board, [], *left, [_advice(draft)]]


def _advice(draft: Json) -> Span:
    if draft["ready"]:
        return Span(_("Type done to confirm, random for another fleet, or back."), "dim")
    if draft["stuck"]:
        return Span(_("Dead end: the other ships cannot fit. Type back or clear."), "bold red")
    return Span(_("Type a cell such as a1 or a1 down, or random. help lists more."), "dim")


def _tell_draft(draft: Json) -> list[str]:
    lists = {_("Ships: {list}."): draft["ships"], _("Lengths to place: {list}."): draft["left"]}
    return [*_tell_lists(lists), _advice(draft).text]


def _tell_waters(
    context: SeaBattleContext, owner: Seat, marks: Sequence[str], fully: bool
) -> list[str]:
    fleet = context.view["fleets"][owner]
    lists: dict[str, Sequence[object]] = {
        _("Lengths afloat: {list}."): fleet["afloat"],
        _("Hit, and not sunk: {list}."): grid.names_of(grid.marked(marks, HIT)),
    }
    if fully:
        lists |= {
            _("Ships: {list}."): fleet["ships"],
            _("Misses: {list}."): grid.names_of(grid.marked(marks, MISS)),
            _("Known to be empty: {list}."): fleet["empty"],
        }
    told = _tell_lists(lists) if fleet["afloat"] else [_("No ships left.")]
    return [labelled(_title(context, owner, _COLUMNS), join_sentences(told))]


def _tell_lists(lists: Mapping[str, Sequence[object]]) -> list[str]:
    return [
        sentence.format(list=notation.shown(join_list(items)))
        for sentence, items in lists.items()
        if items
    ]


def _title(context: SeaBattleContext, owner: Seat, longest_name: int) -> str:
    if owner == context.seat:
        return _("Your fleet")
    return _("{name}'s fleet").format(name=text.clip(context.names[owner], longest_name))


def _waters(context: SeaBattleContext, owner: Seat, marks: Sequence[str]) -> Block:
    fleet, last = context.view["fleets"][owner], context.view["last"]
    width = max(_NARROWEST_BOARD, 2 * len(marks) + 4)
    latest = last["cell"] if last and last["seat"] != owner else None
    count = len(fleet["afloat"])
    afloat = ngettext("{count} ship left:", "{count} ships left:", count).format(count=count)
    return [
        [Span(_title(context, owner, width - 10), "bold")],
        *_board(marks, fleet["ships"], fleet["empty"], latest),
        *_lengths(afloat if count else _("No ships left."), fleet["afloat"], width),
    ]


def _board(
    marks: Sequence[str], ships: Sequence[str], empty: Sequence[str], latest: str | None
) -> Block:
    """The latest shot is in brackets, which take the place of the spaces beside it."""
    shown = dict.fromkeys(empty, _EMPTY)
    for ship in ships:
        shown |= dict.fromkeys(grid.names_of(grid.ship_named(ship).cells), _SHIP)
    block = [[Span("   " + " ".join(notation.columns(len(marks))), "dim")]]
    for number, row in enumerate(marks, 1):
        line, gap = [Span(f"{number:>2}", "dim")], " "
        for letter, mark in zip(grid.COLUMNS, row, strict=False):
            name = f"{letter}{number}"
            sign = shown.get(name, OPEN) if mark == OPEN else mark
            line += [Span("[" if name == latest else gap), Span(sign, _STYLES[sign])]
            gap = "]" if name == latest else " "
        block.append([*line, Span(gap.strip())])
    return block


def _lengths(title: str, lengths: Sequence[int], width: int) -> Block:
    ships = [
        _SHIP * n + (f"×{count}" if count > 1 else "") for n, count in Counter(lengths).items()
    ]
    lines = textwrap.wrap(" ".join(ships), width, break_long_words=False)
    return [[Span(title, "cyan")], *([Span(line)] for line in lines)]


def _arrange(left: Block, right: Block) -> list[Line]:
    """Side by side, or one above the other if that would be too wide."""
    indent = max(_NARROWEST_BOARD, *map(_width, left)) + _GAP
    if indent + max(map(_width, right)) > _COLUMNS:
        return [*left, [], *right]
    blank: list[Span] = []
    return [
        [*first, " " * (indent - _width(first)), *second] if second else first
        for first, second in zip_longest(left, right, fillvalue=blank)
    ]


def _width(line: Sequence[Span]) -> int:
    return sum(text.width(span.text) for span in line)
