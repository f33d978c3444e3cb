"""Every screen of the page, one after another, in any language."""

import subprocess
import sys

import httpx

from facedown.engine.record import Move
from facedown.i18n import _, use_language
from facedown.replays.export import export_page
from facedown.tournaments.report import write_report
from tests.replays.films import record_of
from tests.tournaments.test_report import held_in

PASSWORD = "felt and brass"
FLEET = "A1-D1 F1-H1 A3-C3 E3-F3 H3-I3 A5-B5 D5 F5 H5 J5"
# A game's options, and the moves that lead to each of its phases, as a seat and its move.
PHASES = {
    "seabattle": (
        {},
        {"placing": [], "battle": [(0, FLEET), (1, FLEET), (0, "A1"), (0, "D5"), (0, "J9")]},
    ),
    "hitblow": (
        {"mode": "race"},
        {"setting": [], "guessing": [(0, "1234"), (1, "4629"), (0, "4267")]},
    ),
    "pigtail": ({}, {"opening": [], "holding": [(0, "draw"), (1, "draw")] * 6 + [(0, "draw")]}),
    "arena": (
        {},
        {"choosing": [], "fighting": [(0, "fight Troll"), (0, "defend"), (1, "defend")]},
    ),
}
REPLIES = {"seabattle": "J9", "hitblow": "1356", "pigtail": "draw"}
BLUNDER = (Move(1, "4690"), *(Move(0, guess) for guess in ("1235", "4678", "5321", "4690")))
_GO = "async (path) => (await import('/static/shell/router.js')).go(path)"
_TOKEN = "import('/static/lib/identity.js').then((x) => x.tokenFor())"
_SIT = "async ([id, tokens]) => (await import('/static/lib/identity.js')).sitAt(id, tokens)"


def enrol(folder):
    """Makes the account that the tour signs in to, before its server starts."""
    (folder / "class.csv").write_text(f"student_id,name,password\n001,Ada,{PASSWORD}")
    command = [sys.executable, "-m", "facedown", "users", "import", "class.csv"]
    command += ["--db", "sqlite:///tables.db"]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


