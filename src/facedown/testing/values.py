"""Checks of the values that a game's methods return. Each raises Broken."""

import json
from collections.abc import Hashable, Iterator, Sequence
from math import inf, isclose, isfinite
from numbers import Real
from typing import Any

from facedown.engine.automaton import State
from facedown.engine.game import AnyGame
from facedown.engine.record import RESIGN
from facedown.engine.turn import BOTH, SEATS, Chance, Seat, Waiting
from facedown.i18n import _, format_number
from facedown.jsonl import is_whole
from facedown.testing.findings import Broken, defined_at
from facedown.testing.report import viewer_name
from facedown.text import clip, fold

_ROUNDING = 1e-6


def check_slot(state: State[Any], given: Any) -> None:
    slot = given(state.data) if callable(given) else given
    seats = slot.seats if isinstance(slot, Waiting) else (slot,)
    is_seats = isinstance(seats, tuple) and seats and all(x in SEATS for x in seats)
    if not (is_seats or slot is BOTH or isinstance(slot, Chance)):
        message = _(
            "The slot of the state {state} gives {value}. It must give 0, 1, kit.BOTH or a "
            "kit.Chance."
        ).format(state=state.path[-1], value=shown(slot))
        raise Broken("slot", message, defined_at(given))


def check_chance(chance: Chance, slot: object) -> None:
    outcomes: Any = chance.outcomes
    weights: Any = chance.weights
    if not isinstance(outcomes, Sequence) or not outcomes:
        message = _("A Chance needs a list with at least one outcome, and this one has {value}.")
        message = message.format(value=shown(outcomes))
    elif odd := [x for x in outcomes if not _is_text(x)]:
        message = _('A Chance has the outcome {value}. It must be one line of text, such as "3".')
        message = message.format(value=shown(odd[0]))
    elif weights is None:
        return
    elif not isinstance(weights, Sequence) or len(weights) != len(outcomes):
        message = _("A Chance needs one weight for each outcome: {outcomes} has {weights}.")
        message = message.format(outcomes=shown(outcomes), weights=shown(weights))
    elif not (all(isinstance(x, Real) and 0 <= float(x) < inf for x in weights) and any(weights)):
        message = _("A Chance's weights must be numbers from 0 up, and not all 0: {weights}.")
        message = message.format(weights=shown(weights))
    elif all(x == int(x) for x in weights) or isclose(sum(weights), 1, abs_tol=_ROUNDING):
        return
    else:
        message = _(
            "The chances {weights} add up to {total}, and not to 1. Whole numbers also work, "
            "such as [1, 1, 2]."
        ).format(weights=shown(weights), total=format_number(float(sum(weights))))
    raise Broken("chance", message, defined_at(slot))


def checked_moves(game: AnyGame, moves: object, seat: Seat) -> list[str]:
    if not isinstance(moves, list | tuple):
        message = _(
            "`legal` returns {value}. It must return a list of moves, or None in a game "
            "that has its own agent called random."
        ).format(value=shown(moves))
    elif not moves:
        message = _(
            "It is the turn of {seat}, but `legal` gives no move. End the game before this, "
            'or offer a move such as "pass".'
        ).format(seat=viewer_name(seat))
    elif odd := [move for move in moves if not _is_text(move)]:
        message = _(
            '`legal` lists {value}. A move must be one line of text, such as "3" or "left".'
        ).format(value=shown(odd[0]))
    elif RESIGN in map(fold, moves):
        message = _(
            '`legal` lists "resign", which every game has already. Call your move something '
            'else, such as "fold".'
        )
    else:
        return list(dict.fromkeys(moves))
    raise Broken("legal", message, defined_at(game.legal))


def check_json(game: AnyGame, view: object) -> None:
    if isinstance(view, dict):
        try:
            json.dumps(view, allow_nan=False)
            return
        except (TypeError, ValueError):
            view = next((x for x in _parts(view) if not _is_json(x)), view)
    message = _(
        "The view has {value}, which cannot be sent as JSON. A view must be a dict of text, "
        "numbers, True, False, None, lists and dicts."
    )
    raise Broken("view", message.format(value=shown(view)), defined_at(game.view))


def check_result(game: AnyGame, winner: object, payoff: object) -> None:
    if winner is not None and not (is_whole(winner) and winner in SEATS):
        message = _("`winner` returns {value}. It must return 0, 1, or None for a tie.")
        raise Broken("result", message.format(value=shown(winner)), defined_at(game.winner))
    if not (
        isinstance(payoff, Real)
        and isfinite(payoff)
        and not (winner == 0 and float(payoff) < 0)
        and not (winner == 1 and float(payoff) > 0)
    ):
        message = _(
            "`payoff` returns {value} where `winner` returns {winner}. It must be a number: "
            "what seat 0 wins, and so below zero if seat 0 loses."
        ).format(value=shown(payoff), winner=winner)
        raise Broken("result", message, defined_at(game.payoff))


def check_scores(game: AnyGame, data: object) -> None:
    scores: Any = game.scores(data)
    if not (isinstance(scores, tuple | list) and [*map(is_whole, scores)] == [True, True]):
        message = _("`scores` returns {value}. It must return two whole numbers.")
        raise Broken("result", message.format(value=shown(scores)), defined_at(game.scores))


def check_copied(game: AnyGame, view: object, again: object) -> None:
    """Two views of one position may share no list or dict, since that one is the game's."""
    shared = {id(x) for x in _parts(again) if isinstance(x, list | dict)}
    if aliased := [x for x in _parts(view) if id(x) in shared]:
        message = _(
            "The view hands out the game's own {value}, so an agent could change the "
            "game. Put a copy in the view, as list(...) or dict(...) makes."
        )
        raise Broken("view", message.format(value=shown(aliased[0])), defined_at(game.view))


def check_sent_view(game: AnyGame, view: Any) -> None:
    """A bot, a hint and an online agent all get the view as JSON."""
    moves = game.legal(view)
    if isinstance(moves, list) and moves != game.legal(json.loads(json.dumps(view))):
        message = _(
            "`legal` gives other moves once the view has been sent as JSON, which turns "
            "tuples into lists and keys into text."
        )
        raise Broken("view", message, defined_at(game.legal))


def _is_text(move: object) -> bool:
    return isinstance(move, str) and move.isprintable() and bool(move) and move == move.strip()


def _is_json(value: object) -> bool:
    if isinstance(value, float):
        return isfinite(value)
    return isinstance(value, dict | list | tuple | str | int | None)


def _parts(value: object, depth: int = 20) -> Iterator[object]:
    yield value
    if depth and isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _parts(inner, depth - 1)


def leaves(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[Hashable, Hashable]]:
    """Each plain value inside a view, with the keys and indexes that lead to it."""
    if isinstance(value, dict | list | tuple):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))
    else:
        yield path, value


def shown(value: object) -> str:
    return clip(repr(value), 60)
