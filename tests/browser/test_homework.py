"""Bot homework through the pages, from the teacher's form to the ladder, across a server's kill.

It is done in Russian, and each screen is also checked for English, overflow and WCAG 2.2 AA.
The game is rock, paper, scissors with a feather that always loses, so no order depends on luck.
"""

import re
from functools import partial
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from facedown.i18n import _, use_language
from tests.browser.classroom import (
    NAMES,
    PROJECTOR,
    Room,
    Screens,
    check_every_screen,
    choose,
    follow,
    press,
)
from tests.browser.reading import MARKUP, expect_state
from tests.browser.serving import Server
from tests.browser.tour import SIZES

GAME = Path(__file__).parents[1] / "coach" / "matrix_game.py"
ADA, BEN = "Ада Байрон", "<b>Борис</b>"
FILE = "<i>бот.py"
BROKEN = f"print('{MARKUP}'\n"
PLAYS = "import sys\nfor line in sys.stdin:\n    print('{}', flush=True)\n"
# The game's own words, and the names of programming languages, files, errors, zones and people.
UNTRANSLATED = re.compile(
    r"(?i)rock|paper|scissors|feather|matrix|stake|fault|none|unlisted|crash|hands"
    r"|python|java|\.py|improve|error|\w/\w|Tess|Maria|Li Wei"
)
ASKS_BEFORE_CLOSING = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
ASK_NOW = "dispatchEvent(new Event('online'))"  # An idle page asks the server only seldom.
GO = "async (path) => (await import('/static/shell/router.js')).go(path)"
WORK_MS = 120_000  # Workers run at low priority, so a busy machine keeps them waiting.


