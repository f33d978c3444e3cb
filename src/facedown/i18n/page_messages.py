"""The catalogue that a page translates with, whether it is served or saved."""

import gettext
from functools import cache

from facedown import i18n as languages
from facedown.i18n.catalogues import read_finished

_ENOUGH_TO_MEET_EVERY_PLURAL = (*range(200), 1_000_000)


@cache
def messages_for_page(language: str) -> dict[str, str | dict[str, str]]:
    """Each translated message. Browsers name plural forms, where gettext numbers them."""
    source = languages.CATALOGUES / f"{language}.po"
    if not source.exists():
        return {}
    from babel import Locale

    catalogue = read_finished(source)
    number_of, name_of = gettext.c2py(catalogue.plural_expr), Locale(language).plural_form
    forms = {name_of(count): number_of(count) for count in _ENOUGH_TO_MEET_EVERY_PLURAL}

    messages: dict[str, str | dict[str, str]] = {}
    for message in catalogue:
        files = [file for file, _line in message.locations]
        if not message.id or (files and all(file.endswith(".py") for file in files)):
            continue
        prefix = f"{message.context}\x04" if message.context else ""
        if isinstance(message.id, str):
            messages[prefix + message.id] = str(message.string)
        else:
            texts = list(message.string or ())
            messages[prefix + message.id[0]] = {name: texts[at] for name, at in forms.items()}
    return messages
