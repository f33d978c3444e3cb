"""The clock and the id and random generators, injected so that tests are deterministic."""

import secrets
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from random import Random, SystemRandom


@dataclass(frozen=True, kw_only=True)
class Environment:
    """Everything that differs between two runs of a server. The defaults are the real ones."""

    now: Callable[[], float] = time.time
    new_id: Callable[[], str] = lambda: str(uuid.uuid4())
    new_token: Callable[[], str] = lambda: secrets.token_urlsafe(32)
    luck: Callable[[], Random] = SystemRandom  # For a table's chance events.
    choices: Callable[[], Random] = Random  # For one move of an agent or an editor.
