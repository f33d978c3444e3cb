import json
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pygraphviz
import pytest

from facedown import registry
from facedown.cli import main
from facedown.games.pigtail.flow import P1, Phase, Play
from facedown.games.pigtail.game import PigsTail

EXAMPLES = Path(__file__).parents[2] / "examples" / "games"


@pytest.fixture
def check_with(monkeypatch, capsys):
    """Runs the check with changes planted in one table."""

    def run(**changes):
        flow = replace(PigsTail.flow, nested={Phase.PLAY: replace(P1, **changes)})
        monkeypatch.setattr(PigsTail, "flow", flow)
        monkeypatch.setattr(sys, "argv", ["facedown", "automata", "--check"])
        with pytest.raises(SystemExit) as leaving:
            main()
        return leaving.value.code or 0, capsys.readouterr().out

    return run


def test_json_is_the_default_and_has_one_shape_for_one_game_or_all(facedown):
    games = json.loads(facedown("automata").stdout)["games"]
    assert tuple(game["game"] for game in games) == registry.GAMES
    assert json.loads(facedown("automata", "seabattle").stdout) == {"games": games[:1]}
    assert games[0]["automata"][1]["rows"][1] == {
        "index": 1,
        "from": ["first_aims"],
        "event": "e2",
        "when": [{"input": "x2", "value": True}, {"input": "x3", "value": False}],
        "do": ["z3"],
        "to": "first_has_hit",
        "order": None,
    }


def test_graphviz_reads_every_graph(facedown):
    sources = facedown("automata", "pigtail", "--format", "dot").stdout.split("\n\n")
    graphs = [pygraphviz.AGraph(string=source) for source in sources]
    assert [graph.name for graph in graphs] == [
        "Pig's Tail",
        *["P0 The game"] * 2,
        *["P1 Turns"] * 2,
    ]
    assert graphs[3].has_edge("P1-state-choosing", "P1-state-drawing")


def test_a_games_file_is_drawn_with_nothing_else_printed(facedown, tmp_path):
    source = (EXAMPLES / "which_hand.py").read_text("utf-8")
    (tmp_path / "mine.py").write_text(f"{source}\nprint('loaded')\n", "utf-8")
    done = facedown("automata", "mine.py", "--format", "svg")
    assert done.stderr == "loaded\n"
    assert ElementTree.fromstring(done.stdout).find(".//*[@id='A0-state-hiding']") is not None
    (game,) = json.loads(facedown("automata", tmp_path / "mine.py").stdout)["games"]
    assert game["automata"][0]["source"] == "mine.py"


def test_one_diagram_can_be_picked(facedown):
    chart = facedown("automata", "--format", "mermaid", "--diagram", "h1").stdout
    assert chart.startswith("flowchart TB\n")
    assert chart.count("subgraph") == 1
    assert 'f0n1 -->|"e1 / z1"| f0n2' in chart


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], "There is no game"),
        (["--format", "png"], "mermaid"),
        (["pigtail", "--format", "dot", "--diagram", "A3"], "nesting, P0, P0-links, P1, P1-links"),
        (["--diagram", "A3"], "needs --format"),
        (["--format", "svg"], "needs a game"),
        (["--check", "--format", "dot"], "prints no diagram"),
    ],
)
def test_bad_input_is_refused_with_its_cause(facedown, arguments, cause):
    done = facedown("automata", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_the_check_passes(check_with):
    assert check_with() == (0, "The tables have no faults.\n")


def test_a_dead_state_fails_the_check(check_with):
    assert check_with(rows=(replace(P1.rows[0], to=Play.LAID), *P1.rows[1:])) == (
        1,
        "pigtail: P1: The state drawing cannot be reached.\n",
    )


def test_an_overlap_fails_the_check(check_with):
    assert check_with(rows=(*P1.rows, replace(P1.rows[0], to=Play.DONE))) == (
        1,
        "pigtail: P1: In the state choosing, rows 1 and 10 both take e1, with no stated order. "
        "Make their guards exclude each other, or give each row an `order`.\n",
    )
