"""A page for a bot's author: its costliest moves, its log and replays of its losses."""
