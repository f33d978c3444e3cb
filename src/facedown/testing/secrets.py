"""Finds secrets that show, by comparing twins: games that differ in one move or one deal.

Rules may reveal a secret, as a showdown does, so a difference alone is no fault. These are:

- A secret event can be read off an outsider's screen before anybody else has moved. It is fair if
  it is opened together with the outsider's own secret move, or if the game is over.
- An event is not marked secret, but a seat's view hides it every time.
- A seat's views of two twins have always been equal, and yet its logs differ.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import count, takewhile
from typing import Any, NamedTuple

from facedown.engine.automaton import Event, Input, Signal
from facedown.engine.interpreter import BrokenTable
from facedown.engine.match import Match
from facedown.engine.record import Entry, Move
from facedown.engine.trace import Moved, Note, Read
from facedown.engine.turn import SEATS, Chance, Seat, other
from facedown.errors import BadInput
from facedown.i18n import _, join_list, with_aside
from facedown.testing.findings import defined_at
from facedown.testing.purity import snapshot
from facedown.testing.report import Fault, viewer_name
from facedown.testing.rules import NAMES, Rules, seat_and_text
from facedown.testing.values import leaves
from facedown.text import fold, quote

_MOST_TWINS, _MOST_OPEN_TWINS = 30, 6
_TRIES = 3  # Of each state at each length of game, and of the luck that follows an event.
_MOST_COMPARED = 150  # Positions at which twins are made.
_LATE = 8  # From this length of game on, a secret move must show every time to be a fault.
_LONGEST_LUCK = 200  # Chance events in a row.


class Twin(NamedTuple):
    match: Match
    text: str  # The move or outcome in which it differs.
    log: tuple[Note, ...] = ()  # Since then, or since its log was last found equal.


class Pair(NamedTuple):
    event: Event
    one: Twin
    another: Twin
    outsiders: tuple[Seat, ...]  # Those whose views have not told the two apart.


class Secrets:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._tried = Counter[Hashable]()
        self._compared = 0
        # A suspicion becomes a fault only if it holds each time. One exception makes it None.
        self._suspicions: dict[tuple[str, Event, Hashable], Fault | None] = {}
        self._pairs: deque[Pair] = deque()

    def examine(self, match: Match, entries: Sequence[Entry]) -> None:
        """Compare the games that these entries make of one position."""
        kind = match.state.path, len(match.record.entries)
        self._tried.update([kind, match.state.path])
        is_early = self._compared < _MOST_COMPARED and self._tried[kind] <= _TRIES
        if is_early or self._tried[match.state.path] <= _TRIES:
            self._compared += 1
            with self._rules.findings.at(match):
                for (mover, event), group in self._groups(match, entries).items():
                    self._compare(match, mover, event, group)

    def finish(self, steps: int) -> None:
        """Report what held each time, and play pairs of twins on: breadth first, then at random."""
        for (kind, event, _case), fault in self._suspicions.items():
            if fault:
                self._rules.findings.add(fault, (kind, event))
        starts, left = list(self._pairs), count(steps, -1)
        for pair in starts:
            self._is_alike(pair)
        while self._pairs and next(left) > steps // 2:
            pair = self._pairs.popleft()
            for entry in self._rules.entries(pair.one.match)[:_MOST_TWINS]:
                if next(left) > 0 and (after := self._play_on(pair, entry)):
                    self._pairs.append(after)
        while self._pairs and next(left) > 0:
            last: Pair | None = self._rules.rng.choice(starts)
            while last and next(left) > 0 and (entries := self._rules.entries(last.one.match)):
                last = self._play_on(last, self._rules.rng.choice(entries))

    def _groups(
        self, match: Match, entries: Sequence[Entry]
    ) -> dict[tuple[Seat | None, Event], list[Entry]]:
        """By mover and event. Secret events of one move each are a group, as the log names them."""
        groups: dict[tuple[Seat | None, Event], list[Entry]] = defaultdict(list)
        for entry in entries:
            seat, text = seat_and_text(entry)
            with suppress(BrokenTable):  # Playing the entry reports this.
                groups[seat, self._rules.game.signal(match.state, seat, text).event].append(entry)
        lone = [key for key, group in groups.items() if key[1].secret and len(group) == 1]
        for key in lone[1:]:
            if key[0] == lone[0][0]:
                groups[lone[0]] += groups.pop(key)
        return {key: group for key, group in groups.items() if len(group) > 1}

    def _compare(self, match: Match, mover: Seat | None, event: Event, group: list[Entry]) -> None:
        if not event.secret and self._suspicions.get(("unmarked", event, mover), True) is None:
            return
        sample = group[: _MOST_TWINS if event.secret else _MOST_OPEN_TWINS]
        twins = [twin for x in sample if (twin := self._step(Twin(match, seat_and_text(x)[1]), x))]
        outsiders = SEATS if mover is None else (other(mover),)
        luck_follows = any(isinstance(twin.match.turn, Chance) for twin in twins)
        for choice in range(_TRIES if luck_follows else 1):
            rested = self._after_luck(twins, choice)
            if len(rested) < 2:
                continue
            if not event.secret:
                self._suspect("unmarked", event, mover, _unmarked(event, rested, outsiders))
                continue
            if not self._opens_both(match, mover, rested[0]):
                is_whole = len(sample) == len(group) and self._rules.lists_all_moves
                shown = self._shown(event, mover, rested, is_whole=is_whole)
                self._suspect("shown", event, (mover, _stage(match, mover)), shown)
            for another in {id(x): x for x in (rested[1], rested[-1])}.values():
                self._pairs.append(Pair(event, rested[0], another, outsiders))

    def _suspect(self, kind: str, event: Event, case: Hashable, fault: Fault | None) -> None:
        if self._suspicions.setdefault((kind, event, case), fault) and not fault:
            self._suspicions[kind, event, case] = None

    def _step(self, twin: Twin, entry: Entry) -> Twin | None:
        after = self._rules.step(twin.match, entry)
        if after is None or after.result or not self._rules.check(after):
            return None
        notes = (x._replace(text="", moves=()) if isinstance(x, Signal) else x for x in _log(after))
        return Twin(after, twin.text, (*twin.log, *notes))

    def _after_luck(self, twins: list[Twin], choice: int) -> list[Twin]:
        """Those that can have the same luck as the first, at the next moment that a seat moves."""
        for _drawn in range(_LONGEST_LUCK):
            if not twins or not isinstance(twins[0].match.turn, Chance):
                return [twin for twin in twins if twin.match.to_move]
            if not (outcomes := self._rules.entries(twins[0].match)):
                break
            entry = outcomes[choice % len(outcomes)]
            able = [twin for twin in twins if self._allows(twin.match, entry)]
            twins = [after for twin in able if (after := self._step(twin, entry))]
        return []

    def _allows(self, match: Match, entry: Entry) -> bool:
        if isinstance(entry, Move) and match.legal(entry.seat) is None:
            try:
                return match.read(entry.seat, entry.move) == entry.move
            except BadInput:
                return False
        if isinstance(entry, Move):
            return entry.move in (match.legal(entry.seat) or ())
        return entry in self._rules.entries(match)

    def _opens_both(self, before: Match, mover: Seat | None, twin: Twin) -> bool:
        """Whether the other seat's secret move came just before, and is opened with this one."""
        entries = twin.match.record.entries
        place = len(before.record.entries) - 1
        if before.state.held:
            return True
        while place >= 0 and not isinstance(entries[place], Move):
            place -= 1
        if place < 0 or seat_and_text(entries[place])[0] == mover:
            return False
        seat, text = seat_and_text(entries[place])
        earlier = Match(before.game, NAMES)
        for entry in entries[:place]:
            earlier.replay(entry)
        if mover is None or not before.game.signal(earlier.state, seat, text).event.secret:
            return False
        others = [x for x in self._rules.entries(earlier) if seat_and_text(x)[0] == seat]
        for first in [x for x in others if x != entries[place]][:_MOST_OPEN_TWINS]:
            last: Twin | None = Twin(earlier, "")
            for entry in (first, *entries[place + 1 :]):
                allowed = last and self._allows(last.match, entry)
                last = self._step(last, entry) if last and allowed else None
            if not last or last.match.shared_view(mover) != twin.match.shared_view(mover):
                return True
        return len(others) < 2

    def _shown(
        self, event: Event, mover: Seat | None, twins: list[Twin], *, is_whole: bool
    ) -> Fault | None:
        """The fault, if somebody who must not know can tell every twin from every other."""
        for seat in (None, *SEATS) if mover is None else (other(mover), None):
            screens = [self._screen(twin.match, seat) for twin in twins]
            places = _differences(screens)
            clues = [tuple(snapshot(screen.get(x)) for x in places) for screen in screens]
            if len(set(clues)) < len(twins):
                continue
            # A sample may differ in a part that is open, such as the one card that lies face up.
            if not is_whole and not all(
                x in fold(str(clues[0])) for x in fold(twins[0].text).split()
            ):
                continue
            # A deal is for one seat, or in part for each, so it has leaked only if both have it.
            if mover is None and seat is not None and not self._both_see(twins):
                continue
            message = _(
                "{event} is a secret, but {viewer} can tell {one} from {another} by {places}. "
                "Hide it from all but its owner, as kit.hide_others(values, seat) does."
            ).format(
                event=_named(event),
                viewer=_("each seat") if mover is None and seat is not None else viewer_name(seat),
                one=quote(twins[0].text),
                another=quote(twins[1].text),
                places=join_list(places[:3]),
            )
            return Fault("secret", message, tuple(twins[0].match.record.entries))
        return None

    def _both_see(self, twins: list[Twin]) -> bool:
        """Whether the seats are shown the same values, which differ from twin to twin."""
        seen = []
        for seat in SEATS:
            views = [dict(leaves(twin.match.shared_view(seat))) for twin in twins]
            places = _differences(views)
            seen.append([frozenset(view.get(place) for place in places) for view in views])
            if len({tuple(view.get(place) for place in places) for view in views}) < len(twins):
                return False
        return all(one <= two or two <= one for one, two in zip(*seen, strict=True))

    def _screen(self, match: Match, seat: Seat | None) -> dict[str, Any]:
        """All that is shown but the log, by the words for where it is."""
        spec = self._rules.spec
        screen = {f'view["{key}"]': value for key, value in match.shared_view(seat).items()}
        screen[_("the legal moves")] = match.legal(seat)
        screen[_("the news")] = spec.presenter.news(match.context(seat, NAMES))
        screen[_("the scores")] = spec.score and match.game.scores(match.state.data)
        return screen

    def _play_on(self, pair: Pair, entry: Entry) -> Pair | None:
        with self._rules.findings.at(pair.another.match):
            if self._allows(pair.another.match, entry) and (one := self._step(pair.one, entry)):
                another = self._step(pair.another, entry)
                twins = self._after_luck([one, another], len(one.log)) if another else []
                if len(twins) == 2:
                    return self._is_alike(pair._replace(one=twins[0], another=twins[1]))
        return None

    def _is_alike(self, pair: Pair) -> Pair | None:
        """The pair, if a seat still cannot tell the twins apart. It is a fault if its log can."""
        one, another = pair.one, pair.another
        blind = tuple(x for x in pair.outsiders if _sight(one.match, x) == _sight(another.match, x))
        if not blind:
            return None
        if one.log == another.log:
            return Pair(pair.event, one._replace(log=()), another._replace(log=()), blind)
        note = next((x for x, y in zip(one.log, another.log, strict=False) if x != y), None)
        cause = (
            note.input
            if isinstance(note, Read)
            else note.event
            if isinstance(note, Signal)
            else None
        )
        message = _(
            "The log gives a secret away: {viewer} has the same view after {one} as after "
            "{another}, but its log differs at {cause}. A guard or an event may tell only what "
            "both seats may know, so decide this inside an action."
        ).format(
            viewer=viewer_name(blind[0]),
            one=quote(one.text),
            another=quote(another.text),
            cause=_named(cause or pair.event),
        )
        source = defined_at(cause.read) if isinstance(cause, Input) else None
        fault = Fault("secret", message, tuple(one.match.record.entries), source)
        self._rules.findings.add(fault, ("log", pair.event))
        return None


