"""A game on paper keeps its entries through other tabs, new rules and failures, until sign-out."""

import pytest
from playwright.sync_api import expect

from facedown import registry
from tests.browser.reading import press
from tests.browser.screens import PASSWORD, enrol
from tests.browser.serving import Server
from tests.browser.test_coach import enter


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    registry.coach(registry.open_game("hitblow", {}))  # The server then finds it compiled.
    folder = tmp_path_factory.mktemp("school")
    enrol(folder)
    with Server(folder) as running:
        yield running.url


def opened(page):
    page.goto("/paper/hitblow")
    page.wait_for_selector("#advice[data-state]")
    return page


def expect_entries(page, *guesses):
    expect(page.locator(".entries li")).to_have_count(len(guesses))
    expect(page.locator(".entries li")).to_contain_text(guesses)


def test_two_tabs_keep_each_others_entries_and_what_is_being_typed(page):
    first, second = opened(page), opened(page.context.new_page())
    second.get_by_label("Guess", exact=True).fill("45")
    enter(first, "0123", 0, 1)
    expect_entries(second, "0123")
    second.wait_for_selector("#advice[data-state]")
    expect(second.get_by_label("Guess", exact=True)).to_have_value("45")
    enter(second, "4567", 1, 2)
    expect_entries(first, "0123", "4567")
    expect_entries(opened(first), "0123", "4567")


def test_an_entry_that_another_tab_overtakes_is_added_after_it(page):
    first, second = opened(page), opened(page.context.new_page())
    held = []
    first.route("**/hitblow/paper", lambda route: held.append(route), times=1)
    first.get_by_label("Guess", exact=True).fill("4567")
    press(first, "Add")
    enter(second, "0123", 0, 1)
    held[0].continue_()
    expect_entries(first, "0123", "4567")
    expect_entries(second, "0123", "4567")


def test_a_removal_that_another_tab_overtakes_removes_nothing_else(page):
    first = opened(page)
    enter(first, "0123", 0, 1)
    enter(first, "4567", 1, 2)
    second, held = opened(page.context.new_page()), []
    first.route("**/hitblow/paper", lambda route: held.append(route), times=1)
    press(first, "Remove entry 1")
    press(second, "Remove entry 1")
    expect_entries(second, "4567")
    held[0].continue_()
    expect(first.locator("#refusal")).to_contain_text("The entries changed meanwhile.")
    expect_entries(opened(first), "4567")


def test_signing_out_forgets_the_entries(page):
    page.goto("/account")
    page.get_by_label("Student id").fill("001")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    page.wait_for_selector(".game-list")
    enter(opened(page), "0123", 0, 1)
    page.goto("/account")
    with page.expect_response("**/sessions/current"):
        press(page, "Sign out")
    assert "0123 " not in page.evaluate("JSON.stringify(localStorage)")
    expect(opened(page).locator(".entries li")).to_have_count(0)


def test_new_rules_keep_the_entries_that_fit_or_else_begin_a_new_game(page, expected_errors):
    expected_errors.append("status of 422")

    def choose(option, value):
        page.click(".notebook header button")
        page.fill(f"[name={option}]", value)
        press(page, "Use these rules")
        expect(page.get_by_role("dialog")).to_have_count(0)

    enter(opened(page), "0123", 0, 1)
    choose("tries", "12")
    expect_entries(page, "0123")
    choose("length", "3")
    expect(page.locator(".entries li")).to_have_count(0)
    expect(page.locator(".note")).to_contain_text("These rules begin a new game.")
    press(page, "Undo")
    expect_entries(page, "0123")


def test_without_an_answer_the_entries_are_shown_and_can_be_sent_again(page, expected_errors):
    expected_errors.append("ERR_FAILED")
    enter(opened(page), "0123", 0, 1)
    page.route("**/hitblow/paper", lambda route: route.abort(), times=1)
    page.reload()
    expect(page.locator("#refusal")).to_contain_text("The server does not answer.")
    expect_entries(page, "0123")
    press(page, "Try again")
    expect(page.locator("#advice h2")).to_contain_text("Best next move")
    expect(page.locator("#refusal")).to_be_empty()
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)
