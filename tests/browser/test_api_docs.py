"""Swagger UI at /docs. The fixtures fail a test on any console error, such as a blocked file."""

import httpx
import pytest
from playwright.sync_api import expect


def test_every_route_and_socket_is_shown_with_no_file_from_another_site(page, server):
    described = httpx.get(f"{server}/openapi.json", trust_env=False).json()
    routes = {(how.upper(), path) for path, ways in described["paths"].items() for how in ways}
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/docs")
    expect(page.locator(".opblock")).to_have_count(len(routes))
    methods = page.locator(".opblock-summary-method").all_text_contents()
    paths = page.locator("[data-path]").evaluate_all("all => all.map(x => x.dataset.path)")
    assert set(zip(methods, paths, strict=True)) == routes
    expect(page.locator(".info")).to_contain_text("/api/tables/{id}/ws")
    assert all(url.startswith((f"{server}/", "data:")) for url in requested)


def test_a_bot_writer_can_try_a_route_with_a_token(page, server):
    token = httpx.post(f"{server}/api/guests", json={"name": "Ada"}, trust_env=False).json()[
        "token"
    ]
    page.goto("/docs")
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill(token)
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".modal-ux").get_by_role("button", name="Close", exact=True).last.click()
    page.locator("[data-path='/api/me']").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"name": "Ada"')


@pytest.mark.parametrize("path", ["/", "/docs"])
def test_the_browser_runs_no_script_that_is_put_into_a_page(page, expected_errors, path):
    expected_errors.append("Content Security Policy")
    page.goto(path)
    ran = page.evaluate(
        """() => {
            const script = document.createElement("script");
            script.textContent = "window.ran = true";
            document.body.append(script);
            return Boolean(window.ran);
        }"""
    )
    assert not ran
