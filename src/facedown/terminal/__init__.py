"""Games in a terminal or over a pipe. `session.py` has the play loop."""
