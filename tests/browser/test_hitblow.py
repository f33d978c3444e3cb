from random import Random

import pytest
from playwright.sync_api import expect

from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.game import HitAndBlow
from facedown.games.hitblow.rules import Guess

PHONE = {"width": 360, "height": 740}


def state_is(page, state):
    expect(page.locator("main")).to_have_attribute("data-state", state)


def enter(page, code):
    """Clicks a code in, and waits for all that follows from it."""
    step = page.locator("main").get_attribute("data-step")
    for symbol in code:
        page.locator(f".key:has([data-symbol='{symbol}'])").click()
    page.locator(".keypad .primary").click()
    page.wait_for_selector(f"main:not([data-step='{step}']):not([data-state=waiting])")


def take_screen(page):
    page.locator("#take-screen").click()
    state_is(page, "your-turn")


def symbols_in(locator):
    return "".join(locator.locator("[data-symbol]").all_text_contents())


def against_a_friend(page, open_table, secret, **options):
    open_table(page, "hitblow", options, opponent="friend")
    take_screen(page)
    enter(page, secret)
    take_screen(page)


def read_answer(row, preset):
    if preset == "mastermind":
        return row.locator(".pin.black").count(), row.locator(".pin.white").count()
    hits, second = (int(row.locator(f".{kind} b").inner_text()) for kind in ("hits", "near"))
    return hits, second - hits if preset == "hitblow" else second


@pytest.mark.parametrize("preset", ["hitblow", "bulls", "mastermind"])
def test_the_answers_on_the_board_lead_to_the_secret(page, open_table, preset):
    options = {"preset": preset, "tries": 20}
    open_table(page, "hitblow", options)
    codes, rng, guesses = HitAndBlow(options).codes, Random(1), []
    while page.locator("main").get_attribute("data-state") != "over":
        expect(page.locator(".tries-left")).to_have_text(f"{20 - len(guesses)} tries left")
        expect(page.locator(".secret .lid")).to_have_count(4)
        code = rng.choice(Candidates(codes, guesses))
        enter(page, code)
        guesses.append(Guess(code, *read_answer(page.locator(".try.answered").last, preset)))
    expect(page.locator("#result")).to_be_visible()
    assert symbols_in(page.locator(".secret")) == symbols_in(page.locator(".found")) == code


def test_the_setter_watches_the_computer_find_the_secret(page, open_table):
    open_table(page, "hitblow", {"tries": 20}, seat=1)
    enter(page, "0123")
    state_is(page, "over")
    expect(page.locator(".secret")).to_contain_text("Your secret")
    assert symbols_in(page.locator(".found")) == "0123"


def test_a_race_at_one_screen_hides_each_secret_and_the_open_round(page, open_table):
    open_table(page, "hitblow", {"mode": "race"}, opponent="friend")
    for code in ("1234", "5678"):
        take_screen(page)
        enter(page, code)
    enter(page, "1234")  # Ben keeps the screen, and finds Ada's secret.
    take_screen(page)
    own, rival = page.locator(".history").all()
    assert (symbols_in(own), symbols_in(page.locator(".draft"))) == ("", "")
    expect(rival.locator(".try.unseen")).to_have_count(1)
    assert symbols_in(rival.locator(".secret")) == "1234"
    assert symbols_in(rival.locator(".tries")) == ""
    enter(page, "9012")
    state_is(page, "over")
    expect(page.locator(".try.answered")).to_have_count(2)
    assert {symbols_in(secret) for secret in page.locator(".secret").all()} == {"1234", "5678"}


def test_the_keyboard_types_deletes_and_sends(page, open_table):
    against_a_friend(page, open_table, "7281")
    page.locator(".key").first.click()
    for key in ["1", "9", "x", "Backspace", "2", "3", "4", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".try.answered")).to_have_count(1)
    assert symbols_in(page.locator(".history")) == "0123"
    assert symbols_in(page.locator(".draft")) == ""


def test_a_refused_code_can_be_mended_and_costs_no_try(page, open_table, expected_errors):
    expected_errors.append("status of 422")
    against_a_friend(page, open_table, "7281")
    page.keyboard.type("1134\n")
    expect(page.locator("#refusal")).to_contain_text("1 is repeated")
    expect(page.locator(".tries-left")).to_have_text("10 tries left")
    page.get_by_role("button", name="Remove 1 from place 2").click()
    enter(page, "2")
    assert symbols_in(page.locator(".history")) == "1234"


def test_the_blow_setting_and_the_notepad_survive_a_reload(page, open_table):
    against_a_friend(page, open_table, "7281")
    enter(page, "1247")
    expect(page.locator(".answer .near")).to_have_text("Blow 3")
    page.get_by_label("Blow includes the Hits").uncheck()
    expect(page.locator(".answer .near")).to_have_text("Blow 2")
    for note in ("4: unmarked", "2: unmarked", "2: crossed out"):
        page.get_by_role("button", name=note).click()
    page.reload()
    expect(page.locator(".answer .near")).to_have_text("Blow 2")
    expect(page.locator(".history [data-mark=out]")).to_have_text("4")
    expect(page.locator(".history [data-mark=in]")).to_have_text("2")


@pytest.mark.parametrize("preset", ["bulls", "mastermind"])
def test_the_largest_race_fits_a_phone(new_page, open_table, preset):
    page = new_page(viewport=PHONE)
    options = {"preset": preset, "mode": "race", "length": 6, "symbols": 10, "tries": 50}
    open_table(page, "hitblow", options)
    enter(page, "012345")
    enter(page, "987654")
    for element in page.locator("html, .tries").all():
        assert element.evaluate("e => e.scrollWidth <= e.clientWidth")
    buttons = page.locator(".board-hitblow button:visible")
    sides = buttons.evaluate_all("all => all.flatMap(b => [b.offsetWidth, b.offsetHeight])")
    assert min(sides) >= 24
