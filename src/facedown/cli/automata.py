"""`facedown automata` prints or checks the games' automata."""

import json
import sys
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

import typer

from facedown import catalog
from facedown.cli import completion
from facedown.cli.common import emit
from facedown.cli.usage import one_of
from facedown.engine.listing import Listing
from facedown.errors import BadInput
from facedown.i18n import LANGUAGES, _
from facedown.inspector.schemas import Design
from facedown.text import quote

FAULTY = 1


class Format(StrEnum):
    JSON = "json"
    DOT = "dot"
    MERMAID = "mermaid"


def automata(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="[GAME]",
            autocompletion=completion.games,
            help=_("One of {games}. Without it, all.").format(games=", ".join(catalog.GAMES)),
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
        bool, typer.Option("--check", help=_("Look for faults in the tables and their pictures."))
    ] = False,
) -> None:
    from facedown.inspector.describe import describe

    listings = [catalog.listing(name) for name in (catalog.GAMES if game is None else [game])]
    if check and (diagram is not None or form is not Format.JSON):
        raise BadInput(_("--check prints no diagram, so it takes neither --format nor --diagram."))
    if check:
        _check(listings)
    elif form is not Format.JSON:
        emit(_diagrams([describe(listing) for listing in listings], form, diagram))
    elif diagram is not None:
        raise BadInput(_("--diagram needs --format dot or --format mermaid."))
    else:
        games = [describe(listing) for listing in listings]
        emit(json.dumps({"games": games}, ensure_ascii=False, indent=2))


def _diagrams(games: Sequence[Design], form: Format, name: str | None) -> str:
    from facedown.inspector.diagram import figures_of
    from facedown.inspector.dot import to_dot
    from facedown.inspector.mermaid import to_mermaid

    figures = [figure for game in games for figure in figures_of(game)]
    chosen = [each for each in figures if name is None or each.name.lower() == name.lower()]
    if not chosen:
        message = _("There is no diagram {name}. The diagrams are: {names}.")
        names = ", ".join(dict.fromkeys(figure.name for figure in figures))
        raise BadInput(message.format(name=quote(name or ""), names=names))
    return "\n\n".join(map(to_dot, chosen)) if form is Format.DOT else to_mermaid(*chosen)


def _check(listings: Sequence[Listing]) -> None:
    from facedown.inspector.checks import faults_of
    from facedown.inspector.svg_files import stale_pictures, stray_pictures

    faults, stale = [], list(stray_pictures(catalog.GAMES))
    for listing in listings:
        found = faults_of(listing)
        faults += [f"{listing.game.name}: {fault}" for fault in found]
        # A faulty table may be impossible to draw, and must change anyway.
        for language in () if found else LANGUAGES:
            stale += stale_pictures(listing, language=language)
    for fault in (*faults, *stale):
        print(fault)
    if stale:
        print(_("In a checkout, ./dev draw redraws the pictures."), file=sys.stderr)
    if faults or stale:
        raise typer.Exit(FAULTY)
    print(_("The tables have no faults, and the pictures match them."))
