"""Which submissions are flagged as the same code, and which bots as choosing alike."""

import json
from pathlib import Path
from random import Random

import pytest

from facedown import registry
from facedown.bots.limits import Limits
from facedown.bots.starters import starter
from facedown.bots.submissions import read_upload
from facedown.grading import similarity_probes
from facedown.grading.similarity import STARTER, Flag, fingerprint, flags
from facedown.grading.similarity_code import shingles
from facedown.grading.similarity_probes import ASKINGS, POSITIONS, probe, survey
from facedown.tournaments.batches import Config
from tests.tournaments.classes import bot

SOURCE = bot('turn["legal"][-1]')
JAVA = "package {0};\npublic class {1} {{ public static void main(String[] x) {{ new {1}(); }} }}"


def handed(**files):
    contents = [(name.replace("_", "."), text.encode()) for name, text in files.items()]
    return read_upload("ada", contents).bot


def code(**files):
    return fingerprint("pigtail", handed(**files))


def test_code_is_the_same_under_other_names_line_ends_and_comments():
    saved = "\ufeff# By Bo\r\n\r\n" + SOURCE.replace("\n", " \r\n")
    assert code(bot_py=SOURCE) == code(mine_py=saved, report_txt="All my own work.")
    assert code(Bot_java=JAVA.format("a", "Bot")) == code(Ace_java=JAVA.format("b.c", "Ace"))
    assert code(bot_py=SOURCE) != code(bot_py=SOURCE.replace("-1", "0"))
    assert code(bot_py=SOURCE, cards_py="X = 1") != code(bot_py=SOURCE, cards_py="X = 2")


def test_an_unchanged_starter_is_called_that_and_is_no_copy():
    assert code(my_py=starter("pigtail", Path("bot.py"))) == STARTER
    codes = {"ada": STARTER, "bo": "1", "cy": STARTER, "di": "1", "ed": "2", "fay": "", "gus": ""}
    found = flags(codes, {})
    assert found == [Flag("starter", ("ada", "cy")), Flag("identical", ("bo", "di"))]
    assert found[1].describe({"bo": "Bo", "di": "Di"}) == "The same code was handed in by: Bo, Di."


def safe_cards(turn):
    top = [card[0] for card in turn.view["pile"][-1:]]
    return [f"play {card}" for card in turn.view["hand"] if card[0] not in top] or ["draw"]


def as_starter(turn):
    return turn.rng.choice(safe_cards(turn))


def heeds_the_hint(turn):
    pile = turn.view["pile"]
    return "draw" if pile and not turn.view["deck_suits"][pile[-1][0]] else as_starter(turn)


def own_way(seed):
    """It always makes the same move in a position, by a rule that nobody else has."""
    return lambda turn: Random(f"{seed} {turn.view}").choice(turn.legal)


def slipping(agent):
    return lambda turn: (as_starter if turn.rng.random() < 0.1 else agent)(turn)


@pytest.fixture(scope="module")
def pigtail():
    return survey(registry.open_game("pigtail"), 1, as_starter)


@pytest.fixture(scope="module")
def classmates(pigtail):
    agents = [as_starter] * 6 + [own_way(seed) for seed in range(8)]
    return [pigtail.choices(agent) for agent in agents]


def alike(*bots):
    names = [str(place) for place in range(len(bots))]
    found = flags(dict(zip(names, names, strict=True)), dict(zip(names, bots, strict=True)))
    return [flag.bots for flag in found]


@pytest.mark.parametrize(
    "copies",
    [[own_way(99)] * 2, [own_way(99)] * 3, [own_way(99), slipping(own_way(99))]],
    ids=["a pair", "three", "with random slips"],
)
def test_copies_of_a_bot_with_ways_of_its_own_are_flagged(pigtail, classmates, copies):
    found = alike(*map(pigtail.choices, copies), *classmates)
    assert found == [tuple(map(str, range(len(copies))))]


@pytest.mark.parametrize(
    "agent",
    [
        lambda turn: "draw",
        lambda turn: turn.legal[-1],
        lambda turn: safe_cards(turn)[0],
        lambda turn: safe_cards(turn)[-1],
        heeds_the_hint,
        registry.agent("pigtail", "veteran"),
        registry.agent("pigtail", "expert"),
    ],
    ids=["draws", "last legal", "first safe", "last safe", "starter's hint", "veteran", "expert"],
)
def test_two_students_who_found_an_obvious_or_the_best_way_are_not(pigtail, classmates, agent):
    assert alike(pigtail.choices(agent), pigtail.choices(agent), *classmates) == []


