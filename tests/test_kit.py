"""The kit's examples run, and its reference is complete."""

import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

from facedown import kit

PACKAGE = Path(kit.__file__).parents[1]
REFERENCE = (Path(__file__).parents[1] / "docs/kit.md").read_text("utf-8")


def module_name(file):
    return ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


WITH_EXAMPLES = [module_name(x) for x in sorted(PACKAGE.rglob("*.py")) if b">>> " in x.read_bytes()]
PUBLIC = ["facedown.kit", *map(module_name, sorted(PACKAGE.glob("kit/[!_]*.py")))]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_a_docstrings_examples_give_what_they_show(name):
    failed, tried = doctest.testmod(import_module(name))
    assert tried
    assert not failed


@pytest.mark.parametrize("name", PUBLIC)
def test_every_public_name_is_in_the_reference(name):
    code = " ".join(re.findall("`+([^`]+)`+", REFERENCE))
    assert not {name.rpartition(".")[2], *import_module(name).__all__} - set(
        re.findall(r"\w+", code)
    )
