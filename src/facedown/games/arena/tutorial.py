"""The guided first minute of Arena: one fight, so that the other adversaries stay a secret."""

from facedown.games.arena.bestiary import standard
from facedown.games.arena.notation import FIGHT
from facedown.games.arena.rules import ADVERSARY, Strategy
from facedown.kit.text import N_
from facedown.kit.tutorial import ChanceOutcome, Move, Step, Tutorial


def _round(text: str, own: Strategy, other: Strategy, heads: tuple[int, int], *luck: str) -> Step:
    chance = map(ChanceOutcome, (*(f"heads {count}" for count in heads), *luck))
    then: list[Move | ChanceOutcome] = [Move(ADVERSARY, other), *chance]
    return Step(text, own, then=then, marks=[f"button[data-strategy={own}]"])


TUTORIAL = Tutorial(
    options={"fights": 1},
    steps=[
        Step(
            N_(
                "Win your fights and stay alive. You can call an adversary by guessing its name, "
                "but for now press Fight a random adversary."
            ),
            FIGHT,
            then=[ChanceOutcome(f"foe {standard().adversaries[0].name}")],
            marks=[".arena-anyone"],
        ),
        _round(
            N_(
                "You both choose a strategy in secret and throw coins. "
                "Choose Attack: each head takes one life."
            ),
            Strategy.ATTACK,
            Strategy.ATTACK,
            (2, 3),
        ),
        _round(
            N_(
                "You both attacked, so both were hurt, and wounds carry over to the next fight. "
                "Choose Defend: it blocks an attack and heals you."
            ),
            Strategy.DEFEND,
            Strategy.ATTACK,
            (2, 2),
        ),
        _round(
            N_(
                "Blocked, and healed! Now choose Maneuver: "
                "it weakens an adversary who does not attack."
            ),
            Strategy.MANEUVER,
            Strategy.DEFEND,
            (2, 0),
            "lower attack",
        ),
        _round(
            N_(
                "With so weak an attack, your adversary will probably defend again. "
                "Think one step ahead: Feint hurts a defender double."
            ),
            Strategy.FEINT,
            Strategy.DEFEND,
            (3, 1),
        ),
    ],
    ending=N_(
        "Victory! A real game has ten fights. "
        "Every strategy has an answer, so keep your adversary guessing."
    ),
)
