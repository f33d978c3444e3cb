"""Arena in a real browser. The coins are real too, so no test counts on how they fall."""

import re

import pytest
from playwright.sync_api import expect

HERO, FOE = ".arena-corner[data-seat='0']", ".arena-corner[data-seat='1']"


# The page pauses before each pass screen, and a fight between two people has dozens of them.
HURRY = """{
  const wait = setTimeout;
  window.setTimeout = (then, ms, ...rest) => wait(then, ms <= 2000 ? 0 : ms, ...rest);
}"""


def settle(page):
    return page.wait_for_selector("main[data-state]:not([data-state=waiting])").get_attribute(
        "data-state"
    )


def take_the_screen(page):
    if settle(page) == "pass-screen":
        expect(page.locator(".arena-ring")).to_be_hidden()
        page.click("#take-screen")
    return settle(page)


def call(page, name):
    page.get_by_label("Call an adversary by name").fill(name)
    page.get_by_role("button", name="Call", exact=True).click()
    settle(page)


def choose(page, strategy):
    page.click(f".arena-strategy[data-strategy={strategy}]")
    return settle(page)


def fight_a_round(page, adventurers, adversarys):
    """Two people take the screen in turn, whoever is asked first."""
    for _ in range(2):
        take_the_screen(page)
        expect(page.locator(".arena-strategy[data-chosen]")).to_have_count(0)
        is_adventurer = page.locator(f"{HERO}[data-own]").count()
        choose(page, adventurers if is_adventurer else adversarys)


def win_the_fight(page):
    while not page.locator(f"{FOE}[data-fallen]").count():
        fight_a_round(page, "feint", "defend")
        take_the_screen(page)


@pytest.mark.parametrize("seat", [0, 1])
def test_either_seat_plays_the_computer_to_the_end(page, open_table, seat):
    open_table(page, "arena", {"fights": 2}, seat=seat)
    while settle(page) != "over":
        if page.is_visible(".arena-challenge"):
            page.get_by_role("button", name="Fight a random adversary").click()
        else:
            choose(page, "attack")
    expect(page.locator("#result")).to_be_visible()
    fallen = page.locator(".arena-corner[data-fallen]").first
    expect(fallen.get_by_role("meter")).to_have_attribute("aria-valuenow", "0")
    expect(page.locator(".arena-deed").nth(seat)).to_contain_text("Attack")
    expect(page.locator(".arena-strategies")).to_be_hidden()


def test_two_people_play_behind_the_pass_screen_and_fight_again_from_the_book(page, open_table):
    page.add_init_script(HURRY)
    open_table(page, "arena", {"fights": 2}, opponent="friend")
    expect(page.locator("button.arena-page")).to_have_count(0)
    call(page, "oGRE")
    win_the_fight(page)
    expect(page.locator(".arena-banner")).to_contain_text("Victory! +100 points")
    expect(page.locator(".arena-banner")).to_contain_text("Level 2")
    expect(page.locator(f"{HERO} .arena-life")).to_have_text("12/12")

    page.get_by_role("button", name="Fight Ogre").click()
    take_the_screen(page)
    expect(page.locator(f"{FOE} .arena-life")).to_have_text("16/16")
    win_the_fight(page)
    expect(page.locator("#result")).to_contain_text("175")


def test_a_penalty_shows_with_the_round_that_ends_it(page, open_table):
    page.add_init_script(HURRY)
    open_table(page, "arena", opponent="friend")
    call(page, "Earth Elemental")
    while not page.locator(f"{HERO} [data-lowered]").count():
        fight_a_round(page, "defend", "maneuver")
        take_the_screen(page)
    expect(page.locator(HERO)).to_contain_text(re.compile(r"Weak until round \d*[05]"))
    expect(page.locator(".arena-deed").nth(1).locator(".arena-coin")).to_have_count(6)


def test_an_unknown_name_brings_a_random_adversary_and_says_so(page, open_table):
    open_table(page, "arena")
    call(page, "resign")
    expect(page.locator("main")).to_contain_text("No such adversary")
    expect(page.locator(FOE)).to_contain_text(re.compile("Level [12]"))
    expect(page.locator(".arena-book")).to_contain_text("1 of 10 met")


def test_asking_for_a_random_adversary_is_no_unanswered_call(page, open_table):
    open_table(page, "arena")
    page.get_by_role("button", name="Fight a random adversary").click()
    expect(page.locator(FOE)).to_contain_text(re.compile("Level [12]"))
    expect(page.locator("main")).to_contain_text("The crowd picks an adversary")
    expect(page.locator("main")).not_to_contain_text("No such adversary")


def test_keys_play_a_round_whose_coins_agree_with_its_words(new_page, open_table):
    page = new_page(reduced_motion="no-preference", viewport={"width": 360, "height": 740})
    open_table(page, "arena")
    page.get_by_label("Call an adversary by name").press_sequentially("dwarf\n")
    expect(page.locator(".arena-strategies")).to_be_focused()
    settle(page)
    page.keyboard.press("m")
    expect(page.locator(".arena-heading")).to_contain_text("Round 2")

    deed = page.locator(".arena-deed").first
    expect(deed).to_contain_text("Maneuver")
    expect(deed.locator(".arena-coin")).to_have_count(3)
    heads = deed.locator(".arena-coin[data-heads]").count()
    expect(page.locator("main")).to_contain_text(f"Adventurer maneuvers: {heads} head")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


# Whether a text of one word takes more than a line.
IS_BROKEN = """(element) => {
  const range = document.createRange();
  range.selectNodeContents(element);
  return range.getClientRects().length > 1;
}"""


def test_the_longest_word_of_a_name_stays_whole_on_a_phone(new_page, open_table):
    page = new_page(locale="ru-RU", viewport={"width": 360, "height": 740})
    open_table(page, "arena")
    page.fill("#arena-name", "Глубоководный")
    page.click(".arena-call")
    settle(page)
    page.click(".arena-book summary")
    for place in f"{FOE} .arena-name", ".arena-page b":
        expect(page.locator(place)).to_have_text("Глубоководный")
        assert not page.locator(place).evaluate(IS_BROKEN)
