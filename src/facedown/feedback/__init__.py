"""Feedback on one bot: the coach's verdicts on its games, and a page that shows them.

schemas.py      the games that go in, and the JSON that can be stored
judging.py      from games to that JSON; it runs the coach, so it belongs in a worker
page.py         from that JSON to one self-contained HTML page
match_folder.py what `facedown match --out` writes
"""
