"""A teacher fills a class and prints its slips, and students come in by a slip and by the code."""

from playwright.sync_api import expect

from tests.browser.tour import access_faults

MARKUP = "<img src=x onerror=alert(1)>"
LIST = f"Badge;Name;Login\nb1;{MARKUP};one\nb2;=1+1;two\n"
PHONE = {"width": 360, "height": 740}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def check(page):
    assert access_faults(page) == []


def become_teacher(page, link):
    page.goto(link)
    page.get_by_label("Your name").fill("Tess")
    page.get_by_label("An id to sign in with").fill("tess")
    for label in ("New password", "Repeat the new one"):
        page.get_by_label(label).fill("a long password")
    press(page, "Create the account")


def test_from_a_list_to_students_in_the_class(own_server, new_page):
    teacher = new_page(base_url=own_server.url, timezone_id="Asia/Tokyo", viewport=PHONE)
    become_teacher(teacher, own_server.teacher_link())
    expect(teacher.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    teacher.get_by_label("Name of the class").fill("Logic")
    press(teacher, "Create the class")

    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": LIST.encode()}
    teacher.locator("input[type=file]").set_input_files(file)
    expect(teacher.locator("dialog tbody td:nth-child(2)")).to_have_text(["one", "two"])
    teacher.get_by_label("Column of student ids").select_option("Badge")
    expect(teacher.locator("dialog tbody td:nth-child(2)")).to_have_text(["b1", "b2"])
    check(teacher)
    press(teacher, "Add to the class")
    expect(teacher.locator("#roster tbody bdi")).to_have_text([MARKUP, "=1+1"])
    join_link = teacher.locator(".joining .address").inner_text()

    press(teacher, "Type or paste names")
    teacher.locator("textarea").fill("b1, Eve\nb3, Cy")
    press(teacher, "Preview")
    expect(teacher.get_by_text(f"Left out: this id belongs to {MARKUP}")).to_be_visible()
    press(teacher, "Add to the class")
    expect(teacher.locator("#roster tbody bdi")).to_have_text([MARKUP, "=1+1", "Cy"])
    check(teacher)

    teacher.get_by_role("link", name="Sign-in slips").click()
    press(teacher, "Make slips")
    expect(teacher.locator(".slips h3")).to_have_text([MARKUP, "=1+1", "Cy"])
    code = teacher.locator(".slips .join-code").last.inner_text()
    check(teacher)

    student = new_page(base_url=own_server.url, viewport=PHONE)
    student.goto(join_link.lower())
    student.get_by_label("What should others call you?").fill("Cy")
    press(student, "Join the class")
    expect(student.get_by_role("link", name="Live event")).to_be_visible()
    teacher.get_by_role("link", name="Students").click()
    expect(teacher.locator("#roster .guest-mark")).to_have_count(1)

    student.goto(f"/slip#{code}")
    press(student, "Sign in")
    expect(student).to_have_url(f"{own_server.url}/")
    teacher.reload()
    expect(teacher.locator("#roster tbody bdi")).to_have_count(3)

    press(teacher, "Manage Cy")
    with teacher.expect_download() as saved:
        press(teacher, "Export their data")
    assert saved.value.suggested_filename == "student-b3.zip"
    check(teacher)
    press(teacher, "Erase their data")
    press(teacher, "Erase for good")
    expect(teacher.locator("#roster tbody bdi")).to_have_text([MARKUP, "=1+1"])
