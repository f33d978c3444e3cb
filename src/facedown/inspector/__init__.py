"""The automata made visible: logs, diagrams, checks and replays, all read from the tables."""
