import io
import os
import stat
import zipfile
from random import Random

import pytest

from facedown.bots.submissions import archive as submissions_archive
from facedown.bots.submissions import read_submissions, unpacked

SOURCE = b"print('draw')\n"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.fixture
def read(tmp_path):
    folder = tmp_path / "class"
    folder.mkdir()

    def read(files, baselines=()):
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        return {x.bot.name: x for x in read_submissions(folder, folder / "out", baselines)}

    return read


def paths(submission):
    assert submission.refusal is None
    return sorted("/".join(file.path) for file in submission.bot.files)


def test_a_bot_is_named_after_its_file_folder_or_zip_file(read):
    files = {"ada.py": SOURCE, "李 明/x.py": SOURCE, "v1.2/x.py": SOURCE, "-x.PY": SOURCE}
    found = read(files | {"Jose\u0301 M.zip": zipped({"x.py": SOURCE})})
    assert list(found) == ["-x", "José M", "ada", "v1.2", "李 明"]
    assert all(paths(each) == ["bot.py"] for each in found.values())


def test_clutter_and_the_results_are_not_submissions(read):
    clutter = ["README.md", ".DS_Store", "._ada.py", "ada.py~", "Thumbs.db", "__pycache__/a.pyc"]
    assert list(read(dict.fromkeys([*clutter, "out/index.html", "ada.py"], SOURCE))) == ["ada"]


def test_a_zip_file_loses_its_wrapping_and_its_clutter(read):
    names = ["hw/main.py", "hw\\lib\\cards.py", "__MACOSX/hw/._main.py", "hw/.git/HEAD"]
    [found] = read({"ada.zip": zipped({"hw/": b"", **dict.fromkeys(names, SOURCE)})}).values()
    assert paths(found) == ["lib/cards.py", "main.py"]


def test_a_zip_file_alone_in_a_folder_is_unpacked(read):
    assert paths(read({"Ada_17/upload.zip": zipped({"a.py": SOURCE})})["Ada_17"]) == ["bot.py"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("策略表", "gbk"),
        ("bot数据", "gbk"),
        ("ходы", "cp866"),
        ("Таблица ходов", "cp866"),
        ("さくせん", "cp932"),
        ("lliçó", "cp850"),
        ("größe", "cp850"),
        ("pràctica", "cp850"),
        ("策略表", "utf-8"),
    ],
)
def test_names_in_a_zip_file_are_read_in_the_packers_code_page(read, name, encoding):
    raw = name.encode(encoding)
    stand_in = "Q" * len(raw)
    packed = zipped({"bot.py": SOURCE, f"{stand_in}.txt": b"1"}).replace(stand_in.encode(), raw)
    assert paths(read({"ada.zip": packed})["ada"]) == ["bot.py", f"{name}.txt"]


def test_a_name_on_disk_that_is_not_utf8_is_read_too(read):
    assert list(read({os.fsdecode("李明.py".encode("gbk")): SOURCE})) == ["李明"]


@pytest.mark.parametrize(
    ("names", "start"),
    [
        (["cards.py", "bot.py", "main.py"], "bot.py"),
        (["cards.py", "Main.py"], "Main.py"),
        (["cards.py", "ada.py"], "ada.py"),
        (["cards.py", "my_bot.py", "test_my_bot.py"], "my_bot.py"),
        (["play.py", "lib/cards.py"], "play.py"),
        (["README.md", "src/main.py", "src/cards.py"], "src/main.py"),
        (["setup.py", "test_bot.py", "conftest.py", "src/bot.py"], "src/bot.py"),
        (["tests/bot.py", "old/main.py", "src/ada/player.py"], "src/ada/player.py"),
    ],
)
def test_the_file_to_run_is_found_by_its_name_or_by_standing_alone(read, names, start):
    found = read({f"ada/{name}": SOURCE + f"# {name}".encode() for name in names})["ada"]
    assert found.started == start
    with unpacked(found.bot) as (folder, words):
        assert (folder / found.bot.subfolder / words[-1]).read_text().endswith(f"# {start}")


READS = b"import json, sys\nfor line in sys.stdin: json.loads(line)\n"
SERVES = b"import json, sys\ndef serve():\n    for line in sys.stdin: json.loads(line)\n"
JAVA_CLASS = b"\xca\xfe\xba\xbe\x00\x00\x00\x41"
# The first file of each is the bot.
PROJECTS = {
    "a helper": {"smart.py": READS, "cards.py": b'"""Used\nfrom the smart bot."""'},
    "a library called bot": {"main.py": b"import bot\n" + READS, "bot.py": b"def choose(): 1"},
    "a loop in a library": {"go.py": b"import bot\nbot.serve()", "bot.py": SERVES},
    "a trainer on top": {"src/agent.py": READS, "train.py": b"print(1)"},
    "a game for people": {"src/bot.py": READS, "main.py": b"input('Your move')"},
    "a harness": {"bot.py": READS, "main.py": b"import json, subprocess\nPopen(stdin=PIPE)"},
    "gradlew": {"src/bot.py": READS, "gradlew": b"#!/bin/sh\nread x"},
    "Java": {"start.sh": b"#!/bin/sh\nexec java Bot", "Bot.class": JAVA_CLASS},
    "Python beside Java": {"player.py": SOURCE, "Bot.class": JAVA_CLASS},
    "a macOS program": {"player": b"\xca\xfe\xba\xbe\x00\x00\x00\x02", "player.c": b"1"},
    "a C library": {"player.py": READS, "bot.so": b"\x7fELF"},
}


@pytest.mark.parametrize("files", PROJECTS.values(), ids=PROJECTS)
def test_the_file_that_reads_turns_is_the_one_to_run(read, files):
    assert read({"ada.zip": zipped(files)})["ada"].started == next(iter(files))


