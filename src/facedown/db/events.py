"""Publish/subscribe, within a server process and between several.

A transaction publishes an event with its commit. Subscribers use it to drop what they have
cached, or to follow up on something, such as a finished game.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple


class Event(NamedTuple):
    """Says that something has changed. The database has the new state."""

    topic: str
    id: str = ""
    detail: str = ""


# Events may have been lost, so anything may have changed. Every subscriber gets this one.
MISSED = Event("missed")

Subscriber = Callable[[Event], None]


class EventBus:
    """The subscribers of one process, by topic. They are called on the event loop."""

    def __init__(self) -> None:
        self._listeners: defaultdict[str, list[Subscriber]] = defaultdict(list)

    def subscribe(self, topic: str, subscriber: Subscriber) -> None:
        """The subscriber gets the topic's events, and `MISSED`."""
        self._listeners[topic].append(subscriber)

    def tell(self, event: Event) -> None:
        """Delivers an event in this process only."""
        for topic in list(self._listeners) if event == MISSED else [event.topic]:
            for subscriber in self._listeners.get(topic, ()):
                subscriber(event)
