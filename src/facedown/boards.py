"""A game's board in the browser: where its files are, and what the default board is sent."""

import inspect
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Annotated

from typing_extensions import TypedDict

from facedown import registry
from facedown.engine.layout import Cards, Dice, Grid, Panel, both_seats_panels, panels
from facedown.engine.match import Match
from facedown.engine.schemas import Doc
from facedown.engine.spec import GameSpec
from facedown.engine.turn import SEATS, Seat
from facedown.i18n import _

WEB = Path(__file__).resolve().parent / "web"
PICTURE_TYPES = {
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".webp": "image/webp",
}
# Only these are served from a board's folder, which may also hold the rules or a database.
BOARD_TYPES = {".js": "text/javascript", ".css": "text/css", **PICTURE_TYPES}

_DEFAULT = "boards/default"
_COVERS = {Dice: "dice", Cards: "cards", Grid: "grid"}


class BoardFiles(TypedDict):
    """Paths under `/static/`."""

    script: str
    style: str | None
    cover: str


class Scores(TypedDict):
    label: str
    points: Annotated[list[int], Doc("By seat.")]


class Layout(TypedDict):
    """What the default board draws."""

    panels: list[Panel]
    scores: Scores | None
    labels: Annotated[dict[str, str], Doc("The legal moves that the reader spells another way.")]


def board_files(spec: GameSpec) -> BoardFiles:
    """A game's own files, or else the default board and a cover that suits its layout."""
    drawn = (name for x in spec.game.layout for kind, name in _COVERS.items() if type(x) is kind)
    cover = f"{_DEFAULT}/covers/{next(drawn, 'secret')}.svg"
    if spec.board is None:
        return {"script": f"{_DEFAULT}/board.js", "style": f"{_DEFAULT}/board.css", "cover": cover}
    own = f"boards/{spec.game.name}"
    return {
        "script": f"{own}/board.js",
        "style": f"{own}/board.css" if board_file(spec, "board.css") else None,
        "cover": f"{own}/cover.svg" if board_file(spec, "cover.svg") else cover,
    }


def own_board_at(path: str) -> tuple[GameSpec, str] | None:
    """For a path `boards/GAME/FILE` of a game with its own board: the game, and `FILE`."""
    match path.split("/", 2):
        case ["boards", game, file] if game in registry.names():
            spec = registry.spec(game)
            return None if spec.board is None else (spec, file)
    return None


def board_file(spec: GameSpec, name: str) -> Path | None:
    """A file of a game's own board, if it may be served. No link may lead out of the folder."""
    folder = _folder(spec)
    try:
        file = (folder / name).resolve(strict=True)
        parts = (*PurePosixPath(name).parts, *file.relative_to(folder).parts)
    except (OSError, RuntimeError, ValueError):
        return None
    is_hidden = any(part.startswith(".") for part in parts)
    return file if file.suffix in BOARD_TYPES and file.is_file() and not is_hidden else None


def board_pictures(spec: GameSpec) -> Iterator[str]:
    """The pictures of a game's own board, as paths under `/static/`."""
    if spec.board is None:
        return
    folder = _folder(spec)
    for file in sorted(folder.rglob("*")):
        name = file.relative_to(folder).as_posix()
        if file.suffix in PICTURE_TYPES and board_file(spec, name):
            yield f"boards/{spec.game.name}/{name}"


def seat_layout(
    spec: GameSpec, match: Match, seat: Seat | None, names: tuple[str, str], legal: list[str] | None
) -> Layout:
    """The default board as a seat or a spectator sees it."""
    game = match.game
    spelt = {move: spec.presenter.show_notation(move, game) for move in legal or ()}
    return {
        "panels": panels(game.layout, match.shared_view(seat), names),
        "scores": _scores(spec, match),
        "labels": {move: label for move, label in spelt.items() if label != move},
    }


def revealed_layout(spec: GameSpec, match: Match, names: tuple[str, str]) -> Layout:
    """The default board with the secrets: those that the game reveals, or else both seats'."""
    game = match.game
    revealed = game.reveal(match.state)
    if revealed == match.shared_view(None):
        shown = both_seats_panels(game.layout, [match.shared_view(x) for x in SEATS], names)
    else:
        shown = panels(game.layout, revealed, names)
    return {"panels": shown, "scores": _scores(spec, match), "labels": {}}


def _scores(spec: GameSpec, match: Match) -> Scores | None:
    if not spec.score:
        return None
    return {"label": _(spec.score), "points": list(match.game.scores(match.state.data))}


def _folder(spec: GameSpec) -> Path:
    return (Path(inspect.getfile(spec.game)).parent / (spec.board or "")).resolve()
