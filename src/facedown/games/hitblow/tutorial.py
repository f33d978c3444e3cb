"""The guided first minute of Hit & Blow: a code of three digits, found in five guesses."""

from facedown.games.hitblow.rules import SETTER
from facedown.kit.text import N_
from facedown.kit.tutorial import Move, Step, Tutorial

SECRET = "957"


def _guess(text: str, code: str) -> Step:
    """Marks each key in turn and then Guess, or Delete after a wrong key."""
    keys = [f"[data-typed='{code[:at]}'] [data-symbol='{x}']" for at, x in enumerate(code)]
    return Step(text, code, marks=[*keys, f"[data-typed='{code}'] .primary", ".keypad .erase"])


TUTORIAL = Tutorial(
    options={"length": 3},
    opening=[Move(SETTER, SECRET)],
    steps=[
        _guess(
            N_(
                "Find the coach's secret code of three different digits. "
                "Enter {move} and press Guess."
            ),
            "123",
        ),
        _guess(
            N_("Two zeros are good news: 1, 2 and 3 are not in the code. Now try {move}."), "456"
        ),
        _guess(
            N_(
                "Hit 1: one digit is in its right place. Blow includes the Hits, so it "
                "counts that same digit and not a second one. Now try {move}."
            ),
            "789",
        ),
        _guess(
            N_(
                "Blow 2 and no Hit: two of these digits belong in other places. "
                "A good guess fits every answer so far, as {move} does. Try it."
            ),
            "857",
        ),
        Step(
            N_(
                "Hit 2! The 5 and the 7 are right, and only one code fits all four answers. "
                "Can you find it?"
            ),
            SECRET,
            retry=N_("Not quite. Two of 7, 8 and 9 are in the code, and 8 is not. Try 957."),
            marks=[".keypad .keys"],
        ),
    ],
    ending=N_("You cracked it in five guesses! In a real game, the code has four digits."),
)
