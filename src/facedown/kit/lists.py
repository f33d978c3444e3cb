"""For a game with an option that is a whole list, read from a spreadsheet."""

from facedown.engine.list_game import ListGame
from facedown.engine.list_option import ListOption, partial_list

__all__ = ["ListGame", "ListOption", "partial_list"]
