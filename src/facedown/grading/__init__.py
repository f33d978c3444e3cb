"""Grades students' bots against the built-in levels, on the same luck for all.

The command and the server share these, which know no folder:

jobs.py         the workers' jobs: graded games, and practice games for feedback
scores.py       from their results to a score against each level
anchors.py      the levels' own scores, which fix the scale
grades.py       from scores to a grade, and its explanation
similarity.py   flags for the teacher, from the answers to similarity_probes.py

`run.run_grading` grades a whole class into a folder:

class_file.py   the class's list, and whose each submission is
assessor.py     runs the jobs that the folder lacks
rows.py         each student's status and grade
report.py       the sheets and the pages; write_back.py fills in a course site's export
"""
