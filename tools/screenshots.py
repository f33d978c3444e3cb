"""Retakes the pictures in docs/pictures: `python -m tools.screenshots [NAME...]`.

Each picture is a function that plays a game through the API, opens it in Chromium and returns an
image. The server's clock and random numbers are fixed, so the same positions come up every time.
"""

import argparse
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime
from io import BytesIO
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import uvicorn
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from facedown.db.connect import open_engine
from facedown.db.database import Database
from facedown.environment import Environment
from facedown.server.app import create_app
from facedown.server.hosting.rate_limits import Limits
from facedown.server.services import Services
from tools.chromium import find_chromium

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
WIDTH, HEIGHT = 1280, 800
SEED = 1
NOW = datetime(2026, 12, 1, 12, tzinfo=UTC).timestamp()
TIMEOUT_SECONDS = 180  # An expert may have to prepare first.
FLEET = "G1-J1 C4-C6 G5-I5 A2-B2 J7-J8 C10-D10 A8 E3 F8 H10"

Table = dict[str, Any]


class Player:
    """A new guest, with a browser page and the same token for the API."""

    def __init__(self, page: Page, api: httpx.Client) -> None:
        self.page, self._api = page, api
        self.random = Random(SEED)
        token = self._ask("POST", "/guests", name="Ada")["token"]
        api.headers["Authorization"] = f"Bearer {token}"
        page.goto("/static/index.html")
        page.evaluate(
            """async (token) => {
                const { remember } = await import("/static/lib/storage.js");
                remember("guests", [{ name: null, token }]);
                remember("name", "Ada");
            }""",
            token,
        )

    def start(self, game: str, opponent: str = "classic", **options: str) -> Table:
        wishes = {"game": game, "options": options, "opponent": opponent, "private": True}
        return self._own_turn(self._ask("POST", "/tables", **wishes))

    def move(self, table: Table, move: str) -> Table:
        path = f"/tables/{table['id']}/moves"
        return self._own_turn(self._ask("POST", path, move=move, turn=table["turn"]))

    def play(self, table: Table, choose: Callable[[Table], str], turns: int | None = None) -> Table:
        """Plays until the guest has had this many turns, or to the end."""
        while not table["result"] and table["turn"] != turns:
            table = self.move(table, choose(table))
        return table

    def hinted(self, table: Table) -> str:
        return str(self._ask("GET", f"/tables/{table['id']}/hint")["move"])

    def read(self, path: str) -> httpx.Response:
        return self._api.get(path).raise_for_status()

    def open(self, path: str, ready: str, *, dark: bool = False) -> None:
        self.page.emulate_media(color_scheme="dark" if dark else "light")
        self.page.goto(path)
        self.page.wait_for_selector(ready)

    def sit(self, table: Table, *, dark: bool = False) -> None:
        self.open(f"/play/{table['id']}", "main[data-state=your-turn]", dark=dark)

    def press(self, label: str) -> None:
        self.page.get_by_role("button", name=label, exact=True).click()

    def shot(self, selector: str | None = None, height: int = HEIGHT) -> Image.Image:
        """The top of the page, or one element."""
        self.page.mouse.move(0, 0)
        self.page.evaluate("scrollTo(0, 0)")
        self.page.wait_for_load_state("networkidle")
        if selector:
            png = self.page.locator(selector).screenshot()
        else:
            png = self.page.screenshot(clip={"x": 0, "y": 0, "width": WIDTH, "height": height})
        return Image.open(BytesIO(png)).convert("RGB")

    def _own_turn(self, table: Table) -> Table:
        while not table["result"] and table["seat"] not in table["to_move"]:
            self.page.wait_for_timeout(100)
            table = self._ask("GET", f"/tables/{table['id']}")
        return table

    def _ask(self, method: str, path: str, **body: Any) -> Table:
        reply = self._api.request(method, path, json=body or None)
        if not reply.is_success:
            raise RuntimeError(f"{method} {path}: {reply.text}")
        return dict(reply.json())


