"""Logs, diagrams and static checks of the automata, all derived from their tables."""
