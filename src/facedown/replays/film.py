"""Builds a film, the replay viewer's data: the view and the log after each move, for each seat."""

from collections.abc import Iterator, Sequence
from typing import Any

from facedown import registry
from facedown.boards import revealed_layout, seat_layout
from facedown.engine.automaton import Signal
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.engine.record import RESIGN, ChanceOutcome, Entry, Move, Record, ending_in
from facedown.engine.replay import excerpt
from facedown.engine.turn import SEATS, Seat
from facedown.errors import BadRecord
from facedown.i18n import _, ngettext
from facedown.inspector import schemas
from facedown.inspector.describe import describe_game
from facedown.inspector.log import Follower
from facedown.inspector.retrace import ControllerTrace, ReplayableAgents, Retracer
from facedown.jsonl import Json
from facedown.replays.stand_ins import stand_in_news

LONGEST_FILM = 10_000  # Entries. A whole Arena campaign has some hundreds.
PERSPECTIVES = (*SEATS, None)  # With no seat, everything is revealed.


def make_film(
    record: Record,
    controller_traces: Sequence[ControllerTrace] = (),
    replayable_agents: ReplayableAgents | None = None,
    *,
    whole: bool = False,
) -> Json:
    """The packed film. Without `replayable_agents`, an agent is known only by its player's name.

    Its record has only the rows of an uploaded list that were met, unless `whole` is set.
    """
    require_filmable(record)
    film = bare_film(record)
    logs = _logs(record, controller_traces, replayable_agents or ReplayableAgents(record.players))
    reels = [reel | {"log": log} for reel, log in zip(film.pop("reels"), logs, strict=True)]
    text = (record if whole else excerpt(record)).text()
    return pack(
        film | {"record": text, "automata": describe_game(record.game.name), "reels": reels}
    )


def bare_film(record: Record) -> Json:
    """The frames alone, without the record or the automata's log. It is not packed."""
    reels = zip(*_frames(record, _names(record)), strict=True)
    return _titles(record) | {"reels": [{"frames": frames} for frames in reels]}


def still_film(record: Record, seat: Seat) -> Json:
    """A bare film with one frame: what a seat sees at the end of the record."""
    frame = _frame(played_through(record), seat, _names(record), None)
    return _titles(record) | {"reels": [{"frames": [frame] if x == seat else []} for x in SEATS]}


def played_through(record: Record) -> Match:
    match = Match(record.game, record.players)
    for entry in record.entries:
        match.replay(entry)
    return match


def _titles(record: Record) -> Json:
    game, spec = record.game, registry.spec(record.game.name)
    variant = next((_(x.label) for x in game.schema.presets if x.name == game.preset), None)
    return {
        "game": {
            "name": game.name,
            "title": _(spec.title),
            "variant": None if variant == _(spec.title) else variant,
            "score": spec.score and _(spec.score),
        },
        "options": game.options,
        "preset": game.preset,
        "players": _names(record),
    }


def require_filmable(record: Record) -> None:
    if len(record.entries) > LONGEST_FILM:
        message = ngettext(
            "This record has {count} move or chance event, and the viewer shows at most "
            "{limit}. The command facedown replay can still print it.",
            "This record has {count} moves and chance events, and the viewer shows at most "
            "{limit}. The command facedown replay can still print it.",
            len(record.entries),
        )
        raise BadRecord(message.format(count=len(record.entries), limit=LONGEST_FILM))


def cut(record: Record, step: int) -> Record:
    """The record as it stood after `step` moves and the luck that followed them."""
    ends = _step_ends(record.entries)
    if not 0 <= step < len(ends):
        message = _("This record's steps go from 0 to {last}.")
        raise BadRecord(message.format(last=len(ends) - 1))
    return Record(record.game, record.players, record.entries[: ends[step]])


def _step_ends(entries: Sequence[Entry]) -> list[int]:
    """For each step, how many entries there are once it is done."""
    return [
        *(at for at, entry in enumerate(entries) if not isinstance(entry, ChanceOutcome)),
        len(entries),
    ]


def _names(record: Record) -> tuple[str, str]:
    first, second = registry.shown_names(record.names)
    if first != second:
        return first, second
    numbered = _("{name} ({number})")
    return numbered.format(name=first, number=1), numbered.format(name=second, number=2)


