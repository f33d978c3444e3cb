"""The fewest total guesses for a set of secrets, by branch and bound."""
