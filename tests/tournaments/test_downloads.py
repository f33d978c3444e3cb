"""Course sites' downloads and repositories, as the commands take them."""

import pytest

from facedown.bots.submissions import Bot, as_entered, read_submissions
from facedown.bots.submissions.archive import File
from facedown.errors import BadInput
from tests.tournaments.classes import bot, command, finish, standings
from tests.tournaments.test_submissions import zipped

BOT = bot().encode()
PDF = b"%PDF-1.7"


def version(number):
    return BOT + f"# version {number}".encode()


CANVAS = {
    "holmper_50312_9002_bot-1.py": b"import helper\n" + BOT,
    "holmper_50312_9003_helper.py": b"X = 1",
    "okafornia_50311_9010_main.py": b"1 / 0",
    "okafornia_LATE_50311_10044_main-1.py": BOT,
    "puiglaia_50313_9020_hw.zip": zipped({"hw/setup.py": b"1 / 0", "hw/src/bot.py": BOT}),
    "puiglaia_50313_9021_report.pdf": PDF,
}
MOODLE = {
    "Per Holm_7003_assignsubmission_file_/bot.zip": zipped({"bot.py": BOT}),
    "Per Holm_7003_assignsubmission_file_/report.pdf": PDF,
    "Per Holm_7003_assignsubmission_onlinetext_/onlinetext.html": b"<p>Enjoy",
    "Núria Solà_7004_assignsubmission_file/my_bot.py": BOT,
    "Núria Solà_7004_assignsubmission_file/helper.py": b"X = 1",
    "Núria Solà_7004_assignsubmission_file/test_my_bot.py": b"import my_bot",
    "李明_7005_assignsubmission_file_agent.py": b"import cards\n" + BOT,
    "李明_7005_assignsubmission_file_cards.py": b"X = 1",
}
BLACKBOARD = {
    "HW 1_jmul_attempt_2026-03-01-10-00-00.txt": b"Name: J. Mueller",
    "HW 1_jmul_attempt_2026-03-01-10-00-00_bot.py": BOT,
    "HW 1_jmul_attempt_2026-03-02-09-00-00_main.py": BOT,
}
ENTRIES = {
    "Canvas": (
        CANVAS,
        {
            "holmper": ("bot.py", "50312", False),
            "okafornia": ("main.py", "50311", True),
            "puiglaia": ("src/bot.py", "50313", False),
        },
    ),
    "Moodle": (
        MOODLE,
        {
            "Per Holm": ("bot.py", "7003", None),
            "Núria Solà": ("my_bot.py", "7004", None),
            "李明": ("agent.py", "7005", None),
        },
    ),
    "Blackboard": (BLACKBOARD, {"jmul": ("main.py", "jmul", None)}),
}


def saved(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def entries(source):
    return {x.bot.name: x for x in read_submissions(source, None)}


@pytest.mark.parametrize("form", ["folder", "zip", "wrapped zip", "zip in a folder"])
@pytest.mark.parametrize(("files", "expected"), ENTRIES.values(), ids=ENTRIES)
def test_each_student_has_one_entry_with_their_id_and_lateness(tmp_path, files, expected, form):
    if form == "wrapped zip":
        files = {f"Homework 1/{name}": content for name, content in files.items()}
    saved(tmp_path, files if form == "folder" else {"all.zip": zipped(files)})
    found = entries(tmp_path if "folder" in form else tmp_path / "all.zip")
    assert {name: (x.started, x.site_id, x.late) for name, x in found.items()} == expected


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("bot.py", "bot-1.py"),
        ("bot-9.py", "bot-10.py"),
        ("bot.py", "bot (1).py"),
        ("bot.py", "main.py"),
        ("first.py", "second.py"),
        ("bot.py", "hw.zip"),
        ("hw.zip", "bot.py"),
        ("hw.zip", "hw-1.zip"),
        ("hw.zip", "fixed.zip"),
    ],
)
def test_the_latest_resubmission_wins(tmp_path, earlier, later):
    for number, name in ((999, earlier), (1000, later)):
        content = zipped({"bot.py": version(number)}) if ".zip" in name else version(number)
        saved(tmp_path, {f"ada_17_{number}_{name}": content})
    [found] = entries(tmp_path).values()
    assert {x.path: x.content for x in found.bot.files}[found.bot.start] == version(1000)
    assert found.source == f"ada_17_1000_{later}"


def test_a_resubmitted_data_file_has_its_own_name_and_a_zip_of_data_stays_packed(tmp_path):
    data = zipped({"a.txt": b"1"})
    files = {"101_bot.py": BOT, "102_w.txt": b"old", "103_w-1.txt": b"new", "104_data.zip": data}
    saved(tmp_path, {f"ada_17_{name}": content for name, content in files.items()})
    found = {x.path[0]: x.content for x in entries(tmp_path)["ada"].bot.files}
    assert (found["w.txt"], found["data.zip"]) == (b"new", data)