class Homework(Screens):
    def __init__(self, server, room, new_page, folder):
        super().__init__(folder, UNTRANSLATED)
        self.server, self.room, self._new_page = server, room, new_page
        made = room.post("/classes", room.teacher, name="Автоматы", time_zone="UTC")
        self.path = f"/classes/{made['id']}"
        if obstacle := room.get(f"{self.path}/bot-support", room.teacher)["obstacle"]:
            pytest.skip(obstacle)
        self.teacher = room.open(new_page, f"{self.path}/assignments", locale="ru")

    def read_what_the_server_lacks(self):
        page = self.teacher
        support = self.room.get(f"{self.path}/bot-support", self.room.teacher)
        python, *others = support["languages"]
        no_tools = {"languages": [python, *(x | {"missing": MARKUP} for x in others)]}
        only_python = _("Students can write in {languages}.").format(languages="Python")
        for lack, notices in ({"obstacle": MARKUP}, [MARKUP]), (no_tools, [only_python, MARKUP]):
            page.route("**/bot-support", partial(answer, support | lack), times=1)
            press(page, "New assignment")
            choose(page, kind="bot")
            expect(page.locator(".bot-support p")).to_have_text(notices)
            page.keyboard.press("Escape")

    def set_the_assignment(self):
        """The ladder is off for now, since it would play through the whole test."""
        page = self.teacher
        press(page, "New assignment")
        choose(page, game="matrix_game", kind="bot")
        page.fill("[name=title]", "Без пера")
        expect(page.locator("[name=opponent]").first).to_be_hidden()
        page.fill("[name=move_seconds]", "9")
        page.uncheck("[name=ladder]")
        page.check("[name=own-grades]")
        page.locator(".thresholds input").nth(0).clear()  # An empty score must not pass for 0.
        expect(page.locator(".thresholds input:invalid")).to_have_count(1)
        page.locator(".thresholds input").nth(0).fill("32")
        page.locator(".thresholds input").nth(1).fill("77")
        self.see(page, "new-assignment", ".bot-support .note")
        page.route("**/assignments", with_few_games)
        press(page, "Save")
        follow(page, "Who has done it")
        page.unroute_all(behavior="ignoreErrors")
        page.locator(".class-bots").wait_for()
        self.address = page.url.removeprefix(self.server.url)

    def enrol(self, name):
        code = self.room.post(f"{self.path}/join-code", self.room.teacher)["join_code"]
        student = self.room.post("/guests", None, name=name)
        self.room.post(f"/join-codes/{code}", student)
        return student

    def open_the_assignment(self, student):
        stored = {"guests": [{"name": None, "token": student["token"]}]}
        page = self.room.open(self._new_page, f"{self.path}/assignments", stored, locale="ru")
        own = self.room.get(f"{self.address}/own", student)
        own["support"]["languages"][-1]["missing"] = MARKUP
        page.route("**/own", partial(answer, own), times=1)
        follow(page, "Upload a bot")
        return page

    def versions_of(self, student):
        return self.room.get(f"{self.address}/own", student)["versions"]

    def take_a_starter(self, page):
        choose(page, language="cpp")
        expect(page.locator(".starting .caution")).to_have_text(MARKUP)
        choose(page, language="py")
        with page.expect_download() as download:
            page.locator(".starting button").click()
        assert f"check-bot {GAME.name} " in download.value.path().read_text("utf-8")
        expect(page.locator(".starting .listing span").first).to_have_text(
            f"facedown check-bot {GAME.name} my_bot.py --move-time 9"
        )

    def upload_a_broken_bot(self, page):
        """The reply is lost on its way, so the page sends the file again."""

        def lose_the_reply(route):
            route.fetch()
            route.abort()

        page.route("**/versions", lose_the_reply, times=1)
        upload(page, BROKEN)
        expect(page.locator(".sending")).to_have_text(saved(1))
        expect(page.locator(".fault .listing").first).to_contain_text(MARKUP, timeout=WORK_MS)
        expect(page.locator(".fault")).to_contain_text("SyntaxError")
        expect(page.locator(".fault .refusal")).to_be_in_viewport()
        expect(page.locator(".version summary")).to_contain_text([FILE])

    def upload_through_a_kill(self, student, page):
        """One bot is being graded when the server dies, and another is sent while it is down."""
        for _tap in range(2):
            upload(page, PLAYS.format("feather"))
        expect(page.locator(".sending")).to_have_text(
            _("Nothing has changed since version {number}.").format(number=2)
        )
        # The page asks too seldom to catch the bot between its first graded games and its last.
        while not ((latest := self.versions_of(student)[0])["progress"] or latest["levels"]):
            page.wait_for_timeout(100)
        self.server.kill()
        upload(page, BROKEN)
        expect(page.locator(".sending")).to_have_text(
            _("The server does not answer. Keep this tab open, and your bot will be sent.")
        )
        assert page.evaluate(ASKS_BEFORE_CLOSING)
        expect(self.teacher.locator("#connection")).to_have_text(_("Reconnecting…"))
        self.server.start()
        expect(page.locator(".sending")).to_have_text(saved(3))
        assert not page.evaluate(ASKS_BEFORE_CLOSING)
        expect(page.locator(".bot-grade > header b")).to_have_text("0", timeout=WORK_MS)
        expect(self.teacher.locator("#connection")).to_be_empty()
        counting = _("Version {number} counts.").format(number=2)
        expect(self.teacher.get_by_role("row", name=ADA)).to_contain_text(counting)

    def copy_the_bot(self, student):
        self.room.upload(f"{self.address}/versions", student, FILE, PLAYS.format("feather"))
        expect(self.teacher.locator(".flags li")).to_contain_text(BEN, timeout=WORK_MS)
        expect(self.teacher.locator(".class-bots .badge.good")).to_be_visible(timeout=WORK_MS)

    def climb_the_ladder(self, student, page):
        press(self.teacher, "Edit assignment")
        self.teacher.check("[name=ladder]")
        press(self.teacher, "Save")
        self.teacher.locator("#ladder").wait_for()
        while not self.room.get(f"{self.address}/ladder", student)["played"]:
            page.wait_for_timeout(100)
        page.evaluate(ASK_NOW)
        own = page.locator(".standings .own a")
        own.focus()
        upload(page, PLAYS.format("rock"))
        expect(page.locator(".bot-grade > header b")).to_have_text("77", timeout=WORK_MS)
        page.locator(".bot-grade a").wait_for(timeout=WORK_MS)
        page.evaluate(ASK_NOW)
        expect(page.locator(".figures")).to_contain_text("▲", timeout=WORK_MS)
        expect(own).to_be_focused()
        page.locator("#ladder").click()
        bots = page.locator(".ladder.whole .standings li:not(.level)")
        expect(bots).to_have_count(2)
        expect(bots.first).to_have_class(re.compile("own"), timeout=WORK_MS)
        assert "Борис" not in page.content()

    def play_a_classmates_bot(self, page):
        page.locator(".standings li:not(.level, .own) a").click()
        press(page, "Play this bot")
        expect_state(page, "your-turn")
        page.locator(".board button[value=paper]").click()
        expect(page.locator("#result h2")).to_have_text(_("You win!"), timeout=WORK_MS)
        follow(page.locator("#result"), "Back to the ladder")

    def close_the_ladder(self, page):
        """Its games can still be replayed."""
        game = page.locator(".ladder-games a").first
        game.wait_for(timeout=WORK_MS)
        self.room.post(f"{self.path}/archive", self.room.teacher)
        game.click()
        page.locator("main.viewer .board > *").first.wait_for()
        page.go_back()
        expect(page.locator(".ladder-heading")).to_contain_text(_("Final standings"))
        self.see(page, "ladder", ".ladder-games")
        follow(page, "Back to the assignment")

    def read_the_results(self, page):
        page.locator(".fault").first.wait_for(state="attached")
        page.locator("details").evaluate_all("(all) => all.forEach((x) => (x.open = true))")
        self.see(page, "student", ".ladder .own")
        follow(page.locator(".version").first, "Watch its first game")
        expect(page.locator("main.viewer")).to_contain_text("rock")
        follow(page, "Back to the assignment")
        page.locator(".bot-grade a").click()
        expect(page.frame_locator("iframe").locator("body")).to_contain_text("77", timeout=WORK_MS)
        page.frame_locator("iframe").locator(".site-header").wait_for()  # Its scripts have run.
        assert page.frames[1].evaluate("origin") == "null"

    def project_a_whole_class(self):
        page = self.teacher
        page.set_viewport_size(PROJECTOR)
        page.evaluate(GO, f"{self.address}/ladder/projector")
        page.locator(".featured .board").wait_for()
        assert not re.search("Ада|Борис", page.content())
        page.keyboard.press("n")
        expect(page.locator(".standings")).to_contain_text(BEN)

        def with_the_crowd(route):
            ladder = route.fetch().json()
            levels = [x for x in ladder["standings"] if x["agent"]]
            route.fulfill(json=ladder | {"standings": crowd(levels, 60)})

        page.route("**/api/**/projector", with_the_crowd)
        page.evaluate(ASK_NOW)
        expect(page.locator(".standings li:not(.level)")).to_have_count(60)
        self.see(page, "projector", ".featured .board")
        check_every_screen(page)
        page.unroute_all(behavior="ignoreErrors")

    def look_as_the_teacher(self):
        page = self.teacher
        page.set_viewport_size(SIZES["desktop"])
        page.go_back()
        rows = page.locator(".class-bots tbody tr")
        page.locator(".class-bots thead button").nth(1).click()
        expect(rows.locator("th a")).to_have_text([BEN, ADA])
        self.see(page, "class", ".class-bots tbody tr")
        follow(rows.last, "Source code")
        expect(page.locator(".listing code")).to_have_text(PLAYS.format("rock"))
        follow(page, "Gradebook")
        expect(page.get_by_role("row", name=ADA)).to_contain_text("77")


