"""Solves Pig's Tail exactly, by dynamic programming from the smallest decks to the largest.

A draw shrinks the deck, so each deck depends only on smaller ones. Plays can repeat a position, so
each deck is solved by value iteration. Only `kernels` needs Numba. For the puzzles of a large
pack, `endgame` proves one position at a time.
"""
