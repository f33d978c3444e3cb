"""Help for an Adventurer in a game played elsewhere."""

from random import Random

import pytest

from facedown.coach.move_context import move_contexts
from facedown.errors import UnreadableMove
from facedown.games.arena.bestiary import Bestiary, Creature, standard
from facedown.games.arena.coach import COACH
from facedown.games.arena.game import Arena
from tests.playing import finished

FIRST = standard().adversaries[0]  # Life 8, attack 3 and defence 3, against 10, 3 and 3.
FOE = FIRST.name
RICH = Bestiary(Creature("Hero", 1, 0, 4, 2, 1), (Creature("Rat", 1, 100, 2, 1, 1),))


def paper(*entries, fights=2, bestiary=None):
    return COACH.paper(Arena({"fights": fights}, bestiary), entries, frozenset())


def filled(page):
    return " ".join(blank.value for blank in page.blanks)


@pytest.mark.parametrize("seed", range(4))
def test_a_played_game_can_be_entered_and_gets_the_hints_of_the_table(seed):
    match = finished(("arena", {"fights": 2}), seed, ("veteran", "random"))
    entries = []
    for played in move_contexts(match.record):
        if played.seat == 1:
            continue
        if len(entries) % 4 == 0:
            assert paper(*entries).hint == COACH.hint(played.context, Random(0))
        after = played.after
        if played.move == "fight":
            entries.append(after["adversary"]["name"])
            continue
        pair = [deed["fighter"] for deed in after["last"]["deeds"]]
        if seed % 2 and after["adversary"]:  # As a player sees them, after any recovery.
            pair = [after["adventurer"], after["adversary"]]
        numbers = [x["life"] for x in pair] + [
            x[key] for x in pair for key in ("attack", "defence")
        ]
        entries.append(" ".join(map(str, [played.move, *numbers])))
        if after["victory"] and after["victory"]["raised"]:
            entries.append(after["victory"]["raised"])
    page = paper(*entries)
    assert (page.solved, page.hint, len(page.lines)) == (True, None, len(entries))
    assert ("survived" in page.summary) == (match.result.winner == 0)
    with pytest.raises(UnreadableMove, match="over"):
        paper(*entries, "1 1")


@pytest.mark.parametrize(
    "entry", ["8 6", "a 8 6", "A8,6", "ａ　８　６", "атака 8/6", "8 6 3 3 3 3"]
)
def test_a_round_is_read_generously(entry):
    assert paper(dict(FIRST.translations)["ru"].upper(), entry).summary.endswith("8 against 6.")


@pytest.mark.parametrize("entry", ["", "8", "8 6 3", "x 8 6", "-8 6", "8 " + "9" * 5000, FOE])
def test_what_is_not_a_round_is_refused(entry):
    with pytest.raises(UnreadableMove, match="not a round"):
        paper(FOE, entry)


def test_an_unknown_name_is_refused():
    with pytest.raises(UnreadableMove, match="no adversary of that name"):
        paper("Nobody")


def test_the_blanks_hold_the_hinted_move_and_the_fighters_as_they_stand():
    page = paper(FOE, "8 6", "8 6 1 3 3 2")
    assert filled(page) == f"{page.hint.move} 8 6 1 3 3 2"
    assert not paper(FOE, "8 6", "8 6 1 3 3 2", filled(page)).conflict


def test_penalties_last_until_the_fifth_round():
    rounds = ["10 8 1 3 3 3", "10 8", "10 8", "10 8"]
    assert filled(paper(FOE, *rounds[:3])).endswith("1 3 3 3")
    assert filled(paper(FOE, *rounds)).endswith("3 3 3 3")


def test_a_new_level_asks_for_its_skill():
    page = paper("rat", "3 0", bestiary=RICH)
    assert list(page.blanks[0].choices) == ["attack", "defence"]
    assert filled(paper("rat", "3 0", "d", "rat", bestiary=RICH)).endswith("6 2 2 2 1 1")
    with pytest.raises(UnreadableMove, match="skill that rose"):
        paper("rat", "3 0", "f", bestiary=RICH)


@pytest.mark.parametrize(
    ("entries", "conflict", "cause"),
    [
        (["9 7", "8 6", "1 6"], (2, 3), "from life 8 and 6"),
        (["9 7", "8 6", "d 8 5", "7 5"], (2, 3), "from life 8 and 6"),
        (["9 7", "9 9"], (0, 2), "at most 8 life"),
        (["9 7", "11 7"], (2,), "at most 10 life"),
        (["9 7", "9 7 0 3 3 3"], (2,), "attack from 1 to 3"),
        (["10 8 1 3 3 3", "10 7", "a 10 4"], (1, 2, 3), "from life 10 and 7"),
        (["2 8"], (0, 1), "from life 10 and 8"),
        (["7 5", "4 2", "4 0", FOE, "10 8"], (3, 4, 5), "from life 4 and 8"),
    ],
)
def test_a_contradiction_points_at_its_entries_and_undo_clears_it(entries, conflict, cause):
    page = paper(FOE, *entries)
    assert (page.conflict, page.hint, len(page.lines)) == (conflict, None, len(entries) + 1)
    assert cause in page.summary
    assert paper(FOE, *entries[: conflict[-1] - 1]).hint


def test_a_fight_is_called_off_after_its_last_round():
    assert "called off" in paper(FOE, *["10 8"] * 500).summary
