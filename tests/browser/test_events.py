"""A live event in the browser: a student's way through it, and the projector's layout."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.classroom import NAMES, Room, check_every_screen
from tests.browser.reading import confirm, expect_state, press, scrolls_sideways
from tests.browser.serving import Server


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with (
        Server(tmp_path_factory.mktemp("events")) as server,
        httpx.Client(base_url=server.url, trust_env=False, verify=False, timeout=30) as api,
    ):
        yield Room(server, api)


def test_students_are_led_from_game_to_game_and_to_the_end(room, new_page):
    events, (ada, ben) = room.new_class(new_page, "Ada", "Ben")
    ada.clock.set_system_time("2001-01-01")
    teacher = room.open(new_page, events)
    expect(teacher.get_by_text("Present: 2 of 2")).to_be_visible()
    teacher.get_by_label("Hit & Blow").first.check()
    race = teacher.locator("[value=race]")
    expect(race).to_be_checked()
    teacher.get_by_label("Same luck for all").check()
    expect(race).not_to_be_checked()
    teacher.get_by_label("Against each other").check()
    teacher.get_by_label("Pig's Tail").check()
    press(teacher, "Start the event")

    strip = ada.get_by_role("complementary", name="Live event")
    expect(strip.get_by_role("timer")).to_have_text(re.compile(r"^(15:00|14:\d\d)$"))
    assert not scrolls_sideways(ada)
    first = ada.url
    confirm(ben, "Resign")
    expect_state(ada, "over")
    # Ben gave up before moving, so he gets no game until he says that he is back.
    press(ben, "I am back")
    ada.wait_for_url(lambda url: "/play/" in url and url != first)
    expect(ben).to_have_url(ada.url)

    press(ada, "Take a break")
    expect(strip).to_contain_text("Your break starts after this game.")
    confirm(teacher, "End now")
    confirm(teacher, "Stop the games")
    expect(ada.locator(".pair.event")).to_contain_text("The event is over.")
    expect(ada.locator(".standings .own")).to_contain_text("Ada")


def crowd(count):
    return [
        {
            "id": str(at),
            "rank": at + 1,
            "name": NAMES[at % len(NAMES)],
            "guest": at % 4 == 1,
            "points": count - at,
            "wins": 1,
            "draws": 0,
            "defeats": 0,
            "loss": None,
            "loss_text": None,
            "status": "playing",
        }
        for at in range(count)
    ]


def test_the_projector_fits_a_class_on_any_screen(room, new_page):
    events, _phones = room.new_class(new_page, "Ada", "Ben")
    projector = room.open(new_page, f"{events}/next/projector")
    expect(projector.locator(".standings .who")).to_have_text(["AdaGuest", "BenGuest"])
    projector.keyboard.press("n")
    expect(projector.locator(".standings")).not_to_contain_text("Ada")
    standings = crowd(60)

    def with_the_crowd(route):
        reply = route.fetch().json()
        podium = standings[:3] if reply["event"]["phase"] == "finished" else []
        route.fulfill(json=reply | {"standings": standings, "podium": podium})

    projector.route(re.compile("/api/.*/projector"), with_the_crowd)
    event = room.post(events, room.teacher, game="pigtail", minutes=10)
    projector.locator(".featured .board").wait_for()
    projector.locator(".qr").wait_for()
    rows = projector.locator(".standings li")
    expect(rows.locator("bdi")).to_have_text([row["name"] for row in standings])
    expect(rows.get_by_text("Guest")).to_have_count(15)
    check_every_screen(projector)
    expect(rows).to_have_count(60)

    standings[:] = crowd(600)
    expect(projector.locator(".paged-standings > p")).to_contain_text("of 600")
    check_every_screen(projector)

    room.post(f"{events}/{event['id']}/end", room.teacher, stop_games=True)
    expect(projector.locator(".podium .step-1 bdi")).to_have_text(NAMES[0])
    check_every_screen(projector)
    projector.unroute_all(behavior="ignoreErrors")
