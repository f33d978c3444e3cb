import pytest

from facedown.classroom.assignments.deadlines import local_time, read_deadline
from facedown.errors import BadInput
from facedown.http.schemas import timestamp


@pytest.mark.parametrize(
    ("typed", "zone", "in_utc"),
    [
        ("2027-01-20T23:59", "Europe/Madrid", "2027-01-20T22:59"),
        ("2027-07-20T23:59", "Europe/Madrid", "2027-07-20T21:59"),
        ("2027-01-20T00:00", "Asia/Kathmandu", "2027-01-19T18:15"),
        ("2027-10-31T02:30", "Europe/Madrid", "2027-10-31T01:30"),  # The second half past two.
    ],
)
def test_a_deadline_is_read_and_shown_in_its_zone(typed, zone, in_utc):
    moment = read_deadline(typed, zone)
    assert timestamp(moment).startswith(in_utc)
    assert local_time(moment, zone) == typed


def test_a_time_that_summer_time_skips_is_refused():
    with pytest.raises(BadInput, match="skip 02:30"):
        read_deadline("2027-03-28T02:30", "Europe/Madrid")


@pytest.mark.parametrize(
    "typed", ["", "2027-02-30T10:00", "2027-01-20", "2027-01-20T10:00Z", "0001-01-01T00:00", "\0"]
)
def test_what_is_no_local_time_is_refused(typed):
    with pytest.raises(BadInput, match="needs a date and a time"):
        read_deadline(typed, "Asia/Tokyo")
