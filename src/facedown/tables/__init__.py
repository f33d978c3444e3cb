"""Tables in play: who sits where, who may see what, and nothing shown before it is on disk."""
