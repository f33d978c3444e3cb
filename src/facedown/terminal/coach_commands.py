"""The coach during a terminal game: the `hint` and `review` commands, and saving the result."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any

from facedown import registry
from facedown.coach.progress import next_level
from facedown.coach.review import review
from facedown.engine.expert import Unsolvable
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.engine.turn import Seat
from facedown.errors import BadInput
from facedown.files import system_cause
from facedown.i18n import _
from facedown.terminal.console import Console
from facedown.terminal.hints import HintCommand, warn_if_unprepared
from facedown.terminal.history import LocalHistory
from facedown.terminal.progress import showing_progress
from facedown.terminal.reviews import suggest_level, tell_summary

_GAMES_LOOKED_BACK = 20  # To suggest a level. Few, as each is replayed while the player waits.


class CoachCommands:
    def __init__(
        self, console: Console, match: Match, people: Sequence[Seat], rng: Random, *, hints: bool
    ) -> None:
        self._console = console
        self._match = match
        self._people = people
        self._hint_command = HintCommand(console, rng) if hints or len(people) == 1 else None

    def hint(self, context: ViewContext[Any, Any]) -> None:
        if self._lacks_coach():
            return
        if self._match.result is not None:
            self._console.say(_("The game is over."), "red")
        elif self._hint_command is None:
            self._console.say(_("Hints are off between two people. --hints allows them."), "red")
        else:
            with self._telling_refusals():
                self._hint_command.give(context)

    def review(self) -> None:
        if self._lacks_coach():
            return
        if self._match.result is None:
            self._console.say(_("A game is reviewed when it is over."), "red")
            return
        with self._telling_refusals():
            warn_if_unprepared(self._console, self._match.game)
            with showing_progress(quiet_seconds=2) as show:
                found = review(
                    self._match.record,
                    lambda done, total: show(_("Reviewing"), done, total),
                    seats=self._people,
                )
            tell_summary(self._console, found)

    @contextmanager
    def _telling_refusals(self) -> Iterator[None]:
        """Play goes on when the expert cannot solve this game."""
        try:
            yield
        except Unsolvable as refusal:
            self._console.say(str(refusal), "red")

    def note_result(self) -> None:
        # With two people, nothing says which of them owns this terminal.
        if len(self._people) > 1 or not registry.has_coach(self._match.game.name):
            return
        if not self._match.record.counts_for(self._people[0]):
            return
        history = LocalHistory(self._match.game.name)
        try:
            history.add(self._match.record, self._people[0])
        except OSError as error:
            message = _("Your result cannot be saved: {cause}.")
            self._console.say(message.format(cause=system_cause(error)), "red")
            return
        suggest_level(self._console, next_level(history.game_summaries(latest=_GAMES_LOOKED_BACK)))

    def _lacks_coach(self) -> bool:
        """Print a message if the game has no coach. Play goes on without one."""
        try:
            registry.unprepared_coach(self._match.game.name)
        except BadInput as error:
            self._console.say(str(error), "red")
            return True
        return False
