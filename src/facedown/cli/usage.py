"""Help pages and usage errors in the reader's language.

Typer's own are English and boxed, so both are written here from the declared parameters.
"""

import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import get_close_matches
from enum import StrEnum
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from facedown.i18n import LANGUAGES, N_, _, join_sentences
from facedown.text import width, wrap

HELP_FLAGS = ("-h", "--help")

_WIDEST_PAGE, _WIDEST_TERM = 100, 26
_TYPERS_HELP = {
    "--help": N_("Show this help and leave."),
    "--install-completion": N_("Set up completion for this shell."),
    "--show-completion": N_("Print the completion script for this shell."),
}


class _BadValue(typer.BadParameter):
    """Raised by a parser, which does not know its flag's name. Typer adds the flag as `param`."""

    def __init__(self, template: str, **facts: object) -> None:
        super().__init__(template)
        self.facts = facts


def number(
    kind: type[int] | type[float], low: float | None = None, high: float | None = None
) -> Callable[[str], float]:
    """A `parser` for a numeric flag, with translated errors. Any script's digits are accepted."""

    def parse(text: str) -> float:
        try:
            value = kind(text)
        except ValueError:
            if kind is int:
                message = _('{name} must be a whole number, not "{value}".')
            else:
                message = _('{name} must be a number, not "{value}".')
            raise _BadValue(message, value=text) from None
        if (low is not None and value < low) or (high is not None and value > high):
            allowed = f"x>={low}" if high is None else f"{low}<=x<={high}"
            message = _("{name} must lie in {range}, and {value} does not.")
            raise _BadValue(message, range=allowed, value=value)
        return value

    return parse


def one_of(choices: type[StrEnum]) -> Callable[[str], StrEnum]:
    """A `parser` for a flag that takes one of a few words, with a translated error."""

    def parse(text: str) -> StrEnum:
        try:
            return choices(text)
        except ValueError:
            message = _('{name} must be one of {choices}, not "{value}".')
            listed = ", ".join(f"'{choice}'" for choice in choices)
            raise _BadValue(message, choices=listed, value=text) from None

    return parse


class _Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        return "\n".join(_page(self, ctx))


class _Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return "\n".join(_page(self, ctx))


def with_our_help(app: typer.Typer) -> typer.Typer:
    """Make the app and all its commands print the help page of this module."""
    app.info.cls = _Group
    for command in app.registered_commands:
        command.cls = _Command
    for group in app.registered_groups:
        if group.typer_instance is not None:
            with_our_help(group.typer_instance)
    return app


def explain(error: typer.TyperException, app: typer.Typer, words: Sequence[str]) -> str:
    """Say what is wrong with a command line that Typer has refused."""
    if not (isinstance(error, typer.BadParameter) and error.param):
        return _syntax_error(typer.main.get_command(app), iter(words)) or error.format_message()
    parameter = error.param
    name = _term(parameter) if _is_argument(parameter) else " / ".join(parameter.opts)
    if isinstance(error, _BadValue):
        return error.message.format(name=name, **error.facts)
    # Typer itself checks only that an argument is given and that a path is readable.
    return (_("{name} cannot be read.") if error.message else _("{name} is missing.")).format(
        name=name
    )


def _syntax_error(command: Any, words: Iterator[str]) -> str | None:
    """Find the word that does not fit. Typer's exceptions for these cases are not public."""
    takes_value = dict.fromkeys(HELP_FLAGS, False) | {
        name: not flag.is_flag
        for flag in command.params
        if not _is_argument(flag)
        for name in flag.opts
    }
    is_group, flags_ended, given = isinstance(command, TyperGroup), False, []
    for word in words:
        if word == "--" and not flags_ended:
            flags_ended = True
        elif word.startswith("-") and word != "-" and not flags_ended:
            if error := _flag_error(word, takes_value, words):
                return error
        elif not is_group:
            given.append(word)
        elif word in command.commands:
            return _syntax_error(command.commands[word], words)
        else:
            similar = map(repr, get_close_matches(word, command.commands))
            return _suggesting(_("There is no command {name}.").format(name=repr(word)), similar)
    if is_group:
        return _("A command is missing. --help lists them.")
    extra = " ".join(given[sum(map(_is_argument, command.params)) :])
    return _("Nothing more was expected: {value}").format(value=extra)


