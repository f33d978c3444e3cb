"""A figure in Graphviz's language, with all the styling that the committed pictures have."""

from collections.abc import Mapping
from html import escape

from facedown.inspector.diagram import Box, Figure, Shape, Text

# The page's light theme. web/inspector/pictures.css recolours a picture by these very values.
PAPER, INK, SOFT_INK, EDGE = "#fffaf0", "#22201c", "#5d5546", "#8c7f66"
SAND, FELT, MINT, BRASS = "#f4ecdb", "#14504e", "#dcebe4", "#80590d"
# These three share their letters' widths, so a label fits its box on any system.
FONT = "Helvetica,Arial,Liberation Sans,sans-serif"

Attributes = Mapping[str, object]


class _Markup(str):
    """One of Graphviz's HTML-like labels, already escaped."""


_ROUNDED = {"shape": "box", "style": "rounded,filled"}
_SOLID = {**_ROUNDED, "fillcolor": MINT, "color": FELT, "penwidth": 1.5}
_DASHED = {**_ROUNDED, "style": "rounded,filled,dashed", "fillcolor": PAPER}
_LOOKS: Mapping[Shape, Attributes] = {
    Shape.WAITING: _SOLID,
    Shape.PASSING: _DASHED,
    Shape.END: {**_ROUNDED, "fillcolor": SAND, "color": FELT, "peripheries": 2},
    Shape.START: {"shape": "point", "width": 0.13, "color": FELT},
    Shape.ANY: {"shape": "ellipse", "style": "filled", "fillcolor": SAND, "margin": 0.03},
    Shape.RULES: _SOLID,
    Shape.CONTROLLER: _DASHED,
    Shape.CARD: {**_ROUNDED, "fillcolor": PAPER, "margin": "0.08,0.04"},
    Shape.PEER: {**_ROUNDED, "fillcolor": SAND, "width": 0.95, "margin": "0.06,0.04"},
}
_LAYOUTS: Mapping[str, Attributes] = {
    "graph": {"nodesep": 0.2, "ranksep": 0.35},
    "links": {"rankdir": "LR", "nodesep": 0.1, "ranksep": 0.4},
    "nesting": {"nodesep": 0.2, "ranksep": 0.4},
}
_TAG_WIDTH, _SENTENCE_WIDTH = 32, 250  # Points. With them, the cards line up as one table.
_TALL_LABEL = 4  # Lines.


def to_dot(figure: Figure) -> str:
    page = {"bgcolor": PAPER, "fontname": FONT, "pad": 0.15, **_LAYOUTS[figure.kind]}
    ink = {"fontname": FONT, "fontcolor": INK, "color": EDGE}
    lines = [
        f"graph {_list(page)}",
        f"node {_list({**ink, 'fontsize': 13, 'margin': '0.12,0.06', 'height': 0.4})}",
        f"edge {_list({**ink, 'fontsize': 12, 'arrowsize': 0.75, 'penwidth': 1.2})}",
    ]
    if cards := [box for box in figure.boxes if box.shape is Shape.CARD]:
        frame = {
            "id": f"{figure.name}-frame",
            "class": "frame",
            "label": _Markup(f"<b>{_escape(figure.title)}</b>"),
            "fontcolor": INK,
            **{key: value for key, value in _SOLID.items() if key != "shape"},
        }
        inside = [f"graph {_list(frame)}", *map(_box, cards)]
        lines += ["subgraph cluster {", *(f"  {line}" for line in inside), "}"]
    lines += [_box(box) for box in figure.boxes if box.shape is not Shape.CARD]
    lines += [_arrow(figure, number) for number in range(len(figure.arrows))]
    # Graphviz puts first the cards that no arrow enters. An unseen one keeps each in its place.
    entered = {arrow.head for arrow in figure.arrows}
    for card in (card for card in cards if card.id not in entered):
        unseen = _quote(f"{card.id}-unseen")
        lines += [
            f"{unseen} [shape=point, style=invis]",
            f"{unseen} -> {_quote(card.id)} [style=invis]",
        ]
    return "\n".join([f"digraph {_quote(figure.title)} {{", *(f"  {x}" for x in lines), "}"])


def arrow_id(figure: Figure, number: int) -> str:
    return f"{figure.name}-arrow-{number}"


def _box(box: Box) -> str:
    rows = map(_card_row if box.shape is Shape.CARD else _centred_row, box.lines)
    table = f'<table border="0" cellspacing="0" cellpadding="1">{"".join(rows)}</table>'
    label = _Markup(table) if box.lines else ""
    own = {"id": box.id, "class": box.shape.value, "label": label}
    return f"{_quote(box.id)} {_list({**own, **_LOOKS[box.shape]})}"


def _centred_row(text: Text) -> str:
    words = (
        f"<b>{_escape(text.tag)}</b>  {_escape(text.words)}" if text.tag else _escape(text.words)
    )
    return f"<tr><td>{_small(words) if text.small else words}</td></tr>"


def _card_row(text: Text) -> str:
    if text.small:
        return f'<tr><td colspan="2" align="left">{_small(_escape(text.words))}</td></tr>'
    tag = f"<b>{_escape(text.tag)}</b>" if text.tag else ""
    return (
        f'<tr><td align="left" width="{_TAG_WIDTH}">{tag}</td>'
        f'<td align="left" width="{_SENTENCE_WIDTH}">{_escape(text.words)}</td></tr>'
    )


def _escape(text: str) -> str:
    return escape(text).replace("\\", "\\\\")  # Or `\N` would stand for the node's name.


def _small(markup: str) -> str:
    return f'<font point-size="11" color="{BRASS}">{markup}</font>'


def _arrow(figure: Figure, number: int) -> str:
    arrow = figure.arrows[number]
    look: dict[str, object] = {"id": arrow_id(figure, number)}
    # A tall label needs a longer arrow, and so does the way past a loop's label.
    ends_at_loop = any(each.tail == each.head == arrow.head for each in figure.arrows)
    if len(arrow.lines) > _TALL_LABEL or ends_at_loop:
        look["minlen"] = 2
    if arrow.captions:
        # The spaces keep a label off its own line, and off the next one.
        look["label"] = "".join(f"  {line}   \n" for line in arrow.lines)
    if arrow.dashed:
        look["style"] = "dashed"
    return f"{_quote(arrow.tail)} -> {_quote(arrow.head)} {_list(look)}"


def _list(attributes: Attributes) -> str:
    return f"[{', '.join(f'{key}={_quote(value)}' for key, value in attributes.items())}]"


def _quote(value: object) -> str:
    if isinstance(value, _Markup):
        return f"<{value}>"
    # Graphviz reads `&lt;` and its kin in plain strings too. `\l` ends a line that is flush left.
    text = str(value).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return '"' + text.replace("\n", "\\l") + '"'
