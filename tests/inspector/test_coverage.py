"""Every transition of every automaton is taken, by real matches, editors and agents."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from facedown import registry
from facedown.engine.match import Match
from facedown.engine.record import RESIGN, ChanceOutcome, Ending, Move
from facedown.engine.replay import replay
from facedown.engine.trace import Moved
from facedown.errors import IllegalMove
from facedown.inspector.describe import automata_of
from tests.playing import SETUPS, finished, rebuilt

RECORDS = Path(__file__).parent.parent / "cases" / "records"


def rare_sea_battles(trace):
    # So tight that the Robot gives up on chance.
    tight = Match(registry.open_game("seabattle", {"fleet": [1] * 25}), trace=trace)
    tight.ask(0, registry.agent("seabattle", "classic"), Random(0))

    # Each command, good and bad, in a draft that is begun, at a dead end, and complete.
    match = Match(registry.open_game("seabattle", {"size": 5, "fleet": [5, 5, 1]}), trace=trace)
    editor = registry.spec("seabattle").editor(match.game, match.view(0))
    commands = ["ship 5", "ship 4", "rotate", "a3", "a2", "e3", "a5-b5", "back", "back e2"]
    commands += ["random", "set a1-e1", "set a1-b1", "done"]
    for opening in ["a1-e1", "b2-b2", "random"]:
        draft = match.edit(0, editor, editor.start(), opening, Random(0))
        for command in commands:
            with suppress(IllegalMove):
                match.edit(0, editor, draft, command, Random(0))


def rare_races(trace):
    match = Match(registry.open_game("hitblow", {"mode": "race", "length": 2}), trace=trace)
    for seat in (0, 1, 0, 1):
        match.play(seat, "12")


def rare_pigs_tails(trace):
    circle = Match(registry.open_game("pigtail"), trace=trace)
    for card in ["S1", "H1", "H2", "S2", "C1", "D1", "H3", "H4"]:
        circle.replay(Move(circle.to_move[0], "draw"))
        circle.replay(ChanceOutcome(card))
    for card in ["S1", "H3", "H1", "S2", "H3", "H4"] * 2:
        circle.play(circle.to_move[0], f"play {card}")

    # A thousand plays with no draw: whoever is short of cards takes the pile on purpose.
    rng = Random(0)
    match = Match(registry.open_game("pigtail"), luck=rng, trace=trace)
    while match.to_move:
        (seat,) = match.to_move
        view = match.view(seat)
        if view["deck"] > 4 or not view["hand"]:
            match.play(seat, "draw")
            continue
        top, short = "".join(view["pile"][-1:])[:1], len(view["hand"]) < 12
        wanted = [card for card in view["hand"] if (card[0] == top) == short]
        match.play(seat, f"play {rng.choice(wanted or view['hand'])}")


def rare_fights(trace):
    match = Match(registry.open_game("arena"), trace=trace)
    match.replay(Move(0, "fight Nan"))
    for entry in [
        Move(0, "defend"),
        Move(1, "defend"),
        ChanceOutcome("heads 0"),
        ChanceOutcome("heads 0"),
    ] * 500:
        match.replay(entry)


# What ordinary games seldom come to.
RARE = {
    "seabattle": rare_sea_battles,
    "hitblow": rare_races,
    "pigtail": rare_pigs_tails,
    "arena": rare_fights,
}


def whole_games(game, trace):
    for file in sorted(RECORDS.glob(f"{game}-*.jsonl")):
        yield replay(file.read_bytes(), registry.open_game, source=file.name, trace=trace)
    for setup in SETUPS:
        for seed in range(6) if setup[0] == game else ():
            yield finished(setup, seed, trace=trace)


def interrupt_everywhere(matches, trace):
    """Resign, stop and start again at each path that the matches pass through."""
    seen = set()
    for match in matches:
        entries = match.record.entries
        walker = rebuilt(match, [])
        for count in range(len(entries) + 1):
            if walker.state.path not in seen:
                seen.add(walker.state.path)
                again = rebuilt(match, entries[:count], trace)
                again.start_again(0)
                assert again.state.path[0] is match.game.flow.start
                for ending in [] if walker.result else [Move(0, RESIGN), Ending("timeout", 0)]:
                    assert rebuilt(match, [*entries[:count], ending], trace).result.winner == 1
            if count < len(entries):
                walker.replay(entries[count])


@pytest.mark.parametrize("game", registry.GAMES)
def test_every_row_is_taken_from_each_of_its_states(game):
    trace = []
    interrupt_everywhere(whole_games(game, trace), trace)
    if game in RARE:
        RARE[game](trace)

    taken = {(note.row, note.source) for note in trace if isinstance(note, Moved)}
    missed = [
        f"{automaton.id}: row {index} from {source}"
        for automaton in automata_of(registry.spec(game))
        for index, row in enumerate(automaton.rows)
        for source in row.sources
        if (row, source) not in taken
    ]
    assert missed == []