WRITTEN = """
    # Keep the suits that the other player is short of.
    scarce = {suit: sum(card[0] == suit for card in view["other"]) for suit in "SHCD"}
    risk = view["deck_suits"].get(top_suit, 0) / view["deck"]
    if risk < 0.2 and len(view["hand"]) + 3 < len(view["other"]):
        return "draw"
    fewest = min((scarce[card[0]] for card in safe), default=0)
    safe = [card for card in safe if scarce[card[0]] == fewest]
"""
WRITTEN_APART = """
    theirs = [card[0] for card in view["other"]]
    if len(theirs) - len(view["hand"]) > 3:
        if not top_suit or 5 * view["deck_suits"][top_suit] < view["deck"]:
            return "draw"
    for count in range(14):
        if found := [card for card in safe if theirs.count(card[0]) == count]:
            return "play " + random.choice(found)
"""
DISGUISED = (
    WRITTEN.replace("scarce", "tally")
    .replace("card", "c")
    .replace("# Keep", "# I keep")
    .replace('"', "'")
    .replace("0.2", "0.21")
)


@pytest.fixture(scope="module")
def improved(pigtail):
    """The choices of the starter with lines added. It still chooses at random."""

    def choices(lines):
        source = starter("pigtail", Path("bot.py")).replace("    if safe:", lines + "    if safe:")
        names = {"__name__": "bot"}
        exec(source, names)
        names["random"] = Random(lines)
        written = shingles("pigtail", handed(bot_py=source))
        return pigtail.choices(lambda turn: names["choose"](turn.to_json()), written)

    return choices


def test_a_disguised_copy_of_a_random_bot_is_flagged_but_not_the_same_idea(improved, classmates):
    found = alike(*map(improved, (WRITTEN, DISGUISED, WRITTEN_APART)), *classmates)
    assert found == [("0", "1")]
    assert alike(improved(WRITTEN), improved(DISGUISED)) == [("0", "1")]


def test_a_flag_says_whether_the_code_is_alike_too(pigtail, improved, classmates):
    pairs = [improved(WRITTEN), improved(DISGUISED), *[pigtail.choices(own_way(99))] * 2]
    bots = {str(place): each for place, each in enumerate([*pairs, *classmates])}
    names = {name: name for name in bots}
    renamed, moves_only = (flag.describe(names) for flag in flags(names, bots))
    assert renamed.endswith("the same code apart from its names: 0, 1.")
    assert "2, 3. They may just have had the same rare idea" in moves_only


def test_a_small_change_to_the_starter_or_a_teachers_template_is_no_lead(improved, classmates):
    hint = '    if top_suit and not view["deck_suits"][top_suit]:\n        return "draw"\n'
    assert alike(improved(hint), improved(hint + "\n"), *classmates) == []
    assert alike(*(improved(WRITTEN + "\n" * x) for x in range(6)), *classmates) == []


def test_a_way_that_much_of_the_class_has_found_is_no_lead(pigtail, classmates):
    assert alike(*[pigtail.choices(own_way(99))] * 20, *classmates) == []


def test_the_same_code_counts_once_so_that_it_hides_no_disguised_copy(pigtail, classmates):
    copied = pigtail.choices(own_way(99))
    choices = {f"copy {x}": copied for x in range(15)} | {
        str(x): y for x, y in enumerate(classmates)
    }
    codes = {name: "same" if name.startswith("copy") else name for name in choices} | {
        "copy 0": "own"
    }
    assert [(x.kind, len(x.bots)) for x in flags(codes, choices)] == [
        ("identical", 14),
        ("alike", 15),
    ]


def test_bots_that_gave_few_moves_or_none_are_no_lead(pigtail, classmates):
    few = dict(list(pigtail.choices(own_way(99))["moves"].items())[:5])
    short, silent = ({"moves": moves, "is_obvious": False, "shingles": []} for moves in (few, {}))
    assert alike(short, short, silent, silent, *classmates) == alike(silent, silent) == []


def probed(source):
    config = Config.of(registry.open_game("pigtail"), 1, Limits())
    return json.loads(json.dumps(probe(config, handed(bot_py=source))))


def test_a_probe_asks_a_sandboxed_bot_each_position_several_times(pigtail, monkeypatch):
    monkeypatch.setattr(similarity_probes, "SECONDS", 600)  # However busy the machine is.
    last = {key: [turn.legal[-1]] * ASKINGS for key, turn in pigtail.positions.items()}
    found = probed(SOURCE)
    assert (found["moves"], found["is_obvious"]) == (last, True)
    assert found["shingles"] == shingles("pigtail", handed(bot_py=SOURCE)) != []
    assert len(last) == POSITIONS
    assert probed(bot('"play nothing"'))["moves"] == probed(bot("1 / 0"))["moves"] == {}


def test_a_probe_gives_up_on_a_bot_that_is_slow_or_hangs(monkeypatch):
    monkeypatch.setattr(similarity_probes, "SECONDS", 0.2)
    assert len(probed(bot(each="time.sleep(0.05)"))["moves"]) <= 6
    hangs = bot(before="count = 0", each="count += 1; count < 3 or time.sleep(600)")
    assert len(probed(hangs)["moves"]) <= 2
