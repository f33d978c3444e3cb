"""The rules of Hit & Blow: codes, how a guess is answered, and who wins."""

from typing import NamedTuple, TypeVar

from facedown.kit import SEATS, Seat, other

GUESSER: Seat = 0  # In a solo game. In a race, both seats set and both guess.
SETTER: Seat = 1

Code = str  # Text and never a number, so that 0123 keeps its zero.
T = TypeVar("T")


class Codes(NamedTuple):
    """What a legal code looks like."""

    length: int
    symbols: str
    repeats: bool


class Guess(NamedTuple):
    """A guess with its answer: symbols in the right place, and symbols in a wrong one."""

    code: Code
    hits: int
    near: int


class Board(NamedTuple):
    """The whole state of a game. It is immutable: each rule returns a new one."""

    tries: int
    race: bool
    secrets: tuple[Code | None, Code | None] = (None, None)  # By the seat that set each.
    guesses: tuple[tuple[Guess, ...], tuple[Guess, ...]] = ((), ())  # By the seat that made them.
    shown: int = 0  # How many of each seat's guesses are known to both.
    winner: Seat | None = None


def symbols(count: int) -> str:
    return "0123456789" if count == 10 else "123456789"[:count]


def answer(secret: Code, code: Code) -> Guess:
    hits = sum(hidden == guessed for hidden, guessed in zip(secret, code, strict=True))
    # A symbol of the secret is counted once at most, however often the guess repeats it.
    shared = sum(min(secret.count(symbol), code.count(symbol)) for symbol in set(code))
    return Guess(code, hits, shared - hits)


def yet_to_set(board: Board) -> tuple[Seat, ...]:
    setters = SEATS if board.race else (SETTER,)
    return tuple(seat for seat in setters if board.secrets[seat] is None)


def yet_to_guess(board: Board) -> tuple[Seat, ...]:
    guessers = SEATS if board.race else (GUESSER,)
    return tuple(seat for seat in guessers if len(board.guesses[seat]) == board.shown)


def hide_secret(board: Board, seat: Seat, code: Code) -> Board:
    return board._replace(secrets=_with(board.secrets, seat, code))


def answer_guess(board: Board, seat: Seat, code: Code) -> Board:
    secret = board.secrets[other(seat)]
    assert secret is not None
    guesses = (*board.guesses[seat], answer(secret, code))
    return board._replace(guesses=_with(board.guesses, seat, guesses))


def show_round(board: Board) -> Board:
    return board._replace(shown=board.shown + 1)


def shown_guesses(board: Board, seat: Seat) -> tuple[Guess, ...]:
    return board.guesses[seat][: board.shown]


def finders(board: Board) -> list[Seat]:
    """The seats that both players know to have found a secret."""
    latest = ((seat, guess) for seat in SEATS for guess in shown_guesses(board, seat)[-1:])
    return [seat for seat, guess in latest if guess.hits == len(guess.code)]


def out_of_tries(board: Board) -> bool:
    return board.shown >= board.tries


def declare(board: Board, winner: Seat | None) -> Board:
    return board._replace(winner=winner)


def scores(board: Board) -> tuple[int, int]:
    return len(board.guesses[0]), len(board.guesses[1])


def _with(pair: tuple[T, T], seat: Seat, value: T) -> tuple[T, T]:
    return (value, pair[1]) if seat == 0 else (pair[0], value)
