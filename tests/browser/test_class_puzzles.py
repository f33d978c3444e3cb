"""A teacher assigns puzzles and a position, and the class votes on the projector."""

import httpx
from playwright.sync_api import expect

from tests.browser.classroom import PROJECTOR, Room
from tests.browser.reading import PHONE, choose_file, expect_step, press, type_code
from tests.browser.tour import access_faults
from tests.classroom.puzzling import OPTIONS, first_guess_in, guessing

# The parts of the projector's vote that are off the screen, or outside the box that scales them.
MISPLACED = """() =>
  [...document.querySelectorAll(".scene-vote > *, .scene-vote :is(.board, .qr, .outcome)")]
  .filter((part) => {
    const { top, bottom, right } = part.getBoundingClientRect();
    const box = (part.closest(".scaled") ?? part.closest("main")).getBoundingClientRect();
    return top < box.top - 1 || bottom > box.bottom + 1 || right > box.right + 1;
  })"""


def guess(phone, code):
    phone.get_by_role("toolbar", name="Keypad").wait_for()
    type_code(phone, code)


def test_from_a_set_of_puzzles_to_a_vote_on_the_projector(new_page, own_server, expected_errors):
    expected_errors.append("status of 403")  # A newcomer's phone is told that it is in no class.
    with httpx.Client(base_url=own_server.url, trust_env=False, verify=False, timeout=60) as api:
        room = Room(own_server, api)
        events, [ada] = room.new_class(new_page, "Ada")
        path = events.removesuffix("/events")
        teacher = room.open(new_page, f"{path}/assignments", viewport=PROJECTOR)
        press(teacher, "New assignment")
        teacher.locator("[name=game][value=hitblow]").check()
        for name, value in OPTIONS.items():
            teacher.locator(f"[name={name}]").fill(str(value))
        teacher.get_by_label("Solve puzzles").check()
        teacher.locator("[name=theme][value=only-one-fits]").check(timeout=60_000)
        teacher.get_by_label("Number of puzzles").fill("2")
        assert access_faults(teacher) == []
        press(teacher, "Save")
        teacher.get_by_role("link", name="Who has done it").click()
        expect(teacher.get_by_role("row", name="Ada")).to_be_visible()
        puzzle = room.get(teacher.url.removeprefix(room.url) + "/1", room.teacher)
    [right], wrong = puzzle["solution"]["best"], first_guess_in(puzzle)

    ada.get_by_role("link", name="Assignments").click()
    with ada.expect_response("**/api/classes/*/puzzles/*/1") as disguised:
        ada.get_by_role("link", name="Solve").click()
    guess(ada, first_guess_in(disguised.value.json()))
    expect(ada.locator("[data-outcome=wrong]")).to_be_visible()
    assert access_faults(ada) == []
    ada.go_back()

    teacher.reload()
    expect(teacher.get_by_role("row", name="Ada")).to_contain_text(f"Missed {wrong}")
    assert access_faults(teacher) == []
    press(teacher.get_by_role("row", name="Puzzle 1"), "Let the class vote")
    with teacher.expect_response("**/api/classes/*/votes/*") as vote:
        press(teacher.get_by_role("dialog"), "Let the class vote")
    ada.get_by_role("link", name="Join the vote").click()
    for move in wrong, right:
        guess(ada, move)
        expect(ada.locator(".ballot")).to_contain_text(f"Your vote: {move}")
    ben = new_page(base_url=room.url, viewport=PHONE)
    ben.goto(vote.value.json()["share"]["url"])
    ben.get_by_role("textbox").fill("Ben")
    press(ben, "Join the class")
    guess(ben, wrong)
    expect(teacher.locator(".turnout")).to_have_text("Voted: 2 of 2")
    teacher.wait_for_function(f"({MISPLACED})().length === 0")
    assert access_faults(teacher, ada) == []

    teacher.keyboard.press("PageDown")
    expect(teacher.locator(".bars [data-mark]")).to_have_text([f"✓ {right}1", f"✗ {wrong}1"])
    expect(ada.locator("[data-outcome=right]")).to_be_visible()
    expect(ben.locator("[data-outcome=wrong]")).to_be_visible()
    teacher.wait_for_function(f"({MISPLACED})().length === 0")
    assert "Ada" not in teacher.locator("main").inner_text()
    assert access_faults(teacher, ada) == []

    teacher.goto("/replay")
    choose_file(teacher, guessing("123", "231", "123").encode())
    teacher.get_by_role("slider").fill("1")
    expect_step(teacher, 1)
    press(teacher, "Use in class")
    expect(teacher.get_by_role("dialog")).to_contain_text("cannot be marked")
    assert access_faults(teacher) == []
    press(teacher, "Let the class vote")
    expect(teacher.get_by_role("heading", name="What would you play here?")).to_be_visible()
    teacher.keyboard.press("Space")
    for page in teacher, ada, ben:  # One that is still fetching the vote would find it gone.
        expect(page.get_by_role("heading", name="The coach would play")).to_be_visible()
    press(teacher, "End the vote")
    expect_step(teacher, 1)
    teacher.get_by_role("slider").fill("2")
    press(teacher, "Use in class")
    press(teacher, "Assign")
    expect(teacher.get_by_role("article")).to_contain_text("Find the best move in a position")
