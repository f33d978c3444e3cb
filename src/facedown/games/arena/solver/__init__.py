"""Solves Arena's fights, and the campaign that they add up to.

Against `classic`, a fight is a Markov decision process: see `fight`, `fight_arrays` and `rounds`.
`campaign` and `search` bound a whole campaign from such fights. Against best play, a fight is a
zero-sum stochastic game: see `duel`, `duel_round` and `equilibrium`.
"""
