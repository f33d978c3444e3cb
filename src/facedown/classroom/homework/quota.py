"""How much may be uploaded for one assignment.

Anybody with the join code can make any number of guests, so all of them share one quota.
"""

from sqlalchemy import Connection, case, func, select

from facedown.classroom.assignments.models import Assignment, guest_in
from facedown.classroom.homework import files
from facedown.classroom.homework.schema import parts, versions
from facedown.classroom.homework.versions import IS_GUESTS, OF_MEMBERS
from facedown.errors import InvalidState
from facedown.i18n import _

MOST_VERSIONS = 50  # For one student.
MOST_BUILT_MEGABYTES = 8  # Compressed. A small source can compile to a program of any size.
GUESTS_BYTES = 2**30
# What a version counts for besides its stored parts. Until its check, its size is not known.
_OVERHEAD = 2**18
_UNCHECKED = files.MOST_BYTES + MOST_BUILT_MEGABYTES * 2**20


def require_open(
    connection: Connection, assignment: Assignment, player_id: str, uploaded: int, now: float
) -> None:
    """Raises BadInput if a student who has uploaded so many versions may not upload another."""
    guest = guest_in(connection, assignment.class_id, player_id)
    assignment.require_playable(now, guest)
    if uploaded >= MOST_VERSIONS:
        message = _("All {most} versions that a student may upload have been used.")
        raise InvalidState(message.format(most=MOST_VERSIONS))
    if guest and _used_by_guests(connection, assignment.id) >= GUESTS_BYTES:
        raise InvalidState(
            _("The guests' uploads have used up their space. Sign in, or tell your teacher.")
        )


def _used_by_guests(connection: Connection, assignment_id: str) -> int:
    """An account's versions beyond its own limit count too, as it has them from guests."""
    stored = select(func.sum(func.length(parts.c.content))).filter_by(version_id=versions.c.id)
    size = case((versions.c.step == "check", _UNCHECKED), else_=stored.scalar_subquery())
    used = (
        select(func.sum(size + _OVERHEAD))
        .select_from(OF_MEMBERS)
        .where(versions.c.assignment_id == assignment_id)
        .where(IS_GUESTS | (versions.c.number > MOST_VERSIONS))
    )
    return int(connection.scalar(used) or 0)
