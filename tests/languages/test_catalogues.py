"""`./dev words`, and the loading of what it writes."""

import gettext

import pytest
from babel import Locale

from facedown.i18n import catalogues as loading
from tools.words.catalogues import PLURAL_RULES, faults_of, read, write
from tools.words.sources import extract, unmarked_in_tables

PYTHON = """
_("Hello, {name}.")
ngettext("{count} card", "{count} cards", n)
pgettext("a card", "Play")
W_("help"), W_("hint")
"""
JAVASCRIPT = """
// _(a comment)
const text = `${[1].map((x) => `${_("Nested " + 'deep')}`)} ${_(`Bare`)}`;
"""
RUSSIAN = {
    (None, "Hello, {name}."): ["Привет, {name}."],
    (None, "{count} card"): ["{count} карта", "{count} карты", "{count} карт"],
    ("a card", "Play"): ["Сыграть"],
    ("typed words", "help"): ["помощь"],
    ("typed words", "hint"): ["совет"],
    (None, "Nested deep"): ["Глубоко"],
    (None, "Bare"): ["Просто"],
}


@pytest.fixture
def messages(tmp_path):
    (tmp_path / "a.py").write_text(PYTHON)
    (tmp_path / "b.js").write_text(JAVASCRIPT)
    found, faults = extract(tmp_path)
    assert (list(found), faults) == (list(RUSSIAN), [])
    return found


@pytest.fixture
def file(tmp_path, messages):
    assert write(tmp_path / "ru.po", messages, RUSSIAN) == 0
    return tmp_path / "ru.po"


def spoil(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def test_a_whole_catalogue_has_no_faults_and_an_update_keeps_it(file, messages):
    before = file.read_bytes()
    assert list(faults_of(file, messages)) == []
    write(file, messages, read(file))
    assert file.read_bytes() == before
    assert b"#: a.py\n" in before


@pytest.mark.parametrize(
    ("old", "new", "faults"),
    [
        ('"Просто"', '""', ["untranslated"]),
        ('msgid "Bare"', '#, fuzzy\nmsgid "Bare"', ["fuzzy"]),
        ('msgid "Bare"', 'msgid "Gone"', ["unused", "missing"]),
        ("#: b.js", '#~ msgid "Old"\n#~ msgstr "Старое"\n\n#: b.js', ["obsolete"]),
        ("Привет, {name}", "Привет, {имя}", ["placeholders"]),
        ("Привет, {name}", "Привет, {name}}", ["placeholders"]),
        ("{count} карта", "одна карта", ["placeholders"]),
        ('msgstr[2] "{count} карт"', "", ["plural"]),
        ("n%10==1", "n==1", ["the"]),
        ("совет", "Помощь", ["clash"]),
    ],
)
def test_the_check_fails_on_each_kind_of_fault(file, messages, old, new, faults):
    spoil(file, old, new)
    assert [fault.split()[0].strip(":") for fault in faults_of(file, messages)] == faults


def test_an_update_drops_what_is_unused_or_fuzzy(file, messages):
    spoil(file, 'msgid "Bare"', 'msgid "Bar"')
    spoil(file, 'msgid "Nested', '#, fuzzy\nmsgid "Nested')
    assert write(file, messages, read(file)) == 2
    assert "Просто" not in file.read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("c.py", '_(f"Hello, {name}.")'),
        ("c.py", '_("Hello, {}.".format(name))'),
        ("c.py", '_("Hello, " + name)'),
        ("c.py", '_("Yes" if sure else "No")'),
        ("c.py", "N_(label)"),
        ("c.py", 'ngettext("a card", many, n)'),
        ("c.js", "_(`Hello, ${name}.`)"),
        ("c.js", '_("Hello, " + name)'),
        ("c.js", "[..._(label)]"),
        ("c.html", "<title>Facedown</title><p>Hello</p>"),
    ],
)
def test_a_message_that_cannot_be_extracted_is_a_fault(tmp_path, name, source):
    (tmp_path / name).write_text(source)
    (fault,) = extract(tmp_path)[1]
    assert fault.startswith(name)


def test_a_table_whose_words_are_unmarked_is_a_fault():
    assert "'the mover draws' is in a table, and is not marked with N_" in unmarked_in_tables({})


@pytest.mark.parametrize("language", PLURAL_RULES)
def test_the_plural_rules_agree_with_unicodes(tmp_path, messages, language):
    count, rule = PLURAL_RULES[language]
    pairs = {(gettext.c2py(rule)(n), Locale(language).plural_form(n)) for n in range(300)}
    assert len(pairs) == len(dict(pairs)) == count
    write(tmp_path / f"{language}.po", messages, {})
    assert (tmp_path / f"{language}.po").read_text("utf-8").count("msgstr[") == count


@pytest.mark.parametrize("read_only", [False, True])
def test_a_catalogue_is_compiled_once_until_it_changes(file, monkeypatch, tmp_path, read_only):
    monkeypatch.setenv("FACEDOWN_HOME", str(tmp_path / "home"))
    if read_only:
        (tmp_path / "__pycache__").touch()  # Permissions would not stop root.
    assert loading.load(file).ngettext("{count} card", "", 22) == "{count} карты"
    with monkeypatch.context() as patch:
        patch.delattr(loading, "read_finished")
        assert loading.load(file).gettext("Bare") == "Просто"
    spoil(file, "Просто", "Легко")
    assert loading.load(file).gettext("Bare") == "Легко"
    (compiled,) = tmp_path.rglob("*.mo")
    compiled.write_bytes(compiled.read_bytes()[:30])
    assert loading.load(file).gettext("Bare") == "Легко"


def test_an_unfinished_plural_stays_english(file):
    spoil(file, '"{count} карты"', '""')
    assert loading.load(file).ngettext("{count} card", "{count} cards", 5) == "{count} cards"
