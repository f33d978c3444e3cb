import ast
import re
from pathlib import Path

import pytest

import facedown
from facedown import registry
from facedown.engine.match import Match
from facedown.engine.record import ChanceOutcome, Move
from facedown.i18n import use_language
from facedown.inspector.log import read_log

ARTICLE_AND_PLACEHOLDER = re.compile(r"(?<![\w{])[Aa]n? \{\w+\}")


def texts(file):
    source = file.read_text("utf-8")
    if file.suffix == ".js":
        return re.findall(r'"[^"\n]*"', source)
    constants = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    return [node.value for node in constants if isinstance(node.value, str)]


def test_no_article_stands_before_a_placeholder():
    """Whether it is "a" or "an" would depend on the value: "a 10 in 45 chance", "an 11 in 45"."""
    package = Path(facedown.__file__).parent
    files = [*package.rglob("*.py"), *package.rglob("*.js")]
    assert [x for file in files for x in texts(file) if ARTICLE_AND_PLACEHOLDER.search(x)] == []


@pytest.mark.parametrize(("language", "name"), [("en", "Dwarf"), ("ru", "Гном"), ("ca", "Nan")])
@pytest.mark.parametrize(
    ("entries", "word"),
    [([Move(0, "fight"), ChanceOutcome("foe Nan")], "foe"), ([Move(0, "fight Nan")], "fight")],
)
def test_the_log_names_an_adversary_in_the_readers_language(language, name, entries, word):
    match = Match(registry.open_game("arena", {}), trace=[])
    for entry in entries:
        match.replay(entry)
    with use_language(language):
        assert read_log(match, 0)[-1].title.endswith(f"{word} {name}")
