"""The Java and C++ starters, and telling an unchanged starter in any language."""

import shutil
import subprocess
from pathlib import Path

import pytest

from facedown import jsonl, registry
from facedown.bots import series
from facedown.bots.languages import LANGUAGES
from facedown.bots.limits import Limits
from facedown.bots.player import ComputerPlayer, Program
from facedown.bots.starters import is_starter, starter
from facedown.bots.submissions import read_upload
from facedown.errors import BadInput
from tests.own_games.coin import COIN, UNLISTED, write

VARIANTS = {
    "seabattle": [{}, {"preset": "western"}, {"size": 15, "fleet": [15, 15, 15, 15, 15, 15, 15]}],
    "hitblow": [{}, {"preset": "mastermind", "mode": "race"}, {"length": 2, "symbols": 2}],
    "pigtail": [{}, {"ranks": 2}],
    "arena": [{"fights": 3}],
}
ODD_TEXT = 'a "b" \\u0041 \\ é 猪 🐷 \t\x01 ]}, :'
# Its title and its moves need escaping in a comment and in a string.
ODD_GAME = UNLISTED.replace('return "left"', f"return {ODD_TEXT[:21].strip()!r}").replace(
    "kit.GameSpec(Coin,", 'kit.GameSpec(Coin, title="Монета \\\\users",'
)


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """By suffix, and then by class name."""
    folder, found = tmp_path_factory.mktemp("games"), {".java": {}, ".cpp": {}}
    games = {name: name for name in VARIANTS} | {
        "listed": str(write(folder / "listed", COIN)),
        "unlisted": str(write(folder / "\\users é", ODD_GAME)),
    }
    for name, game in games.items():
        for suffix, by_name in found.items():
            by_name[name] = starter(game, Path(name + suffix))
        if game != name:
            registry.forget("coin")
    return found


def compile_java(sources, folder):
    for name, source in sources.items():
        (folder / f"{name}.java").write_text(source, "ascii")
    flags = ["-J-XX:TieredStopAtLevel=1", "--release", "11", "-Xlint:all", "-Werror"]
    subprocess.run(["javac", *flags, *folder.iterdir()], check=True)
    return ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", str(folder)]


def compile_cpp(sources, folder):
    """As one program, since reading the headers is most of the work."""
    lines = [x for x in sources["listed"].splitlines() if x.startswith("#include")]
    for name, source in sources.items():
        lines += [f"namespace {name} {{", source.replace("int main()", "void run()"), "}"]
    choices = [f'if (std::string(words[1]) == "{name}") {name}::run();' for name in sources]
    lines += ["int main(int, char** words) {", *choices, "}"]
    (folder / "all.cpp").write_text("\n".join(lines), "utf-8")
    flags = ["-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
    subprocess.run(["g++", *flags, "all.cpp", "-o", "all"], cwd=folder, check=True)
    return [str(folder / "all")]


@pytest.fixture(scope="module", params=[".java", ".cpp"])
def started(request, sources, tmp_path_factory):
    tool, build = ("javac", compile_java) if request.param == ".java" else ("g++", compile_cpp)
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    words = build(sources[request.param], tmp_path_factory.mktemp("built"))
    programs = {name: Program([*words, name], Limits(60)) for name in sources[request.param]}
    yield programs
    for program in programs.values():
        program.stop()


def answer(program, **turn):
    return program.start().exchange(jsonl.dump(turn))


@pytest.mark.parametrize("game", VARIANTS)
def test_a_starter_plays_both_seats_of_each_variant(started, game):
    bot = ComputerPlayer("bot", started[game])
    other = ComputerPlayer("random", registry.agent(game, "random"))
    for options in VARIANTS[game]:
        for number in (0, 1):
            played = series.play(registry.open_game(game, options), bot, other, number, 1)
            assert played.forfeit is None


def test_a_starter_chooses_as_the_python_one_does(started):
    view = {"pile": ["S2", "H10"], "hand": ["H3", "C4", "HQ"]}
    assert answer(started["pigtail"], view=view) == "play C4"
    view = {"phase": "battle", "target": ["ox#", "oo.", "ooo"]}
    assert answer(started["seabattle"], view=view, options={"size": 3}) == "C2"
    # Of the codes that may repeat a symbol, only one gets this answer.
    view = {"phase": "guess", "symbols": "12", "guesses": [{"code": "1122", "hits": 0, "near": 4}]}
    assert answer(started["hitblow"], view=view, options={"length": 4, "repeats": True}) == "2211"
    fighters = {"adventurer": {"life": 3, "max_life": 9}, "adversary": {"life": 3, "max_life": 10}}
    process = started["arena"].start()
    for seat, moves in enumerate([{"attack", "feint"}, {"attack", "defend"}]):
        line = jsonl.dump({"seat": seat, "view": {"phase": "fight", **fighters}})
        assert {process.exchange(line) for _ in range(100)} == moves


def test_a_starter_reads_any_turn_line(started):
    view = {ODD_TEXT: [[], {}, [{"a": None}], -1.5e-07, True, ODD_TEXT], "legal": ["not this"]}
    assert answer(started["listed"], view=view, legal=[ODD_TEXT]) == ODD_TEXT
    assert answer(started["unlisted"], legal=["null"], seat=0) == "null"
    assert answer(started["unlisted"], legal=None) == ODD_TEXT[:21].strip()


@pytest.mark.parametrize("name", ["my-bot", "2fast", "class", "record", "Random", "Json", "Бот"])
def test_a_name_that_no_java_class_can_have_is_refused(name):
    with pytest.raises(BadInput, match="cannot name one"):
        starter("pigtail", Path(f"{name}.java"))


def handed_in(name, content):
    return read_upload("Ada", [(name, content), ("notes.txt", b"I ran out of time.")]).bot


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
def test_a_starter_is_known_until_its_code_changes(language):
    name = "Smart" + language.suffixes[0]
    source = starter("pigtail", Path(name))
    signed = ("# Ada\n" if name.endswith(".py") else "// Ada\n") + source
    saved = [
        source.encode(),
        signed.replace("\n", " \r\n").encode("utf-8-sig"),
        source.replace("\n    ", "\n\t").rstrip().encode(),
    ]
    assert [is_starter("pigtail", handed_in(name, x)) for x in saved] == [True] * 3
    assert not is_starter("arena", handed_in(name, source.encode()))
    assert not is_starter("pigtail", handed_in(name, source.replace("!=", "==").encode()))


def test_a_starter_is_known_in_a_package_and_by_any_path_to_its_game(tmp_path):
    path = str(write(tmp_path))
    java = "package school.ada;\n" + starter(path, Path("Bot.java"))
    python = starter(path, Path("bot.py"))
    assert is_starter("coin", handed_in("school/ada/Bot.java", java.encode()))
    assert is_starter("coin", handed_in("bot.py", python.encode()))
    registry.forget("coin")
