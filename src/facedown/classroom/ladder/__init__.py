"""A bot assignment's live ladder, which rates each student's latest bot beside the levels.

runner.py     keeps the open ladders playing until their order is settled
planning.py   turns a ladder's results into ratings and its next rounds
rounds.py     the worker's job that plays one round
models.py     the SQL
views.py      what the class is shown
"""
