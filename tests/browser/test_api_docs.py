import httpx
from playwright.sync_api import expect


def test_every_route_and_schema_has_a_card_and_every_link_a_target(page, server):
    described = httpx.get(f"{server}/openapi.json", trust_env=False).json()
    page.goto("/docs")
    expect(page.get_by_role("heading", level=1)).to_have_text("HTTP API")
    shown = {" ".join(text.split()[:2]) for text in page.locator("h3").all_text_contents()}
    routes = {f"{how.upper()} {path}" for path, ways in described["paths"].items() for how in ways}
    assert shown >= routes | set(described["components"]["schemas"]) | {"WS /api/tables/{id}/ws"}
    targets = page.locator("a[href^='#']").evaluate_all("all => all.map(a => a.hash.slice(1))")
    assert set(targets) <= set(page.locator("[id]").evaluate_all("all => all.map(x => x.id)"))


def test_a_bot_writer_can_read_a_move_and_its_reply_on_a_phone(new_page):
    page = new_page(viewport={"width": 360, "height": 700})
    page.goto("/docs")
    move = page.locator(".route", has_text="/api/tables/{id}/moves")
    expect(move).to_contain_text("with a token")
    expect(move.locator("dt")).to_have_text(["move", "turn"])
    move.get_by_role("link", name="Table").click()
    table = page.locator("#schema-Table")
    expect(table.locator("h3")).to_be_in_viewport()
    expect(table).to_contain_text("string[] | null")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_browser_runs_no_script_that_is_put_into_a_page(page, expected_errors):
    expected_errors.append("Content Security Policy")
    page.goto("/docs")
    ran = page.evaluate(
        """() => {
            const script = document.createElement("script");
            script.textContent = "window.ran = true";
            document.body.append(script);
            return Boolean(window.ran);
        }"""
    )
    assert not ran
