"""A record: a header, then every move and chance event. The rules rebuild all the rest."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from facedown import jsonl
from facedown.engine import schemas
from facedown.engine.game import AnyGame
from facedown.engine.list_game import whole_options
from facedown.engine.turn import SEATS, Seat
from facedown.errors import BadRecord, OtherRules
from facedown.i18n import _
from facedown.jsonl import Json, is_whole
from facedown.text import quote

FORMAT = 1
FIRST_RULES = 1  # The version of the rules wherever none is stored.
RESIGN: Final = "resign"
ENDINGS = ("timeout", "forfeit", "abandoned")


class Move(NamedTuple):
    seat: Seat
    move: str
    stand_in: str | None = None  # The agent that made it in a person's place.


class ChanceOutcome(NamedTuple):
    chance: str


class Ending(NamedTuple):
    """The game was ended from outside. `seat` loses, and with no seat it is a tie."""

    end: Literal["timeout", "forfeit", "abandoned"]
    seat: Seat | None
    why: str = ""


Entry = Move | ChanceOutcome | Ending


@dataclass
class Record:
    """The event log of one game, from which any of its positions can be replayed."""

    game: AnyGame
    players: tuple[str, str]
    entries: list[Entry] = field(default_factory=list)

    @property
    def names(self) -> tuple[str, str]:
        """The players as a screen calls them, also where the record gives no name."""
        first, second = (
            self.players[seat] or _("Player {number}").format(number=seat + 1) for seat in SEATS
        )
        return first, second

    def stand_in_moves(self, seat: Seat) -> int:
        return sum(move.stand_in is not None for move in self._moves_of(seat))

    def counts_for(self, seat: Seat) -> bool:
        """Whether the result is the player's own: they have moved, and no stand-in has."""
        moves = self._moves_of(seat)
        return any(x.move != RESIGN for x in moves) and not any(x.stand_in for x in moves)

    def header(self) -> Json:
        game = self.game
        header = {
            "facedown": FORMAT,
            "game": game.name,
            "options": whole_options(game),
            "players": list(self.players),
        }
        if game.version != FIRST_RULES:
            header["rules"] = game.version
        # Two presets may differ only in how they look, which the options cannot tell.
        if game.preset != game.schema.preset_of(game.options):
            header["preset"] = game.preset
        return header

    def text(self) -> str:
        return "\n".join([jsonl.dump(self.header()), *map(entry_line, self.entries), ""])

    def _moves_of(self, seat: Seat) -> list[Move]:
        return [entry for entry in self.entries if isinstance(entry, Move) and entry.seat == seat]


def stored_rules(game: AnyGame | type[AnyGame]) -> str | None:
    """The version of a game's rules as text, or None for the first."""
    return None if game.version == FIRST_RULES else str(game.version)


def has_rules(game: AnyGame | type[AnyGame], stored: object) -> bool:
    return str(FIRST_RULES if stored is None else stored) == str(game.version)


def require_rules(game: AnyGame | type[AnyGame], stored: object) -> None:
    """Raises OtherRules, since the same moves may mean something else in another version."""
    if not has_rules(game, stored):
        message = _(
            "The game {game} has changed: this needs version {then} of its rules, "
            "and version {now} is loaded."
        )
        then = quote(FIRST_RULES if stored is None else stored)
        raise OtherRules(message.format(game=game.name, then=then, now=quote(game.version)))


def ending_in(entry: Entry | None) -> schemas.Ending | None:
    """How an entry cut the game short and by whom, if it did."""
    if isinstance(entry, Ending):
        return {"how": entry.end, "seat": entry.seat}
    if isinstance(entry, Move) and entry.move == RESIGN:
        return {"how": RESIGN, "seat": entry.seat}
    return None


def entry_to_json(entry: Entry) -> Json:
    line = entry._asdict()
    if isinstance(entry, Ending) and not entry.why:
        del line["why"]
    if isinstance(entry, Move) and not entry.stand_in:
        del line["stand_in"]
    return line


def entry_from_json(line: Json) -> Entry:
    seat = line.get("seat")
    if seat is not None and not (is_whole(seat) and seat in SEATS):
        raise BadRecord(_('"seat" must be 0 or 1.'))
    match [key for key in ("move", "chance", "end") if key in line]:
        case ["move"] if seat is not None:
            return Move(seat, _text(line, "move"), _optional_text(line, "stand_in") or None)
        case ["chance"]:
            return ChanceOutcome(_text(line, "chance"))
        case ["end"] if "seat" in line:
            if line["end"] not in ENDINGS:
                message = _('"end" must be one of: {endings}.')
                raise BadRecord(message.format(endings=", ".join(ENDINGS)))
            return Ending(line["end"], seat, _optional_text(line, "why"))
    raise BadRecord(_('A line needs "seat" and "move", or "chance", or "end" and "seat".'))


@lru_cache(maxsize=1024)  # A game has few different moves, and a tournament writes millions.
def entry_line(entry: Entry) -> str:
    return jsonl.dump(entry_to_json(entry))


def _optional_text(line: Json, key: str) -> str:
    return "" if line.get(key) is None else _text(line, key)


def _text(line: Json, key: str) -> str:
    value = line[key]
    if not isinstance(value, str):
        raise BadRecord(_('"{key}" must be text in quotes.').format(key=key))
    return value
