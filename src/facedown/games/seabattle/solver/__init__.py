"""Counting and sampling the fleets that fit the marks on a board."""
