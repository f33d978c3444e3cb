import json
import sys
from dataclasses import replace

import pygraphviz
import pytest

from facedown import catalog
from facedown.cli import main
from facedown.games.pigtail.flow import P0, P1, Phase, Play
from facedown.games.pigtail.game import PigsTail


@pytest.fixture
def check_with(monkeypatch, capsys):
    """Runs the check where there is no Graphviz, with changes planted in one table."""

    def run(**changes):
        flow = replace(P0, nested={Phase.PLAY: replace(P1, **changes)})
        monkeypatch.setattr(PigsTail, "flow", flow)
        monkeypatch.setitem(sys.modules, "pygraphviz", None)
        monkeypatch.setattr(sys, "argv", ["facedown", "automata", "--check"])
        with pytest.raises(SystemExit) as leaving:
            main()
        return leaving.value.code or 0, capsys.readouterr().out

    return run


def test_json_is_the_default_and_has_one_shape_for_one_game_or_all(facedown):
    games = json.loads(facedown("automata").stdout)["games"]
    assert tuple(game["game"] for game in games) == catalog.GAMES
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
        (["--check", "--format", "dot"], "prints no diagram"),
    ],
)
def test_bad_input_is_refused_with_its_cause(facedown, arguments, cause):
    done = facedown("automata", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_the_check_passes_without_graphviz(check_with):
    assert check_with() == (0, "The tables have no faults, and the pictures match them.\n")


def test_a_dead_state_fails_the_check(check_with):
    assert check_with(rows=(replace(P1.rows[0], to=Play.LAID), *P1.rows[1:])) == (
        1,
        "pigtail: P1: The state drawing cannot be reached.\n",
    )


def test_an_overlap_fails_the_check(check_with):
    assert check_with(rows=(*P1.rows, replace(P1.rows[0], to=Play.DONE))) == (
        1,
        "pigtail: P1: In the state choosing, rows 0 and 9 both take e1, with no stated order.\n",
    )


def test_a_stale_picture_fails_the_check(check_with):
    folders = ("", "ru/", "ja/", "zh/", "ca/")
    assert check_with(states={**P1.states, Play.LAID: "Laid"}) == (
        1,
        "".join(f"The picture pigtail/{x}P1.svg differs from its table.\n" for x in folders),
    )
