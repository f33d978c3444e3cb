"""Finds positions for puzzles, in campaigns whose adversaries the crowd picks.

Only when both fighters are nearly beaten is one strategy much better than the rest, and few
fights get there. So a round that leads away from such lives is taken back and played again.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple, Self

from facedown.games.arena import rules
from facedown.games.arena.agents import classic_mix
from facedown.games.arena.coach import puzzle_themes
from facedown.games.arena.coach.evaluation import ArenaContext
from facedown.games.arena.game import Arena
from facedown.games.arena.notation import FIGHT
from facedown.games.arena.rules import ADVENTURER, ADVERSARY, Campaign, Strategy
from facedown.kit import SEATS, Chance, State, ViewContext
from facedown.kit.puzzles import ChanceOutcome, Match, Move

_FIGHTS = 200
_ROUNDS = 250  # So many are tried in each fight.


class Lives(NamedTuple):
    """The lives at which a theme is looked for."""

    hero: range
    foe: range

    def distance(self, campaign: Campaign) -> int:
        lives = (rules.fighter(campaign, seat).life for seat in SEATS)
        return sum(max(0, x[0] - life, life - x[-1]) for x, life in zip(self, lives, strict=True))


_LIVES = {
    puzzle_themes.RACE: Lives(range(2, 4), range(2, 5)),
    puzzle_themes.LAST_LIFE: Lives(range(1, 4), range(1, 2)),
    puzzle_themes.PENALTY: Lives(range(2, 4), range(2, 6)),
    puzzle_themes.WOUNDS: Lives(range(2, 5), range(2, 4)),
}


class Branch(NamedTuple):
    """A game so far. It builds no views, so it tries a round in a third of a match's time."""

    game: Arena
    state: State[Campaign]
    entries: tuple[Move | ChanceOutcome, ...] = ()

    @property
    def context(self) -> ArenaContext:
        view = self.game.view(self.state, ADVENTURER)
        return ViewContext(self.game, ADVENTURER, view, ("", ""), SEATS)

    def match(self) -> Match:
        match = Match(self.game)
        for entry in self.entries:
            match.replay(entry)
        return match

    def next_fight(self, rng: Random) -> Self:
        return self._play([FIGHT], rng)

    def next_round(self, rng: Random) -> Self:
        """Both fighters play as `classic` does."""
        mixes = (classic_mix(rules.fighter(self.state.data, seat).life) for seat in SEATS)
        return self._play([rng.choices(list(Strategy), mix)[0].value for mix in mixes], rng)

    def _play(self, moves: list[str], rng: Random) -> Self:
        game, state, entries = self
        for seat, move in zip(SEATS, moves, strict=False):
            state, entries = game.apply(state, seat, move), (*entries, Move(seat, move))
        while isinstance(turn := game.turn(state), Chance):
            outcome = turn.draw(rng)
            state, entries = game.apply(state, None, outcome), (*entries, ChanceOutcome(outcome))
        return self._replace(state=state, entries=entries)


def search(game: Arena, theme: str, rng: Random) -> Iterator[Branch]:
    """Positions at the theme's lives. No adversary is called, so no other name is given away."""
    is_about_wounds = theme == puzzle_themes.WOUNDS
    for _fight in range(_FIGHTS):
        # Where wounds do not carry over, the board shows all that the answer depends on.
        carries_over = is_about_wounds and rng.choice((False, True))
        branch = Branch(game, game.start()).next_fight(rng)
        while not carries_over and puzzle_themes.wounds_carry_over(branch.context):
            branch = _win(branch, rng).next_fight(rng)
        if not (is_about_wounds and puzzle_themes.is_last_fight(branch.context)):
            yield from _explore(branch, _LIVES[theme], rng)


def _win(branch: Branch, rng: Random) -> Branch:
    while (foe := branch.state.data.adversary) is not None:
        after = branch.next_round(rng)
        campaign = after.state.data
        gains = campaign.adversary is None or campaign.adversary.life < foe.life
        if gains and campaign.winner != ADVERSARY:
            branch = after
    return branch


def _explore(branch: Branch, goal: Lives, rng: Random) -> Iterator[Branch]:
    """A best-first search for these lives. It gives each position that has them once."""
    nearest, least = [branch], goal.distance(branch.state.data)
    seen = set()
    for _round in range(_ROUNDS):
        after = rng.choice(nearest).next_round(rng)
        campaign = after.state.data
        if campaign.winner is not None or campaign.adversary is None:
            continue
        position = campaign.adventurer, campaign.adversary, campaign.round % rules.RECOVERY_ROUNDS
        distance = goal.distance(campaign)
        if distance > least or position in seen:
            continue
        if distance < least:
            nearest, least = [], distance
        nearest.append(after)
        seen.add(position)
        if not distance:
            yield after
