import httpx
from playwright.sync_api import expect

from tests.browser.meeting import sit_at

SMALL = {"size": 6, "fleet": [3, 2, 1]}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def cell(page, name, board=".placing"):
    return page.locator(f"{board} [data-cell={name}]")


def button(page, name):
    return page.get_by_role("button", name=name)


def settled(page):
    main = page.wait_for_selector("main[data-state]:not([data-state=waiting])")
    return main.get_attribute("data-state")


def expect_ships(page, cells, board=".placing"):
    page.wait_for_function(
        """([board, wanted]) => wanted === [...document.querySelectorAll(
            `${board} [data-state=ship]`)].map((cell) => cell.dataset.cell).join(" ")""",
        arg=[board, cells],
    )
    settled(page)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, source, target):
    page.mouse.move(*centre(source))
    page.mouse.down()
    page.mouse.move(*centre(target), steps=4)
    page.mouse.up()


def confirm_random_fleet(page):
    button(page, "Random").click()
    button(page, "Confirm fleet").click()
    expect(page.locator(".placing")).to_have_count(0)


def shoot(page, name):
    step = page.locator("main").get_attribute("data-step")
    cell(page, name, ".target").click()
    expect(page.locator("main")).not_to_have_attribute("data-step", step)


def test_a_game_is_played_to_its_end_by_clicks(page, open_table):
    open_table(page, "seabattle", SMALL)
    cell(page, "A1").click()
    button(page, "Rotate").click()
    cell(page, "A3").click()
    cell(page, "F6").click()
    expect_ships(page, "A1 B1 C1 A3 A4 F6")
    button(page, "Confirm fleet").click()
    expect_ships(page, "A1 B1 C1 A3 A4 F6", ".own")
    expect(page.locator(".target .chart .ship")).to_have_count(0)

    while settled(page) != "over":
        shoot(page, page.locator(".target [data-state=open]").first.get_attribute("data-cell"))
    expect(page.locator("#result")).to_be_visible()
    expect(page.locator(".target .chart .ship")).to_have_count(3)
    expect(page.locator(".fleet-panel .count", has_text="0 ships left")).to_have_count(1)


def test_the_preview_says_why_a_place_is_illegal(page, open_table):
    open_table(page, "seabattle", SMALL)
    cell(page, "E1").hover()
    expect(page.locator(".verdict")).to_contain_text("run off the board")
    cell(page, "A1").click()
    expect_ships(page, "A1 B1 C1")
    cell(page, "D2").click()
    expect(page.locator(".verdict")).to_contain_text("D2-E2 would touch A1-C1")
    expect(page.locator(".ghost.illegal")).to_have_count(1)
    cell(page, "A3").click()
    expect_ships(page, "A1 B1 C1 A3 B3")
    button(page, "Take back").click()
    expect_ships(page, "A1 B1 C1")
    cell(page, "B1").click()
    expect_ships(page, "")


def test_ships_are_dragged_in_and_moved_and_return_from_a_bad_drop(page, open_table):
    open_table(page, "seabattle", SMALL)
    drag(page, button(page, "Ships of length 2"), cell(page, "A1"))
    expect_ships(page, "A1 B1")
    drag(page, button(page, "Ships of length 3"), cell(page, "A3"))
    expect_ships(page, "A1 B1 A3 B3 C3")
    drag(page, cell(page, "C3"), cell(page, "F5"))  # It is held by its stern.
    expect_ships(page, "A1 B1 D5 E5 F5")
    drag(page, cell(page, "A1"), cell(page, "C4"))
    cell(page, "F1").click()
    expect_ships(page, "A1 B1 F1 D5 E5 F5")


def test_a_finger_taps_and_drags_on_a_phone(new_page, open_table):
    page = new_page(**PHONE)
    open_table(page, "seabattle")
    cell(page, "A1").tap()
    expect_ships(page, "A1 B1 C1 D1")

    screen = page.context.new_cdp_session(page)
    for kind, names in [("Start", ["A1"]), ("Move", ["B3"]), ("Move", ["C5"]), ("End", [])]:
        points = [dict(zip("xy", centre(cell(page, name)), strict=True)) for name in names]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect_ships(page, "C5 D5 E5 F5")

    assert page.evaluate("document.documentElement.scrollWidth") == 360
    confirm_random_fleet(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert cell(page, "A1", ".target").bounding_box()["width"] >= 24


def test_the_keyboard_places_and_shoots(page, open_table):
    open_table(page, "seabattle", SMALL)
    cell(page, "A1").focus()
    for key in ("r", "ArrowRight", "Enter", "End", "Enter", "PageDown", "Space"):
        page.keyboard.press(key)
    expect_ships(page, "B1 F1 B2 F2 B3 F6")
    button(page, "Confirm fleet").press("Enter")
    expect(page.locator(".target.armed")).to_be_visible()
    settled(page)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(cell(page, "A2", ".target")).not_to_have_attribute("data-state", "open")
    expect(cell(page, "A2", ".target")).to_be_focused()


def test_two_friends_see_a_sinking_and_the_empty_water_but_no_hidden_ship(page, open_table):
    open_table(page, "seabattle", {"size": 5, "fleet": [1, 1]}, opponent="friend")
    for first, second in (("C3", "E5"), ("A1", "E1")):
        page.locator("#take-screen").click()
        expect_ships(page, "")
        cell(page, first).click()
        cell(page, second).click()
        button(page, "Confirm fleet").click()
    page.locator("#take-screen").click()
    expect_ships(page, "C3 E5", ".battle")
    shoot(page, "A1")
    expect(cell(page, "A1", ".target")).to_have_accessible_name("A1: sunk (last shot)")
    expect(cell(page, "B2", ".target")).to_have_accessible_name("B2: known to be empty")
    expect(page.locator(".target .count")).to_have_text("1 ship left")


def test_a_draft_survives_a_restart_but_a_cleared_one_stays_clear(
    new_page, own_server, expected_errors
):
    expected_errors.append("WebSocket|ERR_CONNECTION")
    with httpx.Client(base_url=f"{own_server.url}/api", trust_env=False) as api:
        token = api.post("/guests", json={"name": "Ada"}).json()["token"]
        api.headers["Authorization"] = f"Bearer {token}"
        table = api.post("/tables", json={"game": "seabattle", "opponent": "classic"}).json()["id"]
    page = new_page(base_url=own_server.url)
    sit_at(page, own_server.url, table, token)
    cell(page, "B2").click()
    expect_ships(page, "B2 C2 D2 E2")

    own_server.kill()
    own_server.start()
    page.reload()
    expect_ships(page, "B2 C2 D2 E2")

    button(page, "Clear").click()
    expect_ships(page, "")
    page.reload()
    cell(page, "A9").click()
    expect_ships(page, "A9 B9 C9 D9")
