"""Reads the entries of a game played elsewhere, and finds throws that explain each one."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from facedown.games.arena import notation, rules
from facedown.games.arena.coach.odds import EffectResult, results_of
from facedown.games.arena.coach.wording import LABELS, name_in
from facedown.games.arena.flow import Stage
from facedown.games.arena.game import Arena
from facedown.games.arena.rules import ADVENTURER, EFFECTS, Effect, Fighter, Skill, Strategy
from facedown.kit import SEATS, BadInput, Seat, UnreadableMove, other
from facedown.kit.text import _, fold, quote, with_aside

_ROUND = re.compile(r"([^\d,/-]*)(\d{1,6}(?:[ ,/]+\d{1,6})*)", re.ASCII)
_SKILLS: dict[Strategy | None, Skill] = {
    Strategy.ATTACK: Skill.ATTACK,
    Strategy.DEFEND: Skill.DEFENCE,
}

Step = tuple[Seat | None, str]  # A seat's move, or a chance event.


class Conflict(Exception):
    """The latest entry cannot follow from these earlier ones."""

    def __init__(self, cause: str, earlier: set[int]) -> None:
        super().__init__(cause)
        self.earlier = earlier


class Outcome(NamedTuple):
    """A round as it was entered."""

    strategy: Strategy | None  # The Adventurer's.
    lives: tuple[int, ...]
    skills: tuple[int, ...]  # The Adventurer's attack and defence, then the adversary's, or none.


class PaperGame:
    """The entries so far, replayed through the real rules."""

    def __init__(self, game: Arena) -> None:
        self.game, self.state = game, game.start()
        self.lines: list[str] = []
        # Which entries last named the adversary, gave the lives, and changed a skill.
        self._named = self._wounded = self._weakened = 0

    @property
    def stage(self) -> str:
        return self.state.phase

    def add(self, entry: str) -> None:
        if self.stage == Stage.OVER:
            raise UnreadableMove(_("The game is over."))
        if self.stage == Stage.CHOOSE:
            self._meet(entry)
        elif self.stage == Stage.NEW_LEVEL:
            self._rise(entry)
        else:
            self._fight(read_outcome(entry))

    def _meet(self, entry: str) -> None:
        move = notation.parse_challenge(entry, self.game.bestiary)
        if move == notation.FIGHT:
            raise UnreadableMove(
                _("There is no adversary of that name. Enter the one that came into the ring.")
            )
        self._named = len(self.lines)
        title = self.game.bestiary[name_in(move)].title
        self.lines.append(
            _("Fight {fight}: {name}").format(fight=self.state.data.fight, name=title)
        )
        self._play([(ADVENTURER, move)])

    def _rise(self, entry: str) -> None:
        skill = _SKILLS.get(_strategy(entry))
        if skill is None:
            raise UnreadableMove(ask_for_skill())
        raised = _("Level {level}: attack +1, full life")
        if skill is Skill.DEFENCE:
            raised = _("Level {level}: defence +1, full life")
        self._play([(None, f"raise {skill}")])
        self._wounded = len(self.lines)
        self.lines.append(raised.format(level=self.state.data.adventurer.level))

    def _fight(self, outcome: Outcome) -> None:
        campaign, number = self.state.data, self.state.data.round
        before = [rules.fighter(campaign, seat) for seat in SEATS]
        self.lines.append(describe(number, outcome, before))
        steps = next(_explanations(before, outcome, number), None)
        if steps is None:
            raise self._conflict(before, outcome, number)
        self._play(steps)
        self._wounded = len(self.lines) - 1
        if outcome.skills and outcome.skills != skills_of(before):
            self._weakened = self._wounded

    def _conflict(self, before: list[Fighter], outcome: Outcome, number: int) -> Conflict:
        for seat, fighter in zip(SEATS, before, strict=True):
            skills = outcome.skills[2 * seat : 2 * seat + 2] or (1, 1)
            limits = zip(skills, (fighter.max_attack, fighter.max_defence), strict=True)
            if outcome.lives[seat] > fighter.max_life or not all(1 <= n <= m for n, m in limits):
                cause = _(
                    "{title} has at most {max_life} life, attack from 1 to {max_attack} "
                    "and defence from 1 to {max_defence}."
                ).format(title=self.game.bestiary[fighter.name].title, **fighter._asdict())
                return Conflict(cause, set() if seat == ADVENTURER else {self._named})
        earlier = {self._wounded, self._named} if number == 1 else {self._wounded}
        rested = [rules.without_penalties(fighter) for fighter in before]
        if any(_explanations(rested, outcome, number)):
            earlier.add(self._weakened)
        cause = _(
            "No round leads from life {life} and {foe_life} to what was entered, "
            "with the coins that the fighters had and the strategy given."
        )
        return Conflict(cause.format(life=before[0].life, foe_life=before[1].life), earlier)

    def _play(self, steps: list[Step]) -> None:
        for seat, text in steps:
            self.state = self.game.apply(self.state, seat, text)


def ask_for_skill() -> str:
    return _("A new level! Enter the skill that rose: a for attack, or d for defence.")


def skills_of(fighters: list[Fighter]) -> tuple[int, ...]:
    return tuple(skill for one in fighters for skill in (one.attack, one.defence))


def read_outcome(entry: str) -> Outcome:
    if found := _ROUND.fullmatch(fold(entry)):
        word, numbers = found[1], tuple(map(int, re.findall(r"\d+", found[2])))
        strategy = _strategy(word)
        if len(numbers) in (2, 6) and (strategy or not word):
            return Outcome(strategy, numbers[:2], numbers[2:])
    message = _("{text} is not a round. Enter your life and the adversary's, such as 8 6.")
    raise UnreadableMove(message.format(text=quote(entry.strip())))


def describe(number: int, outcome: Outcome, before: list[Fighter]) -> str:
    if outcome.skills in ((), skills_of(before)):
        line = _("Round {round}: life {life} against {foe_life}")
    else:
        line = _("Round {round}: life {life} against {foe_life}, skills {own} against {theirs}")
    line = line.format(
        round=number,
        life=outcome.lives[0],
        foe_life=outcome.lives[1],
        own="/".join(map(str, outcome.skills[:2])),
        theirs="/".join(map(str, outcome.skills[2:])),
    )
    return line if outcome.strategy is None else with_aside(line, _(LABELS[outcome.strategy]))


def _strategy(word: str) -> Strategy | None:
    try:
        return Strategy(notation.parse_strategy(word))
    except BadInput:
        return None


def _explanations(before: list[Fighter], outcome: Outcome, number: int) -> Iterator[list[Step]]:
    """Strategies and throws that give this outcome."""
    # Penalties that end with the round may be entered as they fell, or as already over.
    rests = rules.next_recovery(number) == number + 1 or 0 in outcome.lives
    skills = outcome.skills or skills_of(before)

    def result_for(seat: Seat, effect: Effect) -> EffectResult | None:
        fighter, given = before[seat], skills[2 * seat : 2 * seat + 2]
        rested = rests and given == (fighter.max_attack, fighter.max_defence)
        for one in results_of(fighter, before[other(seat)], effect):
            if one.fighter.life == outcome.lives[seat] and (
                rested or skills_of([one.fighter]) == given
            ):
                return one
        return None

    for pair in product([outcome.strategy] if outcome.strategy else Strategy, Strategy):
        effects = [EFFECTS[pair[seat], pair[other(seat)]] for seat in SEATS]
        found = [one for seat in SEATS if (one := result_for(seat, effects[seat]))]
        if len(found) == len(SEATS):
            heads = [0, 0]  # No throw decides both fighters' results.
            for seat in SEATS:
                heads[seat if effects[seat] is Effect.HEALED else other(seat)] += found[seat].heads
            yield [
                *((seat, pair[seat].value) for seat in SEATS),
                *((None, f"heads {count}") for count in heads),
                *((None, f"lower {one.lowered}") for one in found if one.lowered),
            ]
