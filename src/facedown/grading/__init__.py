"""Grades students' bots against the built-in levels, on the same luck for all."""
