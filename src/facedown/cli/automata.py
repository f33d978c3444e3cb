"""`facedown automata` prints or checks the games' automata."""

import json
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

import typer

from facedown import registry
from facedown.cli import completion
from facedown.cli.common import emit, only_emitted
from facedown.cli.usage import one_of
from facedown.engine.spec import GameSpec
from facedown.errors import BadInput
from facedown.i18n import _
from facedown.text import printable, quote

FAULTY = 1


class Format(StrEnum):
    JSON = "json"
    DOT = "dot"
    MERMAID = "mermaid"
    SVG = "svg"


def automata(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="[GAME]",
            autocompletion=completion.games,
            help=_("One of {games}, or a game's file. Without it, all.").format(
                games=", ".join(registry.GAMES)
            ),
        ),
    ] = None,
    form: Annotated[
        Format,
        typer.Option(
            "--format",
            parser=one_of(Format),
            autocompletion=lambda: list(Format),
            metavar="|".join(Format),
            help=_("The tables as JSON, or their diagrams."),
        ),
    ] = Format.JSON,
    diagram: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=_("Only this diagram, such as A3, A3-links or nesting.")),
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help=_("Look for faults in the tables."))
    ] = False,
) -> None:
    from facedown.inspector.describe import describe

    if check and (diagram is not None or form is not Format.JSON):
        raise BadInput(_("--check prints no diagram, so it takes neither --format nor --diagram."))
    if diagram is not None and form is Format.JSON:
        raise BadInput(_("--diagram needs --format dot, mermaid or svg."))
    if game is None and form is Format.SVG:
        raise BadInput(_("--format svg prints one diagram, so it needs a game."))
    with only_emitted():
        names = registry.names() if game is None else [registry.find(game)]
        specs = [registry.spec(name) for name in names]
        if check:
            _check(specs)
        elif form is Format.JSON:
            games = [describe(spec) for spec in specs]
            emit(json.dumps({"games": games}, ensure_ascii=False, indent=2))
        else:
            emit(_diagrams(specs, form, diagram))


def _diagrams(specs: Sequence[GameSpec], form: Format, name: str | None) -> str:
    from facedown.inspector.describe import describe
    from facedown.inspector.diagram import figures_of
    from facedown.inspector.dot import to_dot
    from facedown.inspector.mermaid import to_mermaid
    from facedown.inspector.svg import diagrams_of

    if form is Format.SVG and name is None:
        name = specs[0].game.flow.id
    figures = [figure for spec in specs for figure in figures_of(describe(spec))]
    chosen = [each for each in figures if name is None or each.name.lower() == name.lower()]
    if not chosen:
        message = _("There is no diagram {name}. The diagrams are: {names}.")
        names = printable(", ".join(dict.fromkeys(figure.name for figure in figures)))
        raise BadInput(message.format(name=quote(name or ""), names=names))
    if form is not Format.SVG:
        return "\n\n".join(map(to_dot, chosen)) if form is Format.DOT else to_mermaid(*chosen)
    if not (pictures := diagrams_of(specs[0])):
        raise BadInput(_("These tables are too large to draw."))
    return pictures[f"{chosen[0].name}.svg"].rstrip()


def _check(specs: Sequence[GameSpec]) -> None:
    from facedown.inspector.checks import faults_of

    faults = [f"{spec.game.name}: {fault}" for spec in specs for fault in faults_of(spec)]
    for fault in faults:
        emit(printable(fault))
    if faults:
        raise typer.Exit(FAULTY)
    emit(_("The tables have no faults."))
