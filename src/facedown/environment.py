"""All that differs from one run to the next. With these fixed, equal play gives equal bytes."""

import secrets
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from random import Random, SystemRandom


@dataclass(frozen=True, kw_only=True)
class Environment:
    now: Callable[[], float] = time.time
    new_id: Callable[[], str] = lambda: str(uuid.uuid4())
    new_token: Callable[[], str] = lambda: secrets.token_urlsafe(32)
    luck: Callable[[], Random] = SystemRandom  # For a table's chance events.
    choices: Callable[[], Random] = Random  # For one move of an agent or an editor.
