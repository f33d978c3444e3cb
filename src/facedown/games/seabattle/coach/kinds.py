"""The kinds of mistake in Sea Battle. A server stores their ids, so an id never changes."""

from facedown.kit.text import N_

TOO_NEAR = "too-near"
NO_ROOM = "no-room"
LEFT_WOUNDED = "left-wounded"
WRONG_DIRECTION = "wrong-direction"
UNLIKELY_CELL = "unlikely-cell"

LABELS = {
    TOO_NEAR: N_("Forgot that ships may not touch"),
    NO_ROOM: N_("Shot where no ship could be"),
    LEFT_WOUNDED: N_("Left a wounded ship"),
    WRONG_DIRECTION: N_("Followed up a hit in the wrong direction"),
    UNLIKELY_CELL: N_("Shot at a less likely cell"),
}
