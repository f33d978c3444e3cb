"""A bot's feedback page, opened from a disk."""

import pytest
from playwright.sync_api import expect

from facedown import registry
from facedown.feedback.judging import judge_games
from facedown.feedback.page import feedback_page
from facedown.feedback.schemas import Facts, Score
from tests.browser.tour import access_faults
from tests.feedback.games import games_of


@pytest.fixture
def server():
    """The page may ask nobody for anything, so none is started."""
    return "http://none.invalid"


def test_on_a_phone_a_student_finds_each_mistake_with_its_log(new_page, tmp_path):
    game = registry.open_game("pigtail", {"ranks": 3})
    feedback = judge_games(games_of(game, "random", ["classic"], 4))
    facts = Facts("Ada", "pigtail", 40, "It is so.", [Score("classic", 0.25, 0.1, 0.5, 4)])
    (tmp_path / "ada.html").write_text(feedback_page(feedback, facts), "utf-8")
    page = new_page(viewport={"width": 360, "height": 700}, color_scheme="dark")
    page.goto((tmp_path / "ada.html").as_uri())

    costly, shown = feedback["costliest"][1], page.locator("#costliest")
    shown.locator(".chooser button").nth(1).press("Enter")
    expect(shown.locator(".why")).to_have_text(costly["faults"][0]["why"])
    expect(shown.locator("pre")).to_have_text(costly["log"])
    expect(shown.get_by_label("Turn line")).to_have_value(costly["turn_line"])
    expect(shown.locator("label small")).to_contain_text(f"answered {costly['faults'][0]['move']}.")
    expect(shown.locator(".board-pigtail")).to_contain_text("ada")

    lost, viewer = feedback["replays"][0], page.locator("#replays .viewer")
    step = next(x["step"] for x in lost["faults"] if x["grade"] != "good")
    shown.get_by_label("Turn line").press("End")  # The replay's keys are its own.
    expect(viewer).to_have_attribute("data-step", "0")
    viewer.get_by_role("button", name="Next mistake").press("Enter")
    expect(viewer).to_have_attribute("data-step", str(step))
    expect(viewer.locator(".move-card pre")).to_have_text(lost["logs"][str(step)])
    assert access_faults(page) == []
    page.keyboard.press("ArrowRight")
    expect(viewer).to_have_attribute("data-step", str(step + 1))
