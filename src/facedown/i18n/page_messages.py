"""The catalogue that a page translates with, whether it is served or saved."""

import gettext
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from facedown.i18n import catalogue_files
from facedown.i18n.catalogues import read_finished

_ENOUGH_TO_MEET_EVERY_PLURAL = (*range(200), 1_000_000)

Translation = str | dict[str, str]  # A plural has a text for each of its forms.


@cache
def messages_for_page(language: str) -> dict[str, Translation]:
    """Each translated message that the page's scripts use."""
    return dict(pair for file in catalogue_files(language) for pair in _messages(file, language))


def _messages(file: Path, language: str) -> Iterator[tuple[str, Translation]]:
    from babel import Locale

    catalogue = read_finished(file)
    # Browsers name plural forms, where gettext numbers them.
    number_of, name_of = gettext.c2py(catalogue.plural_expr), Locale(language).plural_form
    forms = {name_of(count): number_of(count) for count in _ENOUGH_TO_MEET_EVERY_PLURAL}

    for message in catalogue:
        sources = [source for source, _line in message.locations]
        if not message.id or (sources and all(source.endswith(".py") for source in sources)):
            continue
        prefix = f"{message.context}\x04" if message.context else ""
        if isinstance(message.id, str):
            yield prefix + message.id, str(message.string)
        else:
            texts = list(message.string or ())
            yield prefix + message.id[0], {name: texts[at] for name, at in forms.items()}
