import argparse
import sys

from facedown.i18n import CATALOGUES
from tools.words.catalogues import PLURAL_RULES, faults_of, read, write
from tools.words.sources import extract, unmarked_in_tables

parser = argparse.ArgumentParser(prog="./dev words", description="Update the catalogues.")
parser.add_argument("--check", action="store_true", help="change nothing, and list the faults")
checking = parser.parse_args().check

messages, faults = extract(CATALOGUES.parent)
faults += unmarked_in_tables(messages)
for language in PLURAL_RULES:
    file = CATALOGUES / f"{language}.po"
    if checking:
        faults += [f"{file.name}: {fault}" for fault in faults_of(file, messages)]
    else:
        left = write(file, messages, read(file))
        print(f"{file.name}: {left} of {len(messages)} messages are untranslated")
sys.exit("\n".join(faults) or 0)
