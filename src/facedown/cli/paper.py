"""`facedown paper`"""

from facedown.cli.common import Bestiary, Encoding, GameName, Options, open_game


def paper(
    game: GameName, options: Options = None, bestiary: Bestiary = None, encoding: Encoding = None
) -> None:
    from facedown.terminal.notebook import PaperSession

    PaperSession(open_game(game, options, bestiary, encoding)).run()
