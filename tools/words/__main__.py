"""`./dev words`: keeps the translators' catalogues in step with the source."""

import argparse
import sys

from facedown.i18n import CATALOGUES, catalogue_files
from tools.words.catalogues import PLURAL_RULES, clashes, faults_of, read, write
from tools.words.sources import by_game, extract, unmarked_in_tables

parser = argparse.ArgumentParser(prog="./dev words", description="Update the catalogues.")
parser.add_argument("--check", action="store_true", help="change nothing, and list the faults")
checking = parser.parse_args().check

messages, faults = extract(CATALOGUES.parent)
faults += unmarked_in_tables(messages)
for language in PLURAL_RULES:
    # From all the files, so that a message keeps its translation when it moves to another.
    known = {key: x for file in catalogue_files(language) for key, x in read(file).items()}
    files = {CATALOGUES / game / f"{language}.po": x for game, x in by_game(messages).items()}
    if checking:
        for file, own in files.items():
            faults += [f"{file.relative_to(CATALOGUES)}: {fault}" for fault in faults_of(file, own)]
        faults += [f"{language}: {fault}" for fault in clashes(messages, known)]
    else:
        left = sum(write(file, own, known) for file, own in files.items())
        print(f"{language}: {left} of {len(messages)} messages are untranslated")
sys.exit("\n".join(faults) or 0)
