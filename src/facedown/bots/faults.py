"""The faults by which a bot forfeits a game, each with a message that its author can act on."""

import re
import signal
from contextlib import suppress

from facedown.bots.logs import readable
from facedown.errors import BadInput
from facedown.files import system_cause
from facedown.i18n import _, format_number, join_sentences
from facedown.text import quote

_LONGEST_ERROR = 200
_SIGNALLED = 128  # A shell reports a signal as this plus its number.
# How Node, Java and C++ report a crash. A script may have started any of them, so all are tried.
_CRASHES = re.compile(
    r"^(?=\S)(?=.*Error)(.*)(?=(?s:.*)^Node\.js v)"
    r'|^(?:Exception in thread ".*?" |Caused by: )?(\S.*)\n(?:\tat java\..*\n)*\t(at .*)'
    r"|^terminate called after throwing an instance of '(.*)'(?:\n +what\(\): +(.*))?"
    r"|^(.*Assertion .* failed.*|Error: Main method [^,\n]*)",
    re.MULTILINE,
)


class Forfeit(Exception):
    """A bot failed to answer, and loses this game."""


class BotTimeout(Forfeit):
    def __init__(self, seconds: float) -> None:
        message = _("The bot gave no move in {seconds} s. Does it flush its output?")
        super().__init__(message.format(seconds=format_number(seconds)))


class BotExited(Forfeit):
    def __init__(self, status: int | None, log: list[str]) -> None:
        self.status = status
        sentences = [_("The bot ended without giving a move.")]
        if status == 0:
            sentences.append(_("It must answer turn lines until its input ends."))
        elif status:
            sentences.append(_("Its exit status was {status}.").format(status=_status_name(status)))
        if status and log:
            error = readable(_error_line(log)[:_LONGEST_ERROR])
            sentences.append(_("Its log says: {line}").format(line=error))
        super().__init__(join_sentences(sentences))


class ExtraOutput(Forfeit):
    def __init__(self, first: str, second: str) -> None:
        message = _(
            "The bot wrote more than one line for a move: {first}, then {second}. "
            "Debug text belongs on standard error."
        )
        super().__init__(message.format(first=quote(first), second=quote(second)))


def refused(answer: str, refusal: BadInput) -> str:
    return _("The bot answered {text}. {cause}").format(text=quote(answer), cause=refusal)


def cannot_start(command: str, cause: object) -> BadInput:
    if isinstance(cause, OSError):
        cause = system_cause(cause)
    message = _("The bot {command} cannot be started: {cause}.")
    return BadInput(message.format(command=quote(command), cause=cause))


def _status_name(status: int) -> str:
    with suppress(ValueError):
        return signal.Signals(-status if status < 0 else status - _SIGNALLED).name
    return str(status)


def _error_line(log: list[str]) -> str:
    """Python names an error last. The others name it first, and then give details."""
    crashes = _CRASHES.findall("\n".join(log))
    return " ".join(filter(None, crashes[-1])) if crashes else log[-1].strip()
