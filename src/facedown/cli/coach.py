"""The coach's commands: `advise`, `review`, `paper` and `progress`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from facedown import jsonl, registry
from facedown.bots.turn_lines import numbered, read_turn
from facedown.cli.common import (
    AsJson,
    Encoding,
    GameFiles,
    GameName,
    ListFile,
    Options,
    Seed,
    emit,
    load_games,
    only_emitted,
    open_game,
    prepare,
    say,
)
from facedown.cli.replay import open_record
from facedown.cli.usage import number
from facedown.engine.agent import make_rng
from facedown.errors import BadInput
from facedown.i18n import _
from facedown.text import printable


def advise(seed: Seed = None, game_files: GameFiles = None) -> None:
    rng = make_rng(seed)
    with only_emitted():
        load_games(game_files)
        for _line_number, line in numbered(sys.stdin.buffer):
            try:
                turn = read_turn(line, rng)
                agent = registry.expert(turn.game.name)
                prepare(agent, turn.game)
                advice = agent.expert.advise(turn)
            except BadInput as error:
                advice = {"error": str(error)}
            emit(jsonl.dump(advice))


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", readable=False)],
    as_json: AsJson = False,
    again: Annotated[
        int | None,
        typer.Option(
            parser=number(int),
            metavar="N",
            help=_("Go back to move N, and have other moves graded."),
        ),
    ] = None,
    game_files: GameFiles = None,
) -> None:
    from facedown.coach.review import review as review_record
    from facedown.terminal.console import Console
    from facedown.terminal.progress import showing_progress
    from facedown.terminal.reviews import tell_moves, tell_summary, try_again

    if again is not None and as_json:
        raise BadInput(_("--again is for a person, and does not go with --json."))
    load_games(game_files)
    record = open_record(file).record
    console = Console()
    if again is not None:
        with suppress(EOFError, KeyboardInterrupt):
            try_again(console, record, again)
        return
    prepare(registry.expert(record.game.name), record.game)
    with showing_progress(quiet_seconds=2) as progress:
        found = review_record(record, lambda done, total: progress(_("Reviewing"), done, total))
    if as_json:
        emit(jsonl.dump(found))
    else:
        tell_moves(console, found)
        tell_summary(console, found)


def paper(
    game: GameName, options: Options = None, list_file: ListFile = None, encoding: Encoding = None
) -> None:
    from facedown.terminal.paper import PaperSession

    PaperSession(open_game(game, options, list_file, encoding)).run()


def progress(as_json: AsJson = False, game_files: GameFiles = None) -> None:
    from facedown.coach.progress import summarise
    from facedown.terminal.console import Console
    from facedown.terminal.history import LocalHistory, games_not_loaded
    from facedown.terminal.progress import showing_progress
    from facedown.terminal.reviews import tell_progress

    load_games(game_files)
    histories = {game: LocalHistory(game) for game in registry.names() if registry.has_coach(game)}
    with showing_progress(quiet_seconds=2) as show:
        played = [history.reviewed(show) for history in histories.values()]
    changed = _("Games of {game} that are left out, as its rules have changed since: {count}.")
    not_loaded = _("Your games of {game} are left out. Load its file with --game PATH.")
    left_out = [
        changed.format(game=game, count=count)
        for game, history in histories.items()
        if (count := history.count_of_other_rules())
    ]
    left_out += [not_loaded.format(game=printable(game)) for game in games_not_loaded()]
    for note in left_out:
        say(note)
    summaries = [summarise(game_summaries) for game_summaries in played if game_summaries]
    if as_json:
        emit(jsonl.dump({"games": summaries}))
        return
    console = Console()
    for summary in summaries:
        tell_progress(console, summary)
    if not summaries and not left_out:
        console.say(_("No game against the computer has been finished in this terminal yet."))
