"""Tab completes commands, flags and values. Bash is the real one; the others ask as theirs do."""

import os
import re
import shutil
import subprocess
import sysconfig

import pytest

from facedown import GAMES, registry
from facedown.i18n import LANGUAGES

PATH = os.pathsep.join((sysconfig.get_path("scripts"), os.defpath))
# What is typed, and what stands on the line after Tab.
IN_BASH = {
    "rep": "replay",
    "play sea": "play seabattle",
    "play pigtail --v": "play pigtail --vs",
    "play pigtail --vs hu": "play pigtail --vs human",
    "play pigtail --vs=vet": "play pigtail --vs=veteran",
    "play pigtail --lang j": "play pigtail --lang ja",
    "--lang ru play hitblow -o pre\tmas": "--lang ru play hitblow -o preset=mastermind",
    "match pigtail -o ranks=3 cmd:bot ex": "match pigtail -o ranks=3 cmd:bot expert",
    "replay sav": "replay saved.jsonl",
    "puzzle hitblow --theme onl": "puzzle hitblow --theme only-one-fits",
}


def ask(shell, line):
    variables = {
        "_FACEDOWN_COMPLETE": f"complete_{shell}",
        "_TYPER_COMPLETE_FISH_ACTION": "get-args",
        "_TYPER_COMPLETE_ARGS": f"facedown {line}",
    }
    program = shutil.which("facedown", path=PATH)
    said = subprocess.check_output([program], env=os.environ | variables, encoding="utf-8")
    return re.findall('"(.*?)"', said) if shell == "zsh" else said.split()


@pytest.mark.skipif(os.name != "posix", reason="It needs bash.")
def test_tab_completes_the_line_in_bash(tmp_path):
    (tmp_path / "saved.jsonl").touch()
    keys = ["facedown --install-completion; source ~/.bashrc"]
    keys += [f"facedown {typed}\t\N{START OF HEADING}echo " for typed in IN_BASH]  # Ctrl-A
    done = subprocess.run(
        ["bash", "--norc", "-i"],
        input="\n".join([*keys, ""]),
        cwd=tmp_path,
        env={"PATH": PATH, "HOME": str(tmp_path), "TERM": "xterm"},
        start_new_session=True,
        capture_output=True,
        encoding="utf-8",
    )
    assert re.findall("^facedown (.*)", done.stdout, re.MULTILINE) == list(IN_BASH.values())


@pytest.mark.parametrize("shell", ["zsh", "fish"])
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("solve ", GAMES),
        ("bot ", registry.AGENTS),
        ("users list --lang ", LANGUAGES),
        ("play seabattle -o touching", ["touching=true", "touching=false"]),
    ],
)
def test_other_shells_are_offered_the_same_values(shell, line, words):
    assert ask(shell, line) == list(words)


@pytest.mark.parametrize("game", GAMES)
def test_every_option_that_is_offered_can_be_read(game):
    sheet = registry.spec(game).game.schema
    pairs = [pair.split("=") for pair in ask("fish", f"play {game} -o ")]
    assert {key for key, _value in pairs} >= set(sheet.read({}))
    for key, value in pairs:
        sheet.read({key: value})
