"""The calendar of the daily challenge, and streaks.

A day is the date on the player's own clock, so an evening never falls on two of them. Each
challenge is therefore played for 50 hours, and stays closed until its date is over everywhere.
"""

from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta, timezone
from itertools import groupby

WESTMOST, EASTMOST = -12 * 60, 14 * 60  # The offsets of the world's clocks from UTC, in minutes.
_DAY = timedelta(days=1)
_TIME_TO_FINISH = timedelta(hours=1)  # For a game that begins just before the last midnight.


def day_at(moment: float, utc_offset: int) -> date:
    return datetime.fromtimestamp(moment, timezone(timedelta(minutes=utc_offset))).date()


def opening(day: date) -> float:
    """When a day's secrets open. A game that ends later does not count."""
    last_midnight = datetime.combine(day + _DAY, time(), UTC) - timedelta(minutes=WESTMOST)
    return (last_midnight + _TIME_TO_FINISH).timestamp()


def streak(played: Collection[date], playing: Collection[date], today: date) -> int:
    """The days in a row until now. A day that can still be earned does not end the run.

    `playing` has the days whose games may yet be finished in time.
    """
    day, length = max([today, *played]), 0  # After a journey west, tomorrow may be played already.
    while day in played or day in playing or day >= today:
        length += day in played
        day -= _DAY
    return length


def longest_streak(played: Collection[date]) -> int:
    # Along a run of days, a day's ordinal less its index stays the same.
    runs = groupby(day.toordinal() - index for index, day in enumerate(sorted(played)))
    return max((len(list(run)) for _start, run in runs), default=0)