def _frames(record: Record, names: tuple[str, str]) -> Iterator[list[Json]]:
    """For each step, a frame from each perspective."""
    match, presenter = Match(record.game), registry.spec(record.game.name).presenter
    told: list[list[str]] = [[] for _perspective in PERSPECTIVES]
    for end in _step_ends(record.entries):
        entries = record.entries[len(match.record.entries) : end]
        opening = entries[0] if entries else None
        move = opening if isinstance(opening, Move) else None
        secret, were_to_move = _is_secret(match, move), set(match.to_move)
        for entry in entries:
            match.replay(entry)

        frames = [_frame(match, perspective, names, opening) for perspective in PERSPECTIVES]
        earlier, told = told, [frame["news"] for frame in frames]
        for perspective, frame, old_news in zip(PERSPECTIVES, frames, earlier, strict=True):
            frame["by"] = move.seat if move else None
            frame["move"] = (
                move.move if move and (not secret or perspective != 1 - move.seat) else None
            )
            frame["said"] = frame["move"] and presenter.show_notation(frame["move"], match.game)
            # While one secret move waits for the other, a view may still tell of the last round.
            if move and secret and set(match.to_move) < were_to_move and frame["news"] == old_news:
                frame["news"] = [_("{name} has moved in secret.").format(name=names[move.seat])]
            frame["news"] = [*frame["news"], *stand_in_news(move, names)]
        yield frames


def _is_secret(match: Match, move: Move | None) -> bool:
    if move is None or move.move == RESIGN:
        return False
    return match.game.signal(match.state, move.seat, move.move).event.secret


def _frame(
    match: Match, perspective: Seat | None, names: tuple[str, str], opening: Entry | None
) -> Json:
    game, spec, ending = match.game, registry.spec(match.game.name), ending_in(opening)
    view: Any = game.reveal(match.state) if perspective is None else match.view(perspective)
    latest = _latest(match, perspective)
    context = ViewContext(game, perspective, view, names, match.to_move, latest=latest)
    frame = {
        "view": view,
        "to_move": match.to_move,
        "news": [] if ending else spec.presenter.news(context),
        "result": match.result and match.result.to_json(),
        "ending": ending,
    }
    if spec.board is not None:
        return frame
    if perspective is None:
        return frame | {"layout": revealed_layout(spec, match, names)}
    return frame | {"layout": seat_layout(spec, match, perspective, names, [])}


def _latest(match: Match, perspective: Seat | None) -> tuple[Signal, ...]:
    if perspective is not None:
        return match.latest(perspective)
    return tuple(x if x.text else y for x, y in zip(match.latest(0), match.latest(1), strict=True))


def _logs(
    record: Record,
    controller_traces: Sequence[ControllerTrace],
    replayable_agents: ReplayableAgents,
) -> list[list[schemas.Step]]:
    retracer = Retracer(record.game, record.players, replayable_agents)
    followers = [Follower(retracer.match) for _perspective in PERSPECTIVES]
    logs: list[list[schemas.Step]] = [[] for _perspective in PERSPECTIVES]
    # The end opens the whole log, so each seat's is read just before it.
    for entries in (record.entries[:-1], record.entries):
        retracer.catch_up(entries, controller_traces)
        for perspective, follower, log in zip(PERSPECTIVES, followers, logs, strict=True):
            log.extend(
                step.to_json() for step in follower.new_steps(perspective, open=perspective is None)
            )
    return logs


def pack(whole: object) -> Json:
    """Store each distinct value once, as frames repeat most of their content.

    In `values`, a list or an object holds the indexes of its parts. The last value is the whole.
    """
    values: list[object] = []
    places: dict[object, int] = {}

    def place_of(value: Any) -> int:
        key: object
        if type(value) is str:  # Nearly all are, and most have been met before.
            if value in places:
                return places[value]
            key = value
        elif isinstance(value, dict):
            parts = tuple(map(place_of, value.values()))
            key = (dict, tuple(value), parts)
        elif isinstance(value, (list, tuple)):
            parts = tuple(map(place_of, value))
            key = (list, parts)
        else:
            key = (type(value), value)  # True equals 1, and must not share its place.
        place = places.setdefault(key, len(values))
        if place == len(values):
            if isinstance(value, dict):
                value = dict(zip(value, parts, strict=True))
            elif isinstance(value, list | tuple):
                value = list(parts)
            values.append(value)
        return place

    place_of(whole)
    return {"values": values}
