from random import Random

import pytest

from facedown import registry
from facedown.coach.advice import hint, page
from facedown.engine.presenter import ViewContext
from facedown.errors import UnreadableMove
from tests.playing import positions


def paper(entries, ranks=13, settings=()):
    game = registry.open_game("pigtail", {"ranks": ranks})
    return page(game, entries.split(", ") if isinstance(entries, str) else entries, settings)


@pytest.mark.parametrize(("seat", "named"), [(0, True), (1, False)])
def test_it_follows_a_real_game_with_the_same_hints_to_its_end(seat, named):
    entries = []
    for match in positions(("pigtail", {"ranks": 4}), 1, ("beginner", "veteran")):
        view = match.view(seat)
        if last := view["last"]:
            card = last["card"] if named else last["card"][0]
            entries.append(f"{'draw' if last['drawn'] else 'play'} {card}")
        found = paper(entries, 4, ["second"] * seat)
        assert (found["conflict"], found["solved"]) == ([], not match.to_move)
        if seat in match.to_move:
            real = hint(ViewContext(match.game, seat, view, ("", ""), match.to_move), Random(0))
            assert found["hint"]["reason"] == real["reason"]
            assert match.read(seat, found["hint"]["move"]) == real["move"]
            filled = [blank["value"] for blank in found["blanks"]]
            assert filled == (["draw", ""] if real["move"] == "draw" else ["play", real["move"][5]])
        else:
            assert found["hint"] is None
    assert f"you hold {len(view['hand'])} card" in found["summary"]
    assert ("You win!" in found["summary"]) == (match.result.winner == seat)
    with pytest.raises(UnreadableMove, match="The game is over"):
        paper([*entries, "d s"], 4)
    assert not paper(entries[:-1], 4)["solved"]


def test_the_lines_say_who_laid_what_and_who_took_the_pile():
    assert paper("d h10, d h", settings=["second"])["lines"] == [
        "Your opponent drew ♥10.",
        "You drew one of the hearts. The suits match: you take 2 cards.",
    ]


@pytest.mark.parametrize(
    "entry",
    [
        "d d",
        "DRAW D",
        "ｄｒａｗ　♦",
        "drew diamonds",
        "♦️",
        "ダイヤを引く",
        "抽牌方块",
        "взять бубны",
    ],
)
def test_an_entry_is_read_however_it_is_typed(entry):
    assert paper([entry])["lines"] == ["You drew one of the diamonds."]


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ("d", "Say which card"),
        ("draw ", "Say which card"),
        ("d s, d s, d h, s", "drawn or played: d h"),
        ("draw sk", "This pack has no ♠K"),
        ("draw x", "is not a card"),
        (["d s"] * 2001, "too many entries"),
    ],
)
def test_an_unreadable_entry_is_refused_with_its_cause(entries, cause):
    with pytest.raises(UnreadableMove, match=cause):
        paper(entries, 4)


@pytest.mark.parametrize(
    ("entries", "conflict", "cause"),
    [
        ("d s1, d h, d s1", [0, 2], "Entry 3 draws ♠A, which was already out at entry 1."),
        ("d s, d h, d s, d c, d s", [0, 2, 4], "more spades than the 2 that the pack has"),
        ("d s, d h, p s", [2], "Entry 3 plays spades from a hand that has never taken any."),
        ("d s, d s, d h, p s, d c, p s, d d, p s", [5, 7], "entry 6 played that hand's last one"),
    ],
)
def test_a_contradiction_is_pointed_at_until_it_is_undone(entries, conflict, cause):
    for later in ("", ", d d"):
        found = paper(entries + later, 2)
        assert (found["conflict"], found["hint"], found["solved"]) == (conflict, None, False)
        assert cause in found["summary"]
        assert len(found["lines"]) == len((entries + later).split(", "))
    assert paper(entries.rpartition(", ")[0], 2)["conflict"] == []


def test_every_choice_of_the_blanks_is_an_entry():
    opening = ["d s", "d h", "d c", "d d", "d d", "d s"]
    ways, suits = (blank["choices"] for blank in paper(opening)["blanks"])
    assert (len(ways), len(suits)) == (2, 4)
    for way, verb in zip(ways, ("drew one of the", "played one of your"), strict=True):
        for suit in suits:
            line = paper([*opening, f"{way['value']} {suit['value']}"])["lines"][-1]
            assert line.startswith(f"You {verb} {suit['label'][2:]}.")


def test_a_third_repetition_ends_the_game():
    found = paper("d s, d h, d h, d s, d h, d h" + ", p s, p h, p h" * 4)
    assert found["solved"]
    assert found["summary"] == "The same position stands for the third time. It is a tie."
