"""Asks a bot for its moves in positions that are the same for the whole class."""

from facedown.bots.submissions import Bot
from facedown.tournaments.batches import Config

Choices = list[list[str]]  # For each position, the moves that the bot gave. It is JSON.


def probe(config: Config, bot: Bot) -> Choices:
    """A worker's job, for a bot that is built."""
    raise NotImplementedError
