"""Hands each class's latest state to its sockets in this process."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from facedown.classroom.events.state import State


class Subscriber:
    """One socket. `urgent` is set by a change that its player must hear of at once.

    Most results move most ranks. Waking every socket for that would hold up the moves, so a
    socket sends the rest at its own pace.
    """

    def __init__(self, player_id: str) -> None:
        self.player_id = player_id
        self.state: State | None = None
        self.urgent = asyncio.Event()
        self._urgent_fields: object = None

    def show(self, state: State | None) -> None:
        self.state = state
        fields = state and _urgent_fields(state, self.player_id)
        if fields != self._urgent_fields:
            self._urgent_fields = fields
            self.urgent.set()


class Feed:
    def __init__(self) -> None:
        self._subscribers: dict[str, set[Subscriber]] = {}  # By class.
        self.latest: dict[str, State | None] = {}  # For each class that has subscribers.

    @property
    def classes(self) -> set[str]:
        return set(self._subscribers)

    @contextmanager
    def subscription(self, class_id: str, player_id: str) -> Iterator[Subscriber]:
        subscriber = Subscriber(player_id)
        subscribers = self._subscribers.setdefault(class_id, set())
        subscribers.add(subscriber)
        try:
            yield subscriber
        finally:
            subscribers.remove(subscriber)
            if not subscribers:
                del self._subscribers[class_id]
                self.latest.pop(class_id, None)

    def publish(self, class_id: str, state: State | None) -> None:
        if class_id in self._subscribers:
            self.latest[class_id] = state
            for subscriber in self._subscribers[class_id]:
                subscriber.show(state)


def _urgent_fields(state: State, player_id: str) -> object:
    event, place = state.event, state.places.get(player_id)
    own = place and (state.status(place.entrant), place.entrant.pause, place.entrant.tally)
    return event.id, event.phase(state.now), event.nicknames, state.tables.get(player_id), own
