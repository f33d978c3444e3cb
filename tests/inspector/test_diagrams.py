import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest

from facedown import kit, registry
from facedown.games.pigtail.flow import P0, P1, Phase, Play
from facedown.i18n import use_language
from facedown.inspector import svg
from facedown.inspector.describe import describe, describe_game, host_of
from facedown.inspector.diagram import figures_of
from facedown.inspector.mermaid import to_mermaid
from facedown.inspector.svg import diagrams_of

DOCS = Path(__file__).parents[2] / "docs" / "pictures"
PIGTAIL = registry.spec("pigtail")
AWKWARD = '<b>"a" &lt; \\N`#|'


def pigtail_with(**changes):
    flow = replace(P0, nested={Phase.PLAY: replace(P1, **changes)})
    return replace(PIGTAIL, game=type("Changed", (PIGTAIL.game,), {"flow": flow}))


def parts(text):
    return {part.get("id"): part for part in ElementTree.fromstring(text).iterfind(".//{*}g[@id]")}


@cache
def pictures(game):
    return diagrams_of(registry.spec(game))


def picture(game, name):
    return parts(pictures(game)[f"{name}.svg"])


def words(part):
    return " ".join(" ".join(text.text for text in part.iterfind("{*}text")).split())


def test_sea_battles_five_automata_nest_as_in_the_rules():
    automata = describe_game("seabattle")["automata"]
    assert [(each["id"], each["parent"], each["role"]) for each in automata] == [
        ("A0", None, "rules"),
        ("A3", "A0", "rules"),
        ("A1", "A0", "controller"),
        ("A2", "A0", "controller"),
        ("A4", "A3", "controller"),
    ]
    assert automata[4]["runs_in"] == ["first_aims", "second_aims"]
    assert automata[4]["source"] == "games/seabattle/robot.py"


def test_a_transition_bears_its_ids_and_tells_their_sentences():
    arrow = picture("seabattle", "A3")["A3-row-1-first_aims"]
    assert words(arrow) == "e2 [x2 ¬x3] / z3"
    assert arrow.findtext("{*}title").splitlines() == [
        "The first player aims → The first player has hit",
        "e2 a player shoots",
        "x2 the shot hits a ship? yes",
        "x3 the shot sinks the ship? no",
        "z3 mark a hit",
    ]


@pytest.mark.parametrize("name", ["A3", "A3-links", "nesting"])
def test_the_pictures_in_the_docs_match_the_tables(name):
    """To redraw one: `facedown automata seabattle --format svg --diagram NAME`."""
    shown, meant = parts((DOCS / f"{name}.svg").read_text("utf-8")), picture("seabattle", name)
    assert {x: words(shown[x]) for x in shown} == {x: words(meant[x]) for x in meant}


@pytest.mark.parametrize("game", registry.GAMES)
def test_a_page_can_find_every_automaton_state_row_and_link(game):
    for automaton in describe_game(game)["automata"]:
        name = automaton["id"]
        assert f"nest-{name}" in picture(game, "nesting")
        graph = picture(game, name)
        for state in automaton["states"]:
            assert state["label"] in words(graph[f"{name}-state-{state['id']}"])
        for row in automaton["rows"]:
            stem = f"{name}-row-{row['index']}-"
            drawn = {key.removeprefix(stem) for key in graph if key.startswith(stem)}
            assert drawn in ({"any"}, set(row["from"]))
        scheme = " ".join(map(words, picture(game, f"{name}-links").values()))
        for link in automaton["events"] + automaton["inputs"] + automaton["actions"]:
            assert link["id"] == "ε" or f"{link['id']} {link['says']}" in scheme
            assert link["peer"] in scheme


@pytest.mark.parametrize("game", registry.GAMES)
def test_pictures_hold_only_shapes_and_text_and_fit_a_panel(game):
    for name, text in pictures(game).items():
        root = ElementTree.fromstring(text)
        tags = {element.tag.partition("}")[2] for element in root.iter()}
        assert tags <= {"svg", "g", "title", "text", "path", "polygon", "ellipse"}, name
        assert not root.findall(".//*[@style]"), name
        assert int(root.get("width")) <= 800, name


def test_japanese_fits_its_boxes_on_a_machine_with_no_fonts(monkeypatch, tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>", "utf-8")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    label = "先手が狙いを定める"
    with use_language("ja"):
        drawn = diagrams_of(pigtail_with(states={**P1.states, Play.LAID: label}))
    box = parts(drawn["P1.svg"])["P1-state-laid"]
    points = re.findall(r"(-?[\d.]+),", box.find("{*}path").get("d"))
    assert words(box) == label
    assert float(box.find("{*}text").get("x")) + 13 * len(label) <= max(map(float, points))


def test_any_name_stays_text():
    odd = pigtail_with(title=AWKWARD, states={**P1.states, Play.LAID: AWKWARD})
    drawn = diagrams_of(odd)
    assert words(parts(drawn["P1.svg"])["P1-state-laid"]) == AWKWARD
    assert words(parts(drawn["P1-links.svg"])["frame"]) == f"P1 {AWKWARD}"
    figures = {figure.name: figure for figure in figures_of(describe(odd))}
    assert '("#60;b#62;#34;a#34; #38;lt#59; #92;N#96;#35;#124;")' in to_mermaid(figures["P1"])


def test_states_may_be_any_strings_and_sentences_may_be_empty():
    event = kit.Event("e1", "", peer="")
    rows = (kit.Row(AWKWARD, event, to="\x1b[2J"), kit.Row("\x1b[2J", event, to="over"))
    flow = kit.Automaton(title="", states={AWKWARD: ""}, start=AWKWARD, rows=rows)
    spec = kit.GameSpec(type("Odd", (PIGTAIL.game,), {"flow": flow}))
    with use_language("ru"):
        drawn = diagrams_of(spec)
    assert {f"A0-state-{AWKWARD}", "A0-state-\ufffd[2J"} <= set(parts(drawn["A0.svg"]))
    assert "Content-Type" not in "".join(drawn.values())


def test_a_controller_finds_its_slot_by_name():
    event, name = kit.Event("e1", "moves"), "".join(["aim", "ing"])
    rows = (kit.Row("aiming", event, to="over"),)
    inner = kit.Automaton(id="A1", start="aiming", slots={"aiming": 0}, rows=rows)
    outer = kit.Automaton(start="aiming", nested={"aiming": inner}, rows=rows)
    agent = kit.Automaton(id="A2", start="aiming", runs_in=(name,), rows=rows)
    assert host_of(agent, [outer, inner, agent]) == (inner, ["aiming"])


def test_tables_that_take_too_long_to_lay_out_get_no_pictures(monkeypatch):
    monkeypatch.setattr(svg, "_LAYOUT_SECONDS", 0)
    assert diagrams_of(pigtail_with(title="Never drawn before")) == {}
