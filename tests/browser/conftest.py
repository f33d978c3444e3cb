"""A real server and a real Chromium. Each xdist worker has its own of both."""

import re
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.meeting import sit_at
from tests.browser.serving import Server
from tools.chromium import find_chromium

FRIENDS = ("Ada", "Ben")
# Generous, because a busy machine is slow and a passing test never waits this long.
PATIENCE_MS = 15_000
AIMING = Path(__file__).with_name("aiming.js")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running.url


@pytest.fixture
def own_server(tmp_path):
    """A server that the test may kill and start again."""
    with Server(tmp_path) as running:
        yield running


# Not for the whole session: while Playwright runs, no other test could start an event loop.
@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=find_chromium(),
            args=[
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                # A request to anywhere else then logs an error, which fails the test.
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                # These save a fifth of a page's loading. The last replaces Playwright's own list.
                "--disable-gpu",
                "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
            ],
        )
        yield chromium
        chromium.close()


@pytest.fixture
def expected_errors():
    """Patterns of console errors that are no fault: `expected_errors.append("status of 422")`.

    Chromium logs one for each refused fetch and each socket that fails to open.
    """
    return []


@pytest.fixture
def new_page(request, browser, server, expected_errors):
    """Opens a page in a fresh profile. A console error or a request elsewhere fails the test."""
    if "own_server" in request.fixturenames:
        request.getfixturevalue("own_server")  # So that it stops after the pages that call it.
    contexts, errors = [], []

    def new_page(**options):
        defaults = {
            "base_url": server,
            "viewport": {"width": 1280, "height": 800},
            "reduced_motion": "reduce",
            "locale": "en-GB",
        }
        context = browser.new_context(**defaults | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(path=AIMING)
        context.on("console", lambda line: line.type == "error" and errors.append(line.text))
        context.on(
            "weberror", lambda thrown: errors.append(thrown.error.stack or thrown.error.message)
        )
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert not [e for e in errors if not any(re.search(known, e) for known in expected_errors)]


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def open_table(server):
    """Seats Ada against an agent, or against Ben at the same screen, and returns the table's id.

    It returns once the board is drawn, or the pass screen if the game opens with a secret.
    """

    def post(path, token=None, **body):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        # There is no TLS here, and loading the certificates would take longer than the request.
        reply = httpx.post(
            f"{server}/api{path}", json=body, headers=headers, trust_env=False, verify=False
        )
        assert reply.is_success, reply.text
        return reply.json()

    def open_table(page, game, options=None, opponent="classic", seat=0):
        shared = opponent == "friend"
        tokens = [post("/guests", name=name)["token"] for name in FRIENDS[: 1 + shared]]
        table = post(
            "/tables",
            tokens[0],
            game=game,
            options=options or {},
            opponent="human" if shared else opponent,
            seat=seat,
            private=True,
        )["id"]
        if shared:
            post(f"/tables/{table}/join", tokens[1])
        sit_at(page, server, table, *(tokens[::-1] if seat else tokens))
        page.wait_for_selector("main[data-state]:not([data-state=waiting])")
        return table

    return open_table
