"""The example games with small edits, such as a student makes."""

from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples" / "games"


def edited(example, *edits):
    """Edits come in pairs: the old text, which must be there just once, and the new."""
    text = (EXAMPLES / f"{example}.py").read_text("utf-8")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text
