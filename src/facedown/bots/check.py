"""Checks a bot: plays a few games and, if it fails, runs experiments to find out why."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import product
from math import inf
from pathlib import Path
from random import Random
from time import monotonic
from typing import NamedTuple

from facedown import jsonl, registry
from facedown.bots import sandbox as sandboxes
from facedown.bots import series
from facedown.bots.faults import BotExited, BotTimeout, Forfeit
from facedown.bots.languages import Language, language_of
from facedown.bots.limits import Limits
from facedown.bots.logs import readable
from facedown.bots.player import ComputerPlayer, Program
from facedown.bots.process import Process
from facedown.bots.sandbox import Sandbox, SandboxSupport
from facedown.bots.submissions import Bot, unpacked
from facedown.engine.agent import AnyTurn
from facedown.engine.game import AnyGame
from facedown.engine.match import LONGEST_MOVE
from facedown.engine.replay import excerpt
from facedown.engine.turn import SEATS, Seat
from facedown.errors import BadInput
from facedown.i18n import _, join_sentences
from facedown.text import printable, quote

_SECONDS_FOR_A_SECOND_LINE = 0.5
_SECONDS_OF_GRACE = 3.0
_LINES_TO_FILL_A_BUFFER = 6000
_LOG_LINES_SHOWN = 12
_MOVES_SHOWN = 8


class CheckCallbacks(NamedTuple):
    """Called once the bot has started, and after each game with the opponent's name."""

    started: Callable[[Limits], None] = lambda limits: None
    played: Callable[[str, series.Played], None] = lambda opponent, played: None


_SILENT = CheckCallbacks()


class Finding(NamedTuple):
    """Why a bot forfeited, and what its author can do about it."""

    cause: str  # As a tournament would give it.
    advice: list[str]
    turn_line: str
    log: list[str]


class CheckResult(NamedTuple):
    finding: Finding | None  # None if the bot works.
    moves: int
    slowest: float  # Seconds, not counting start-up.
    record: str  # Of the game that it forfeited, or else of its first.
    seat: Seat  # The bot's, in that record.


def check_submission(
    bot: Bot,
    game: AnyGame,
    limits: Limits,
    seed: int | None = None,
    callbacks: CheckCallbacks = _SILENT,
    *,
    support: SandboxSupport | None = None,
    hidden: Sequence[Path] = (),
    seconds: float | None = None,
) -> CheckResult:
    """Check a built bot as a tournament would run it: in the sandbox, with only its own files.

    After so many `seconds` it is asked for no more moves, and its first game may be unfinished.
    """
    language = _language(path[-1] for path in (bot.start, *(file.path for file in bot.files)))
    covered = (*hidden, *registry.paths_of(game.name))
    with unpacked(bot) as (folder, words):
        sandbox = Sandbox(folder, support or sandboxes.support(), covered, bot.subfolder)
        diagnosed = DiagnosedBot(words, limits, sandbox, language, seconds)
        return _check(diagnosed, game, seed, callbacks)


def check_program(
    words: Sequence[str],
    game: AnyGame,
    limits: Limits,
    seed: int | None = None,
    callbacks: CheckCallbacks = _SILENT,
) -> CheckResult:
    """Check a command, unconfined. Raises BadInput if it cannot start."""
    return _check(DiagnosedBot(words, limits, None, _language(words)), game, seed, callbacks)


def _language(names: Iterable[str]) -> Language | None:
    """That of the first file that has one, as a script or a compiled program tells nothing."""
    return next(filter(None, map(language_of, names)), None)


def _check(
    bot: "DiagnosedBot", game: AnyGame, seed: int | None, callbacks: CheckCallbacks
) -> CheckResult:
    """Play each opponent from each seat, until a forfeit."""
    games: list[series.Played] = []
    finding = None
    try:
        callbacks.started(bot.limits)
        for opponent, seat in product(("random", registry.default_agent(game.name)), SEATS):
            games.append(played := bot.play(game, opponent, seat, seed))
            if bot.was_cut_short:
                played.match.record.entries.pop()  # That forfeit is not its fault.
                break
            callbacks.played(opponent, played)
            if played.forfeit:
                finding = bot.finding(played.forfeit.why)
                break
    finally:
        bot.stop(patiently=True)
    shown = games[-1 if finding else 0]
    record = excerpt(shown.match.record).text()
    return CheckResult(finding, bot.moves, bot.slowest, record, shown.seat)


