"""People at different screens."""

import json
import re
from datetime import datetime

from playwright.sync_api import expect

from tests.browser.meeting import NAME, host, join
from tests.browser.reading import (
    MARKUP,
    PHONE,
    confirm,
    expect_state,
    press,
    scrolls_sideways,
    type_code,
)

NOON = datetime(2030, 1, 1, 12)


def test_two_browsers_meet_in_the_lobby_play_through_a_restart_and_play_again(
    new_page, own_server, expected_errors
):
    expected_errors.append("WebSocket connection")
    ada, ben = (new_page(base_url=own_server.url) for _ in range(2))
    ben.goto("/")
    ben.get_by_role("link", name="Play online").click()
    expect(ben.get_by_text("Nobody is waiting")).to_be_visible()
    host(ada, "Pig's Tail", ranks=2)
    press(ben.get_by_role("listitem").filter(has_text="Ada"), "Join")
    ben.get_by_label(NAME).fill("Ben")
    press(ben, "Join")

    for step in range(8):
        mover = (ada, ben)[step % 2]
        expect_state(mover, "your-turn", step=step)
        expect(mover).to_have_title("Your turn · Pig's Tail · Facedown")
        if step == 3:
            own_server.kill()
            expect(ben.locator("#connection")).to_have_text("Reconnecting…")
        press(mover, "Draw")
        if step == 3:
            own_server.start()
    for page in (ada, ben):
        expect_state(page, "over", step=8)
    assert (
        ada.locator("#result dd").all_inner_texts() == ben.locator("#result dd").all_inner_texts()
    )

    finished = ben.url
    press(ada, "Offer a rematch")
    expect(ada.locator("#waiting-room")).to_contain_text("Waiting for Ben")
    expect(ben.locator("#offer")).to_have_text("Ada offers a rematch.")
    assert ben.url == finished
    press(ben, "Accept the rematch")
    expect_state(ben, "your-turn", step=0)
    expect(ada.locator("#turn")).to_have_text("Ben is to move")
    assert ada.url == ben.url != finished


def test_a_private_table_is_found_only_by_its_link_or_id(new_page, expected_errors):
    expected_errors.append("status of 409")
    ada, ben, stranger = new_page(), new_page(viewport=PHONE), new_page()
    # What a page on plain http has to do without.
    ada.add_init_script("delete Navigator.prototype.clipboard")
    link = host(ada, "Sea Battle", MARKUP, private=True, clock="2 minutes a move")
    expect(ada.get_by_role("img", name="QR code of the link")).to_be_visible()
    expect(ada.locator("#waiting-room")).to_contain_text("Only this computer can open the link")
    press(ada, "Copy link")
    expect(ada.locator("#waiting-room")).to_contain_text("Copied.")

    ben.goto("/online")
    expect(ben.locator(".empty:visible, .rows li").first).to_be_visible()
    expect(ben.locator("main")).not_to_contain_text(MARKUP)
    field = ben.get_by_label("Link or table id")
    field.fill("no such thing")
    press(ben, "Go")
    expect(ben.locator(".paste")).to_contain_text("neither a table's link nor its id")
    for pasted in (ada.locator("#table-id").inner_text(), link):
        ben.goto("/online")
        field.fill(f" {pasted} ")
        press(ben, "Go")
        expect(ben.get_by_role("heading")).to_have_text(f"{MARKUP} Guest invites you to Sea Battle")
    ben.goto(ada.url)
    expect(ben.locator("dl")).to_contain_text("2 minutes a move")
    expect(ben.get_by_role("link", name="Watch")).to_have_count(0)
    assert not scrolls_sideways(ben)
    join(ben, link)
    expect_state(ada, "your-turn")

    stranger.goto(link)
    expect(stranger.get_by_role("heading")).to_have_text("You cannot join this table")
    expect(stranger.locator("main")).to_contain_text("Both seats are taken.")


