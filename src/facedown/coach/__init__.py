"""Turns any game's `Coach` into hints, reviews, help with a paper game and progress."""
