"""Online tables: who sits where, who may see what, and how each move is saved.

A move goes from `socket` or `routes` to `room`, which asks `table` for the next table, has
`repository` save it, and then tells each watcher, who gets it through `views`.
"""