class Guide:
    """Each of the `LEGS` yields a screen's name whenever the page shows one, and stands alone."""

    LEGS = ("rooms", *PHASES, "replays", "practice", "files")

    def __init__(self, page, url, folder, language="en", *, by_touch=False):
        self.page, self._url, self._folder, self._language = page, url, folder, language
        self._by_touch, self._tokens = by_touch, []

    def walk(self, leg):
        self._tokens = [self._post("/guests", None, name=name)["token"] for name in ("Ada", "Ben")]
        self._load("/", ".game-list")
        self.page.evaluate("localStorage.clear()")
        return self._game(leg) if leg in PHASES else getattr(self, f"_{leg}")()

    def _rooms(self):
        page = self.page
        full, free = self._table("pigtail"), self._table("seabattle", joined=False, clock=60)
        self._go("/history", ".empty")
        yield "history-empty"
        self._go("/online", ".rows li")
        yield "lobby"
        self._go(f"/join/{free}", ".invitation")
        yield "invitation"
        self._go(f"/play/{full}", "main[data-step]")
        yield "watching"
        self._sit(free, self._tokens[:1], ".qr")
        yield "waiting-room"
        self._sit(self._table("hitblow"), self._tokens, "#pass-screen")
        yield "pass-screen"
        self._go("/play/nowhere", ".error-page")
        yield "no-such-table"
        self._go("/account", ".account")
        yield "sign-in"
        page.fill("[autocomplete=username]", "001")
        page.fill("[type=password]", PASSWORD)
        self._press("Sign in", ".game-list")
        self._go("/account", ".account")
        yield "account"
        self._press("Sign out", "[autocomplete=nickname]")

    def _game(self, game):
        page, (options, phases) = self.page, PHASES[game]
        self._poke(f"[data-game={game}] .icon-sliders")
        self._poke(f"[name=opponent][value={'online' if game == 'seabattle' else 'friend'}]")
        yield f"{game}-set-up"
        table = self._table(game, options=options, hints=True, clock=300)
        self._sit(table, self._tokens[:1], "main[data-state=your-turn]")
        for phase, moves in phases.items():
            self._play(table, moves)
            yield f"{game}-{phase}"
        if game in REPLIES:
            self._play(table, [(1, REPLIES[game])])
        page.wait_for_selector("main[data-state=your-turn]")
        if game == "hitblow":
            self._poke(".keypad .primary")
            page.wait_for_selector("#refusal:not(:empty)")
            yield "refusal"
        for step in (1, 2, 3):
            self._poke("#ask-hint")
            page.wait_for_selector(f"#hint > ol > li:nth-child({step})")
        yield f"{game}-hint"
        if game == "pigtail":
            yield from self._dialogs()
        self._play(table, [(1, "resign")])
        page.wait_for_selector("#result")
        yield f"{game}-result"
        self._go(f"/paper/{game}", "#advice[data-state]")
        yield f"{game}-paper"

    def _dialogs(self):
        for name, label in {"rules": "Rules", "resign": "Resign", "hand-over": "Hand over"}.items():
            self._press(label, "body > dialog[open]")
            yield name
            self.page.keyboard.press("Escape")
        self._press("Inspector", ".viewport svg")
        yield "inspector"
        self._poke(".enlarge")
        self._poke(".views [value=table]")
        self.page.wait_for_selector(".viewport table")
        yield "inspector-table"
        self.page.keyboard.press("Escape")
        self._press("Inspector", "#inspector", state="hidden")

    def _replays(self):
        page = self.page
        self._tokens[0] = page.evaluate(_TOKEN)
        self._table("arena")
        table = self._table("hitblow")
        self._play(table, BLUNDER, watched=False)
        self._go("/", ".unfinished li")
        yield "home"
        self._go("/history", ".rows li")
        yield "history"
        self._go("/progress", ".trend")
        yield "progress"
        self._go("/paper", ".which")
        yield "paper"
        self._go("/replay", ".drop-zone")
        yield "open-a-record"
        self._go(f"/replay/{table}", "main[data-step]")
        self._poke(".icon-last")
        yield "viewer"
        self._press("Automata", ".viewport svg")
        yield "viewer-automata"
        self._press("Review", ".moments")
        self._poke(".moments button")
        page.wait_for_selector(".judged")
        yield "review"
        self._press("Try again", ".playable")
        page.keyboard.type("4690\n")
        page.wait_for_selector(".judged + .judged")
        yield "retry"
        self._press("Moves", ".moves")
        self._press("Play on from here", "body > dialog[open]")
        yield "play-on"

    def _practice(self):
        page = self.page
        self._go("/tutorial/hitblow", "[data-marked]")
        yield "guided-minute"
        self._go("/puzzles", "a[href*='/puzzles/hitblow']")
        yield "puzzles"
        self._poke("a[href*='/puzzles/hitblow']")
        page.wait_for_selector(".puzzle .playable")
        yield "puzzle"
        self._press("Show the answer", ".right-moves")
        yield "puzzle-answer"
        self._go("/mistakes", ".due-note")
        yield "mistakes"
        self._go("/daily", ".challenges")
        yield "daily"
        self._poke("#daily-hitblow")
        page.wait_for_selector("main[data-state=your-turn]")
        table = page.url.rpartition("/")[2]
        self._tokens[0] = page.evaluate(_TOKEN)
        self._play(table, [(0, "resign")])
        page.wait_for_selector(".daily-result table")
        yield "daily-result"
        self._poke(".daily-result a[href^='/daily/']")
        page.wait_for_selector("main table")
        yield "days-table"

    def _files(self):
        folder = self._folder / "report"
        folder.mkdir()
        with use_language(self._language):
            saved = export_page(record_of("hitblow", {}, *BLUNDER))
            write_report(held_in(folder), folder)
        (folder / "saved.html").write_text(saved, "utf-8")
        self._load((folder / "saved.html").as_uri(), "main[data-step]")
        yield "saved-replay"
        self._load((folder / "index.html").as_uri(), "h1")
        yield "tournament-report"

    def _load(self, address, ready):
        self.page.goto(address)
        self.page.wait_for_selector(ready)

    def _go(self, path, ready):
        self.page.evaluate(_GO, path)
        self.page.wait_for_selector(ready)

    def _sit(self, table, tokens, ready):
        self.page.evaluate(_SIT, [table, tokens])
        self._go(f"/play/{table}", ready)

    def _poke(self, target):
        found = self.page.locator(target).first if isinstance(target, str) else target
        found.tap() if self._by_touch else found.click()

    def _press(self, english, ready, state="visible"):
        with use_language(self._language):
            self._poke(self.page.get_by_role("button", name=_(english), exact=True))
        self.page.wait_for_selector(ready, state=state)

    def _table(self, game, *, joined=True, **wishes):
        table = self._post("/tables", self._tokens[0], game=game, **wishes)["id"]
        if joined:
            self._post(f"/tables/{table}/join", self._tokens[1])
        return table

    def _play(self, table, moves, *, watched=True):
        step = 0
        for seat, move, *_rest in moves:
            token = self._tokens[seat]
            turn = self._ask("GET", f"/tables/{table}", token)["turn"]
            step = self._post(f"/tables/{table}/moves", token, move=move, turn=turn)["step"]
        if watched and moves:
            self.page.wait_for_selector(f"main[data-step='{step}']")

    def _post(self, path, token, **body):
        return self._ask("POST", path, token, json=body)

    def _ask(self, method, path, token, **body):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        reply = _CLIENT.request(method, f"{self._url}/api{path}", headers=headers, **body)
        assert reply.is_success, reply.text
        return reply.json()


_CLIENT = httpx.Client(
    trust_env=False, timeout=60, limits=httpx.Limits(max_keepalive_connections=0)
)