def _unmarked(event: Event, twins: list[Twin], outsiders: Sequence[Seat]) -> Fault | None:
    first = twins[0]
    different = [
        x for x in twins if snapshot(x.match.state.data) != snapshot(first.match.state.data)
    ]
    for seat in outsiders if different else ():
        if all(_sight(twin.match, seat) == _sight(first.match, seat) for twin in twins):
            message = _(
                "The view of {viewer} hides {event}, but the news and the log tell {one} "
                "from {another}. Give the event secret=True, or show it in the view."
            ).format(
                event=_named(event),
                viewer=viewer_name(seat),
                one=quote(first.text),
                another=quote(different[0].text),
            )
            return Fault("secret", message, tuple(first.match.record.entries))
    return None


def _sight(match: Match, seat: Seat) -> object:
    return match.shared_view(seat), match.to_move, match.game.scores(match.state.data)


def _log(match: Match) -> Iterator[Note]:
    """The other notes follow from these."""
    return (x for x in match.trace or () if isinstance(x, Signal | Read | Moved))


def _stage(match: Match, mover: Seat | None) -> int:
    """Which cases are judged together. Two deals in a row go to different seats, so not those."""
    entries = match.record.entries
    if mover is not None:
        return min(len(entries), _LATE)
    return len(list(takewhile(lambda x: not isinstance(x, Move), reversed(entries))))


def _differences(screens: Sequence[dict[Any, Any]]) -> list[Any]:
    keys = dict.fromkeys(key for screen in screens for key in screen)
    return [key for key in keys if any(x.get(key) != screens[0].get(key) for x in screens)]


def _named(link: Event | Input[Any]) -> str:
    return with_aside(link.id, _(link.says))
