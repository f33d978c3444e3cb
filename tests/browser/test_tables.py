"""What a table tells its players before a game counts, as it begins, and when it has ended."""

import httpx
from playwright.sync_api import expect

from tests.browser.meeting import host, join
from tests.browser.reading import confirm, expect_state, press, type_code

LOSS, NO_LOSS = "Leaving counts as a loss.", "Your progress does not change."


def test_a_loss_by_leaving_is_announced_first(page):
    def expect_warning(words):
        press(page, "Start again")
        expect(page.get_by_role("dialog")).to_contain_text(words)
        press(page, "Keep playing")
        page.goto("/")
        press(page, "Clear this game of Pig's Tail")
        expect(page.get_by_role("dialog")).to_contain_text(words)
        press(page, "Keep it")
        page.get_by_role("link", name="Resume Pig's Tail").click()

    page.goto("/")
    press(page, "Play Pig's Tail")
    expect_state(page, "your-turn")
    expect_warning(NO_LOSS)
    press(page, "Draw")
    expect_state(page, "your-turn", step=2)
    expect_warning(LOSS)


def test_a_result_says_what_a_stand_in_did_and_only_weak_ones_play_without_hints(new_page):
    ada, ben = new_page(), new_page()
    join(ben, host(ada, "Pig's Tail", private=True))
    press(ada, "Hand over")
    levels = ada.get_by_role("dialog").get_by_role("radio")
    assert levels.evaluate_all("all => all.map((x) => x.value)") == [
        "random",
        "beginner",
        "classic",
    ]
    press(ada.get_by_role("dialog"), "Hand over")
    expect(ben.locator(".news")).to_contain_text("The computer (Classic) made this move for Ada.")
    confirm(ben, "Resign")
    expect(ada.locator("#uncounted")).to_have_text(
        "The computer made 1 move for Ada. This game does not count in your progress."
    )


def test_a_host_in_the_lobby_is_taken_to_a_timed_game_as_it_begins(new_page):
    ada, ben = new_page(), new_page()
    link = host(ada, "Pig's Tail", private=True, clock="2 minutes a move")
    ada.get_by_role("link", name="Lobby").click()
    expect(ada.locator("main.lobby")).to_be_visible()
    join(ben, link)
    expect_state(ada, "your-turn", step=0)
    assert ada.url == ben.url


def test_a_host_in_another_game_is_told_and_not_taken_from_it(new_page):
    ada, ben = new_page(), new_page()
    link = host(ada, "Pig's Tail", private=True, clock="2 minutes a move")
    ada.goto("/")
    press(ada, "Play Hit & Blow")
    expect_state(ada, "your-turn")
    join(ben, link)
    notice = ada.locator("#game-begun")
    expect(notice).to_contain_text("Ben Guest has joined your table, and the clock is running.")
    assert ada.url != ben.url
    notice.get_by_role("link", name="Go to your table").click()
    expect(ada).to_have_url(ben.url)
    expect(notice).to_have_count(0)


def test_a_double_timeout_says_why_it_is_a_tie(page, server):
    def post(path, token=None, **body):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.post(f"{server}/api{path}", json=body, headers=headers, trust_env=False).json()

    ada, ben = (post("/guests", name=name)["token"] for name in ("Ada", "Ben"))
    table = post("/tables", ada, game="hitblow", options={"mode": "race"}, clock=1)["id"]
    post(f"/tables/{table}/join", ben)
    page.goto(f"/play/{table}")
    expect(page.locator("#reason")).to_have_text("Both players ran out of time.")


def test_a_result_on_a_shared_screen_names_the_player(page, open_table):
    open_table(page, "hitblow", opponent="friend")
    press(page, "I am Ben")
    expect_state(page, "your-turn", step=0)
    type_code(page, "1234")
    press(page, "I am Ada")
    expect_state(page, "your-turn", step=1)
    type_code(page, "1234")
    expect(page.locator("#reason")).to_contain_text("Ada")
    expect(page.locator("#result")).not_to_contain_text("You")