def test_a_spectator_follows_the_game_and_is_sent_no_secret(new_page):
    ada, ben, watcher = new_page(), new_page(), new_page()
    heard = []
    watcher.on("websocket", lambda socket: socket.on("framereceived", lambda x: heard.append(x)))
    join(ben, host(ada, "Hit & Blow", "Watched"))
    watcher.goto("/online")
    watcher.get_by_role("listitem").filter(has_text="Watched Guest against Ben Guest").get_by_text(
        "Watch", exact=True
    ).click()
    expect(watcher.locator("#prompt")).to_have_text("You are watching.")

    expect_state(ben, "your-turn")
    type_code(ben, "7281")
    expect_state(ada, "your-turn")
    type_code(ada, "1234")
    expect(watcher.locator("#news")).to_contain_text("1234")
    expect(watcher.get_by_role("button", name="Resign")).to_be_hidden()
    views = json.dumps([json.loads(message).get("view") for message in heard])
    assert "1234" in views
    assert "7281" not in views + watcher.locator("main").aria_snapshot()


def test_the_opponent_is_seen_to_leave_and_a_closed_tab_resumes(new_page):
    ada, ben = new_page(), new_page()
    join(ben, host(ada, "Pig's Tail", private=True))
    presence = ada.locator(".presence")
    expect(presence).to_have_text("Here")
    ben.close()
    expect(presence).to_have_text("Away")
    press(ada, "Draw")

    ben = ben.context.new_page()
    ben.goto("/")
    ben.get_by_role("link", name="Resume Pig's Tail").click()
    expect_state(ben, "your-turn", step=1)
    expect(presence).to_have_text("Here")


def test_a_socket_that_dies_silently_is_replaced_while_it_is_still_open(page, open_table):
    page.clock.install(time=NOON)
    page.add_init_script(
        """const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            if (this !== window.dead) send.call((window.latest = this), text);
        };"""
    )
    open_table(page, "pigtail")
    page.evaluate("window.dead = window.latest")
    press(page, "Draw")
    expect_state(page, "waiting", step=0)
    page.clock.fast_forward(5000)
    expect_state(page, "your-turn", step=2)


def test_the_clock_counts_down_and_warns_the_mover_once_in_words(new_page):
    ada, ben = new_page(), new_page()
    ada.clock.install(time=NOON)
    join(ben, host(ada, "Pig's Tail", private=True, clock="15 seconds a move"))
    clock, warning = ada.get_by_role("timer"), ada.locator("#clock-warning")
    expect(clock).to_have_text(re.compile(r"^0:1\d$"))
    ada.clock.fast_forward(6000)
    expect(clock).to_have_text(re.compile(r"^0:0\dHurry!$"))
    said = warning.text_content()
    assert said.endswith("seconds left")
    ada.clock.fast_forward(2000)
    expect(warning).to_have_text(said)

    press(ada, "Draw")
    expect(clock).to_have_text(re.compile(r"^0:1\d$"))
    expect(warning).to_be_empty()


def test_a_seat_is_handed_to_the_computer_and_taken_back_and_the_other_is_told(new_page):
    ada, ben = new_page(), new_page()
    join(ben, host(ada, "Pig's Tail", private=True))
    press(ada, "Hand over")
    ada.get_by_label("Classic").check()
    press(ada.get_by_role("dialog"), "Hand over")
    expect(ben.locator("#stand-in-notice p")).to_have_text(
        "The computer (Classic) is playing for Ada."
    )
    expect_state(ben, "your-turn", step=1)

    press(ada, "Take my seat back")
    expect(ben.locator("#stand-in-notice p")).to_have_text("Ada has taken the seat back.")
    press(ben, "Draw")
    expect_state(ada, "your-turn", step=2)


def test_a_table_that_nobody_joins_can_be_closed(page):
    host(page, "Arena", "Lonely")
    page.get_by_role("link", name="Lobby").click()
    page.get_by_role("link", name="Go to your table").click()
    press(page, "Close the table")
    expect(page.locator(".empty:visible, .rows li").first).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("Lonely")


def test_friends_at_one_screen_swap_seats(page, open_table):
    open_table(page, "pigtail", opponent="friend")
    confirm(page, "Resign")
    press(page, "Swap seats")
    expect_state(page, "your-turn", step=0)
    expect(page.locator("#turn")).to_have_text("Your turn, Ben")
