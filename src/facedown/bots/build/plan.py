"""What a language's recipe asks of the sandbox, and how a build fails."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from facedown.errors import BadInput


class BuildFailed(BadInput):
    """The author's fault. It reads as one line, and `output` is the compiler's whole message."""

    def __init__(self, cause: str, output: str = "") -> None:
        super().__init__(cause)
        self.output = output


class Plan(NamedTuple):
    """One run of a language's builder, in a folder of its own."""

    files: Mapping[str, bytes]  # All that the folder holds, by path.
    arguments: Sequence[str]
    product: str  # The file that is kept. Of a folder, a zip file is kept.
    suffix: str  # What the product's name ends in, which says how it is run.
    own_names: Mapping[str, str] = {}  # The author's name for each file that has another here.
    fault: str | None = None  # Why the product is of no use even if it compiles.
