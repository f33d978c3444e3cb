"""The daily challenge: one game of each kind a day, on the same luck for everyone."""
