"""The coach at work for many players at once, none of whom may hold up a game."""
