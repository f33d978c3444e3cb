"""What a day is, and what keeps a streak."""

from datetime import date, timedelta
from unittest.mock import AsyncMock

import pytest

from facedown.coaching.background import BackgroundReviews
from facedown.daily import days
from facedown.daily.service import Daily
from tests.classroom.school import School
from tests.daily.playing import DAY, RESULT, at, begin, code_at, sign_in, streak, win
from tests.server.site import Site


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Daily, "_ask_expert", lambda self, challenge: False)
        patch.setattr(BackgroundReviews, "_review_some", AsyncMock(return_value=False))
        with Site(tmp_path_factory.mktemp("streaks") / "games.db") as running:
            yield running


@pytest.fixture
def site(shared_site):
    at(shared_site, f"{DAY}T08:00")
    shared_site.sql("DELETE FROM challenges")
    return shared_site


def test_midnight_brings_a_new_game_and_a_missed_day_ends_the_streak(site, ada):
    at(site, "2027-01-15T23:59:59")
    first = begin(ada)
    win(ada, first)
    at(site, "2027-01-16T00:00:00")
    site.restart()
    today = ada.see("/daily")
    assert (today["streak"], {x["state"] for x in today["games"]}) == (1, {"new"})
    win(ada, second := begin(ada))
    assert (second != first, streak(ada)) == (True, 2)
    assert len(set(site.sql("SELECT seed FROM challenges"))) == 2
    at(site, "2027-01-17T23:59:59")
    assert streak(ada) == 2
    at(site, "2027-01-18T00:00:00")
    assert (streak(ada), ada.see("/daily")["longest_streak"]) == (0, 2)


@pytest.mark.parametrize(
    ("zone", "moments"),
    [
        # Midnight in UTC falls within these evenings.
        ("America/New_York", ["01-15T18:00", "01-16T21:00", "01-17T18:00"]),
        # These days have 23 and 25 hours, and the clocks of the last skip midnight itself.
        ("Europe/Madrid", ["03-27T23:59", "03-28T23:59", "03-29T00:00"]),
        ("Europe/Madrid", ["10-30T00:00", "10-31T23:59", "11-01T00:00"]),
        ("America/Santiago", ["09-04T23:59", "09-05T01:00", "09-06T23:59"]),
    ],
)
def test_one_game_on_each_local_date_keeps_a_streak(site, ada, zone, moments):
    for length, moment in enumerate(moments, 1):
        offset = at(site, f"2027-{moment}", zone)
        assert streak(ada, offset) == length - 1
        win(ada, begin(ada, offset))
        assert streak(ada, offset) == length


def test_the_first_zone_and_the_last_get_one_secret_while_it_is_closed(site, ada, bob):
    first = begin(ada, at(site, f"{DAY}T00:00", "Pacific/Kiritimati"))
    win(ada, first)
    last = begin(bob, at(site, f"{DAY}T23:59", "Etc/GMT+12"))
    assert code_at(site, first) == code_at(site, last)
    site.time += 3600
    assert ada.get(f"{first}/record").status_code == 409
    site.time += 60
    assert ada.get(f"{first}/record").status_code == 200
    assert bob.post("/daily/hitblow/play", utc_offset=days.WESTMOST - 1).status_code == 422
    assert bob.get(f"/daily?utc_offset={days.EASTMOST + 1}").status_code == 422


def test_a_game_counts_for_the_day_on_which_it_began(site, ada):
    at(site, "2027-01-14T20:00")
    win(ada, begin(ada))
    at(site, f"{DAY}T23:58")
    path = begin(ada)
    at(site, "2027-01-16T00:05")
    assert streak(ada) == 1
    win(ada, path)
    assert (streak(ada), ada.see(RESULT)["players"]) == (2, 1)
    assert begin(ada) != path


def test_a_game_left_until_its_secret_opens_does_not_count_or_block_hints(site, ada):
    path = begin(ada)
    advice = "/games/hitblow/paper"
    assert ada.post(advice, options={}).status_code == 403
    site.time = days.opening(date.fromisoformat(DAY))
    assert ada.post(advice, options={}).status_code == 200
    win(ada, path)
    result = ada.see(RESULT)
    assert (result["own"]["late"], result["rows"], result["streak"]) == (True, [], 0)


def test_resigning_without_a_move_earns_no_day(ada):
    ada.move(begin(ada), "resign")
    assert streak(ada) == 0


def test_a_guest_who_signs_in_adds_their_days_to_the_account(site, ada):
    ann = School(site).student("Ann")
    for day, player in (("13", ann), ("14", ada), ("15", ann)):
        at(site, f"2027-01-{day}T12:00")
        win(player, begin(player))
    at(site, f"{DAY}T11:00")
    begin(ada)  # This one is the earlier, and is never finished.
    assert streak(ann) == 1
    sign_in(ada, ann)
    assert (streak(ann), streak(ada)) == (3, 0)


def test_a_journey_west_keeps_the_day_that_was_played_ahead():
    today = date(2027, 1, 15)
    assert days.streak({today, today + timedelta(1)}, (), today) == 2
