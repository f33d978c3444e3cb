"""`facedown progress`"""

from facedown import catalog
from facedown.cli.common import AsJson, emit
from facedown.core import jsonl
from facedown.core.language import _


def progress(as_json: AsJson = False) -> None:
    from facedown.coach.progress import summarise
    from facedown.terminal.console import Console
    from facedown.terminal.progress import showing_progress
    from facedown.terminal.reviewing import tell_progress
    from facedown.terminal.scorebook import LocalHistory

    with showing_progress(quiet_seconds=2) as show:
        played = [
            LocalHistory(game).reviewed(show) for game in filter(catalog.has_coach, catalog.GAMES)
        ]
    summaries = [summarise(game_summaries) for game_summaries in played if game_summaries]
    if as_json:
        emit(jsonl.dump({"games": summaries}))
        return
    console = Console()
    for summary in summaries:
        tell_progress(console, summary)
    if not summaries:
        console.say(_("No game against the computer has been finished in this terminal yet."))
