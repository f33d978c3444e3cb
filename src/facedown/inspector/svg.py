"""Diagrams as SVG pictures, in which a page can find and colour each state and transition."""

import copy
import json
import subprocess
import sys
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from facedown.engine.spec import GameSpec
from facedown.inspector.describe import describe
from facedown.inspector.diagram import Caption, Figure, figures_of
from facedown.inspector.dot import FONT, arrow_id, box_id, to_dot
from facedown.text import printable

_SVG = "http://www.w3.org/2000/svg"
_LAYOUT_SECONDS = 30


def diagrams_of(spec: GameSpec) -> dict[str, str]:
    """A game's pictures in the current language, by file name. It blocks while they are drawn.

    There are none if the tables are too large to lay out in time.
    """
    figures = list(figures_of(describe(spec)))
    laid_out = _lay_out(tuple(map(to_dot, figures)))
    return {f"{x.name}.svg": _mark_up(svg, x) for x, svg in zip(figures, laid_out, strict=False)}


@lru_cache(maxsize=64)
def _lay_out(sources: tuple[str, ...]) -> list[str]:
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "facedown.inspector.graphviz"],
            input=json.dumps(sources).encode(),
            capture_output=True,
            timeout=_LAYOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return []
    if done.returncode:
        raise RuntimeError(f"Graphviz failed: {done.stderr.decode(errors='replace')}")
    pictures: list[str] = json.loads(done.stdout)
    return pictures


def _mark_up(laid_out: str, figure: Figure) -> str:
    """Give each part of Graphviz's picture its id and its tooltip."""
    svg = ElementTree.fromstring(laid_out)
    for element in svg.iter():
        element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
        element.attrib.pop("font-family", None)
        for title in element.findall(f"{{{_SVG}}}title"):
            element.remove(title)
    page = svg[0]
    page.attrib.pop("id")
    page[0].set("class", "paper")
    groups = {group.get("id"): group for group in page}

    for number, box in enumerate(figure.boxes):
        groups[box_id(number)].set("id", printable(box.id))
        _set_title(groups[box_id(number)], box.title)
    for number, arrow in enumerate(figure.arrows):
        if arrow.captions:
            kind = "edge row" if figure.kind == "graph" else "edge"
            _split(page, groups[arrow_id(number)], arrow.captions, kind)

    _set_title(svg, figure.title)
    size = {side: svg.attrib[side].removesuffix("pt") for side in ("width", "height")}
    svg.attrib |= {"xmlns": _SVG, **size, "font-family": FONT}
    return ElementTree.tostring(svg, encoding="unicode") + "\n"


def _split(page: Element, arrow: Element, captions: Sequence[Caption], kind: str) -> None:
    """Give each caption a group of its own, with its words and a copy of the arrow."""
    texts = arrow.findall("text")
    for text in texts:
        arrow.remove(text)
    line = copy.deepcopy(list(arrow))
    if len(captions) == 1:
        page.remove(arrow)
    else:
        # The shared arrow stays. Its copies are unpainted, so that none covers one that is lit.
        for part in line:
            part.attrib |= {"stroke": "none", "fill": "none"}
    unused = iter(texts)
    for caption in captions:
        group = ElementTree.SubElement(page, "g", {"id": printable(caption.id), "class": kind})
        group.text = group.tail = "\n"
        group.extend([*copy.deepcopy(line), *islice(unused, caption.words.count("\n") + 1)])
        _set_title(group, caption.title)


def _set_title(element: Element, words: str) -> None:
    title = Element("title")
    title.text, title.tail = "\n".join(map(printable, words.split("\n"))), "\n"
    element.insert(0, title)
