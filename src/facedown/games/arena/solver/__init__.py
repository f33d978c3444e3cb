"""Solves Arena's fights, and the campaign that they add up to.

`rounds` has the rules of a round as matrices. Against `classic`, a fight is a Markov decision
process: see `fight`. `campaign` and `search` bound a whole campaign from such fights. Against best
play, a fight is a zero-sum stochastic game: see `duel` and `equilibrium`.

It is all NumPy, so nothing has to be compiled.
"""
