"""A figure in Graphviz's language, with all its styling."""

from collections.abc import Mapping
from html import escape

from facedown.inspector.diagram import Box, Figure, Shape, Text
from facedown.text import printable, width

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
_FONT_SIZE, _SMALL_SIZE = 13, 11
_TAG_WIDTH, _SENTENCE_WIDTH = 32, 250  # Points. With them, the cards line up as one table.
_TALL_LABEL = 4  # Lines.


def to_dot(figure: Figure) -> str:
    page = {"bgcolor": PAPER, "fontname": FONT, "pad": 0.15, **_LAYOUTS[figure.kind]}
    ink = {"fontname": FONT, "fontcolor": INK, "color": EDGE}
    lines = [
        f"graph {_list(page)}",
        f"node {_list({**ink, 'fontsize': _FONT_SIZE, 'margin': '0.12,0.06', 'height': 0.4})}",
        f"edge {_list({**ink, 'fontsize': 12, 'arrowsize': 0.75, 'penwidth': 1.2})}",
    ]
    boxes = [(box.shape, _box(box, number)) for number, box in enumerate(figure.boxes)]
    if cards := [box for box in figure.boxes if box.shape is Shape.CARD]:
        frame = {
            "id": "frame",
            "class": "frame",
            "label": _Markup(f"<b>{_escape(figure.title)}</b>"),
            "fontcolor": INK,
            **{key: value for key, value in _SOLID.items() if key != "shape"},
        }
        inside = [f"graph {_list(frame)}", *(x for shape, x in boxes if shape is Shape.CARD)]
        lines += ["subgraph cluster {", *(f"  {line}" for line in inside), "}"]
    lines += [x for shape, x in boxes if shape is not Shape.CARD]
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


def box_id(number: int) -> str:
    """Parts are numbered, as Graphviz would expand some characters of a state's name in an id."""
    return f"box-{number}"


def arrow_id(number: int) -> str:
    return f"arrow-{number}"


def _box(box: Box, number: int) -> str:
    rows = map(_card_row if box.shape is Shape.CARD else _centred_row, box.lines)
    table = f'<table border="0" cellspacing="0" cellpadding="1">{"".join(rows)}</table>'
    label = _Markup(table) if box.lines else ""
    own = {"id": box_id(number), "class": box.shape.value, "label": label}
    return f"{_quote(box.id)} {_list({**own, **_LOOKS[box.shape]})}"


def _centred_row(text: Text) -> str:
    words = (
        f"<b>{_escape(text.tag)}</b>  {_escape(text.words)}" if text.tag else _escape(text.words)
    )
    size = _SMALL_SIZE if text.small else _FONT_SIZE
    room = _wide_text_width(f"{text.tag}  {text.words}" if text.tag else text.words, size)
    cell = f'<td align="left" width="{room}">' if room else "<td>"
    return f"<tr>{cell}{_small(words) if text.small else words}</td></tr>"


def _card_row(text: Text) -> str:
    if text.small:
        return f'<tr><td colspan="2" align="left">{_small(_escape(text.words))}</td></tr>'
    tag = f"<b>{_escape(text.tag)}</b>" if text.tag else ""
    room = max(_SENTENCE_WIDTH, _wide_text_width(text.words, _FONT_SIZE))
    return (
        f'<tr><td align="left" width="{_TAG_WIDTH}">{tag}</td>'
        f'<td align="left" width="{room}">{_escape(text.words)}</td></tr>'
    )


def _wide_text_width(text: str, size: int) -> int:
    """In points, for Japanese or Chinese, which a machine with no such font cannot measure."""
    return round(width(text) * size * 0.52) if width(text) > len(text) else 0


def _escape(text: str) -> str:
    # Backslashes are doubled, or `\N` would stand for the node's name. No markup may be empty.
    return escape(printable(text)).replace("\\", "\\\\") or " "


def _small(markup: str) -> str:
    return f'<font point-size="{_SMALL_SIZE}" color="{BRASS}">{markup}</font>'


def _arrow(figure: Figure, number: int) -> str:
    arrow = figure.arrows[number]
    look: dict[str, object] = {"id": arrow_id(number)}
    # A tall label needs a longer arrow, and so does the way past a loop's label.
    ends_at_loop = any(each.tail == each.head == arrow.head for each in figure.arrows)
    if len(arrow.lines) > _TALL_LABEL or ends_at_loop:
        look["minlen"] = 2
    if arrow.captions:
        # The spaces keep a label off its own line, and off the next one.
        # A wide character gets one more, in case this machine has no font for it.
        padded = (line + " " * (width(line) - len(line)) for line in arrow.lines)
        look["label"] = "".join(f"  {line}   \n" for line in padded)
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
    return '"' + printable(text.replace("\n", "\\l")) + '"'