@pytest.mark.parametrize("environment", ["env/", "my env/", ".venv/", ""])
def test_a_zipped_virtual_environment_is_left_out(read, monkeypatch, environment):
    monkeypatch.setattr(submissions_archive, "MOST_FILES", 20)
    link = zipfile.ZipInfo(f"hw/{environment}bin/python")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    parts = ["pyvenv.cfg", "bin/pip", *(f"lib/python3.12/{n}/main.py" for n in range(30))]
    files = {f"hw/{environment}{part}": b"#!/bin/sh" for part in parts}
    files |= {link: b"/usr/bin/python3", "hw/player.py": SOURCE}
    assert paths(read({"ada.zip": zipped(files)})["ada"]) == ["bot.py"]


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_a_script_from_windows_gets_unix_line_ends_and_data_keeps_its_own(read, mark):
    files = {"go.sh": mark + b"#!/bin/sh\r\necho draw\r\n", "moves.txt": b"a\r\n"}
    found = read({"ada.zip": zipped(files)})["ada"]
    assert [x.content for x in found.bot.files] == [b"#!/bin/sh\necho draw\n", b"a\r\n"]


def test_a_script_runs_though_its_zip_file_lost_the_permission(read):
    found = read({"ada.zip": zipped({"go": b"#!/bin/sh\n", "notes.txt": b"x"})})
    with unpacked(found["ada"].bot) as (folder, words):
        assert words == ["./go"]
        assert os.access(folder / "go", os.X_OK)


def test_clashing_names_are_told_apart(read):
    files = ["ada.py", "Ada/x.py", "ada.docx", "classic.py"]
    found = read(dict.fromkeys(files, SOURCE) | {"ada.zip": zipped({"x.py": SOURCE})}, ["classic"])
    assert {name: each.source for name, each in found.items()} == {
        "ada": "ada.py",
        "Ada (2)": "Ada",
        "ada.zip": "ada.zip",
        "ada.docx": "ada.docx",
        "classic.py": "classic.py",
    }


def a_link():
    entry = zipfile.ZipInfo("bot.py")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped({entry: b"../ada.py"})


def with_a_password():
    packed = bytearray(zipped({"bot.py": SOURCE}))
    packed[packed.index(b"PK\x01\x02") + 8] |= 1
    return bytes(packed)


REFUSED = {
    "climbing": ("x.zip", zipped({"a/../../../up.py": SOURCE}), "leads out"),
    "climbing on Windows": ("x.zip", zipped({"..\\up.py": SOURCE}), "leads out"),
    "from the root": ("x.zip", zipped({"/up.py": SOURCE}), "leads out"),
    "on a drive": ("x.zip", zipped({"a/C:up.py": SOURCE}), "leads out"),
    "link": ("x.zip", a_link(), "is a link"),
    "password": ("x.zip", with_a_password(), "password"),
    "bomb": ("x.zip", zipped({"bot.py": bytes(2 << 20)}), "more than 1 MB"),
    "swarm": ("x.zip", zipped({f"{n}.py": b"1" for n in range(21)}), "more than 20 files"),
    "bzip2": ("x.zip", zipped({"bot.py": SOURCE}, zipfile.ZIP_BZIP2), "rare method"),
    "cut short": ("x.zip", zipped({"bot.py": SOURCE})[:-30], "damaged"),
    "file and folder": ("x.zip", zipped({"bot.py": b"1", "a": b"1", "a/b": b"1"}), "be read"),
    "empty zip": ("x.zip", zipped({}), "empty"),
    "empty file": ("x.py", b"", "empty"),
    "two programs": ("x.zip", zipped({"a.py": b"1", "b.py": b"1"}), '"a.py" or "b.py"'),
    "no program": ("x.zip", zipped({"a.txt": b"1", "b.c": b"1"}), "has no program"),
    "class": ("x.zip", zipped({"Bot.class": JAVA_CLASS, "Bot.java": b"1"}), "has a main function"),
    "essay": ("x.docx", zipped({"word.xml": b"1"}), "is not a program"),
    "rar": ("x.rar", b"Rar!", "Only zip files"),
}


@pytest.mark.parametrize(("name", "content", "cause"), REFUSED.values(), ids=REFUSED)
def test_what_cannot_be_entered_has_a_cause_and_stops_nobody(
    read, monkeypatch, name, content, cause
):
    monkeypatch.setattr(submissions_archive, "MOST_MEGABYTES", 1)
    monkeypatch.setattr(submissions_archive, "MOST_FILES", 20)
    found = read({name: content, "ada.py": SOURCE})
    assert cause in found["x"].refusal
    assert found["ada"].refusal is None


def test_links_and_pipes_in_a_folder_are_not_followed(read, tmp_path):
    (tmp_path / "class/cheat").mkdir()
    (tmp_path / "class/cheat/bot.py").symlink_to("../ada.py")
    (tmp_path / "class/loop.py").symlink_to("loop.py")
    os.mkfifo(tmp_path / "class/pipe.py")
    found = read({"ada.py": SOURCE})
    assert "not a plain file" in found["cheat"].refusal
    assert "not a plain file" in found["pipe"].refusal
    assert "not a plain file" in found["loop"].refusal


def test_a_damaged_zip_file_is_refused_or_read_right(read):
    whole, rng = zipped({"作业/bot.py": SOURCE * 9}), Random(1)
    files = {}
    for number in range(300):
        damaged = bytearray(whole)
        damaged[rng.randrange(len(whole))] = rng.randrange(256)
        files[f"{number}.zip"] = damaged
    found = read(files).values()
    assert {x.bot.files[0].content for x in found if not x.refusal} == {SOURCE * 9}
    assert sum(bool(x.refusal) for x in found) > 100
