import json
import re
from base64 import b64decode

import pytest

from facedown import registry
from facedown.engine.record import Move
from facedown.replays.export import export_page
from tests.replays.films import record_of, unpack


def json_in(page, attribute):
    return json.loads(re.search(f"<script [^>]*{attribute}>(.*?)</script>", page)[1])


@pytest.mark.parametrize("game", registry.GAMES)
def test_a_page_holds_every_module_that_it_imports_and_names_no_other_file(game):
    page = export_page(record_of(game, {}))
    modules = json_in(page, '"importmap"')["imports"]
    code = "\n".join(b64decode(url.partition(",")[2]).decode() for url in modules.values())
    code = re.sub(r"/\*\*.*?\*/", "", code, flags=re.DOTALL)
    imported = set(re.findall(r'\bfrom "([^"]+)"', code))
    assert "facedown/inspector/inspector.js" in imported
    assert imported <= set(modules)
    style = re.search("<style>(.*)</style>", page, re.DOTALL)[1]
    assert not re.search(r'@import|url\((?!"?(data:|#))', style)
    assert "nesting.svg" in json_in(page, '"payload"')["diagrams"]


def test_a_page_holds_only_the_adversaries_that_its_record_meets():
    record = record_of("arena", {}, Move(0, "fight Troll"))
    bestiary, page = record.game.bestiary, export_page(record)
    portraits = {path for path in json_in(page, '"payload"')["art"] if "portraits" in path}
    assert portraits == {
        f"boards/arena/portraits/{name}.svg"
        for name in (bestiary.adventurer.portrait, bestiary["Troll"].portrait, "unknown")
    }
    named = [foe.name for foe in bestiary.adversaries if re.search(f'"{foe.name}"', page)]
    assert named == ["Troll"]


def test_a_name_cannot_close_the_element_that_holds_it():
    names = ("</script><script>alert(1)</script>", "<!-- {style} \\u003c \u2028")
    page = export_page(record_of("pigtail", {}, players=names))
    assert page.count("</script>") == page.count("<script") == 3
    assert "<!--" not in page
    assert unpack(json_in(page, '"payload"')["film"])["players"] == list(names)
