"""A teacher sets assignments, a student does one on a phone, and the marks reach the gradebook."""

import httpx
from playwright.sync_api import expect

from tests.browser.reading import confirm, expect_state, press, scrolls_sideways, type_code

PHONE = {"width": 360, "height": 740}
TITLE = "<img src=x onerror=alert(1)>"
ENTER = """async ([path, body]) => {
  await (await import("/static/lib/identity.js")).enterAccount(path, body);
}"""
JOIN = """async (code) => {
  const identity = await import("/static/lib/identity.js");
  const { post } = await import("/static/lib/api.js");
  await identity.nameGuest("Ada");
  await post(`/join-codes/${code}`, await identity.tokenFor());
  await identity.refreshStanding();
}"""


def open_class(page, server):
    """Makes the page's owner the first teacher. Returns their new class."""
    secret = server.teacher_link().partition("#")[2]
    account = {"secret": secret, "name": "Tess", "student_id": "tess", "password": "long enough"}
    page.goto("/")
    page.evaluate(ENTER, ["/teachers", account])
    token = page.evaluate("import('/static/lib/identity.js').then((x) => x.tokenFor())")
    headers = {"Authorization": f"Bearer {token}"}
    with httpx.Client(base_url=server.url, headers=headers, trust_env=False, verify=False) as api:
        made = api.post("/api/classes", json={"name": "Automata", "time_zone": "Europe/Madrid"})
        return api.post(f"/api/classes/{made.json()['id']}/join-code").json()


def test_an_assignment_from_the_form_to_the_gradebook(new_page, own_server):
    teacher = new_page(base_url=own_server.url, timezone_id="Europe/Madrid")
    student = new_page(base_url=own_server.url, timezone_id="Asia/Tokyo", viewport=PHONE)
    taught = open_class(teacher, own_server)
    asked = []
    student.on("request", lambda request: asked.append(request.url))
    student.goto("/")
    expect(student.locator(".game-card").first).to_be_visible()
    assert not [url for url in asked if "assignments" in url]
    student.evaluate(JOIN, taught["join_code"])

    teacher.goto(f"/classes/{taught['id']}/assignments")
    press(teacher, "New assignment")
    teacher.get_by_label("Play with a low loss").check()
    expect(teacher.get_by_label("Highest loss a move")).to_have_value("2.5")
    press(teacher, "Save")
    expect(teacher.get_by_role("article")).to_contain_text(
        "each with a loss a move of at most 2.5%"
    )
    press(teacher, "New assignment")
    teacher.locator("[name=game][value=hitblow]").check()
    teacher.locator("[name=tries]").fill("1")
    teacher.get_by_label("Play a shared deal").check()
    expect(teacher.get_by_label("Either seat")).to_be_hidden()
    teacher.get_by_label("Title").fill(TITLE)
    teacher.keyboard.press("Enter")
    expect(teacher.get_by_role("article", name=TITLE)).to_contain_text("0 of 1 done")

    student.reload()
    press(student, "Assignments to do: 2")
    deal = student.get_by_role("article", name=TITLE)
    expect(deal).to_contain_text("(Europe/Madrid), which is")
    assert not scrolls_sideways(student)
    press(deal, "Play")
    expect(student.get_by_role("toolbar", name="Keypad")).to_be_visible()
    type_code(student, "1234")
    expect_state(student, "over")
    student.goto("/")
    expect(deal).to_contain_text("This game counts.")
    expect(deal.locator(".badge")).to_have_text("Done")
    expect(deal.get_by_role("button", name="Play")).to_have_count(0)

    teacher.get_by_role("article", name=TITLE).get_by_role("link").click()
    expect(teacher.get_by_role("row", name="Ada")).to_contain_text("Opens at the deadline")
    press(teacher, "Edit assignment")
    teacher.get_by_label("Title").fill("Week 1")
    press(teacher, "Save")
    expect(teacher.get_by_role("article", name="Week 1")).to_be_visible()

    teacher.get_by_role("link", name="Gradebook").click()
    expect(teacher.get_by_role("columnheader", name="Week 1: Result")).to_be_visible()
    with teacher.expect_download() as saved:
        press(teacher, "Download CSV")
    assert saved.value.suggested_filename == "Gradebook-Automata.csv"
    assert ",Ada,yes," in saved.value.path().read_text(encoding="utf-8")
    teacher.go_back()
    confirm(teacher, "Delete assignment")
    expect(teacher.get_by_role("heading", name="Open assignments")).to_be_visible()
    expect(teacher.get_by_role("article")).to_have_count(1)