def answer(reply, route):
    route.fulfill(json=reply)


def with_few_games(route):
    """The form leaves their number to the server, which plays so short a game hundreds of times."""
    assignment = route.request.post_data_json
    if assignment:
        assignment["task"]["games"] = 40
    route.continue_(post_data=assignment)


def upload(page, source):
    file = {"name": FILE, "mimeType": "text/x-python", "buffer": source.encode()}
    page.locator("input[multiple]").set_input_files(file)


def saved(number):
    return _("Version {number} is saved.").format(number=number)


def crowd(levels, count):
    """Standings with that many students among the levels."""
    bots = [
        levels[0] | {"id": str(at), "name": NAMES[at % len(NAMES)], "agent": None}
        for at in range(count)
    ]
    for at, level in enumerate(levels):
        bots.insert(at * count // len(levels), level)
    return [
        bot
        | {"rank": at + 1, "rating": 2000 - 15 * at, "low": 1930 - 15 * at, "high": 2070 - 15 * at}
        for at, bot in enumerate(bots)
    ]


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, [GAME]) as running, use_language("ru"):
        yield running


@pytest.fixture
def homework(server, new_page, tmp_path):
    with httpx.Client(base_url=server.url, trust_env=False, verify=False, timeout=30) as api:
        api.headers["Accept-Language"] = "ru"  # Nicknames are made in the language of joining.
        yield Homework(server, Room(server, api), new_page, tmp_path)


@pytest.mark.timeout(600)  # Two starts of a server and its workers are slow on a busy machine.
def test_a_broken_bot_is_mended_and_climbs_the_ladder(homework, expected_errors):
    expected_errors.append("ERR_CONNECTION_(REFUSED|RESET)|ERR_EMPTY_RESPONSE|ERR_FAILED")
    homework.read_what_the_server_lacks()
    homework.set_the_assignment()
    ada, ben = homework.enrol(ADA), homework.enrol(BEN)
    page = homework.open_the_assignment(ada)
    homework.take_a_starter(page)
    homework.upload_a_broken_bot(page)
    homework.upload_through_a_kill(ada, page)
    homework.copy_the_bot(ben)

    adas, bens = homework.versions_of(ada), homework.versions_of(ben)
    assert [version["number"] for version in adas] == [3, 2, 1]
    # The same bot had the same luck, so a game lost or counted twice would change an interval.
    assert adas[1]["levels"] == bens[0]["levels"] != []

    homework.climb_the_ladder(ada, page)
    homework.play_a_classmates_bot(page)
    homework.close_the_ladder(page)
    homework.read_the_results(page)
    page.context.close()
    homework.project_a_whole_class()
    homework.look_as_the_teacher()
    assert not homework.faults, "\n".join(homework.faults)
