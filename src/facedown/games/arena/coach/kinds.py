"""The kinds of mistake in Arena. A server stores their ids, so an id never changes."""

from facedown.kit.text import N_

WRONG_ADVERSARY = "wrong-adversary"
RISKED_DEFEAT = "risked-defeat"
LOST_LIFE = "lost-life"
SPARED_RIVAL = "spared-rival"
NOTHING_TO_GAIN = "nothing-to-gain"
LATER_ROUNDS = "later-rounds"

LABELS = {
    WRONG_ADVERSARY: N_("Chose the wrong adversary"),
    RISKED_DEFEAT: N_("Risked losing the fight"),
    LOST_LIFE: N_("Gave up too much life"),
    SPARED_RIVAL: N_("Let the other fighter off lightly"),
    NOTHING_TO_GAIN: N_("A strategy with nothing to gain"),
    LATER_ROUNDS: N_("Did not think of later rounds"),
}
