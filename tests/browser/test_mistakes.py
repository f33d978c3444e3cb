"""The page that puts a mistake before a class, on each game's own board.

The class and the record are stubbed here. The test of a whole lesson uses the real ones.
"""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from facedown.coach.review import review
from tests.playing import finished, name_of

PROJECTOR = {"width": 1280, "height": 720}
SETUPS = [
    ("seabattle", {"size": 7, "fleet": [3, 2, 2]}),
    ("hitblow", {"length": 3, "symbols": 6}),
    ("pigtail", {"ranks": 3}),
    ("arena", {"fights": 1}),
]
OUT_OF_SIGHT = """() => [...document.querySelectorAll(".mistake .board, .mistake .answer > *")]
  .filter((part) => part.getBoundingClientRect().bottom > innerHeight)
  .map((part) => part.className)"""


def open_mistake(page, record, step):
    text = replace(record, players=("Zenobia", "Quillon")).text()
    page.route("**/api/classes/c", lambda route: route.fulfill(json={"name": "Automata"}))
    page.route("**/api/classes/c/games/t/record", lambda route: route.fulfill(body=text))
    page.goto(f"/classes/c/mistakes/t/{step}")


@pytest.mark.parametrize("setup", SETUPS, ids=name_of)
def test_the_question_comes_first_and_the_answer_fits_and_names_nobody(new_page, setup):
    record = finished(setup, 1, ("random", "random")).record
    move = max(review(record)["moves"], key=lambda move: move["loss"] or 0)
    page = new_page(viewport=PROJECTOR)
    open_mistake(page, record, move["step"])
    heading = page.locator(".mistake > .words > h2")
    expect(heading).to_have_text("What would you play here?")
    expect(page.locator(".judged, .laid-advice")).to_have_count(0)

    page.keyboard.press("PageDown")
    expect(heading).to_have_text(move["kind_text"])
    expect(page.locator(".judged .said")).to_have_text(move["said"])
    expect(page.locator(".judged dd").first).to_have_text(move["best_said"])
    expect(page.locator(".why")).to_have_text(move["why"])
    page.wait_for_function(f"({OUT_OF_SIGHT})().length === 0")
    assert page.evaluate("document.documentElement.scrollHeight") == PROJECTOR["height"]
    if setup[0] == "seabattle":
        assert page.locator(".target .chart").bounding_box()["height"] > PROJECTOR["height"] / 2
    assert "Zenobia" not in page.content()
    assert "Quillon" not in page.content()

    page.get_by_role("button", name="Hide the answer").press("Enter")
    expect(page.locator(".judged, .laid-advice")).to_have_count(0)


@pytest.mark.parametrize("step", [0, 999])
def test_a_move_that_the_game_lacks_is_refused(page, step):
    open_mistake(page, finished(SETUPS[2], 1).record, step)
    expect(page.locator(".error-page")).to_contain_text(f"This record has no move {step}.")
