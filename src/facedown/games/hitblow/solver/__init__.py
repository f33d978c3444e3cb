"""Finds the strategy with the fewest total guesses for a set of secrets, by branch and bound.

A guess splits the secrets into *parts*, one for each answer. A strategy's *total* is the number of
guesses that it makes, summed over all the secrets.
"""
