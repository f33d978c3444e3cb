"""The committed SVG files: `./dev draw` redraws them, and `stale_pictures` finds outdated ones.

A layout depends on the machine's fonts, so nothing here compares coordinates. A picture is current
when it has its figure's texts and the digest of the DOT source that it would have today.
Each language has its own pictures, as the boxes must fit its words.
"""

import copy
import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from facedown import catalog
from facedown.engine.listing import Listing
from facedown.i18n import LANGUAGES, _, use_language
from facedown.inspector.describe import describe
from facedown.inspector.diagram import Caption, Figure, figures_of
from facedown.inspector.dot import FONT, arrow_id, to_dot

PICTURES = Path(__file__).parent.parent / "web" / "diagrams"
_SVG = "http://www.w3.org/2000/svg"


def folder_of(game: str, language: str, root: Path = PICTURES) -> Path:
    return root / game if language == "en" else root / game / language


def stale_pictures(listing: Listing, root: Path = PICTURES, language: str = "en") -> Iterator[str]:
    """A sentence for each picture of a game that is missing, left over or out of date."""
    folder, wanted = folder_of(listing.game.name, language, root), _wanted(listing, language)
    for name in sorted({*wanted, *(file.name for file in folder.glob("*.svg"))}):
        if name not in wanted:
            fault = _("The picture {file} is of no automaton.")
        elif not (folder / name).is_file():
            fault = _("The picture {file} is missing.")
        elif not _is_current(folder / name, wanted[name]):
            fault = _("The picture {file} differs from its table.")
        else:
            continue
        yield fault.format(file=(folder / name).relative_to(root).as_posix())


def stray_pictures(games: Iterable[str], root: Path = PICTURES) -> Iterator[str]:
    """A sentence for each picture that is in no game's folder."""
    for file in _strays(games, root):
        fault = _("The picture {file} is of no automaton.")
        yield fault.format(file=file.relative_to(root).as_posix())


def redraw(listing: Listing, root: Path = PICTURES, language: str = "en") -> Iterator[Path]:
    """Bring a game's pictures up to date, and name each file that changes."""
    folder, wanted = folder_of(listing.game.name, language, root), _wanted(listing, language)
    folder.mkdir(parents=True, exist_ok=True)
    for file in sorted(folder.glob("*.svg")):
        if file.name not in wanted:
            file.unlink()
            yield file
    for name, figure in wanted.items():
        # Other fonts would move every line of a current picture, for nothing.
        if not _is_current(folder / name, figure):
            (folder / name).write_text(draw(figure), "utf-8", newline="\n")
            yield folder / name


def draw(figure: Figure) -> str:
    """Lay a figure out with Graphviz, and make each part easy for a page to find and colour."""
    import pygraphviz  # Only developers have it.

    laid_out = pygraphviz.AGraph(string=to_dot(figure)).draw(format="svg", prog="dot")
    svg = _parse(laid_out)
    for element in svg.iter():
        for title in element.findall("title"):
            element.remove(title)
        element.attrib.pop("font-family", None)
    page = svg[0]
    page.attrib.pop("id")
    page[0].set("class", "paper")
    groups = {group.get("id"): group for group in page}

    for box in figure.boxes:
        _set_title(groups[box.id], box.title)
    for number, arrow in enumerate(figure.arrows):
        if arrow.captions:
            kind = "edge row" if figure.kind == "graph" else "edge"
            _split(page, groups[arrow_id(figure, number)], arrow.captions, kind)

    _set_title(svg, figure.title)
    size = {side: svg.attrib[side].removesuffix("pt") for side in ("width", "height")}
    svg.attrib |= {"xmlns": _SVG, **size, "font-family": FONT, "data-source": _digest(figure)}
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
        group = ElementTree.SubElement(page, "g", {"id": caption.id, "class": kind})
        group.text = group.tail = "\n"
        group.extend([*copy.deepcopy(line), *islice(unused, caption.words.count("\n") + 1)])
        _set_title(group, caption.title)


def _wanted(listing: Listing, language: str) -> dict[str, Figure]:
    with use_language(language):
        return {f"{figure.name}.svg": figure for figure in figures_of(describe(listing))}


def _strays(games: Iterable[str], root: Path) -> list[Path]:
    folders = {folder_of(game, language, root) for game in games for language in LANGUAGES}
    return sorted(file for file in root.rglob("*.svg") if file.parent not in folders)


def _is_current(file: Path, figure: Figure) -> bool:
    try:
        svg = _parse(file.read_bytes())
    except (OSError, ValueError, LookupError, ElementTree.ParseError):
        return False
    shown = [
        (group.attrib["id"], group.findtext("title"), _letters(group.findall("text")))
        for group in svg.iter("g")
        if group.find("title") is not None and "id" in group.attrib
    ]
    meant = [
        (box.id, box.title, "".join(line.tag + line.words for line in box.lines))
        for box in figure.boxes
    ]
    meant += [(x.id, x.title, x.words) for arrow in figure.arrows for x in arrow.captions]
    meant = [(name, title, "".join(words.split())) for name, title, words in meant]
    return svg.get("data-source") == _digest(figure) and sorted(shown) == sorted(meant)


def _letters(texts: Iterable[Element]) -> str:
    return "".join("".join(text.text or "" for text in texts).split())


def _digest(figure: Figure) -> str:
    return hashlib.sha256(to_dot(figure).encode()).hexdigest()[:16]


def _parse(source: bytes) -> Element:
    svg = ElementTree.fromstring(source)
    for element in svg.iter():
        element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
    return svg


def _set_title(element: Element, words: str) -> None:
    title = Element("title")
    title.text, title.tail = words, "\n"
    element.insert(0, title)


if __name__ == "__main__":
    for stray in _strays(catalog.GAMES, PICTURES):
        stray.unlink()
        print(stray)
    for game, language in product(catalog.GAMES, LANGUAGES):
        for changed in redraw(catalog.listing(game), language=language):
            print(changed)
