"""What tables need to seat an uploaded bot. The feature that stores the bots provides it."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:  # A server that runs no bot does not import these.
    from facedown.bots.limits import Limits
    from facedown.bots.submissions import Bot

# A bot's seat has this and its id as its agent. No built-in agent's name has a colon.
AGENT_PREFIX = "bot:"


class BotLabel(NamedTuple):
    """How a table shows a bot. It is never stored, so it goes when the bot or its author does."""

    name: str
    page: str  # The path of the page on which the bot was chosen.


class BotProgram(NamedTuple):
    built: "Bot"
    limits: "Limits"
    hidden: tuple[Path, ...]  # What its sandbox must hide.


class UploadedBots(Protocol):
    """Stored bots, by id, for the player who has the other seat."""

    async def label(self, bot_id: str, player_id: str) -> BotLabel | None:
        """None if the bot is gone, or the player may no longer see it."""

    async def program(self, bot_id: str, player_id: str, *, is_new_game: bool) -> BotProgram:
        """Raises BadInput unless the player may begin, or go on with, a game against the bot."""
