"""Games of built-in agents that stand in for a bot, and the reading of a page."""

import json
import re

from facedown import jsonl, registry
from facedown.bots import series
from facedown.bots.player import ComputerPlayer
from facedown.feedback.schemas import BotGame
from tests.replays.films import unpack


class Echo(ComputerPlayer):
    """Its log for a move is the start and the end of its turn line."""

    def move(self, match, seat, rng):
        self.agent.line = jsonl.dump(match.turn_for(seat, rng).to_json())
        super().move(match, seat, rng)

    def take_log(self):
        return ends(self.agent.line).encode()


def ends(line):
    return f"{line[:40]} {hash(line)} {line[-40:]}"


def games_of(game, agent, rivals, each, seed=1):
    """`agent` is a function, or the name of a built-in one."""
    chosen = registry.agent(game.name, agent) if isinstance(agent, str) else agent
    ada = Echo("ada", lambda turn: chosen(turn))
    played = [
        series.play(game, ada, ComputerPlayer(name, registry.agent(game.name, name)), number, seed)
        for name in rivals
        for number in range(each)
    ]
    return [BotGame.of(x, x.seat) for x in played]


def shown_in(page):
    return unpack(json.loads(re.search('id="payload">(.*?)</script>', page)[1])["film"])


def text_of(page):
    return " ".join(re.sub("<[^>]+>", " ", page.partition("<body>")[2]).split())
