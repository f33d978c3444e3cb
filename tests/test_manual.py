"""The manual's examples run, and its links lead somewhere."""

import doctest
import json
import re
import shlex
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from facedown import Match
from facedown.cli.app import app
from tests.server.site import Site

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def examples(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def headings(page):
    titles = re.findall("^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


def test_the_python_session_gives_what_it_shows():
    failed, tried = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False)
    assert tried
    assert not failed


def test_the_sample_record_and_turn_line_are_read(facedown, tmp_path):
    record, turn_line = examples("docs/formats.md", "json")
    (tmp_path / "g").write_text(record)
    assert Match.load(tmp_path / "g").result["winner"] == 1
    assert facedown("bot", "classic", typed=turn_line).stdout == "draw\n"


def test_the_sample_bot_plays(facedown, tmp_path):
    (tmp_path / "bot.py").write_text(examples("docs/formats.md", "python")[0])
    bot = f"cmd:{shlex.quote(sys.executable)} bot.py"
    done = facedown("match", "pigtail", bot, "classic", "--games", 2, "--json")
    assert json.loads(done.stdout)["forfeits"] == 0


def test_the_readmes_commands_run_one_after_another(facedown):
    lines = "".join(examples("README.md", "sh")).splitlines()
    commands = [line for line in lines if line.startswith("facedown ")]
    assert commands
    for command in commands:
        words = shlex.split(command.replace("cmd:python", f"cmd:{shlex.quote(sys.executable)}"))
        done = facedown(*words[1:], typed="0123\nhint\nresign\n")
        assert done.returncode == 0, done.stderr
        assert "forfeits." not in done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_command_and_flag_that_is_shown_exists(page):
    root = get_command(app)
    shown = re.findall(r"(?:^ *|`|run )facedown ([a-z][^`#\n]*)", page.read_text("utf-8"), re.M)
    for line in shown:
        command, words = root, line.split()
        while words and hasattr(command, "commands") and not words[0].startswith("-"):
            command = command.commands[words.pop(0)]
        flags = {flag for each in (*command.params, *root.params) for flag in each.opts}
        assert set(re.findall(r"--[a-z-]+", line)) <= flags | {"--help"}, line


def test_every_command_is_in_the_reference():
    reference = (ROOT / "docs/commands.md").read_text("utf-8")
    assert set(get_command(app).commands) <= set(
        re.findall(r"^    facedown (\S+)", reference, re.M)
    )


def test_every_flag_is_in_the_manual():
    def flags(command):
        own = {flag for each in command.params for flag in each.opts if flag.startswith("--")}
        return own.union(*map(flags, getattr(command, "commands", {}).values()))

    manual = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
    missing = flags(get_command(app)) - set(re.findall(r"--[a-z-]+", manual))
    assert not missing


def test_the_manual_has_the_routes_that_the_server_describes(tmp_path):
    with Site(tmp_path / "games.db") as site:
        paths = site.client.get("/openapi.json").json()["paths"]
    described = {(method.upper(), path) for path in paths for method in paths[path]}
    pages = "".join((ROOT / "docs" / page).read_text("utf-8") for page in ("http.md", "hosting.md"))
    assert set(re.findall(r"`([A-Z]+) (/api/[^`?]+)", pages)) == described


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_within_the_project_lead_somewhere(page):
    prose = re.sub("```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    links = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose)
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in headings(target), anchor
