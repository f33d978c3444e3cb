"""Writes and reads the turn lines of the bot protocol."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from random import Random

from facedown import jsonl, registry
from facedown.engine.agent import AnyTurn, Turn
from facedown.engine.turn import SEATS
from facedown.errors import BadPosition
from facedown.i18n import _


def write_turn(turn: AnyTurn) -> str:
    """The line as `jsonl.dump` would write it, but in a third of the time.

    Some bots search the text, so it keeps the space after each colon and comma. The encoder gives
    those only with line breaks, which cannot be inside a string, and so are safe to remove.
    """
    text = _encoder()(turn.to_json(), indent=0)
    return text.replace(b",\n", b", ").translate(None, b"\n").decode()


def numbered(stream: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    """Each line that is not blank, as soon as it has arrived."""
    for number, line in enumerate(stream, 1):
        if line := line.removeprefix(b"\xef\xbb\xbf").strip():
            yield number, line


def read_turn(line: bytes, rng: Random) -> AnyTurn:
    try:
        fields = jsonl.load(line.decode())
    except UnicodeDecodeError:
        raise BadPosition(_("This is not UTF-8 text.")) from None
    name, seat = fields.get("game"), fields.get("seat")
    options, view = fields.get("options", {}), fields.get("view")
    if not isinstance(name, str):
        raise BadPosition(_('A turn line must name its "game".'))
    if not isinstance(options, dict):
        raise BadPosition(_('"options" must be a JSON object.'))
    game = registry.open_game(name, options)
    if not jsonl.is_whole(seat) or seat not in SEATS:
        raise BadPosition(_('"seat" must be 0 or 1.'))
    if not isinstance(view, dict):
        raise BadPosition(_('"view" must be a JSON object.'))
    if view.get("phase") == "over":
        raise BadPosition(_("The game is over."))
    return Turn(game, seat, game.read_view(view), rng)


@cache
def _encoder() -> Callable[..., bytes]:
    from pydantic_core import to_json  # A game at the terminal should not wait for it.

    return to_json
