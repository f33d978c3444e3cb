"""A whole lesson, taught through the pages alone, with a game that the server loads from a file.

It is taught in Russian, and each screen is also checked for English, overflow and WCAG 2.2 AA.
The game is rock, paper, scissors with a feather that always loses, so no mark depends on luck.
"""

import csv
import re
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from facedown.i18n import _, labelled, use_language
from tests.browser.classroom import PROJECTOR, Screens, choose, fill, follow, press
from tests.browser.reading import PHONE, expect_state
from tests.browser.serving import Server
from tests.browser.tour import SIZES

GAME = Path(__file__).parents[1] / "coach" / "matrix_game.py"
ADA, BEN, IDLE, GUEST = "Ада Байрон", "<b>Борис</b>", "=1+1", "Гостья"
CLASS_LIST = f"Номер зачётки;ФИО\r\n007;{ADA}\r\n008;{BEN}\r\n009;{IDLE}\r\n"
# The game's own words, addresses, slips' codes, and the names of time zones, encodings and formats.
UNTRANSLATED = re.compile(
    r"(?i)rock|paper|scissors|feather|matrix|stake|fault|none|unlisted|crash|hands"
    r"|http|\w/\w|(\w{4}-){3}|\.ods|\.csv|excel|windows|shift"
)


class Lesson(Screens):
    def __init__(self, server, new_page, folder):
        super().__init__(folder, UNTRANSLATED)
        self.server, self._new_page = server, new_page
        self.teacher = self.device(SIZES["desktop"])

    def device(self, viewport):
        page = self._new_page(base_url=self.server.url, locale="ru", viewport=viewport)
        page.set_default_timeout(30_000)
        return page

    def become_the_first_teacher(self):
        page = self.teacher
        page.goto(self.server.teacher_link())
        self.see(page, "first-teacher", "[type=password]")
        fill(page, "Your name, as students will see it", "Мария Петровна")
        fill(page, "An id to sign in with", "12345")
        for label in ("New password", "Repeat the new one"):
            fill(page, label, "felt and brass")
        press(page, "Create the account")
        fill(page, "Name of the class", "Автоматы")
        self.see(page, "classes", ".pair")
        press(page, "Create the class")

    def import_the_class(self):
        page = self.teacher
        page.locator("#roster").wait_for()
        self.join_link = page.locator(".joining .address").inner_text()
        file = {"name": "class.csv", "mimeType": "text/csv", "buffer": CLASS_LIST.encode("cp1251")}
        page.locator("input[type=file]").set_input_files(file)
        self.see(page, "preview", "dialog tbody tr")
        expect(page.locator("dialog tbody th")).to_have_text([ADA, BEN, IDLE])
        press(page, "Add to the class")
        expect(page.locator("#roster tbody tr")).to_have_count(3)
        self.see(page, "students", "#roster")

    def hand_out_slips(self):
        """Returns each student's link, as the slip's QR code has it."""
        page = self.teacher
        follow(page, "Sign-in slips")
        press(page, "Make slips")
        self.see(page, "slips", ".slips li")
        return {
            slip.locator("h3").inner_text(): "#".join(
                slip.locator(part).inner_text() for part in (".address", ".join-code")
            )
            for slip in page.locator(".slips li").all()
        }

    def set_an_assignment(self):
        page = self.teacher
        follow(page, "Assignments")
        press(page, "New assignment")
        choose(page, game="matrix_game", kind="loss")
        page.fill("[name=games]", "1")
        page.fill("[name=title]", "Без пера")
        expect(page.locator("[name=loss]")).not_to_have_value("")
        self.see(page, "new-assignment", "dialog form")
        press(page, "Save")
        expect(page.locator("dialog")).to_have_count(0)
        self.see(page, "assignments", ".assignment")

    def sign_in(self, link):
        phone = self.device(PHONE)
        phone.goto(link)
        self.see(phone, "slip", "main form")
        press(phone.locator("main"), "Sign in")
        return phone

    def do_the_assignment(self, phone, move):
        self.see(phone, "home", ".assignment")
        press(phone.locator(".assignment"), "Play")
        play(phone, move)
        expect_state(phone, "over")
        phone.goto("/")
        expect(phone.locator(".judged-games")).to_contain_text(_("Loss a move"), timeout=60_000)

    def join_as_a_guest(self):
        phone = self.device(PHONE)
        phone.goto(self.join_link)
        fill(phone, "What should others call you?", GUEST)
        self.see(phone, "join", "main form")
        phone.keyboard.press("Enter")
        self.see(phone, "waiting", ".event-waiting")
        phone.close()

    def start_an_event(self, *phones):
        page = self.teacher
        for phone in phones:
            follow(phone, "All assignments")
            follow(phone, "Live event")
        follow(page, "Live event")
        for name in (ADA, BEN):
            expect(page.locator(".present")).to_contain_text(name)
        expect(page.locator(".present")).not_to_contain_text(GUEST)
        choose(page, game="matrix_game")
        page.select_option("[name=clock]", "300")
        self.see(page, "new-event", ".start-event")
        with page.context.expect_page() as opened:
            follow(page, "Open the projector")
        projector = opened.value
        projector.set_viewport_size(PROJECTOR)
        self.see(projector, "projector-arrivals", ".scene-arrivals li")
        press(page, "Start the event")
        return projector

    def play_through_a_crash(self, ada, ben, projector):
        for phone in (ada, ben):
            expect_state(phone, "your-turn")
            press(phone, "Take a break")  # So that they are not paired again.
            phone.get_by_role("button", name=_("I am back")).wait_for()
        self.see(ada, "event-table", ".event-strip")
        self.see(self.teacher, "event", ".panel.event")
        play(ada, "rock")
        expect_state(ada, "waiting")
        self.see(projector, "projector-live", ".scene-live .board")
        assert "rock" not in projector.content()

        self.server.kill()
        self.server.start()
        ben.reload()
        play(ben, "feather")
        expect_state(ada, "over")  # Her page has reconnected, and her hidden move was kept.

    def end_the_event(self, ada, projector):
        press(self.teacher, "End now")
        press(self.teacher.get_by_role("dialog"), "End now")
        expect(projector.locator(".podium .step-1")).to_contain_text(ADA)
        projector.locator(".mistake").wait_for(timeout=60_000)
        press(projector, "Show the answer")
        expect(projector.locator(".mistake .said")).to_have_text("feather")
        self.see(projector, "projector-podium", ".mistake .judged")
        scale = projector.locator(".scaled > div").evaluate("board => board.style.scale")
        assert float(scale) > 0.8  # Smaller type could not be read across a room.
        self.see(ada, "event-over", ".pair.event")

    def discuss_the_commonest_mistake(self):
        page = self.teacher
        follow(page, "Overview")
        self.see(page, "overview", ".common-mistakes a")
        expect(page.locator(".common-mistakes h3").first).to_contain_text("feather")
        games = page.get_by_role("row").filter(has_text=BEN).get_by_role("cell")
        expect(games.nth(1)).to_have_text("2")
        follow(page.locator(".common-mistakes li").first, "Show an example")
        page.locator(".mistake .board > *").first.wait_for()
        page.keyboard.press("Space")
        self.see(page, "mistake", ".judged")
        expect(page.locator(".judged .said")).to_have_text("feather")
        assert not re.search("Ада|Борис", page.content())
        follow(page, "Overview")
        page.get_by_role("link", name=BEN).click()
        self.see(page, "student", "tbody tr")

    def download_the_gradebook(self):
        """Returns the rows of the workbook, and those of the CSV file."""
        page = self.teacher
        follow(page, "Gradebook")
        self.see(page, "gradebook", ".gradebook")
        for suffix, label in {"xlsx": "Download xlsx", "csv": "Download CSV"}.items():
            with page.expect_download() as download:
                press(page, label)
            download.value.save_as(self.folder / f"book.{suffix}")
        sheet = openpyxl.load_workbook(self.folder / "book.xlsx").active
        assert "f" not in {cell.data_type for row in sheet for cell in row}
        with (self.folder / "book.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(sheet.values), list(csv.reader(file))


def play(phone, move):
    expect_state(phone, "your-turn")
    phone.locator(f".board button[value={move}]").click()


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, [GAME]) as running, use_language("ru"):
        yield running


