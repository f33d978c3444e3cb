"""Assignments, each student's progress with them, and the gradebook."""
