"""Converts between deadlines and the clocks of a class's time zone."""

from datetime import datetime
from zoneinfo import ZoneInfo

from facedown.errors import BadInput
from facedown.i18n import _
from facedown.text import quote

_FORMAT = "%Y-%m-%dT%H:%M"  # As a browser's field for a date and time gives it.
MOST_YEARS = 5


def read_deadline(text: str, time_zone: str) -> float:
    """Seconds since 1970. Of an hour that is repeated when summer time ends, it is the later."""
    try:
        local = datetime.strptime(text, _FORMAT).replace(tzinfo=ZoneInfo(time_zone), fold=1)
        moment = local.timestamp()
        shown = datetime.fromtimestamp(moment, local.tzinfo)
    except (ValueError, OverflowError, OSError):
        message = _("A deadline needs a date and a time, such as 2030-05-31T23:59, not {value}.")
        raise BadInput(message.format(value=quote(text))) from None
    if shown != local:  # Times in one zone are compared by what the clock shows.
        message = _("The clocks in {zone} skip {time} on that day. Choose another time.")
        raise BadInput(message.format(zone=time_zone, time=f"{local:%H:%M}"))
    return moment


def local_time(moment: float, time_zone: str) -> str:
    """The reverse of `read_deadline`."""
    return datetime.fromtimestamp(moment, ZoneInfo(time_zone)).strftime(_FORMAT)


def require_ahead(deadline: float, now: float) -> None:
    if not now < deadline <= now + MOST_YEARS * 366 * 24 * 60 * 60:
        message = _("The deadline must be in the future, and at most {most} years away.")
        raise BadInput(message.format(most=MOST_YEARS))