@pytest.mark.timeout(
    400
)  # Five browser pages and two starts of a server are slow on a busy machine.
def test_a_whole_lesson(server, new_page, expected_errors, tmp_path):
    expected_errors.append("ERR_CONNECTION_(REFUSED|RESET)|ERR_EMPTY_RESPONSE|WebSocket connection")
    lesson = Lesson(server, new_page, tmp_path)
    lesson.become_the_first_teacher()
    lesson.import_the_class()
    slips = lesson.hand_out_slips()
    assert set(slips) == {ADA, BEN, IDLE}
    lesson.set_an_assignment()
    lesson.join_as_a_guest()
    ada, ben = lesson.sign_in(slips[ADA]), lesson.sign_in(slips[BEN])
    lesson.do_the_assignment(ada, "rock")
    lesson.do_the_assignment(ben, "feather")
    projector = lesson.start_an_event(ada, ben)
    lesson.play_through_a_crash(ada, ben, projector)
    lesson.end_the_event(ada, projector)
    lesson.discuss_the_commonest_mistake()

    (header, *rows), (same_header, *lines) = lesson.download_the_gradebook()
    assert list(header) == same_header
    assert header[3] == labelled("Без пера", _("Done"))
    # Done and the games that count, and then the event's points and place.
    assert set(rows) == {
        ("007", ADA, None, 1, 1, 2, 1),
        ("008", BEN, None, 0, 0, 0, 2),
        ("009", IDLE, None, 0, 0, None, None),
        (None, GUEST, _("yes"), 0, 0, None, None),
    }
    assert ["007", ADA, "", "1", "1", "2", "1"] in lines
    assert ["009", f"'{IDLE}", "", "0", "0", "", ""] in lines
    assert not lesson.faults, "\n".join(lesson.faults)
