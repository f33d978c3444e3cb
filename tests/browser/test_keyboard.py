"""The boards by keyboard alone, read only through the names that a screen reader is given."""

import re
from random import Random

from playwright.sync_api import expect

from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.game import HitAndBlow
from facedown.games.hitblow.rules import Guess
from tests.browser.reading import PHONE

MOST_TAB_STOPS = 40

FOCUS_FAULT = """() => {
    const focused = document.activeElement;
    if (!focused.closest(".board-host") || !focused.checkVisibility())
        return "the board has lost it";
    if (focused.matches(".board-host")) return null;
    const box = focused.getBoundingClientRect();
    const bar = document.querySelector(".turn-words").getBoundingClientRect();
    return box.bottom <= bar.bottom || box.top >= innerHeight ? "it is out of sight" : null;
}"""


def is_over(page):
    main = page.wait_for_selector("main[data-state]:not([data-state=waiting])")
    return main.get_attribute("data-state") == "over"


def keys(page, *presses):
    for key in presses:
        page.keyboard.press(key)


def move(page, *presses):
    """Makes a move, waits for all that follows from it, and checks that the focus has survived."""
    step = page.locator("main").get_attribute("data-step")
    keys(page, *presses)
    page.wait_for_selector(f"main:not([data-step='{step}']):not([data-state=waiting])")
    if page.locator("main").get_attribute("data-state") == "your-turn":
        assert page.evaluate(FOCUS_FAULT) is None


def tab_to(page, control, key="Tab"):
    for _ in range(MOST_TAB_STOPS):
        if control.evaluate("control => control.contains(document.activeElement)"):
            assert page.evaluate(FOCUS_FAULT) is None
            return
        page.keyboard.press(key)
    raise AssertionError(f"{key} never reaches {control}")


def focused(page):
    return page.locator(":focus")


def tab_stops(page):
    return page.locator(".board :is(button, input, summary, [tabindex]):visible").evaluate_all(
        "all => all.filter((one) => one.tabIndex === 0).length"
    )


def test_sea_battle_is_played_by_keys(new_page, open_table):
    page = new_page(viewport=PHONE)
    open_table(page, "seabattle", {"size": 5, "fleet": [2, 1]})
    tab_to(page, page.get_by_role("grid", name="Your fleet"))
    keys(page, "r", "ArrowRight", "Enter")
    expect(focused(page)).to_have_accessible_name("B1: ship B1-B2")
    keys(page, "ArrowRight")
    expect(page.locator(".verdict")).to_contain_text("would touch B1-B2")
    keys(page, "Control+End", "Space")
    expect(focused(page)).to_have_accessible_name("E5: ship E5")
    tab_to(page, page.get_by_role("button", name="Confirm fleet"))
    move(page, "Enter")
    assert tab_stops(page) == 2

    unshot = page.locator(".target").get_by_role("gridcell", name="not shot at")
    while not is_over(page):
        cell = unshot.first.get_attribute("aria-label").split(":")[0]
        move(page, *cell.lower(), "Enter")
        hits = page.locator(".target").get_by_role("gridcell", name=re.compile(": hit"))
        wounds = [hit.get_attribute("data-cell") for hit in hits.all()]
        survey = f"Hit but not sunk: {wounds[0]}." if wounds else ""
        expect(page.locator(".target .survey")).to_have_text(survey)
    expect(page.locator("#result")).to_be_visible()


def test_typing_a_cells_name_goes_there_on_the_largest_sea(page, open_table):
    open_table(page, "seabattle", {"size": 15})
    tab_to(page, page.get_by_role("grid"))
    for typed, cell in [("o15", "O15"), ("b1", "B1"), ("0", "B10"), ("c17", "C7"), ("p0", "C7")]:
        page.keyboard.type(typed)
        expect(focused(page)).to_have_accessible_name(cell)


def test_hit_and_blow_is_solved_by_keys_from_the_spoken_rows(page, open_table):
    options = {"preset": "mastermind", "length": 3, "tries": 20}
    open_table(page, "hitblow", options)
    assert tab_stops(page) == 6
    tab_to(page, page.get_by_role("toolbar", name="Keypad"))
    move(page, "Enter", "ArrowRight", "Enter", "End", "Space", "Enter")

    codes, rng = HitAndBlow(options).codes, Random(1)
    while True:
        heard = page.get_by_role("list", name="Your guesses").aria_snapshot()
        rows = re.findall(r"Guess \d+: (.+)\. Black pegs: (\d)\. White pegs: (\d)\.", heard)
        guesses = [Guess(code.replace(", ", ""), int(hits), int(near)) for code, hits, near in rows]
        if is_over(page):
            break
        move(page, *rng.choice(Candidates(codes, guesses)), "Enter")
    assert (guesses[0].code, guesses[-1].hits) == ("126", 3)


def test_pigs_tail_is_played_by_keys(new_page, open_table):
    page = new_page(viewport=PHONE)
    open_table(page, "pigtail", {"ranks": 3})
    hand = page.get_by_role("toolbar", name="Cards held by Ada")
    while not is_over(page):
        if hand.count():
            tab_to(page, hand)
            keys(page, "End", "Space")
            card = focused(page).locator(".visually-hidden").text_content()
            play = page.get_by_role("button", name="Play", exact=True)
            expect(play).to_have_accessible_description(card)
            move(page, "p")
        if not is_over(page):
            move(page, "d")
    expect(page.locator("#result")).to_be_visible()


def test_the_focus_stays_in_the_hand_when_the_screen_turns_to_a_friend(page, open_table):
    open_table(page, "pigtail", {"ranks": 13}, opponent="friend")
    hand = page.get_by_role("toolbar")
    while not hand.count():
        move(page, "d")
    tab_to(page, hand)
    move(page, "d")
    assert focused(page).evaluate("focused => focused.matches('.board button')")


def test_arena_is_played_by_keys(new_page, open_table):
    page = new_page(viewport=PHONE)
    open_table(page, "arena", {"fights": 2})
    tab_to(page, page.get_by_role("textbox"))
    move(page, *"dwarf", "Enter")
    expect(page.get_by_role("meter", name="Life of Dwarf")).to_be_visible()
    while not is_over(page):
        if page.get_by_role("textbox").count():
            tab_to(page, page.get_by_role("button", name="Fight Dwarf"))
            move(page, "Enter")
        else:
            move(page, "a")
    expect(page.locator("#result")).to_be_visible()


def test_a_single_key_does_nothing_while_the_focus_is_off_the_board(page, open_table):
    open_table(page, "hitblow")
    page.get_by_role("button", name="Rules").focus()
    keys(page, "1")
    tab_to(page, page.get_by_role("toolbar", name="Keypad"), "Shift+Tab")
    keys(page, "2")
    expect(page.locator(".draft .token")).to_have_text(["2"])


def test_a_half_typed_code_outlives_a_change_of_language(page, open_table):
    open_table(page, "hitblow")
    keys(page, "4", "2")
    old = page.locator(".board").element_handle()
    page.evaluate("async () => (await import('/static/shell/router.js')).rebuildScreen()")
    assert not old.evaluate("board => board.isConnected")
    expect(page.locator(".draft .token")).to_have_text(["4", "2"])
