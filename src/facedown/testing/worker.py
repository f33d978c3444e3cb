"""Checks one submission, inside the sandbox. It reads one line of JSON and answers with one."""

import json
import os
import sys

from facedown.errors import BadInput
from facedown.i18n import use_language
from facedown.testing import Fault, check_game

_LONGEST_TEXT = 450  # Characters, so that the four texts fit one line of the bot protocol.


def main() -> None:
    request = json.loads(sys.stdin.readline())
    # What the game prints is thrown away, and it cannot wait for input.
    answer = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8", errors="replace")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        os.dup2(nowhere, stream.fileno())
    with use_language(request.pop("language")):
        try:
            report = check_game(**request)
            name, faults = report.game, report.faults
        except BadInput as error:
            name, faults = "", [Fault("options", str(error))]
        first = faults[0] if faults else Fault("", "")
        texts = [name, first.message, str(first.source or ""), "  ".join(first.moves())]
    cut = [text[:_LONGEST_TEXT] for text in texts]
    print(json.dumps([len(faults), *cut], ensure_ascii=False), file=answer, flush=True)


if __name__ == "__main__":
    main()
