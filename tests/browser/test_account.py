"""Signing in and out, and the history of one's games."""

import json
import subprocess
import sys

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.meeting import NAME, host, join
from tests.browser.reading import confirm, expect_state, press, type_code
from tests.browser.serving import Server

PASSWORD = "felt and brass"
STUDENTS = {"001": "Ada", "002": "Ben", "003": "Cy"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("school")
    rows = [f"{number},{name},{PASSWORD}" for number, name in STUDENTS.items()]
    (folder / "class.csv").write_text("\n".join(["student_id,name,password", *rows]))
    command = [sys.executable, "-m", "facedown", "users", "import", "class.csv"]
    subprocess.run([*command, "--db", "sqlite:///tables.db"], cwd=folder, check=True)
    with Server(folder) as running:
        yield running.url


def sign_in(page, student_id, password=PASSWORD):
    page.get_by_label("Student id").fill(student_id)
    page.get_by_label("Password").fill(password)
    press(page, "Sign in")


def play_as(page, student_id):
    page.goto("/account")
    sign_in(page, student_id)
    press(page, "Play Pig's Tail")
    expect_state(page, "your-turn")


def token_of(page):
    return page.evaluate("JSON.parse(localStorage['facedown.account']).token")


def call(method, url, token):
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.request(method, url, headers=headers, trust_env=False).status_code


def test_signing_in_keeps_a_guests_game_and_signing_out_leaves_nothing(
    page, server, expected_errors
):
    expected_errors.append("status of 40[19]")
    page.goto("/")
    press(page, "Play Pig's Tail")
    press(page, "Draw")
    expect_state(page, "your-turn", step=2)
    table = page.url

    page.get_by_role("link", name="Sign in").click()
    sign_in(page, "001", "a wrong guess")
    expect(page.get_by_role("alert").first).not_to_be_empty()
    sign_in(page, "001")
    expect(page.locator("#me")).to_have_text("Ada")
    page.get_by_role("link", name="Resume Pig's Tail").click()
    press(page, "Draw")
    expect_state(page, "your-turn", step=4)

    token, other_tab = token_of(page), page.context.new_page()
    other_tab.goto("/account")
    with other_tab.expect_response("**/sessions/current"):
        press(other_tab, "Sign out")
    expect(page.get_by_role("heading")).to_have_text("You cannot join this table")
    stored = page.evaluate("JSON.stringify(localStorage)")
    assert token not in stored
    assert table.rsplit("/", 1)[1] not in stored
    assert call("GET", f"{server}/api/me", token) == 401


def test_a_changed_password_keeps_the_seats(page, expected_errors):
    expected_errors.append("status of 40[13]")
    play_as(page, "002")
    page.locator("#me").click()

    def change(old, repeated):
        page.get_by_label("Current password").fill(old)
        page.get_by_label("New password").fill("paper and ink")
        page.get_by_label("Repeat the new one").fill(repeated)
        press(page, "Change password")

    change(PASSWORD, "paper and inc")
    expect(page.get_by_text("The two new passwords differ.")).to_be_visible()
    with page.expect_response("**/me/password"):
        change("a wrong guess", "paper and ink")
    expect(page.get_by_role("alert").last).not_to_be_empty()
    change(PASSWORD, "paper and ink")
    expect(page.get_by_text("Your password is changed")).to_be_visible()
    page.go_back()
    press(page, "Draw")
    expect_state(page, "your-turn", step=2)


def test_an_ended_token_leads_to_signing_in_and_back_to_the_table(page, server, expected_errors):
    expected_errors.append("status of 401")
    play_as(page, "003")
    table = page.url
    page.goto("/history")
    expect(page.get_by_role("heading")).to_have_text("Your games")
    assert call("DELETE", f"{server}/api/sessions/current", token_of(page)) < 300

    page.goto(table)
    expect(page.get_by_text("Your sign-in has ended")).to_be_visible()
    expect(page.get_by_label("Student id")).to_have_value("003")
    sign_in(page, "003")
    expect_state(page, "your-turn")
    assert page.url == table


def test_a_guests_name_shows_in_the_header_and_at_new_tables(page):
    page.goto("/account")
    page.get_by_label(NAME).fill("Dot")
    press(page, "Save name")
    expect(page.locator("#me")).to_have_text("Dot (guest)")
    page.goto("/")
    press(page, "Play Pig's Tail")
    expect(page.locator(".players")).to_contain_text("Dot (you)")


def test_the_history_gives_each_result_with_its_replay_and_record(page):
    page.goto("/")
    press(page, "Play Pig's Tail")
    press(page, "Draw")
    expect_state(page, "your-turn", step=2)
    confirm(page, "Resign")
    expect_state(page, "over")
    page.get_by_role("link", name="History").click()

    game = page.locator(".rows li")
    expect(game.locator(".outcome > *")).to_contain_text(["wins", "You resigned."])
    with page.expect_download() as download:
        press(game, "Record")
    last = download.value.path().read_text().splitlines()[-1]
    assert json.loads(last) == {"seat": 0, "move": "resign"}
    game.get_by_role("link", name="Replay").click()
    expect(page.locator(".board-pigtail")).to_be_visible()


def test_a_guest_who_signs_in_as_their_opponent_keeps_the_seat(new_page):
    cy, guest = new_page(), new_page()
    cy.goto("/account")
    sign_in(cy, "003")
    expect(cy.locator(".game-list")).to_be_visible()
    join(guest, host(cy, "Hit & Blow", None, private=True), "Kim")
    table = guest.url
    guest.goto("/account")
    sign_in(guest, "003")
    resume = guest.get_by_role("link", name="Resume Hit & Blow")
    expect(resume).to_have_count(2)

    guest.goto(table)
    expect_state(guest, "your-turn")
    type_code(guest, "1234")
    expect_state(cy, "your-turn", step=1)
    guest.goto("/")
    resume.filter(has_text="Against Kim").click()
    expect_state(guest, "your-turn", step=1)


def test_the_header_follows_a_name_that_the_class_list_has_changed(page):
    page.goto("/account")
    sign_in(page, "003")
    expect(page.locator("#me")).to_have_text("Cy")
    page.evaluate("""() => {
        const account = JSON.parse(localStorage["facedown.account"]);
        localStorage["facedown.account"] = JSON.stringify({ ...account, name: "Former name" });
    }""")
    page.reload()
    expect(page.locator("#me")).to_have_text("Cy")
