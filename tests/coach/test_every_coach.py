"""What holds for the coach of every game."""

import json
from itertools import islice
from random import Random

import pytest

from facedown import registry
from facedown.coach.advice import hint, page
from facedown.coach.move_context import move_contexts
from facedown.coach.review import retry, review
from facedown.engine.presenter import ViewContext
from facedown.engine.record import Move, Record
from facedown.engine.turn import other
from facedown.errors import BadInput, BadRecord
from tests.playing import finished, name_of, rebuilt
from tests.twins import twins

# Small enough to be judged whole, with every kind of move among them.
SETUPS = [
    ("seabattle", {"size": 5, "fleet": [2, 1]}),
    ("seabattle", {"size": 6, "fleet": [3, 2, 2], "touching": True}),
    ("hitblow", {"length": 3, "symbols": 6}),
    ("hitblow", {"length": 2, "symbols": 4, "tries": 4, "mode": "race"}),
    ("pigtail", {"ranks": 3}),
    ("arena", {"fights": 1}),
]
every_setup = pytest.mark.parametrize("setup", SETUPS, ids=name_of)
with_secrets = pytest.mark.parametrize(
    "setup", [setup for setup in SETUPS if setup[0] != "pigtail"], ids=name_of
)


def context_of(match, seat):
    return ViewContext(match.game, seat, match.view(seat), ("Ada", "Bo"), match.to_move)


@every_setup
def test_each_move_line_is_graded_in_order(setup):
    record = finished(setup, 1).record
    moves = json.loads(json.dumps(review(record), allow_nan=False))["moves"]
    assert [Move(x["seat"], x["move"]) for x in moves] == [
        entry for entry in record.entries if isinstance(entry, Move)
    ]
    assert any(move["loss"] is not None for move in moves)
    for move in moves:
        assert move["why"].endswith(".")
        assert (move["grade"] is None) == (move["loss"] is None)
        if move["loss"] is not None:
            assert move["loss"] >= 0
            assert (move["best"] == move["move"]) == (move["loss"] == 0)


@every_setup
def test_the_better_move_loses_nothing_when_it_is_tried(setup):
    records = [finished(setup, seed, ("random", "random")).record for seed in range(3)]
    faults = [(x, move) for x in records for move in review(x)["moves"] if move["loss"]]
    assert faults
    for record, move in faults[:12]:
        assert retry(record, move["step"], move["best"])["loss"] == 0
        again = retry(record, move["step"], move["move"])
        assert again == {**move, "luck": None, "luck_text": None}


@every_setup
def test_a_hinted_move_is_never_marked_down(setup):
    record = finished(setup, 2).record
    for played in move_contexts(record)[:12]:
        found = hint(played.context, Random(played.step))
        assert len({found["nudge"], found["reason"], found["said"]} - {""}) == 3
        assert not retry(record, played.step, found["move"])["loss"]


@with_secrets
def test_twins_get_the_same_hints_and_grades(setup):
    game, compared = finished(setup, 3), 0
    for keeper, *pair in islice(twins(setup, 3), 14):
        seat, told = other(keeper), []
        for entries in pair:
            match = rebuilt(game, entries)
            given = hint(context_of(match, seat), Random(0)) if seat in match.to_move else None
            told.append(json.dumps([given, review(match.record, seats=[seat])]))
            compared += given is not None
        assert told[0] == told[1]
    assert compared


@every_setup
def test_a_grade_does_not_depend_on_what_happened_next(setup):
    record = finished(setup, 4).record
    places = [at for at, entry in enumerate(record.entries) if isinstance(entry, Move)]
    for at, whole in list(zip(places, review(record)["moves"], strict=True))[:8]:
        cut = review(Record(record.game, record.players, record.entries[: at + 1]))["moves"][-1]
        assert [cut[key] for key in ("best", "loss", "why")] == [
            whole[key] for key in ("best", "loss", "why")
        ]


@every_setup
def test_a_resignation_is_listed_and_not_judged(setup):
    match = rebuilt(finished(setup, 1), [])
    match.play(1, "resign")
    found = review(match.record)
    assert [(x["move"], x["loss"], x["luck"]) for x in found["moves"]] == [("resign", None, None)]
    assert found["moments"] == [[], []]
    with pytest.raises(BadRecord, match="no move 2"):
        retry(match.record, 2, "resign")


@every_setup
@pytest.mark.parametrize("entry", ["", "?" * 300, "\0", "-1 -1 -1", "9" * 5000, "² ²"])
def test_an_unreadable_paper_entry_is_refused(setup, entry):
    game = registry.open_game(*setup)
    assert page(game, [])["blanks"]
    with pytest.raises(BadInput):
        page(game, [entry])
