"""Hints, reviews, help with a paper game and progress, for any game."""
