"""Ways to get at positions, for the tests that hold for every game."""

from random import Random

from facedown import registry
from facedown.engine.match import Match

# Beyond each game's defaults: every preset, and the options that change its flow.
_MORE_OPTIONS = {
    "seabattle": [
        {"preset": "western"},
        {"size": 5, "fleet": [2, 1]},
        {"size": 6, "fleet": [3, 2, 2], "touching": True},
    ],
    "hitblow": [
        {"preset": "bulls", "mode": "race"},
        {"preset": "mastermind"},
        {"preset": "super"},
        {"length": 2, "symbols": 4, "tries": 4, "mode": "race"},
    ],
    "pigtail": [{"ranks": 2}],
    "arena": [{"fights": 1}],
}
SETUPS = [(game, x) for game in registry.GAMES for x in ({}, *_MORE_OPTIONS.get(game, ()))]


def name_of(setup):
    game, options = setup
    return "-".join([game, *(f"{key}={value}" for key, value in options.items())])


def positions(setup, seed, agents=("random", "classic"), trace=None):
    """One match, yielded before each move and at its end. Either seat may be the quicker."""
    rng = Random(seed)
    match = Match(registry.open_game(*setup), ("Ada", "Bo"), luck=Random(rng.random()), trace=trace)
    match.run()
    yield match
    while match.to_move:
        seat = rng.choice(match.to_move)
        match.ask(seat, registry.agent(match.game.name, agents[seat]), rng)
        yield match


def finished(setup, seed, agents=("random", "classic"), trace=None):
    *_, match = positions(setup, seed, agents, trace)
    return match


def rebuilt(match, entries=None, trace=None):
    """A separate match with the same entries, or with the given ones."""
    copy = Match(match.game, match.record.players, luck=Random(0), trace=trace)
    for entry in match.record.entries if entries is None else entries:
        copy.replay(entry)
    return copy