def next_shot(ada: Player, table: Table) -> str:
    """A cell beside a damaged ship if there is one, and otherwise any cell."""
    beside = [
        f"{chr(ord('A') + column + across)}{row + down + 1}"
        for row, marks in enumerate(table["view"]["target"])
        for column, mark in enumerate(marks)
        for across, down in ((-1, 0), (1, 0), (0, -1), (0, 1))
        if mark == "x"
    ]
    known_empty = table["view"]["fleets"][1]["empty"]
    cells = [cell for cell in table["legal"] if cell not in known_empty]
    return str(ada.random.choice([cell for cell in cells if cell in beside] or cells))


def sea_battle(ada: Player, turns: int | None) -> Table:
    return ada.play(ada.move(ada.start("seabattle"), FLEET), lambda x: next_shot(ada, x), turns)


def pigs_tail(ada: Player, turns: int | None) -> Table:
    return ada.play(ada.start("pigtail"), lambda x: str(ada.random.choice(x["legal"])), turns)


def hit_and_blow(ada: Player, careless: range, opponent: str = "classic") -> Table:
    """Follows the hints, except on the careless turns."""

    def choose(table: Table) -> str:
        if table["turn"] in careless:
            return "".join(ada.random.sample("0123456789", 4))
        return ada.hinted(table)

    return ada.play(ada.start("hitblow", opponent), choose)


