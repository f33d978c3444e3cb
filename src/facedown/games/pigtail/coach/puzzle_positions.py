"""Finds positions for Pig's Tail puzzles: many games, then a filter, and then a short search."""

from collections.abc import Iterator
from random import Random

import numpy as np
from numpy.typing import NDArray

from facedown.games.pigtail import notation
from facedown.games.pigtail.coach.puzzle_themes import (
    DECKS,
    LAST_CARDS,
    RISK,
    TAKE_PILE,
    TOP_SUIT,
    kind_of,
)
from facedown.games.pigtail.game import PigsTail
from facedown.games.pigtail.notation import DRAW
from facedown.games.pigtail.rules import suit_of
from facedown.games.pigtail.solver.endgame import Endgame, Step
from facedown.games.pigtail.solver.playouts import SUIT_NUMBERS, Playouts, play_out
from facedown.kit.puzzles import ChanceOutcome, Difficulty, Match, Move

SHORT_HAND = 4  # With no more than this in one hand, a person can count the play to its end.
BATCHES, TRIES_A_BATCH = 30, 200
# The games in a batch, and the positions to search in a try. A rarer theme gets more.
EFFORT = {LAST_CARDS: (300, 200), TOP_SUIT: (400, 200), RISK: (1500, 200), TAKE_PILE: (2000, 600)}


def search(game: PigsTail, theme: str, difficulty: Difficulty, rng: Random) -> Iterator[Match]:
    """Games from their start, each up to a position that is proven to be of this kind."""
    ranks, generator = game.options["ranks"], np.random.default_rng(rng.getrandbits(64))
    batch_size, budget = EFFORT[theme]
    for _batch in range(BATCHES):
        games = play_out(ranks, batch_size, generator)
        places = generator.permutation(_promising(games, ranks, theme, difficulty))
        for move, number in places[:TRIES_A_BATCH].tolist():
            counts = games.counts(move, number)
            values = Endgame(counts, budget).values()
            if values and kind_of(counts, values) == (theme, difficulty):
                yield _played(game, games.steps_before(move, number), rng)


def _promising(games: Playouts, ranks: int, theme: str, difficulty: Difficulty) -> NDArray[np.intp]:
    """The move and the game of each position that is worth a search."""
    fewest = 2 if theme == TAKE_PILE else DECKS[difficulty]
    # Only these themes have several right choices at times, which makes up for one more card.
    most = fewest + (theme in (LAST_CARDS, TOP_SUIT) and difficulty != Difficulty.HARD)
    sizes = games.deck.sum(axis=1, dtype=np.int8)
    moves, numbers = np.nonzero((fewest <= sizes) & (sizes <= most))
    deck, own, other = (x[moves, :, numbers].T for x in (games.deck, games.own, games.other))
    on_top = games.top[moves, numbers] == SUIT_NUMBERS
    can_match, safe_suits = (deck * on_top).any(axis=0), ((own > 0) & ~on_top).sum(axis=0)
    left, held, theirs = deck.sum(axis=0), own.sum(axis=0), other.sum(axis=0)
    lead, pile = theirs - held, 4 * ranks - left - held - theirs
    fits = {
        LAST_CARDS: ~can_match & (safe_suits > 0),
        TOP_SUIT: safe_suits > 1,
        # The last card is sure to match, so only a lead that outlasts the pile can afford it.
        RISK: can_match & (safe_suits > 0) & (lead > pile * (left == 1)),
        # The lead is just enough to afford the pile, and the hand cannot refuse a risky draw.
        TAKE_PILE: ~can_match & (held > 0) & (safe_suits == 0) & (lead - pile == 2 * left),
    }[theme]
    is_short = np.minimum(held, theirs) <= SHORT_HAND
    return np.column_stack([moves, numbers]).compress(fits & is_short, axis=0)


def _played(game: PigsTail, steps: list[Step], rng: Random) -> Match:
    """The steps give only suits, so each card is any one of its suit."""
    match = Match(game)
    for suit, drawn in steps:
        table = match.state.data
        cards = table.deck if drawn else table.hands[table.mover]
        card = rng.choice([card for card in cards if suit_of(card) == suit])
        match.replay(Move(table.mover, DRAW if drawn else notation.play(card)))
        if drawn:
            match.replay(ChanceOutcome(card))
    return match
