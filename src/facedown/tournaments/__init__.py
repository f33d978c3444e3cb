"""Round robins of outside bots: from a folder of submissions to the standings."""
