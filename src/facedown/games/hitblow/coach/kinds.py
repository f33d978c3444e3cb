"""The kinds of mistake in Hit & Blow. A server stores their ids, so an id never changes."""

from facedown.kit.text import N_

KNOWN_ANSWER = "known-answer"
RULED_OUT = "ruled-out"
CANNOT_BE_CODE = "cannot-be-code"
TOO_SLOW = "too-slow"
TELLS_LESS = "tells-less"
HARD_REST = "hard-rest"

LABELS = {
    KNOWN_ANSWER: N_("A guess whose answer was already known"),
    RULED_OUT: N_("Used a symbol that was ruled out"),
    CANNOT_BE_CODE: N_("A guess that cannot be the code"),
    TOO_SLOW: N_("Risked running out of tries"),
    TELLS_LESS: N_("A guess that tells too little"),
    HARD_REST: N_("Left codes that are hard to tell apart"),
}
