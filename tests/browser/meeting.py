"""How two browsers come to one table."""

from playwright.sync_api import expect

from tests.browser.reading import expect_state, press

NAME = "What should others call you?"


def host(page, title, name="Ada", *, private=False, clock="No clock", hints=False, **options):
    """Opens a table from the lobby, and returns its link. A name of None is one not asked for."""
    page.goto("/online")
    press(page, f"Open a table of {title}")
    form = page.get_by_role("dialog")
    if name:
        form.get_by_label(NAME).fill(name)
    form.get_by_label("Private" if private else "Public").check()
    form.locator("[name=clock]").select_option(label=clock)
    form.get_by_label("Allow hints").set_checked(hints)
    for option, value in options.items():
        form.locator(f"[name={option}]").fill(str(value))
    press(form, "Play")
    expect_state(page, "gathering")
    return page.get_by_label("Link to this table").input_value()


def join(page, link, name="Ben"):
    page.goto(link)
    page.get_by_label(NAME).fill(name)
    press(page, "Join")
    expect(page.locator(".board")).to_be_visible()


def sit_at(page, server, table, *tokens):
    """Opens a table that was made through the API."""
    blank = f"{server}/blank"  # Any page of this origin reaches its storage.
    content = '<link rel="icon" href="data:,">'
    page.route(blank, lambda route: route.fulfill(content_type="text/html", body=content), times=1)
    page.goto(blank)
    page.evaluate(
        "async ([id, tokens]) => (await import('/static/lib/identity.js')).sitAt(id, tokens)",
        [table, list(tokens)],
    )
    page.goto(f"{server}/play/{table}")
