"""The engine: automata, games, matches and records. It knows no game by name."""
