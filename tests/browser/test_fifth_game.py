from playwright.sync_api import expect

from tests.browser.serving import Server
from tests.fifth_game import install_fifth_game


def test_the_guides_game_is_played_by_clicks(new_page, tmp_path, monkeypatch):
    install_fifth_game(tmp_path, monkeypatch)
    with Server(tmp_path) as server:
        page = new_page(base_url=server.url)
        page.goto("/")
        page.get_by_role("button", name="Play Which Hand?").click()
        settled = "main[data-state=your-turn], main[data-state=over]"
        while page.wait_for_selector(settled).get_attribute("data-state") != "over":
            page.get_by_role("button", name="Left").click()
        expect(page.locator("#result")).to_contain_text("Rounds won")
        expect(page.get_by_role("link", name="Review")).to_have_count(0)
        page.goto("/paper")
        expect(page.locator(".which a")).to_have_count(4)
        page.close()
