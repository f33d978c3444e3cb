"""The built-in games. Each uses the same file names for the same jobs, and has those it needs.

    __init__    `GAME`, the game's specification: its title, seats and agents
    rules       the game's data, and pure functions that change it
    flow        the automata that put the rules in order
    game        options, views and legal moves, for the engine
    notation    moves as people type them and as records store them
    presenter   the game as text: rules, news, prompts and the terminal's board
    agents      the computer players, from random to veteran
    encoding    observations and actions for learning environments
    solver/     the algorithms behind the expert
    expert/     the strongest agent
      choosing       from values to a move
      precomputed    results that ship with the package
      online_search  search during play
      solving        the `facedown solve` command
    coach/      hints, reviews and help with a game played elsewhere
      knowledge      what follows from a player's view
      evaluation     the value of each move, and a picture of those values
      hints          a nudge, a reason and a move
      verdicts       a move's loss and luck
      reasons        why one move is better than another
      wording        the words for moves and numbers
      paper          help with a game played elsewhere
      entries        what the player types about such a game

A confined bot can import `game`, `encoding` and all that they import, so those hold no agent code.
"""

from facedown.kit.text import N_

# The command line's flag for a list is declared here, so that no game is imported at start-up.
LIST_GAME = "arena"
LIST_OPTION = "bestiary"
LIST_HELP = N_("Your own adversaries, from a CSV or .xlsx file.")
