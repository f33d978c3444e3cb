import re
import shutil
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from facedown import catalog
from facedown.games.pigtail.flow import P0, P1, Phase, Play
from facedown.i18n import LANGUAGES
from facedown.inspector.describe import describe, describe_game
from facedown.inspector.diagram import figures_of
from facedown.inspector.mermaid import to_mermaid
from facedown.inspector.svg_files import PICTURES, draw, redraw, stale_pictures, stray_pictures

PIGTAIL = catalog.listing("pigtail")
AWKWARD = '<b>"a" &lt; \\N`#|'


def pigtail_with(**changes):
    flow = replace(P0, nested={Phase.PLAY: replace(P1, **changes)})
    return replace(PIGTAIL, game=type("Changed", (PIGTAIL.game,), {"flow": flow}))


def parts(svg):
    return {part.get("id"): part for part in ElementTree.fromstring(svg).iterfind(".//{*}g[@id]")}


def picture(game, name):
    return parts((PICTURES / game / f"{name}.svg").read_text("utf-8"))


def words(part):
    return " ".join(" ".join(text.text for text in part.iterfind("{*}text")).split())


@pytest.fixture
def copies(tmp_path):
    shutil.copytree(PICTURES / "pigtail", tmp_path / "pigtail")
    return tmp_path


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


@pytest.mark.parametrize("game", catalog.GAMES)
def test_the_committed_pictures_match_the_tables(game):
    assert list(stale_pictures(catalog.listing(game))) == []


@pytest.mark.parametrize("game", catalog.GAMES)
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


def test_pictures_hold_only_shapes_and_text_and_fit_a_panel():
    for file in PICTURES.rglob("*.svg"):
        svg = ElementTree.parse(file).getroot()
        tags = {element.tag.partition("}")[2] for element in svg.iter()}
        assert tags <= {"svg", "g", "title", "text", "path", "polygon", "ellipse"}, file
        assert not svg.findall(".//*[@style]"), file
        translated = file.parent.name in LANGUAGES
        assert int(svg.get("width")) <= (1000 if translated else 680), file


@pytest.mark.parametrize(
    ("changes", "stale"),
    [
        ({"rows": (replace(P1.rows[0], to=Play.LAID), *P1.rows[1:])}, ["P1"]),
        ({"states": {**P1.states, Play.LAID: "Laid"}}, ["P1"]),
        ({"ignores": {**P1.ignores, Play.CHOOSING: ()}}, ["P1"]),
        ({"ends": ()}, ["P1"]),
        ({"title": "Goes"}, ["P0", "P1-links", "P1", "nesting"]),
    ],
)
def test_a_changed_table_leaves_its_pictures_stale_until_they_are_redrawn(copies, changes, stale):
    changed = pigtail_with(**changes)
    assert list(stale_pictures(changed, copies)) == [
        f"The picture pigtail/{name}.svg differs from its table." for name in stale
    ]
    assert sorted(file.stem for file in redraw(changed, copies)) == sorted(stale)
    assert list(stale_pictures(changed, copies)) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [("e2 / z2", "e2 / z1"), ("P1-state-laid", "P1-state-lost"), ("</svg>", ""), ("? yes", "? no")],
)
def test_a_picture_edited_by_hand_is_stale(copies, old, new):
    file = copies / "pigtail" / "P1.svg"
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    assert list(stale_pictures(PIGTAIL, copies)) == [
        "The picture pigtail/P1.svg differs from its table."
    ]


def test_a_layout_from_other_fonts_is_not_stale(copies):
    file = copies / "pigtail" / "P1.svg"
    moved, count = re.subn(r' x="[\d.]+"', ' x="7"', file.read_text("utf-8"))
    file.write_text(moved, "utf-8", newline="\r\n")
    assert count
    assert list(stale_pictures(PIGTAIL, copies)) == []


def test_missing_and_leftover_pictures_are_faults(copies):
    (copies / "pigtail" / "P1.svg").rename(copies / "pigtail" / "P2.svg")
    assert list(stale_pictures(PIGTAIL, copies)) == [
        "The picture pigtail/P1.svg is missing.",
        "The picture pigtail/P2.svg is of no automaton.",
    ]
    assert len(list(redraw(PIGTAIL, copies))) == 2
    assert list(stale_pictures(PIGTAIL, copies)) == list(stray_pictures(["pigtail"], copies)) == []
    assert len(list(stray_pictures(["arena"], copies))) == 5 * len(LANGUAGES)


def test_any_name_stays_text():
    odd = pigtail_with(title=AWKWARD, states={**P1.states, Play.LAID: AWKWARD})
    figures = {figure.name: figure for figure in figures_of(describe(odd))}
    assert words(parts(draw(figures["P1"]))["P1-state-laid"]) == AWKWARD
    assert words(parts(draw(figures["P1-links"]))["P1-links-frame"]) == f"P1 {AWKWARD}"
    assert '("#60;b#62;#34;a#34; #38;lt#59; #92;N#96;#35;#124;")' in to_mermaid(figures["P1"])
