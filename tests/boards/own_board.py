"""Noughts with a board of its own, in a folder that also holds its rules."""

from pathlib import Path

from PIL import Image

NOUGHTS = Path(__file__).with_name("noughts.py")
EXAMPLES = Path(__file__).parents[2] / "examples" / "games"
_SCRIPT = """
import { html } from '../../dom.js';
import { fileUrl } from '/static/lib/files.js';
import { shout } from './words.js';

export function mount(root, send) {
  const moves = html('p', { class: 'own' });
  root.append(html('img', { src: fileUrl('boards/painted/dot.png'), alt: 'Dot' }), moves);
  const button = (move) => html('button', { onclick: () => send(move) }, shout(move));
  return ({ view, legal }) => moves.replaceChildren(view.grid.join('/'), ...legal.map(button));
}
"""


def write_painted(folder):
    """Returns the game's file."""
    folder.mkdir()
    (folder / "board.js").write_text(_SCRIPT)
    (folder / "words.js").write_text("export const shout = (text) => text.toUpperCase();")
    style = b".own {\r\n  color: rgb(1, 2, 3); background: url(dot.png); --end: '</style>' }"
    (folder / "board.css").write_bytes(style)
    Image.new("RGB", (7, 7)).save(folder / "dot.png")
    rules = NOUGHTS.read_text().replace("Noughts", "Painted")
    (folder / "painted.py").write_text(rules.replace("agents=", 'board=".", agents='))
    return folder / "painted.py"
