"""Games in which chosen ships are the last to be found.

Few games end in a given kind of position, so the shooter's luck is arranged: its shots are
sensible, and happen to miss those ships. Only a board that makes a puzzle is played as a match.
"""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from facedown.games.seabattle import grid, notation, random_fleets, rules
from facedown.games.seabattle.coach import knowledge
from facedown.games.seabattle.coach.knowledge import Knowledge, cells_of
from facedown.games.seabattle.game import SeaBattle
from facedown.games.seabattle.grid import NAMES, Cell, Cells, Ship
from facedown.games.seabattle.rules import Battle, Fleet, Sea
from facedown.kit import SEATS, Seat, other
from facedown.kit.puzzles import Agent, Match

_MOST_SEARCHED = 0.75  # The share of the water that the unluckiest search for a whole fleet tries.
_SWEPT_CHOICES = 20


class Ending(NamedTuple):
    """Which ships are left to the end."""

    long: int  # So many of length 2 or more.
    others: int = 0  # And so many of any length.
    wounded: bool = False  # Whether the latest shot hits one of them.
    swept: bool = False  # Whether they are short ones, and the far water is searched first.


class Hunt(NamedTuple):
    """One seat's shots at a fleet."""

    battle: Battle  # Seat 0 has fired them all.
    shots: tuple[Cell, ...] = ()

    @property
    def board(self) -> Knowledge:
        waters = self.battle.waters[1]
        return knowledge.of_marks(self.battle.sea, waters.marks, waters.sunk)

    def after(self, cell: Cell) -> "Hunt":
        if not rules.hits(self.battle, 0, cell):
            mark = rules.mark_miss
        else:
            mark = rules.mark_sunk if rules.sinks(self.battle, 0, cell) else rules.mark_hit
        return Hunt(mark(self.battle, 0, cell), (*self.shots, cell))


def hunts(sea: Sea, ending: Ending, rng: Random) -> Iterator[tuple[Hunt, Knowledge]]:
    """One game, after each shot from the time that only the ending's ships are afloat."""
    fleet = random_fleets.shuffled_packing(sea, rng)
    ships = rng.sample(fleet, len(fleet))
    long = [ship for ship in ships if ship.length > 1]
    if ending.swept:
        long = sorted(long, key=lambda ship: ship.length)[: 2 * ending.long]
    last = rng.sample(long, min(ending.long, len(long)))
    last += [ship for ship in ships if ship not in last][: ending.others]
    hunt = Hunt(rules.hide_fleet(rules.new_battle(sea), 1, fleet))
    for cell in _shots_to_sink(sea, fleet, [ship for ship in ships if ship not in last], rng):
        hunt = hunt.after(cell)
    board, hidden = hunt.board, cells_of(last)
    while last:
        if ending.wounded:
            lucky = hunt.after(_any_of(last[0].cells, rng))
            yield lucky, lucky.board
        else:
            yield hunt, board
        if not (places := [x for x in board.places if x.cells & ~hidden]):
            return
        # People who clear a board part by part leave the last water in one piece.
        places = rng.choices(places, k=_SWEPT_CHOICES if ending.swept else 1)
        aim = max(places, key=lambda ship: grid.gap(ship.bow, last[0].bow))
        hunt = hunt.after(cell := _any_of(aim.cells & ~hidden, rng))
        left = tuple(x for x in board.places if not x.cells >> cell & 1)
        board = replace(board, target=hunt.battle.waters[1].marks, places=left)


def _shots_to_sink(sea: Sea, fleet: Fleet, ships: list[Ship], rng: Random) -> Iterator[Cell]:
    """For each ship in turn: some misses, a hit, and then shots beside it and along its line."""
    water = grid.square(sea.size) & ~cells_of(fleet)
    most_misses = round(_MOST_SEARCHED * water.bit_count() / len(fleet))
    for ship in ships:
        unknown = list(grid.each(water))
        for cell in rng.sample(unknown, min(len(unknown), rng.randint(0, most_misses))):
            water &= ~(1 << cell)
            yield cell
        hit, aim = 0, ship.cells
        while hit != ship.cells:
            cell = _any_of(aim & (water | ship.cells & ~hit), rng)
            water, hit = water & ~(1 << cell), hit | ship.cells & 1 << cell
            aim = grid.beside(hit) if hit.bit_count() == 1 else grid.along(hit, ship.heading)
            yield cell
        water &= ~rules.claimed(sea, (ship,))


def played(game: SeaBattle, hunt: Hunt, opponent: Agent, rng: Random) -> tuple[Match, Seat] | None:
    """The hunt as one seat's part in a match. None if the opponent wins first."""
    match, seat = Match(game), rng.choice(SEATS)
    own = random_fleets.shuffled_packing(game.sea, rng)
    match.play(seat, notation.write_fleet(own))
    match.play(other(seat), " ".join(hunt.battle.waters[1].fleet))
    shots, missed = list(reversed(hunt.shots)), grid.names_of(own[-1].cells)
    while match.to_move:
        if seat not in match.to_move:
            turn = match.turn_for(other(seat), rng)
            # It is unlucky too, and mostly misses the shortest ship, so that the game lasts.
            move = opponent(turn)
            match.play_turn(turn, opponent(turn) if move in missed else move)
        elif shots:
            match.play(seat, NAMES[shots.pop()])
        else:
            return match, seat
    return None


def _any_of(cells: Cells, rng: Random) -> Cell:
    return rng.choice(list(grid.each(cells)))
