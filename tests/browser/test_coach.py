"""Hints, reviews, games on paper, levels and progress."""

import re

import pytest
from playwright.sync_api import expect

from facedown import registry
from facedown.engine.record import Move
from tests.browser.meeting import host
from tests.browser.reading import (
    PHONE,
    confirm,
    expect_state,
    expect_step,
    press,
    scrolls_sideways,
    type_code,
    watch,
)
from tests.replays.films import record_of

SMALL_SEA = {"size": 5, "fleet": [2, 1]}
# The first guess rules out 1, 2, 3 and 5, and the third tries them all again.
GUESSES = "1235", "4678", "5321", "4690"
BLUNDER = record_of("hitblow", {}, Move(1, "4690"), *(Move(0, guess) for guess in GUESSES))


@pytest.fixture(scope="module", autouse=True)
def compiled():
    """The server finds the experts in the cache, so no page has to wait while they compile."""
    registry.coach(registry.open_game("seabattle", SMALL_SEA))
    registry.coach(BLUNDER.game)


def test_a_hint_comes_in_three_steps_lies_on_the_board_and_goes_with_its_turn(page, open_table):
    open_table(page, "seabattle", SMALL_SEA)
    press(page, "Random")
    press(page, "Confirm fleet")
    hint, heat = page.locator("#hint"), page.locator(".target .laid-advice")
    expect(page.locator(".battle")).to_be_visible()
    press(page, "Hint")
    expect(hint.get_by_role("heading")).to_have_text(["A nudge"])
    expect(heat).to_have_count(0)
    press(page, "Show the reason")
    expect(heat).to_have_count(25)
    expect(page.locator(".said, .board [data-advice]")).to_have_count(0)
    press(page, "Show the move")
    move = hint.locator(".said").inner_text()
    expect(page.locator(f"[data-move={move}] [data-advice=best]")).to_be_visible()

    press(page, "Play this move")
    expect(page.locator(f"[data-move={move}]")).not_to_have_attribute("data-state", "open")
    expect(heat).to_have_count(0)
    expect(hint.get_by_role("heading")).to_have_count(0)


def test_a_hinted_fleet_is_drawn_on_the_board(page, open_table):
    open_table(page, "seabattle", SMALL_SEA)
    advised = page.locator(".placing .ship.advice")
    press(page, "Hint")
    press(page, "Show the reason")
    expect(advised).to_have_count(0)
    press(page, "Show the move")
    expect(advised).to_have_count(2)
    for ship, name in zip(advised.all(), page.inner_text(".said").split(), strict=True):
        hull, bow = ship.bounding_box(), page.locator(f"[data-cell={name[:2]}]").bounding_box()
        assert 0 < bow["x"] + bow["width"] / 2 - hull["x"] < hull["width"]
        assert 0 < bow["y"] + bow["height"] / 2 - hull["y"] < hull["height"]
    press(page, "Close the hint")
    expect(advised).to_have_count(0)


def test_a_hint_that_arrives_after_its_turn_is_not_shown(page, open_table):
    open_table(page, "seabattle", SMALL_SEA)
    held = []
    page.route("**/hint", lambda route: held.append(route), times=1)
    press(page, "Hint")
    press(page, "Random")
    answer = held[0].fetch()
    press(page, "Confirm fleet")
    expect_state(page, "your-turn", step=2)
    with page.expect_request_finished(lambda request: request.url.endswith("/hint")):
        held[0].fulfill(response=answer)
    press(page, "Hint")
    expect(page.locator("#hint li")).to_contain_text(["A nudge"])
    press(page, "Show the reason")
    expect(page.locator(".target .laid-advice")).to_have_count(25)


def test_two_people_have_hints_only_where_their_table_allows_them(new_page, open_table):
    ada, ben = new_page(), new_page()
    open_table(ada, "pigtail", opponent="friend")
    expect_state(ada, "your-turn")
    expect(ada.get_by_role("button", name="Hint")).to_have_count(0)

    table = host(ada, "Pig's Tail", hints=True).rpartition("/")[2]
    ben.goto("/online")
    row = ben.locator(f"li:has(#about-{table})")
    expect(row).to_contain_text("Hints allowed")
    press(row, "Join")
    expect(ben.locator(".invitation dl")).to_contain_text("Hints allowed")
    ben.get_by_role("textbox").fill("Ben")
    press(ben, "Join")
    expect(ada.get_by_role("button", name="Hint")).to_be_enabled()
    expect(ben.get_by_role("button", name="Hint")).to_be_disabled()


