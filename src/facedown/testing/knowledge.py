"""What each seat and a spectator can learn, gathered from the positions that are visited."""

from collections import defaultdict

from facedown.engine.automaton import Event, Signal
from facedown.engine.game import HELD
from facedown.engine.match import Match
from facedown.engine.spec import GameSpec
from facedown.engine.turn import SEATS, Chance, Seat
from facedown.i18n import _
from facedown.testing.report import Known, Sight
from facedown.testing.rules import VIEWERS
from facedown.testing.values import leaves

_BY_PRIORITY: tuple[Sight, ...] = ("own", "yes", "end")


class Knowledge:
    def __init__(self, spec: GameSpec) -> None:
        self._spec = spec
        self._keys: dict[str, set[tuple[Seat | None, Sight]]] = defaultdict(set)
        self._senders: dict[Event, set[Seat | None]] = defaultdict(set)

    def note(self, match: Match) -> None:
        for signal in (match.trace or [])[:1]:
            if isinstance(signal, Signal) and signal.event is not HELD:
                self._senders[signal.event].update(SEATS if signal.moves else [signal.seat])
        if isinstance(match.turn, Chance):
            return
        public = match.shared_view(None)
        for seat in VIEWERS:
            for key, value in match.shared_view(seat).items():
                sights = self._keys[str(key)]
                if all(leaf is None for _path, leaf in leaves(value)):  # It is all face down.
                    continue
                if match.result:
                    sights.add((seat, "end"))
                else:
                    sights.add((seat, "yes" if value == public.get(key) else "own"))

    def unknown_parts(self) -> list[str]:
        """The keys of the game's layout that no view has had."""
        return [part.key for part in self._spec.game.layout if str(part.key) not in self._keys]

    def rows(self) -> list[Known]:
        rows = [
            Known("view", key, tuple(_best(sights, seat) for seat in VIEWERS))
            for key, sights in self._keys.items()
        ]
        if self._spec.score:
            rows.append(Known("scores", "", ("yes", "yes", "yes")))
        for event, senders in self._senders.items():
            sights = tuple(_sight_of(event, senders, seat) for seat in VIEWERS)
            rows.append(Known("log", f"{event.id} {_(event.says)}", sights))
        return rows


def _best(sights: set[tuple[Seat | None, Sight]], seat: Seat | None) -> Sight:
    best: Sight = next((sight for sight in _BY_PRIORITY if (seat, sight) in sights), "no")
    is_ever_private = any(sight == "own" for _seat, sight in sights)
    return "part" if best == "yes" and is_ever_private else best


def _sight_of(event: Event, senders: set[Seat | None], seat: Seat | None) -> Sight:
    """The log is opened when the game ends."""
    if not event.secret:
        return "yes"
    return "own" if seat is not None and seat in senders else "end"
