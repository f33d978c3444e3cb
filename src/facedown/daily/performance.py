"""How one daily game went, and the expert's game on a day's luck.

A worker process imports this module, so it imports nothing of the server or the database.
"""

from typing import NamedTuple

from facedown import registry
from facedown.coach.review import review, skill_and_luck
from facedown.engine.luck import SharedLuck
from facedown.engine.match import Match
from facedown.engine.turn import Seat
from facedown.game_files import GameFile
from facedown.jsonl import Json

SEAT: Seat = 0  # The player's. It is the one that a game lists first, such as the guesser's.


class Performance(NamedTuple):
    """The fields after `cut_short` are a review's, as in `coach.review.SkillAndLuck`."""

    winner: Seat | None
    score: int
    cut_short: bool
    loss: float | None = None
    luck: float | None = None
    exact: bool = True
    grades: str = ""


def play_as_expert(
    file: GameFile | None, name: str, options: Json, opponent: str, seed: str
) -> Performance:
    """The expert's game in the player's seat. The opponent draws as it does at a set table."""
    registry.adopt(file)
    luck, turns = SharedLuck(seed), [0, 0]
    match = Match(registry.open_game(name, options), luck=luck)
    match.run()
    while match.result is None:
        seat = match.to_move[0]
        agent = registry.agent(name, "expert" if seat == SEAT else opponent)
        match.ask(seat, agent, luck.for_agent(seat, turns[seat]))
        turns[seat] += 1
    played = match.result.winner, match.result.scores[SEAT], False
    if not registry.has_coach(name):
        return Performance(*played)
    reviewed = skill_and_luck(review(match.record, seats=[SEAT]), SEAT)
    return Performance(*played, **reviewed._asdict())
