"""Hit & Blow as the engine sees it: options, views and legal moves."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict

from facedown.games.hitblow import flow, notation, rules
from facedown.games.hitblow.flow import Phase
from facedown.games.hitblow.rules import Board, Code, Codes, Guess
from facedown.kit import (
    SEATS,
    BadOptions,
    BadPosition,
    Choice,
    Game,
    IllegalMove,
    Json,
    Number,
    OptionSchema,
    Preset,
    Seat,
    State,
    Switch,
    is_whole,
    other,
)
from facedown.kit.text import N_, _, ngettext

Style = Literal["hitblow", "bulls", "mastermind"]

_PHASES = {Phase.SET: "set", Phase.SOLO: "guess", Phase.RACE: "guess", Phase.OVER: "over"}
_FOUR_DIGITS = {"length": 4, "symbols": 10, "repeats": False, "tries": 10}


class Answered(TypedDict):
    code: Code
    hits: int
    near: int


class Position(TypedDict):
    """The part of a view that is needed to choose a move."""

    phase: str
    guesses: list[Answered]


class RacePosition(Position):
    other: list[Answered]  # A turn line may leave it out.


class View(RacePosition):
    """All that a seat is shown."""

    secrets: list[Code | None]  # By the seat that set each, as far as this seat knows them.
    ready: list[bool]  # Whether each seat has set a secret.
    made: list[int]  # How many guesses each seat has made, seen or not.
    symbols: str
    style: Style


class HitAndBlow(Game[Board, Position]):
    """The rules and automata of Hit & Blow, behind the engine's `Game` interface."""

    name = "hitblow"
    flow = flow.H0
    schema = OptionSchema(
        (
            Number("length", N_("Length of a code"), default=4, low=2, high=6),
            Number("symbols", N_("Symbols to choose from"), default=10, low=2, high=10),
            Switch("repeats", N_("A symbol may repeat"), default=False),
            Number("tries", N_("Tries"), default=10, low=1, high=50),
            Choice(
                "mode",
                N_("Mode"),
                default="solo",
                choices={
                    "solo": N_("Solo: one sets, the other guesses"),
                    "race": N_("Race: both set and both guess"),
                },
            ),
        ),
        presets=(
            Preset("hitblow", N_("Hit & Blow"), _FOUR_DIGITS),
            Preset("bulls", N_("Bulls and Cows"), _FOUR_DIGITS),
            Preset("mastermind", N_("Mastermind"), {**_FOUR_DIGITS, "symbols": 6, "repeats": True}),
            Preset(
                "super",
                N_("Super Mastermind"),
                {"length": 5, "symbols": 8, "repeats": True, "tries": 12},
            ),
        ),
    )

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        length, symbols, repeats = (self.options[key] for key in ("length", "symbols", "repeats"))
        if length > symbols and not repeats:
            message = ngettext(
                "A code of length {length} cannot be made from {symbols} symbol without "
                "repeats. Shorten it, add symbols or allow repeats.",
                "A code of length {length} cannot be made from {symbols} symbols without "
                "repeats. Shorten it, add symbols or allow repeats.",
                symbols,
            )
            raise BadOptions(message.format(length=length, symbols=symbols))
        self.codes = Codes(length, rules.symbols(symbols), repeats)
        self.tries: int = self.options["tries"]
        self.race: bool = self.options["mode"] == "race"

    @property
    def style(self) -> Style:
        """How symbols and answers are shown. It changes no rule."""
        if self.preset == "bulls":
            return "bulls"
        # Without a preset, a few symbols that may repeat are Mastermind on another board.
        like_mastermind = self.codes.repeats and self.options["symbols"] < 10
        if self.preset in ("mastermind", "super") or (self.preset is None and like_mastermind):
            return "mastermind"
        return "hitblow"

    def set_up(self) -> Board:
        return Board(self.tries, self.race)

    def winner(self, data: Board) -> Seat | None:
        return data.winner

    def scores(self, data: Board) -> tuple[int, int]:
        return rules.scores(data)

    def view(self, state: State[Board], seat: Seat | None) -> View:
        board, phase = state.data, Phase(state.phase)
        side = seat or 0  # A spectator has seat 0's side, without what only seat 0 knows.
        own = rules.shown_guesses(board, side) if seat is None else board.guesses[seat]
        return {
            "phase": _PHASES[phase],
            "guesses": _answered(own),
            "other": _answered(rules.shown_guesses(board, other(side))),
            "secrets": [
                board.secrets[setter] if setter == seat or phase is Phase.OVER else None
                for setter in SEATS
            ],
            "ready": [secret is not None for secret in board.secrets],
            "made": list(rules.scores(board)),
            "symbols": self.codes.symbols,
            "style": self.style,
        }

    def closed_view(self, state: State[Board], seat: Seat | None) -> View:
        view = self.view(state, seat)
        guessed = {guess["code"] for guess in view["guesses"]}
        view["secrets"] = [
            secret if setter == seat or secret in guessed else None
            for setter, secret in enumerate(view["secrets"])
        ]
        return view

    def reveal(self, state: State[Board]) -> View:
        view = self.view(state, None)
        view["guesses"], view["other"] = map(_answered, state.data.guesses)
        view["secrets"] = list(state.data.secrets)
        return view

    def read_view(self, view: Json) -> Position:
        phase, lines = view.get("phase"), view.get("guesses")
        if phase == "over":
            raise BadPosition(_("The game is over."))
        if phase not in ("set", "guess"):
            raise BadPosition(_('"phase" must be "set" or "guess".'))
        if not isinstance(lines, list):
            raise BadPosition(_('"guesses" must be a list.'))
        guesses = [self._read_guess(line) for line in lines]
        if phase == "set" and guesses:
            raise BadPosition(_("Nobody can guess before the secrets are set."))
        if len(guesses) >= self.tries or any(g.hits == self.codes.length for g in guesses):
            raise BadPosition(_("The game is over."))
        if view.get("other") is None:
            return Position(phase=phase, guesses=_answered(guesses))
        if not isinstance(view["other"], list):
            raise BadPosition(_('"other" must be a list.'))
        others = [self._read_guess(line) for line in view["other"]]
        return RacePosition(phase=phase, guesses=_answered(guesses), other=_answered(others))

    def parse(self, view: Position, text: str) -> str:
        return notation.parse(text, self.codes)

    def check(self, view: Position, move: str) -> None:
        notation.check(move, self.codes)

    def legal(self, view: Position) -> None:
        return None

    def _read_guess(self, line: object) -> Guess:
        fields = line if isinstance(line, dict) else {}
        code, hits, near = (fields.get(key) for key in Guess._fields)
        if not (isinstance(code, str) and is_whole(hits) and is_whole(near)):
            message = _('A guess needs "code" as text, and "hits" and "near" as whole numbers.')
            raise BadPosition(message)
        try:
            notation.check(code, self.codes)
        except IllegalMove as error:
            raise BadPosition(str(error)) from None
        if min(hits, near) < 0 or hits + near > self.codes.length:
            message = _('No secret answers {code} with "hits": {hits} and "near": {near}.')
            raise BadPosition(message.format(code=code, hits=hits, near=near))
        return Guess(code, hits, near)


def _answered(guesses: Iterable[Guess]) -> list[Answered]:
    return [{"code": code, "hits": hits, "near": near} for code, hits, near in guesses]
