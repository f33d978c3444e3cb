"""Runs inside the sandbox: starts a compiler, and writes its product to standard output.

So we never open a file that a build has left, which might be a link, a device or huge. The
compiler's messages go to standard error. This file imports nothing of ours.
"""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path


def _build(command: list[str], product: Path) -> int:
    try:
        status = subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    except OSError as error:
        print(error.strerror, file=sys.stderr)
        return 1
    if status:
        return 1
    if product.is_file():
        sys.stdout.buffer.write(product.read_bytes())
        return 0
    if not product.is_dir():
        return 1
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file in sorted(filter(Path.is_file, product.rglob("*"))):
            # Without the time, so that equal sources give equal bytes.
            entry = zipfile.ZipInfo(file.relative_to(product).as_posix())
            archive.writestr(entry, file.read_bytes())
    sys.stdout.buffer.write(packed.getvalue())
    return 0


if __name__ == "__main__":
    _command, _product = json.load(sys.stdin)
    sys.exit(_build(_command, Path(_product)))
