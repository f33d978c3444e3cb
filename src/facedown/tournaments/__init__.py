"""Round robins of bots. `tournament.run_tournament` goes from submissions to the report."""
