"""The answer to `help` in a game: its rules, and all that can be typed."""

from typing import Any

from facedown.core.language import _, labelled
from facedown.core.screen import Scene, Screen
from facedown.core.words import best_spelling
from facedown.terminal.commands import lang_help
from facedown.terminal.console import Console


def tell_help(console: Console, screen: Screen[Any, Any], scene: Scene[Any, Any]) -> None:
    for paragraph in screen.rules(scene.game):
        console.say(paragraph)
        console.say()
    commands = [
        *(screen.typing_help(scene) if scene.to_move else []),
        *(
            labelled(best_spelling(word), what)
            for word, what in screen.settings(scene.game).items()
        ),
        _("hint: a nudge, then the reason, then the move."),
        _("review: after the game, its best and worst moves."),
        _("board: show where things stand."),
        lang_help(),
        _("again: leave this game and start a new one."),
        _("resign: give this game up."),
        _("quit: leave the program."),
    ]
    for command in commands:
        console.say(f"  {command}")
