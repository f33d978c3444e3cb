"""Reads, writes and checks one language's `.po` file."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from facedown.i18n.typed_words import TYPED
from facedown.text import fold
from tools.words.sources import Key, Message, Messages

PLURAL_RULES = {
    "ru": (
        3,
        "(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2)",
    ),
    "ja": (1, "0"),
    "zh": (1, "0"),
    "ca": (2, "(n != 1)"),
}
_HEADER = r"""# Facedown's translations are model-made. CONTRIBUTING.md says how to improve one.
msgid ""
msgstr ""
"Language: {language}\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: {plural_rule}\n"

"""
_PLACEHOLDER_OR_BRACE = re.compile(r"\{[^{}]*\}|[{}]")
_EVERY_PROMPT = "terminal/commands.py"

Translations = dict[Key, list[str]]


def read(file: Path) -> Translations:
    """A fuzzy translation is a guess, and is left out."""
    return {key: forms for key, forms, fuzzy in _entries(_parse(file)) if any(forms) and not fuzzy}


def write(file: Path, messages: Messages, translations: Translations) -> int:
    """Returns how many messages are still untranslated."""
    language, catalogue, left = file.stem, Catalog(), 0
    plural_rule = "nplurals={}; plural={};".format(*PLURAL_RULES[language])
    catalogue.mime_headers = [("Plural-Forms", plural_rule)]
    for key, message in messages.items():
        (context, english), count = key, forms_wanted(language, message)
        forms = [*translations.get(key, ()), *[""] * count][:count]
        left += not all(forms)
        added = catalogue.add(
            english if message.plural is None else (english, message.plural),
            forms[0] if message.plural is None else tuple(forms),
            locations=[(name, 0) for name in message.files],
            context=context,
        )
        added.flags.clear()  # Babel takes the `% i` of "95% interval" for a placeholder.
    body = io.BytesIO()
    write_po(body, catalogue, width=0, omit_header=True, include_lineno=False)
    header = _HEADER.format(language=language, plural_rule=plural_rule)
    file.parent.mkdir(exist_ok=True)
    draft = file.with_suffix(".part")  # A game may be reading the file.
    draft.write_bytes(header.encode() + body.getvalue().rstrip() + b"\n")
    draft.replace(file)
    return left


def forms_wanted(language: str, message: Message) -> int:
    return 1 if message.plural is None else PLURAL_RULES[language][0]


def faults_of(file: Path, messages: Messages) -> Iterator[str]:
    language, catalogue = file.stem, _parse(file)
    if (catalogue.num_plurals, catalogue.plural_expr) != PLURAL_RULES[language]:
        yield "the header's plural rule is wrong"
    entries = {key: (forms, fuzzy) for key, forms, fuzzy in _entries(catalogue)}
    yield from (f"unused: {key[1]!r}" for key in entries if key not in messages)
    yield from (f"obsolete: {message.id!r}" for message in catalogue.obsolete.values())
    for key, message in messages.items():
        if key not in entries:
            fault: str | None = "missing"
        else:
            forms, fuzzy = entries[key]
            fault = "fuzzy" if fuzzy else fault_of(language, key, message, forms)
        if fault:
            yield f"{fault}: {key[1]!r}"
    yield from clashes(messages, {key: forms for key, (forms, _fuzzy) in entries.items()})


def fault_of(language: str, key: Key, message: Message, forms: Sequence[str]) -> str | None:
    if not any(forms):
        return "untranslated"
    wanted = forms_wanted(language, message)
    if len(forms) != wanted or not all(form.strip() for form in forms):
        return f"plural forms differ ({wanted} wanted)"
    for index, form in enumerate(forms):
        # Only a form that is for 1 alone may do without its number. Russian's first is for 21 too.
        models = [message.plural or key[1], *([key[1]] if (wanted, index) == (2, 0) else [])]
        if _placeholders(form) not in map(_placeholders, models):
            return f"placeholders differ ({' '.join(sorted(_placeholders(models[0])))} wanted)"
    return None


def clashes(messages: Messages, translations: Mapping[Key, Sequence[str]]) -> Iterator[str]:
    """Typed words with two meanings at one prompt, unless the English has them too."""
    typed = [key for key in messages if key[0] == TYPED]
    words = {
        key: set(fold(" ".join([key[1], *translations.get(key, ())])).split()) for key in typed
    }
    for one, another in combinations(typed, 2):
        files = {*messages[one].files}, {*messages[another].files}
        together = files[0] & files[1] or _EVERY_PROMPT in files[0] | files[1]
        if together and not set(one[1].split()) & set(another[1].split()):
            for word in sorted(words[one] & words[another]):
                yield f"clash: {word!r} means both {one[1]!r} and {another[1]!r}"


def _placeholders(text: str) -> set[str]:
    return set(_PLACEHOLDER_OR_BRACE.findall(text))


def _parse(file: Path) -> Catalog:
    return read_po(io.BytesIO(file.read_bytes() if file.exists() else b""), abort_invalid=True)


def _entries(catalogue: Catalog) -> Iterator[tuple[Key, list[str], bool]]:
    for entry in catalogue:
        if entry.id:
            english = entry.id if isinstance(entry.id, str) else entry.id[0]
            forms = [entry.string] if isinstance(entry.string, str) else list(entry.string or ())
            yield (entry.context, english), forms, entry.fuzzy