def _flag_error(word: str, takes_value: dict[str, bool], rest: Iterator[str]) -> str | None:
    """Check `--flag`, `--flag=value`, `-f` or `-fvalue`. A separate value is taken from `rest`."""
    is_long = word.startswith("--")
    name = word.partition("=")[0] if is_long else word[:2]
    if name not in takes_value:
        similar = sorted(get_close_matches(name, takes_value)) if is_long else []
        return _suggesting(_("There is no flag {name}.").format(name=name), similar)
    if name != word and not takes_value[name]:
        return _("{name} takes no value.").format(name=name)
    if name == word and takes_value[name] and next(rest, None) is None:
        return _("{name} needs a value.").format(name=name)
    return None


def _suggesting(error: str, similar: Iterable[str]) -> str:
    names = ", ".join(similar)
    return join_sentences([error, names and _("Did you mean {names}?").format(names=names)])


def _is_argument(parameter: Any) -> bool:
    return isinstance(parameter, TyperArgument)


def _page(command: TyperCommand | TyperGroup, ctx: Any) -> Iterator[str]:
    columns = min(shutil.get_terminal_size().columns, _WIDEST_PAGE)
    parameters: list[Any] = command.get_params(ctx)
    arguments = [x for x in parameters if _is_argument(x)]
    flags = [x for x in parameters if not (_is_argument(x) or x.hidden)]
    commands = command.commands if isinstance(command, TyperGroup) else {}
    call = [ctx.command_path, *map(_term, arguments), *(["COMMAND"] if commands else [])]
    yield _("Usage: {command}").format(command=" ".join(call))
    yield from ("", *wrap(command.help or "", columns))
    sections = {
        _("Commands:"): [(name, each.help or "") for name, each in commands.items()],
        _("Arguments:"): [(_term(x), x.help) for x in arguments if x.help],
        _("Flags:"): [
            *((_term(flag), _meaning(flag)) for flag in flags),
            ("--lang L", _("The language: {languages}.").format(languages=", ".join(LANGUAGES))),
            ("--plain", _("Words only, for a screen reader: no pictures, colour or animation.")),
        ],
    }
    for heading, rows in sections.items():
        if rows:
            yield from ("", heading, *_table(rows, columns))


def _term(parameter: Any) -> str:
    if _is_argument(parameter):
        return str(parameter.metavar or parameter.name.upper())
    names = ", ".join(sorted(parameter.opts, key=len))
    return names if parameter.is_flag else f"{names} {parameter.metavar or parameter.name.upper()}"


def _meaning(flag: Any) -> str:
    known = next((_(_TYPERS_HELP[name]) for name in flag.opts if name in _TYPERS_HELP), None)
    sentences = [known or flag.help]
    if flag.required:
        sentences.append(_("It must be given."))
    elif isinstance(flag.show_default, str):
        sentences.append(_("By default {value}.").format(value=flag.show_default))
    elif not flag.is_flag and flag.default is not None:
        value = f"{flag.default:g}" if isinstance(flag.default, float) else flag.default
        sentences.append(_("By default {value}.").format(value=value))
    return join_sentences(sentences)


def _table(rows: list[tuple[str, str]], columns: int) -> Iterator[str]:
    indent = min(max(width(term) for term, _text in rows), _WIDEST_TERM) + 4
    for term, text in rows:
        first, *others = wrap(text, max(columns - indent, _WIDEST_TERM)) or [""]
        yield f"  {term}  ".ljust(indent) + first
        yield from (" " * indent + line for line in others)