def games(ada: Player) -> Image.Image:
    height = 728
    ada.open("/", ".game-card")
    shots = [ada.shot(height=height)]
    ada.sit(pigs_tail(ada, 12), dark=True)
    shots.append(ada.shot(height=height))
    ada.sit(sea_battle(ada, 30))
    shots.append(ada.shot(height=height))
    mastermind = ada.start("hitblow", preset="mastermind")
    ada.sit(ada.play(mastermind, lambda x: ("1122", "1344", "3526")[x["turn"]], 3))
    shots.append(ada.shot(height=height))

    width, height = WIDTH * 5 // 8, height * 5 // 8
    sheet = Image.new("RGB", (2 * width, 2 * height))
    for at, shot in enumerate(shots):
        sheet.paste(shot.resize((width, height)), (at % 2 * width, at // 2 * height))
    return sheet


def feedback(ada: Player) -> Image.Image:
    """A level stands in for the bot, since a starter's moves do not follow the seed."""
    match = f"match seabattle beginner classic --games 2 --judge 40 --seed {SEED} --out"
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "facedown", *match.split(), folder]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        ada.open(Path(folder, "a.html").as_uri(), ".move-card")
        ada.page.locator("#costliest").evaluate("(x) => (x.style.padding = '1rem')")
        return ada.shot("#costliest")


def hint(ada: Player) -> Image.Image:
    ada.sit(sea_battle(ada, 9))
    for step in (1, 2, 3):
        ada.page.click("#ask-hint")
        ada.page.wait_for_selector(f"#hint > ol > li:nth-child({step})")
    return ada.shot()


def inspector(ada: Player) -> Image.Image:
    table = sea_battle(ada, 6)
    ada.sit(table)
    ada.press("Inspector")
    ada.page.wait_for_selector(".log-step")
    ada.press("Pause")
    ada.play(table, lambda x: next_shot(ada, x), 8)
    ada.page.wait_for_selector("#queue li:nth-child(2)")
    ada.press("Step")
    ada.page.wait_for_selector(".viewport svg .taken")
    return ada.shot()


def mistake(ada: Player) -> Image.Image:
    """The class is stubbed, since the page needs only its name and a student's record."""
    table = f"/tables/{sea_battle(ada, None)['id']}"
    moves = [x for x in ada.read(f"{table}/review").json()["moves"] if x["seat"] == 0]
    step = next(x["step"] for x in moves if x["kind"] == "wrong-direction")
    record = ada.read(f"{table}/record").text
    ada.page.route("**/api/classes/c", lambda route: route.fulfill(json={"name": "Automata"}))
    ada.page.route("**/api/classes/c/games/t/record", lambda route: route.fulfill(body=record))
    ada.page.set_viewport_size({"width": WIDTH, "height": 720})
    ada.open(f"/classes/c/mistakes/t/{step}", ".mistake")
    ada.press("Show the answer")
    return ada.shot(height=720)


def paper(ada: Player) -> Image.Image:
    page = ada.page
    ada.open("/paper/hitblow", "#advice[data-state]")
    for number, (guess, hit, blow) in enumerate([("0123", 0, 0), ("4567", 1, 2), ("0124", 2, 2)]):
        page.get_by_label("Guess", exact=True).fill(guess)
        for name, answer in (("Hit", hit), ("Blow", blow)):
            page.get_by_role("group", name=name).get_by_label(str(answer)).check()
        ada.press("Add")
        page.wait_for_selector(f".entries li:nth-child({number + 1})")
    return ada.shot(height=580)


def progress(ada: Player) -> Image.Image:
    for slips in (10, 5, 3, 3):
        hit_and_blow(ada, range(slips), "beginner")
    for slips in (2, 0):
        hit_and_blow(ada, range(slips))
    ada.open("/progress", ".trend")
    ada.page.wait_for_selector(".busy-note:empty", state="attached")
    return ada.shot(".panel[data-game=hitblow]")


def retry(ada: Player) -> Image.Image:
    table = hit_and_blow(ada, range(2, 3))
    ada.open(f"/review/{table['id']}", ".judged", dark=True)
    better = ada.page.locator(".judged dd").first.inner_text()
    ada.press("Try again")
    ada.page.wait_for_selector(".playable .keypad")
    ada.page.keyboard.type(f"{better}\n")
    ada.page.wait_for_selector(".judged + .judged")
    return ada.shot()


def review(ada: Player) -> Image.Image:
    ada.open(f"/review/{pigs_tail(ada, None)['id']}", ".judged")
    return ada.shot()


def viewer(ada: Player) -> Image.Image:
    ada.open(f"/replay/{sea_battle(ada, None)['id']}", "main[data-step]")
    ada.page.get_by_role("slider").fill("52")
    ada.page.get_by_role("slider").blur()
    ada.page.wait_for_selector("main[data-step='52']")
    return ada.shot()


PICTURES = {
    x.__name__: x
    for x in (feedback, games, hint, inspector, mistake, paper, progress, retry, review, viewer)
}


@contextmanager
def seeded_server(seeds: Random) -> Iterator[str]:
    """Serves an empty database, and yields the address. All its randomness comes from `seeds`."""
    ticks = count()  # The date is fixed, but games must still end in order.
    environment = Environment(
        now=lambda: NOW + next(ticks) / 1000,
        luck=lambda: Random(seeds.random()),
        choices=lambda: Random(seeds.random()),
    )
    with (
        TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as listener,
        ThreadPoolExecutor(1) as thread,
    ):
        app = create_app(Services(Database(open_engine(f"sqlite:///{folder}/db")), environment))
        app.state.limits = Limits(rate=0)
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
        thread.submit(server.run, [listener])
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True


def main() -> None:
    parser = argparse.ArgumentParser(description="Retake the pictures in docs/pictures.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(PICTURES))
    names = parser.parse_args().names or list(PICTURES)
    if unknown := [name for name in names if name not in PICTURES]:
        parser.error(f"there is no picture {unknown[0]}; choose from {', '.join(PICTURES)}")

    seeds = Random()
    with seeded_server(seeds) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        for name in names:
            seeds.seed(SEED)  # So that a picture does not depend on those taken before it.
            page = browser.new_page(
                base_url=url,
                viewport={"width": WIDTH, "height": HEIGHT},
                reduced_motion="reduce",
                locale="en-GB",
                timezone_id="UTC",
            )
            page.set_default_timeout(1000 * TIMEOUT_SECONDS)
            api = httpx.Client(base_url=f"{url}/api", timeout=TIMEOUT_SECONDS, trust_env=False)
            with page, api:
                image = PICTURES[name](Player(page, api))
            # A palette makes the file about a third of the size.
            small = image.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
            small.save(FOLDER / f"{name}.png", optimize=True)
            print(FOLDER / f"{name}.png", flush=True)


if __name__ == "__main__":
    main()
