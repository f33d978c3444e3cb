"""What the classroom's browser tests share: a class made by the API, and checks of its screens."""

import json

from facedown.i18n import _
from tests.browser.reading import PHONE
from tests.browser.tour import SIZES, access_faults, look, still_english

PROJECTOR = {"width": 1280, "height": 720}
SCREENS = ((1280, 720), (1920, 1080), (1024, 768))
NAMES = (
    "<img src=x onerror=alert(1)>",
    "Maria del Carmen Fernández-Villaverde",
    "Александра Преображенская",
    "佐々木 美咲",
    "Li Wei",
)
# The parts of the projector that are off the screen, cut off, too small to read, or overlap.
MISPLACED = """() => {
  const parts = [...document.querySelectorAll(`.standings li, .scene > header > :not(p), .qr,
    .join-card p, .featured > *, .podium .names, .podium .block, .stage-controls .button`)];
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const faulty = parts.filter((part, at) => {
    const { left, top, right, bottom } = boxes[at];
    const spills = part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight;
    const name = part.querySelector(".who bdi");
    return (
      left < 0 || top < 0 || right > innerWidth || bottom > innerHeight ||
      boxes.some((other, index) => index !== at && meet(boxes[at], other)) ||
      (name && (spills || parseFloat(getComputedStyle(name).fontSize) < 12))
    );
  });
  const { scrollWidth, scrollHeight } = document.documentElement;
  const scrolls = scrollWidth > innerWidth || scrollHeight > innerHeight;
  return [...faulty.map((part) => part.outerHTML.slice(0, 200)), ...(scrolls ? ["scrolls"] : [])];
}"""
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Room:
    """A server with a teacher. Each test has a class of its own there."""

    def __init__(self, server, api):
        self.url, self._api = server.url, api
        account = {"name": "Tess", "student_id": "tess", "password": "long enough"}
        secret = server.teacher_link().partition("#")[2]
        self.teacher = self.post("/teachers", None, secret=secret, **account)

    def post(self, path, person, **body):
        return self._ask("POST", path, person, json=body)

    def get(self, path, person):
        return self._ask("GET", path, person)

    def upload(self, path, person, name, text):
        return self._ask("POST", path, person, files={"files": (name, text.encode())})

    def _ask(self, method, path, person, **content):
        headers = {"Authorization": f"Bearer {person['token']}"} if person else {}
        reply = self._api.request(method, f"/api{path}", headers=headers, **content)
        return reply.raise_for_status().json()

    def new_class(self, new_page, *names):
        """Returns the path of its events, and a waiting phone for each student."""
        made = self.post("/classes", self.teacher, name="Automata", time_zone="Europe/Madrid")
        path = f"/classes/{made['id']}"
        code = self.post(f"{path}/join-code", self.teacher)["join_code"]
        phones = []
        for name in names:
            guest = self.post("/guests", None, name=name)
            self.post(f"/join-codes/{code}", guest)
            stored = {"guests": [{"name": None, "token": guest["token"]}], "name": name}
            phones.append(self.open(new_page, f"{path}/events", stored, viewport=PHONE))
        return f"{path}/events", phones

    def open(self, new_page, path, stored=None, **options):
        """A page with this in its storage, or else the teacher's."""
        items = (stored or {"account": self.teacher}).items()
        storage = [{"name": f"facedown.{key}", "value": json.dumps(value)} for key, value in items]
        state = {"origins": [{"origin": self.url, "localStorage": storage}]}
        page = new_page(base_url=self.url, storage_state=state, **options)
        page.goto(path)
        return page


class Screens:
    """Collects English, overflow and violations of WCAG 2.2 AA on screens that are in Russian."""

    def __init__(self, folder, untranslated):
        self.folder, self._untranslated, self.faults = folder, untranslated, []

    def see(self, page, name, ready):
        """Checks a screen at its own size and on a phone."""
        page.locator(ready).first.wait_for()
        size = page.viewport_size
        found = access_faults(page)
        english = still_english(page, "ru")
        found += [f"English? {x}" for x in english if not self._untranslated.search(x)]
        self._note(page, name, found)
        if size == SIZES["desktop"]:
            page.set_viewport_size(PHONE)
            self._note(page, f"{name}-phone", look(page, "overflows"))
            page.set_viewport_size(size)

    def _note(self, page, name, faults):
        """A faulty screen is saved for whoever debugs."""
        if faults:
            page.screenshot(path=self.folder / f"{name}.png", full_page=True)
        self.faults += [f"{name}: {fault}" for fault in faults]


def check_every_screen(projector):
    for width, height in SCREENS:
        projector.set_viewport_size({"width": width, "height": height})
        projector.evaluate(TWO_FRAMES)
        assert projector.evaluate(MISPLACED) == []


def press(scope, english):
    scope.get_by_role("button", name=_(english), exact=True).click()


def follow(scope, english):
    scope.get_by_role("link", name=_(english), exact=True).click()


def fill(page, english, text):
    page.get_by_label(_(english)).first.fill(text)


def choose(page, **values):
    for name, value in values.items():
        page.locator(f"label:has([name={name}][value={value}])").click()
