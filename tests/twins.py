"""Twins: two games that differ only in what one onlooker must not know.

What an onlooker knows is taken from the rules here, and never from the view under test.
"""

from random import Random

from facedown import registry
from facedown.engine.record import Move
from facedown.engine.turn import other
from facedown.errors import BadInput
from tests.playing import finished, positions, rebuilt

# The view key that holds the answers which a hidden fleet or code has given so far.
ANSWERS = {"seabattle": "target", "hitblow": "guesses"}


def twins(setup, seed):
    """Pairs of entry lists, each with the seat whose secret differs between them."""
    yield from _with_another_pending_move(setup, seed)
    if setup[0] in ANSWERS:
        yield from _with_another_hidden_thing(setup, seed)


def _any_move(match, seat, rng):
    return match.read(seat, registry.agent(match.game.name, "random")(match.turn_for(seat, rng)))


def _with_another_pending_move(setup, seed):
    rng = Random(seed)
    for match in positions(setup, seed):
        if len(match.to_move) == 2:
            seat = rng.choice(match.to_move)
            one, another = (Move(seat, _any_move(match, seat, rng)) for _ in range(2))
            if one != another:
                yield seat, [*match.record.entries, one], [*match.record.entries, another]


def _with_another_hidden_thing(setup, seed):
    """The other fleet or code that gives the same answers for longest, out of several."""
    rng = Random(seed)
    match = finished(setup, seed)
    entries = match.record.entries
    for place in range(len(rebuilt(match, []).to_move)):
        seat, before = entries[place].seat, rebuilt(match, entries[:place])
        hidden = {Move(seat, _any_move(before, seat, rng)) for _ in range(12)} - {entries[place]}
        changed = ([*entries[:place], move, *entries[place + 1 :]] for move in sorted(hidden))
        twin = max((_until_told_apart(match, each, other(seat)) for each in changed), key=len)
        for length in range(place + 1, len(twin) + 1):
            yield seat, entries[:length], twin[:length]


def _until_told_apart(match, changed, seeker):
    key = ANSWERS[match.game.name]
    real, twin = rebuilt(match, []), rebuilt(match, [])
    for length, (real_entry, twin_entry) in enumerate(
        zip(match.record.entries, changed, strict=True)
    ):
        real.replay(real_entry)
        try:
            twin.replay(twin_entry)
        except BadInput:
            return changed[:length]
        if real.result or twin.result or real.view(seeker)[key] != twin.view(seeker)[key]:
            return changed[:length]
    return changed
