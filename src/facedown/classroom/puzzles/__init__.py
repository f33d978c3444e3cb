"""Puzzles that a teacher assigns, and positions on which a class votes."""
