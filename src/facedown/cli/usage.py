"""Help pages and usage errors in the reader's language. Typer's own are English, and boxed."""

import re
import shutil
from collections.abc import Iterator
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from facedown.i18n import LANGUAGES, N_, _, join_sentences
from facedown.text import width, wrap

_WIDEST_PAGE, _WIDEST_TERM = 100, 26
_TYPERS_HELP = {
    "--help": N_("Show this help and leave."),
    "--install-completion": N_("Set up completion for this shell."),
    "--show-completion": N_("Print the completion script for this shell."),
}
# Typer gives these facts only inside its English sentences.
_INVALID = "Invalid value for '(?P<name>.+?)': '?(?P<value>.*?)'? is not"
_TYPERS_ERRORS = {
    "Missing command": N_("A command is missing. --help lists them."),
    "Missing (argument|option) '(?P<name>.+?)'": N_("{name} is missing."),
    "No such command (?P<name>'.*?'|\".*?\")": N_("There is no command {name}."),
    r"No such option: (?P<name>\S+)": N_("There is no flag {name}."),
    "Option '(?P<name>.+?)' requires": N_("{name} needs a value."),
    "Option '(?P<name>.+?)' does not take": N_("{name} takes no value."),
    r"Got unexpected extra arg\S+ \((?P<value>.*)\)": N_("Nothing more was expected: {value}"),
    f"{_INVALID} a valid int": N_('{name} must be a whole number, not "{value}".'),
    f"{_INVALID} a valid float": N_('{name} must be a number, not "{value}".'),
    rf"{_INVALID} in the range (?P<range>.*)\.": N_(
        "{name} must lie in {range}, and {value} does not."
    ),
    rf"{_INVALID} one of (?P<choices>.*)\.": N_('{name} must be one of {choices}, not "{value}".'),
    "Invalid value for '(?P<name>.+?)': .* is not readable": N_("{name} cannot be read."),
}
_TYPERS_GUESS = re.compile(r"(?:Did you mean |\(Possible options: )(.*)[?)]$")


class _Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        return "\n".join(_page(self, ctx))


class _Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return "\n".join(_page(self, ctx))


def with_our_help(app: typer.Typer) -> typer.Typer:
    app.info.cls = _Group
    for command in app.registered_commands:
        command.cls = _Command
    for group in app.registered_groups:
        if group.typer_instance is not None:
            with_our_help(group.typer_instance)
    return app


def explain(error: typer.TyperException) -> str:
    """An error that is not known here stays as Typer worded it."""
    english = error.format_message()
    for pattern, message in _TYPERS_ERRORS.items():
        if found := re.match(pattern, english, re.DOTALL):
            guess = _TYPERS_GUESS.search(english)
            question = guess and _("Did you mean {names}?").format(names=guess[1])
            return join_sentences([_(message).format(**found.groupdict()), question])
    return english


def _page(command: TyperCommand | TyperGroup, ctx: Any) -> Iterator[str]:
    columns = min(shutil.get_terminal_size().columns, _WIDEST_PAGE)
    parameters: list[Any] = command.get_params(ctx)
    arguments = [x for x in parameters if x.param_type_name == "argument"]
    flags = [x for x in parameters if x.param_type_name == "option" and not x.hidden]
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
    if parameter.param_type_name == "argument":
        return str(parameter.metavar or parameter.name.upper())
    names = ", ".join(sorted(parameter.opts, key=len))
    if parameter.is_flag:
        return names
    choices = "|".join(getattr(parameter.type, "choices", ()))
    usual = "N" if parameter.type.name.startswith(("int", "float")) else parameter.name.upper()
    return f"{names} {parameter.metavar or choices or usual}"


def _meaning(flag: Any) -> str:
    known = next((_(_TYPERS_HELP[name]) for name in flag.opts if name in _TYPERS_HELP), None)
    sentences = [known or flag.help]
    if flag.required:
        sentences.append(_("It must be given."))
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
