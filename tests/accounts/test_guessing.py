"""A guesser is slowed, and the owner gets in from the same address."""

import asyncio
from types import SimpleNamespace

import pytest

from facedown.accounts import passwords, throttle
from facedown.accounts.enrolment import reset_password
from facedown.errors import RateLimited, WrongPassword
from tests.accounts.test_signing_in import attempt, signed_in


@pytest.fixture(autouse=True)
def waits(site, monkeypatch):
    """The seconds of each wait, which only moves the server's clock."""
    seen = []

    async def sleep(seconds):
        site.time += seconds
        seen.extend([seconds] if seconds else [])

    monkeypatch.setattr(throttle, "asyncio", SimpleNamespace(sleep=sleep))
    return seen


def guess(site, times, student_id="007"):
    assert {attempt(site, student_id, f"guess {n}").status_code for n in range(times)} == {401}


def together(site, tries):
    async def run():
        sent = (site.services.players.sign_in("007", x, f"fd00::{n}") for n, x in enumerate(tries))
        return [type(x) for x in await asyncio.gather(*sent, return_exceptions=True)]

    return site.client.portal.call(run)


def test_a_client_that_repeats_a_wrong_password_delays_nobody(site, waits):
    for _ in range(3):
        assert together(site, ["old"] * 20 + ["ada-secret"]) == [WrongPassword] * 20 + [tuple]
    assert waits == []


def test_a_guesser_waits_and_the_owner_gets_in_between_the_guesses(site, waits):
    for n in range(10):
        assert together(site, [f"guess {n}"]) == [WrongPassword]
    assert waits == [1, 2, 4, 4, 4]
    for n in range(22):
        assert together(site, [f"more {n}", "ada-secret"]) == [WrongPassword, tuple]
    assert sum(waits) - 15 in (22 * 4, 23 * 4)  # The owner's last try came first, or second.


def test_an_unknown_id_is_slowed_as_a_known_one_is(site, waits):
    guess(site, 7, "nobody")
    assert waits == [1, 2]


def test_guesses_delay_only_that_id_at_that_address(site, waits):
    ada = signed_in(site)
    site.client.cookies.clear()
    guess(site, throttle.FREE_FAILURES)
    assert attempt(site, "s8", "bob-secret").status_code == 200
    site.client.portal.call(site.services.players.sign_in, "007", "ada-secret", "elsewhere")
    assert ada.post("/me/password", old="ada-secret", new="a new secret").status_code == 200
    assert waits == []


def test_a_reset_ends_the_wait(site, waits):
    guess(site, throttle.FREE_FAILURES)
    _, password = site.client.portal.call(reset_password, site.services.database, "007")
    assert (attempt(site, password=password).status_code, waits) == (200, [])


def test_guesses_are_forgotten_in_time(site, waits):
    guess(site, throttle.FREE_FAILURES)
    site.time += throttle.FORGOTTEN_AFTER + 1
    assert [attempt(site, password=x).status_code for x in "ab"] == [401, 401]
    assert waits == []


def test_the_oldest_failures_are_forgotten_when_there_are_too_many(site, waits, monkeypatch):
    monkeypatch.setattr(throttle, "MOST_REMEMBERED", 2)
    for student_id in "abc":
        guess(site, throttle.FREE_FAILURES, student_id)
    assert (attempt(site, "a").status_code, waits) == (401, [])
    assert (attempt(site, "c").status_code, waits) == (401, [1])


def test_a_flood_is_cut_short_and_a_browser_that_has_signed_in_passes_it(site, monkeypatch):
    cookies = {
        who: attempt(site, who, password).cookies["facedown_device"]
        for who, password in (("007", "ada-secret"), ("s8", "bob-secret"))
    }
    matches, release = passwords.matches, asyncio.Event()

    async def held(password, stored):
        if password.startswith("guess"):
            await release.wait()
        return await matches(password, stored)

    async def flood():
        sent = [site.services.players.sign_in("007", f"guess {n}", "testclient") for n in range(20)]
        tasks = list(map(asyncio.create_task, sent))
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return tasks

    async def end(tasks):
        release.set()
        return [type(x) for x in await asyncio.gather(*tasks, return_exceptions=True)]

    def status(cookie):
        site.client.cookies = {"facedown_device": cookie}
        return attempt(site).status_code

    monkeypatch.setattr(passwords, "matches", held)
    tasks = site.client.portal.call(flood)
    statuses = [status(cookie) for cookie in ("", cookies["s8"], cookies["007"])]
    outcomes = site.client.portal.call(end, tasks)
    assert statuses == [429, 429, 200]
    assert (outcomes.count(WrongPassword), outcomes.count(RateLimited)) == (5, 15)
