"""Plays the daily challenge of Hit & Blow on a test server."""

import json
import time
from datetime import datetime
from zoneinfo import ZoneInfo

from tests.classroom.school import School

DAY = "2027-01-15"  # The date in UTC when a test server starts.
RESULT = f"/daily/hitblow/{DAY}"


def at(site, local, zone="UTC"):
    """Sets the server's clock, and returns the offset that a browser in that zone would send."""
    moment = datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone))
    site.time = moment.timestamp()
    return int(moment.utcoffset().total_seconds() // 60)


def begin(player, utc_offset=0, game="hitblow"):
    reply = player.post(f"/daily/{game}/play", utc_offset=utc_offset)
    assert reply.status_code == 200, reply.text
    return f"/tables/{reply.json()['id']}"


def code_at(site, path):
    first = "SELECT line FROM entries WHERE table_id = ? AND number = 0"
    return json.loads(site.sql(first, path.removeprefix("/tables/"))[0][0])["move"]


def win(player, path, misses=0):
    """Each miss is the same wrong guess, so all but the first are wasted."""
    code = code_at(player.site, path)
    for guess in [code[::-1]] * misses + [code]:
        table = player.move(path, guess).json()
    assert table["result"]["winner"] == 0
    return table


def streak(player, utc_offset=0):
    return player.see(f"/daily?utc_offset={utc_offset}")["streak"]


def settled(player, path=RESULT):
    """The result, once nothing is pending."""
    deadline = time.monotonic() + 300
    while (result := player.see(path))["pending"]:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def sign_in(guest, student):
    assert guest.post("/sessions/slip", code=School(guest.site).slip(student)).is_success
