"""Figures as a Mermaid flowchart, which many Markdown viewers draw."""

import re
from collections.abc import Iterable, Iterator

from facedown.inspector.diagram import Arrow, Box, Figure, Shape
from facedown.text import printable

_BRACKETS = {Shape.START: ("((", "))"), Shape.ANY: ("([", "])"), Shape.END: ("(((", ")))")}
_DASHED = (Shape.PASSING, Shape.CONTROLLER)


def to_mermaid(*figures: Figure) -> str:
    """A Mermaid file holds one chart, so each figure is a framed part of it."""
    lines = ["flowchart TB", "  classDef dashed stroke-dasharray: 5 3"]
    for number, figure in enumerate(figures):
        frame = f"f{number}"
        lines.append(f"  subgraph {frame} [{_label([figure.title])}]")
        lines += [*(f"    {line}" for line in _inside(figure, frame)), "  end"]
        if number:
            lines.append(f"  f{number - 1} ~~~ {frame}")  # An unseen link, to stack them.
    return "\n".join(lines)


def _inside(figure: Figure, frame: str) -> Iterator[str]:
    # Numbered, as a state's own name may be one of Mermaid's words, such as `end`.
    names = {box.id: f"{frame}n{number}" for number, box in enumerate(figure.boxes)}
    yield "direction LR" if figure.kind == "links" else "direction TB"
    for box in figure.boxes:
        yield names[box.id] + _box(box)
    for arrow in figure.arrows:
        yield f"{names[arrow.tail]} {_arrow(arrow)} {names[arrow.head]}"


def _box(box: Box) -> str:
    opening, closing = _BRACKETS.get(box.shape, ("(", ")"))
    label = _label(f"{line.tag} {line.words}".strip() for line in box.lines)
    return opening + label + closing + (":::dashed" if box.shape in _DASHED else "")


def _arrow(arrow: Arrow) -> str:
    line = "-.->" if arrow.dashed else "-->"
    return f"{line}|{_label(arrow.lines)}|" if arrow.captions else line


def _label(lines: Iterable[str]) -> str:
    """Whatever Mermaid, its Markdown or HTML would act on is written by its number."""
    escaped = (re.sub(r'["#$%&*:;<>\\_`|\n]', lambda m: f"#{ord(m[0])};", line) for line in lines)
    return f'"{printable("<br>".join(escaped)) or " "}"'
