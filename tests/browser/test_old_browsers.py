"""The page works without what browsers have gained since 2022, and the lint keeps it so."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.reading import expect_state, press

ROOT = Path(__file__).parents[2]
FORGET_THE_NEW = """
delete AbortSignal.any;
delete Navigator.prototype.userActivation;
for (const name of ["with", "toReversed", "toSorted", "toSpliced"]) delete Array.prototype[name];
for (const name of Object.getOwnPropertyNames(Element.prototype)) {
  if (/^(aria[A-Z]|role$|checkVisibility)/.test(name)) delete Element.prototype[name];
}
"""
NEW_CSS = re.compile(r"(light-dark|color-mix|:has)\(")


def without_new_css(route):
    reply = route.fetch()
    route.fulfill(response=reply, body=NEW_CSS.sub(r"\1-unknown(", reply.text()))


@pytest.mark.parametrize(("theme", "sea"), [("light", "28, 98, 117"), ("dark", "18, 69, 89")])
def test_an_old_browser_opens_a_table_and_sees_the_sea(new_page, open_table, theme, sea):
    page = new_page(color_scheme=theme)
    page.add_init_script(FORGET_THE_NEW)
    page.route("**/*.css", without_new_css)
    open_table(page, "seabattle", {"size": 5, "fleet": [2, 1]})
    expect(page.get_by_role("button", name="Confirm fleet")).to_be_disabled()
    press(page, "Random")
    press(page, "Confirm fleet")
    expect_state(page, "your-turn", step=2)
    paints = page.locator(".target .chart, .target .chart *").evaluate_all(
        "(parts) => parts.map((part) => getComputedStyle(part).background).join()"
    )
    assert f"rgb({sea})" in paints


def test_the_lint_refuses_what_old_browsers_lack(tmp_path):
    faults = {
        "any.js": "export const signal = AbortSignal.any([]);",
        "aria.js": 'document.body.ariaLabel = "";',
        "syntax.js": "export const letters = /[\\p{L}--a]/v;",
        "behind.js": "export const after = /(?<=a)b/;",
        "colour.css": "a {\n  color: light-dark(#000, #fff);\n}",
        "variable.css": "a {\n  --sea: light-dark(#000, #fff);\n}",
        "nested.css": "a {\n  b {\n    color: red;\n  }\n}",
        "range.css": "@media (width < 1px) {\n}",
    }
    sound = {"old.js": "export const last = [1].at(-1);", "old.css": "a {\n  --sea: #000;\n}"}
    (tmp_path / "src").mkdir()
    for name, text in (faults | sound).items():
        (tmp_path / "src" / name).write_text(text)
    eslint = [shutil.which("node"), ROOT / "node_modules" / "eslint" / "bin" / "eslint.js"]
    command = [*eslint, "--config", ROOT / "eslint.config.js", "--format", "json", "src"]
    files = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)
    assert {Path(file["filePath"]).name for file in files if file["errorCount"]} == set(faults)
