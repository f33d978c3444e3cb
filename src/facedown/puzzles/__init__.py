"""Puzzles on the server: attempts, and a player's own mistakes as spaced practice."""