class DiagnosedBot(Program):
    """A program that is examined when it fails, before it is stopped."""

    def __init__(
        self,
        words: Sequence[str],
        limits: Limits,
        sandbox: Sandbox | None,
        language: Language | None = None,
        seconds: float | None = None,
    ) -> None:
        super().__init__(words, limits, sandbox=sandbox, log=lambda data: None)
        self._flush, self._loop = _examples(language)
        self._deadline = monotonic() + (inf if seconds is None else seconds)
        self.was_cut_short = False
        self.moves = 0
        self.slowest = 0.0  # Seconds, not counting start-up.
        self._turn_line = ""
        self._advice: list[str] = []
        self._examined = self.start()

    def start(self, environment: Mapping[str, str] | None = None) -> Process:
        # If the user's shell set this variable, it would hide a missing flush.
        return super().start({"PYTHONUNBUFFERED": "", **(environment or {})})

    def play(self, game: AnyGame, opponent: str, seat: int, seed: int | None) -> series.Played:
        other = ComputerPlayer(opponent, registry.agent(game.name, opponent))
        luck = f"{Random(seed).random()}/{opponent}/{seat}"  # One process plays them all.
        return series.play(game, ComputerPlayer("", self), other, seat, luck)

    def finding(self, cause: str) -> Finding:
        log = self._examined.last_log_lines()[-_LOG_LINES_SHOWN:]
        return Finding(cause, self._advice, self._turn_line, [readable(line) for line in log])

    def __call__(self, turn: AnyTurn) -> str:
        if self.moves and monotonic() >= self._deadline:
            self.was_cut_short = True
            raise Forfeit
        self._turn_line, self._advice = jsonl.dump(turn.to_json()), []
        process, asked = self._examined, monotonic()
        try:
            answer = process.exchange(self._turn_line)
        except BotTimeout:
            self._advice = [self._explain_timeout(process)]
            raise
        except BotExited as exited:
            self._advice = [self._explain_exit(process, exited.status)]
            if exited.status and self._sandbox:
                self._advice.append(_("As in a tournament, it ran alone in a scratch folder."))
            raise
        self.moves += 1
        if process.moves > 1:
            self.slowest = max(self.slowest, monotonic() - asked)
        if not _is_legal(turn, answer):
            self._advice = _explain_refusal(process, turn, answer)
        return answer

    def _explain_timeout(self, process: Process) -> str:
        if text := process.unfinished_line():
            message = _("It wrote {text}, but did not end the line. End each move with a newline.")
            return message.format(text=quote(text))
        if process.probe("", _SECONDS_OF_GRACE, last=True) is None:
            return _(
                "It hangs, or is far too slow: no move came even later, with its input closed. "
                "Look for an endless loop, or for a path on which it prints nothing."
            )
        # The move came in the end: either closing its input released it, or it was only late.
        slow = _("It is too slow: its move came, but after the limit. Make it think less.")
        line, limit = self._turn_line + "\n", self.limits.move_seconds
        began = monotonic()
        if not self._answers(line, limit + self.limits.start_seconds, last=True):
            return slow
        enough = 2 * (monotonic() - began) + 1
        if self._answers(line, enough):
            return slow
        # Many lines overflow an unflushed buffer. A bot that reads to the end still writes nothing.
        if self._answers(line * _LINES_TO_FILL_A_BUFFER, enough, unbuffered=True):
            cause = _("It does not flush its output, so its move waits in a buffer.")
            return join_sentences([cause, self._flush])
        cause = _(
            "It reads all its input before it answers, but the input ends only after the last "
            "game. Answer each line as it comes."
        )
        return join_sentences([cause, self._loop])

    def _explain_exit(self, process: Process, status: int | None) -> str:
        if status:
            return _("It crashed. The end of its log should say where.")
        if not process.moves:
            return _("It left before its first move. It must read a turn line, and print a move.")
        cause = _(
            "It answered and then left. One process plays all the moves of many games, so it "
            "needs a loop."
        )
        return join_sentences([cause, self._loop])

    def _answers(
        self, lines: str, seconds: float, *, last: bool = False, unbuffered: bool = False
    ) -> bool:
        fresh = self.start({"PYTHONUNBUFFERED": "1"} if unbuffered else None)
        return fresh.probe(lines, seconds, last=last) is not None


def _examples(language: Language | None) -> tuple[str, str]:
    """Sentences on how to flush a move and how to loop over turn lines, in a known language."""
    if language is None:
        return "", ""
    flush, loop = _("In {language}, write: {code}"), _("In {language}, loop with: {code}")
    return (
        flush.format(language=language.name, code=language.flush),
        loop.format(language=language.name, code=language.loop),
    )


def _explain_refusal(process: Process, turn: AnyTurn, answer: str) -> list[str]:
    if second := process.probe("", _SECONDS_FOR_A_SECOND_LINE, last=False):
        message = _(
            "It went on to write {text}. Standard output is for one move a turn, and debug text "
            "belongs on standard error."
        )
        return [message.format(text=quote(second))]
    if move := next((text for text in _unwrapped(answer) if _is_legal(turn, text)), None):
        message = _("A move is plain text, with no JSON, quotes or brackets. Print only: {move}")
        return [message.format(move=printable(move))]
    advice = [_("If that was debug text, write it to standard error instead.")]
    if legal := turn.legal:
        shown = ", ".join(legal[:_MOVES_SHOWN]) + (", ..." if len(legal) > _MOVES_SHOWN else "")
        advice.insert(0, _('The moves in "legal" were: {moves}').format(moves=shown))
    return advice


def _unwrapped(answer: str) -> list[str]:
    """The moves that it may have meant, if it printed JSON or a Python value."""
    with suppress(ValueError, RecursionError):
        value = json.loads(answer.removeprefix("b").replace("'", '"'))
        parts = value.values() if isinstance(value, dict) else value
        if isinstance(value, dict | list):
            texts = [str(part) for part in parts]
            return [*texts, " ".join(texts)]
        return [str(value)]
    return []


def _is_legal(turn: AnyTurn, text: str) -> bool:
    with suppress(BadInput):
        if len(text) <= LONGEST_MOVE:
            turn.game.check(turn.view, turn.game.parse(turn.view, text))
            return True
    return False