def test_a_review_opens_before_the_worst_move_and_its_graph_takes_keys(page):
    watch(page, BLUNDER)
    press(page, "Review")
    card = page.locator("#move-card")
    expect(card.locator(".headline")).to_contain_text(re.compile("5321.*(Mistake|Blunder)"))
    expect(card).to_contain_text("Better")
    expect(page.locator(".moments button").first).to_have_attribute("aria-pressed", "true")
    expect_step(page, 3)
    expect(page.locator(".try.answered")).to_have_count(2)
    expect(page.locator(".secret .lid")).to_have_count(4)
    expect(page.locator(".grades tbody th")).to_contain_text(GUESSES)

    graph = page.get_by_role("slider", name="Graph of the game")
    graph.press("Home")
    expect(graph).to_have_attribute("aria-valuetext", "Move 2, 1235: Best move")
    graph.press("ArrowRight")
    expect(card.locator(".said")).to_have_text("4678")
    page.set_viewport_size(PHONE)
    assert not scrolls_sideways(page)


def test_another_try_is_made_on_the_board_and_graded_beside_the_old_move(page, expected_errors):
    expected_errors.append("status of 422")
    watch(page, BLUNDER)
    press(page, "Review")
    card = page.locator("#move-card")
    better = card.locator("dd").first.inner_text()
    press(card, "Try again")
    expect(page.locator("#caption")).to_contain_text("Make guess 3 of 10")
    expect(card).not_to_contain_text(better)
    type_code(page, better[:2])
    expect(card.get_by_role("alert")).to_contain_text("4")
    type_code(page, better[2:])
    expect(card.locator(".headline")).to_contain_text(["5321", re.compile(f"{better}.*Best move")])
    expect(page.get_by_role("button", name=re.compile("Place . is empty"))).to_have_count(4)

    press(card, "Back to the review")
    expect(card.locator(".said")).to_have_text(["5321"])
    expect(page.locator(".keypad")).to_be_hidden()


def enter(page, guess, hit, blow):
    page.get_by_label("Guess", exact=True).fill(guess)
    for name, count in (("Hit", hit), ("Blow", blow)):
        page.get_by_role("group", name=name).get_by_label(str(count)).check()
    press(page, "Add")
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")


def test_a_contradiction_is_pointed_at_survives_a_reload_and_can_be_mended(page, expected_errors):
    expected_errors.append("status of 422")
    page.goto("/")
    page.get_by_role("link", name="Help with a game on paper").click()
    page.get_by_role("link", name="Hit & Blow").click()
    entries, heading = page.locator(".entries li"), page.locator("#advice h2")
    enter(page, "0123", 0, 0)
    enter(page, "45", 0, 0)
    expect(page.locator("#refusal")).not_to_be_empty()
    expect(page.get_by_label("Guess", exact=True)).to_have_value("45")
    enter(page, "4567", 1, 2)
    enter(page, "0124", 2, 2)
    page.reload()
    expect(heading).to_have_text("A contradiction")
    expect(entries).to_have_class(["conflict", "", "conflict"])

    press(page, "Remove entry 1")
    expect(heading).to_contain_text("Best next move")
    press(page, "Undo")
    expect(heading).to_have_text("A contradiction")
    press(page, "Change entry 3")
    page.get_by_label("Entry 3", exact=True).fill("4689 4 4")
    press(page, "Save")
    expect(heading).to_have_text("Solved")
    expect(page.get_by_role("button", name="Add")).to_be_hidden()


def test_a_cell_of_the_paper_games_picture_fills_in_its_shot(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/paper/seabattle")
    press(page, "Russian")
    page.locator("[name=size]").fill("5")
    page.locator("[name=fleet]").fill("2, 1")
    press(page, "Use these rules")
    expect(page.locator(".heat-grid button")).to_have_count(25)
    page.get_by_role("button", name="A1:").press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Shot")).to_have_value("A2")
    page.keyboard.press("Enter")
    expect(page.locator(".entries li")).to_contain_text(["A2"])
    assert not scrolls_sideways(page)


def test_three_wins_lead_to_the_next_level_and_show_as_progress(page):
    page.goto("/")
    press(page, "Set up Hit & Blow")
    page.get_by_label("Beginner").check()
    # Two codes and ten tries: every game is won.
    page.locator("[name=length]").fill("2")
    page.locator("[name=symbols]").fill("2")
    press(page.get_by_role("dialog"), "Play")
    for won in range(3):
        if won:
            expect(page.locator("#next-level")).to_be_empty()
            press(page, "Play again")
        for step, code in enumerate(("12", "21"), 1):
            settled = f"main[data-step='{step}']:is([data-state=your-turn], [data-state=over])"
            if page.wait_for_selector(settled).get_attribute("data-state") == "your-turn":
                type_code(page, code)
        expect_state(page, "over")
    press(page, "Play against Classic")
    expect(page.locator(".players")).to_contain_text("Classic")
    expect(page.locator(".draft .place")).to_have_count(2)
    confirm(page, "Resign")
    page.get_by_role("link", name="Review").click()
    expect(page.locator("#review")).to_contain_text("There was no choice to judge.")

    # The last game does not count, since it was resigned before any move.
    page.get_by_role("link", name="Progress").click()
    expect(page.locator(".results tbody tr")).to_have_text(["Beginner300"])
    expect(page.locator(".best tbody td")).to_have_text(re.compile("^[12]$"))
    expect(page.locator(".trend .dots")).to_have_attribute("d", re.compile(r"^(M[^M]+){3}$"))
