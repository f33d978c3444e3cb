"""The replay viewer, on the server and as a saved file."""

import re

import pytest
from playwright.sync_api import expect

from facedown.engine.record import ChanceOutcome, Move
from facedown.replays.export import export_page
from tests.browser.reading import choose_file, expect_step, press, watch
from tests.replays.films import record_of

NAMES = ("</script><img src=x>", "Bo & <b>")
CODES = Move(1, "4629"), Move(0, "1234"), Move(0, "5678"), Move(0, "4629")
HITBLOW = record_of("hitblow", {}, *CODES)
FLEETS = Move(0, "A1-B1 E5"), Move(1, "A3-B3 E1"), Move(0, "C5")
# A record, and something on its board: how many at the start, then at the end in each perspective.
SAVED = {
    "seabattle": ({"size": 5, "fleet": [2, 1]}, FLEETS, "[data-state=ship]", [0, 6, 3, 3]),
    "hitblow": ({}, CODES[:2], ".secret .lid", [4, 0, 4, 0]),
    "pigtail": ({}, (Move(0, "draw"), ChanceOutcome("H3")), ".laid[data-card=H3]", [0, 1, 1, 1]),
    "arena": (
        {},
        (Move(0, "fight Troll"), Move(1, "feint")),
        ".arena-choice:text-is('Chose Feint'):visible",
        [0, 1, 0, 1],
    ),
}


def test_every_control_steps_both_ways_and_the_inspector_follows_and_seeks(page):
    watch(page, HITBLOW)
    for name, step in [("Next move", 1), ("To the end", 4), ("Previous move", 3)]:
        press(page, name)
        expect_step(page, step)
    expect(page.locator(".try.answered")).to_have_count(2)
    press(page, "Ada")
    expect(page.locator(".moves li").nth(1)).to_have_text("1 Bo in secret")
    for key, step in [("ArrowLeft", 2), ("Home", 0), ("ArrowLeft", 0), ("Shift+ArrowRight", 4)]:
        page.keyboard.press(key)
        expect_step(page, step)
    expect(page.locator("#caption")).to_contain_text("Ada wins")
    press(page, "2 Ada 1234")
    expect(page.locator(".try.answered")).to_have_count(1)

    press(page, "Automata")
    page.get_by_role("slider").fill("3")
    expect(page.locator(".inspector .place")).to_have_text("Step 4 of 5")
    page.locator(".log-steps").press("ArrowUp")
    expect_step(page, 2)

    press(page, "Play the replay")
    expect_step(page, 4)
    expect(page.locator("#autoplay")).to_have_accessible_name("Play the replay")
    page.reload()
    expect_step(page, 0)


def test_a_finished_game_leads_to_its_replay_and_on_to_a_new_game(page, open_table):
    open_table(page, "pigtail")
    press(page, "Draw")
    page.wait_for_selector("main[data-state=your-turn][data-step='2']")
    cards = page.locator(".counter tbody td").all_text_contents()
    press(page, "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    page.get_by_role("link", name="Watch replay").click()
    press(page, "To the end")
    expect(page.locator("#caption")).to_contain_text("Ada resigned.")
    expect(page.get_by_role("button", name="Play on from here")).to_be_disabled()

    press(page, "Previous move")
    press(page, "Play on from here")
    press(page, "Play")
    page.wait_for_selector("main[data-state=your-turn][data-step='2']")
    expect(page.locator(".counter tbody td")).to_have_text(cards)
    page.go_back()
    expect_step(page, 2)


def test_two_friends_play_on_with_the_records_secret(page):
    watch(page, HITBLOW)
    page.get_by_role("slider").fill("2")
    press(page, "Play on from here")
    page.get_by_label("A friend at this screen").check()
    page.get_by_label("In the place of Bo").check()
    press(page, "Play")
    expect(page.locator("#turn")).to_have_text("Your turn, Player 2")
    page.keyboard.type("4629\n")
    expect(page.locator("#result h2")).to_have_text("Player 2 wins")


def test_a_damaged_record_names_its_line_and_a_dropped_one_opens(page, expected_errors):
    expected_errors.append("status of 422")
    page.goto("/replay")
    choose_file(page, HITBLOW.text().replace("5678", "55").encode())
    expect(page.locator("#upload-refusal")).to_have_text(re.compile(r"game\.jsonl, line 4: \w+"))
    dragged = page.evaluate_handle(
        "text => { const x = new DataTransfer(); x.items.add(new File([text], 'a')); return x; }",
        HITBLOW.text(),
    )
    page.dispatch_event("body", "drop", {"dataTransfer": dragged})
    expect_step(page, 0)


def test_scrubbing_through_an_animation_leaves_the_board_at_the_chosen_step(new_page):
    page = new_page(reduced_motion="no-preference")
    watch(
        page,
        record_of(
            "pigtail",
            {},
            Move(0, "draw"),
            ChanceOutcome("H3"),
            Move(1, "draw"),
            ChanceOutcome("S2"),
        ),
    )
    for key in ("ArrowRight", "ArrowRight", "Home"):
        page.keyboard.press(key)
    page.wait_for_timeout(1000)  # Longer than a card's flight, whose end would redraw the pile.
    expect_step(page, 0)
    expect(page.locator(".laid")).to_have_count(0)


@pytest.mark.parametrize("game", SAVED)
def test_a_saved_replay_works_with_no_network(browser, tmp_path, game):
    options, entries, selector, (at_start, *at_end) = SAVED[game]
    file = tmp_path / "replay.html"
    file.write_text(export_page(record_of(game, options, *entries, players=NAMES)), "utf-8")
    requests, errors = [], []
    with browser.new_context(
        offline=True, reduced_motion="reduce", viewport={"width": 360, "height": 740}
    ) as context:
        context.on("request", lambda request: requests.append(request.url))
        context.on("console", lambda line: line.type == "error" and errors.append(line.text))
        context.on("weberror", lambda thrown: errors.append(thrown.error.message))
        page = context.new_page()
        page.goto(file.as_uri())
        expect_step(page, 0)
        expect(page.locator(selector)).to_have_count(at_start)
        press(page, "To the end")
        for perspective, count in zip(("All revealed", *NAMES), at_end, strict=True):
            press(page, perspective)
            expect(page.locator(selector)).to_have_count(count)
            moves = page.locator(".board :is(button, input[type=text]):visible")
            expect(moves).to_have_count(0)
        expect(page.locator("#caption")).to_contain_text("The record stops here")
        expect(page.get_by_role("button", name="Play on from here")).to_have_count(0)
        expect(page.get_by_role("button", name="Review")).to_have_count(0)
        press(page, "Automata")
        expect(page.locator(".inspector svg .state").first).to_be_visible()
        page.wait_for_function("() => [...document.images].every(x => x.naturalWidth)")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert [url for url in requests if not url.startswith("data:")] == [file.as_uri()]
    assert errors == []
