"""Writes the page's types. With --check, it only fails if they are out of date."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from facedown.server.app import create_api

WORKSPACE = Path(__file__).parent
TYPES = WORKSPACE.parents[1] / "src" / "facedown" / "web" / "api-docs" / "schemas.d.ts"


def generate() -> str:
    # The page uses only the schemas, and the paths would make the file several times as long.
    description = {**create_api().openapi(), "paths": {}}
    return subprocess.run(
        ["node", WORKSPACE / "generate.mjs"],
        input=json.dumps(description),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    if not parser.parse_args().check:
        TYPES.write_text(generate(), "utf-8", newline="\n")
    elif TYPES.read_text("utf-8") != generate():
        sys.exit(f"{TYPES.name} is out of date. Run ./dev types.")


if __name__ == "__main__":
    main()
