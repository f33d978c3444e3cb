"""HTML built as a tree, so that no name or cause can become markup."""

from collections.abc import Iterable
from urllib.parse import quote
from xml.etree.ElementTree import Element

Child = Element | str | int


def tag(name: str, /, *children: Child, **attributes: str) -> Element:
    """An attribute's name may end in `_`, as `class_` must, and has `_` in place of `-`."""
    element = Element(name, {key.strip("_").replace("_", "-"): x for key, x in attributes.items()})
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif len(element):
            element[-1].tail = f"{element[-1].tail or ''}{child}"
        else:
            element.text = f"{element.text or ''}{child}"
    return element


def file_link(path: str, text: Child, **attributes: str) -> Element:
    return tag("a", text, href=quote(path, errors="replace"), **attributes)


def table(label: str, heads: Iterable[Child], rows: Iterable[Element], kind: str) -> Element:
    """In a box that scrolls by itself, from the keyboard too, when the screen is narrow."""
    head = tag("thead", tag("tr", *(tag("th", head, scope="col") for head in heads)))
    grid = tag("table", head, tag("tbody", *rows), class_=kind)
    return tag("div", grid, class_="scroll", role="region", aria_label=label, tabindex="0")


def row(head: Child, *cells: Child, **attributes: str) -> Element:
    """A cell may be a whole `td`, or what goes in one."""
    whole = (x if isinstance(x, Element) and x.tag == "td" else tag("td", x) for x in cells)
    return tag("tr", tag("th", head, scope="row"), *whole, **attributes)
