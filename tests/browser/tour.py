"""Visits every screen, saves its picture, and lists what overflows or is still in English.

./dev run python -m tests.browser.tour FOLDER --language ru --size phone
"""

import argparse
import re
import sys
import tempfile
from functools import cache
from itertools import chain
from pathlib import Path

from playwright.sync_api import sync_playwright

from facedown.i18n import LANGUAGES
from tests.browser.conftest import AIMING
from tests.browser.reading import PHONE
from tests.browser.screens import Guide, enrol
from tests.browser.serving import Server
from tools.chromium import find_chromium

SIZES = {"phone": PHONE, "desktop": {"width": 1280, "height": 800}}
_AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_LOOKING = Path(__file__).with_name("looking.js").read_text("utf-8")
_WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Not in the standard, but they are how a screen reader's user finds their way.
_BEARINGS = ["landmark-one-main", "page-has-heading-one", "region", "skip-link", "empty-heading"]
_RUN_AXE = """async ([tags, extra]) => {
  const rules = Object.fromEntries(extra.map((id) => [id, { enabled: true }]));
  const how = { runOnly: tags, rules, resultTypes: ["violations"], preload: false };
  const { violations } = await axe.run(how);
  return violations.map(({ id, nodes: [first, ...others] }) =>
    `${id} at ${first.target} and ${others.length} more: ${first.failureSummary}`);
}"""
# Names, formats and notation, which are the same in every language.
_UNTRANSLATED = re.compile(
    r"(?a)\b(Facedown|Ada|Ben|Bo|(Open)?API|HTTP|CSV|xlsx|GET|POST|DELETE)\b"
)
_ENGLISH_AMONG_LATIN = r"(?i)\b(the|you|your|is|are|of|to|and|with|for|this|move|game|play)\b"
# A picture's width and greatest height on a contact sheet, and how many make a row and a sheet.
_SHEETS = {"phone": (360, 980, 5, 10), "desktop": (640, 480, 3, 12)}


def look(page, check):
    return page.evaluate(f"() => {{ const checks =\n{_LOOKING}\nreturn checks.{check}() }}")


def violations(page):
    """Of WCAG 2.2 AA, as axe-core finds them."""
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(_axe())
    return page.evaluate(_RUN_AXE, [_WCAG, _BEARINGS])


def access_faults(*pages):
    """What violates WCAG 2.2 AA or runs out of its box."""
    return [fault for page in pages for fault in violations(page) + look(page, "overflows")]


@cache
def _axe():
    if not _AXE.exists():
        raise FileNotFoundError("axe-core is missing. `./dev test` or `npm ci` installs it.")
    return _AXE.read_text("utf-8")


def still_english(page, language):
    english = re.compile(_ENGLISH_AMONG_LATIN if language == "ca" else "[A-Za-z][a-z]{2}")
    return [text for text in look(page, "words") if english.search(_UNTRANSLATED.sub("", text))]


def findings(page, wishes):
    found = look(page, "overflows")
    if wishes.language != "en":
        found += [f"English? {text[:100]}" for text in still_english(page, wishes.language)]
    if wishes.doubled:
        found += [f"doubled, {fault}" for fault in look(page, "doubledOverflows")]
    return found + (violations(page) if wishes.axe else [])


def save_contact_sheets(page, pictures, size):
    width, height, columns, most = _SHEETS[size]
    style = (
        f"body {{ display: grid; grid: auto / repeat({columns}, {width}px); gap: 8px }}"
        f"div {{ max-height: {height}px; overflow: hidden }} img {{ width: 100% }}"
    )
    page.set_viewport_size({"width": columns * (width + 8) + 8, "height": 100})
    for number, start in enumerate(range(0, len(pictures), most), 1):
        tiles = [f"<div>{x.stem}<img src='{x.name}'></div>" for x in pictures[start : start + most]]
        sheet = pictures[0].with_name(f"sheet-{number}.html")
        sheet.write_text(f"<!doctype html><style>{style}</style>{''.join(tiles)}", "utf-8")
        page.goto(sheet.as_uri())
        page.screenshot(path=sheet.with_suffix(".png"), full_page=True)


def tour(browser, url, scratch, wishes):
    """Returns how many things it has found."""
    page = browser.new_page(
        base_url=url, locale=wishes.language, color_scheme=wishes.theme, reduced_motion="reduce"
    )
    page.set_default_timeout(120_000)  # An expert may have to compile.
    page.add_init_script(path=AIMING)
    guide = Guide(page, url, scratch, wishes.language)
    pictures, count = {size: [] for size in wishes.size}, 0
    for name in chain.from_iterable(map(guide.walk, wishes.legs)):
        for size, taken in pictures.items():
            page.set_viewport_size(SIZES[size])
            taken.append(wishes.folder.resolve() / f"{wishes.language}-{size}" / f"{name}.png")
            page.screenshot(path=taken[-1], full_page=not page.query_selector("dialog[open]"))
            for finding in findings(page, wishes):
                print(f"{name}, {size}: {finding}", flush=True)
                count += 1
    for size, taken in pictures.items():
        save_contact_sheets(page, taken, size)
    return count


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, help="gets a folder for each language and size")
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    parser.add_argument("--size", choices=SIZES, nargs="+", default=list(SIZES))
    parser.add_argument("--theme", choices=("light", "dark"), default="light")
    parser.add_argument("--legs", choices=Guide.LEGS, nargs="+", default=Guide.LEGS)
    parser.add_argument("--doubled", action="store_true", help="also try texts twice as long")
    parser.add_argument("--axe", action="store_true", help="also list violations of WCAG 2.2 AA")
    wishes = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        enrol(Path(scratch))
        with Server(Path(scratch)) as server:
            browser = playwright.chromium.launch(executable_path=find_chromium())
            return 1 if tour(browser, server.url, Path(scratch), wishes) else 0


if __name__ == "__main__":
    sys.exit(main())
