"""What the person at this terminal has met in earlier games, a line each in the data folder."""

from collections.abc import Iterable

from facedown.core.folders import data_folder


class Discoveries:
    def __init__(self, game: str) -> None:
        self._file = data_folder() / "discoveries" / f"{game}.txt"
        try:
            lines = self._file.read_text("utf-8-sig", "replace").splitlines()
        except OSError:
            lines = []
        self.known = tuple(dict.fromkeys(filter(None, map(str.strip, lines))))

    def add(self, met: Iterable[str]) -> None:
        """Raises OSError if they cannot be kept; they are still known for this sitting."""
        new = [name for name in met if name not in self.known]
        if not new:
            return
        self.known += tuple(new)
        self._file.parent.mkdir(parents=True, exist_ok=True)
        # Appending lets two terminals play at once. The break comes first, as an edited
        # file may not end in one.
        with self._file.open("a", encoding="utf-8") as file:
            file.write("".join(f"\n{name}" for name in new))
