"""Replays of recorded games, for the viewer and as single HTML files."""
