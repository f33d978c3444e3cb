"""`facedown paper`"""

from facedown.cli.common import GameName, Options, open_game


def paper(game: GameName, options: Options = None) -> None:
    from facedown.terminal.notebook import Notebook

    Notebook(open_game(game, options)).run()