def test_namesakes_are_told_apart_by_their_ids(tmp_path):
    saved(tmp_path, dict.fromkeys(["liming_11_101_bot.py", "liming_12_102_bot.py"], BOT))
    assert list(entries(tmp_path)) == ["liming (11)", "liming (12)"]


def test_a_teachers_own_numbering_does_not_make_one_student_of_many(tmp_path):
    names = ["ada_2026_01_final", "cs_101_2026_ada", "cs_101_2026_bo"]
    assert list(entries(saved(tmp_path, {f"{name}.py": BOT for name in names}))) == names


def test_a_student_cannot_hand_in_for_another(tmp_path):
    forged = zipped({"bo_12_999_bot.py": version(2)})
    found = entries(saved(tmp_path, {"ada_11_101_x.zip": forged, "bo_12_102_bot.py": version(1)}))
    assert [x.bot.files[0].content for x in found.values()] == [version(2), version(1)]


def test_a_bot_that_is_stored_under_the_sites_name_keeps_it(tmp_path):
    source = "Per Holm_7003_assignsubmission_file_"
    # As Facedown stored it while it named bots after their folders.
    digests = {source: "7f5c3f0e3275770582129e829e05d2858bf1723d0c1c3ff371c56a229caa92a8"}
    found = read_submissions(saved(tmp_path, {f"{source}/x.py": b"print('draw')\n"}), None)
    assert [x.bot.name for x in as_entered(found, digests)] == [source]
    assert [x.bot.name for x in as_entered(found, {source: Bot("").digest()})] == ["Per Holm"]


def test_stored_games_of_a_bot_that_ran_outside_its_subfolder_are_played_again():
    stored = "9d5f3cdcad26c00f7f561100589a503b625ca360434ff8b1dde152fcf3ba1c39"
    start = ("src", "bot.py")
    assert Bot("ada", files=(File(start, b"1"),), start=start).digest() != stored


def test_a_file_that_is_no_zip_file_is_no_class(tmp_path):
    with pytest.raises(BadInput, match=r"all\.zip cannot be opened.*not a zip file"):
        entries(saved(tmp_path, {"all.zip": PDF}) / "all.zip")


def test_a_zipped_download_plays_and_its_starting_files_are_named(tmp_path):
    download, out = saved(tmp_path, {"all.zip": zipped(CANVAS)}) / "all.zip", tmp_path / "out"
    said = finish(command(download, out, "--games", 2, "--workers", 1))
    forfeits = {name: row["forfeits"] for name, row in standings(out).items()}
    assert forfeits == {"holmper": "0", "okafornia": "0", "puiglaia": "0"}
    for text in (said, (out / "index.html").read_text("utf-8")):
        assert "src/bot.py" in text
        assert "okafornia_LATE_50311_10044_main-1.py" in text


def test_a_dry_run_lists_the_entries_and_writes_nothing(facedown, tmp_path):
    saved(tmp_path / "class", CANVAS | {"essayist_50314_9030_essay.pdf": PDF})
    done = facedown("tournament", "pigtail", "class", "--dry-run", "--out", "out")
    assert [line.split() for line in done.stdout.splitlines()[1:]] == [
        ["holmper", "bot.py", "holmper_50312_9002_bot-1.py", "50312"],
        ["okafornia", "main.py", "okafornia_LATE_50311_10044_main-1.py", "50311", "late"],
        ["puiglaia", "src/bot.py", "puiglaia_50313_9020_hw.zip", "50313"],
    ]
    assert "essayist is not entered" in done.stderr
    assert (done.returncode, (tmp_path / "out").exists()) == (0, False)


def test_only_a_dry_run_needs_no_folder_for_results(tmp_path):
    words = ["tournament", "pigtail", saved(tmp_path, CANVAS)]
    finish([*words, "--dry-run"])
    with pytest.raises(BadInput, match="--out"):
        finish(words)


def test_check_bot_takes_a_download_and_checks_every_student(facedown, tmp_path):
    opens = b"[open(x) for x in ('w.txt', 'src/w.txt', 'data/d.txt', '../data/d.txt')]\n"
    project = {"src/bot.py": opens + BOT, "src/w.txt": b"1", "data/d.txt": b"1", "setup.py": b"1"}
    files = {
        "ada_11_101_hw.zip": zipped(project),
        "bo_12_102_bot.py": b"1 / 0",
        "cy_13_103_go.sh": b"#!/bin/sh\r\nwhile read line; do\r\n  echo draw\r\ndone\r\n",
    }
    saved(tmp_path / "class", files)
    done = facedown("check-bot", "pigtail", "class", "-o", "ranks=2")
    ada, rest = done.stdout.split("bo starts from bot.py.")
    bo, cy = rest.split("cy starts from go.sh.")
    assert ada.startswith("ada starts from src/bot.py.")
    assert ["The bot works" in text for text in (ada, bo, cy)] == [True, False, True]
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "Bots that work: 2 of 3.")
