"""A hint as the page and the terminal are given it."""

from random import Random
from typing import Any

from facedown import catalog
from facedown.core.coaching import Hint
from facedown.core.jsonl import Json
from facedown.core.screen import Scene


def hint(scene: Scene[Any, Any], rng: Random) -> Json:
    """For the scene's seat, which must be to move."""
    coach = catalog.coach(scene.game)
    found = coach.hint(scene, rng)
    return hint_to_json(found, coach.show(scene.game, found.move))


def hint_to_json(found: Hint, said: str) -> Json:
    return {**vars(found), "said": said}
