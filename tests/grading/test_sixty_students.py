"""A Canvas and a Moodle download of 60 students, with the usual accidents, are graded rightly."""

import csv
import shutil
import unicodedata
from itertools import cycle, product
from typing import NamedTuple

import pytest

from tests.grading.sites import (
    Person,
    as_rows,
    as_text,
    canvas_gradebook,
    moodle_gradebook,
    moodle_worksheet,
)
from tests.tournaments.classes import bot, finish
from tests.tournaments.test_submissions import zipped

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("node", "javac", "g++"))), reason="It needs Node.js, a JDK and g++."
)

# With this seed, a bot that always draws wins one of its two games.
SETTINGS = ["-o", "ranks=3", "--games", 2, "--level", "random", "--seed", 1, "--no-feedback"]
SETTINGS += ["--threshold", "random:50=75", "--workers", 1]

DRAWS = bot().encode()
RESIGNS = bot('"resign"').encode()
CRASHES = bot("1 / 0").encode()
JAVASCRIPT = b"""require("readline").createInterface({ input: process.stdin })
  .on("line", () => console.log("draw"));
"""
JAVA = b"""package edu.hw;
public class Bot {
  public static void main(String[] words) throws Exception {
    for (int c; (c = System.in.read()) >= 0; ) if (c == 10) System.out.println("draw");
  }
}
"""
CPP = b"""#include <cstdio>
int main() {
  for (int c; (c = getchar()) != EOF; ) if (c == 10) puts("draw"), fflush(stdout);
}
"""
PDF = b"%PDF-1.7"


class Work(NamedTuple):
    """What a student hands in, and the row that it earns."""

    files: dict[str, bytes]
    status: str = "graded"
    score: str = "50.0"
    forfeits: str = "0"
    grade: str = "75"
    late: bool = False
    earlier: bytes | None = None  # An upload of the same name, which only Canvas keeps.
    note: str = ""


def ungraded(status, files, note=""):
    return Work(files, status, "", "", "0", note=note)


LOSES = Work({"main.py": RESIGNS}, score="0.0", grade="0")
WORKS = [
    Work({"bot.py": DRAWS}),
    LOSES,
    Work({"bot.js": JAVASCRIPT}, late=True),
    Work({"hw.zip": zipped({"hw/src/edu/hw/Bot.java": JAVA, "__MACOSX/._hw": b"x"})}),
    Work({"bot.cpp": CPP}),
    ungraded("missing", {}),
    Work({"bot.py": DRAWS}, late=True, earlier=CRASHES),
    ungraded("refused", {"report.pdf": PDF}, "report.pdf"),
    ungraded("not_compiled", {"bot.cpp": CPP.replace(b"puts", b"putz")}, "putz"),
    Work({"bot.py": CRASHES}, score="0.0", forfeits="2", grade="0", note="ZeroDivisionError"),
    Work({"my bot.zip": zipped({"a/b/agent.py": DRAWS}), "report.pdf": PDF}),
    LOSES._replace(earlier=DRAWS),
    Work({"random.py": b"\xef\xbb\xbf" + DRAWS.replace(b"\n", b"\r\n")}),
]
NAMES = [
    *(("Wei", "Li"), ("Wei", "Li"), ("José", "García"), ("Jose", "Garcia")),
    *(("Núria", "Solà i Puig"), ("Seán", "O'Brien"), ("Анна", "Ёлкина"), ("明", "李")),
    *(("=1+1", "=2+2"), ("@Bo", "-Chen"), ("さくら", "佐藤"), ("Jörg", "Müller")),
    *product(
        ("Ada", "Per", "Nia", "Omar", "Laia", "Ivan"),
        ("Holm", "Okafor", "Byron", "Puig", "Khan", "Roy", "Vidal", "Sato"),
    ),
]
PEOPLE = [Person(number, *name) for number, name in enumerate(NAMES, 1)]
CLASS = dict(zip(PEOPLE, cycle(WORKS)))
NAMESAKES = PEOPLE[:2]


def canvas_download():
    files = {}
    for person, work in CLASS.items():
        for upload, (name, content) in enumerate(work.files.items(), 1000):
            if work.earlier:
                files[person.canvas_file(name, 999)] = work.earlier
                name = name.replace(".", "-1.")
            files[person.canvas_file(name, upload, late=work.late)] = content
    return zipped(files)


def moodle_download():
    """Unpacked on a Mac, which decomposes accents, and zipped again in a folder."""
    return zipped(
        {
            unicodedata.normalize("NFD", f"CS1-Bot-88/{person.moodle_file(name)}"): content
            for person, work in CLASS.items()
            for name, content in work.files.items()
        }
    )


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    """Results are stored by a bot's files, so in one folder each bot is built and played once."""
    folder = tmp_path_factory.mktemp("sixty")

    def run(download, export, *flags):
        (folder / "download.zip").write_bytes(download)
        (folder / "export.csv").write_text(as_text(export), "utf-8")
        paths = [folder / "download.zip", "--out", folder / "out", "--class", folder / "export.csv"]
        said = finish(["grade", "pigtail", *paths, *SETTINGS, *flags])
        assert (folder / "export.csv").read_text("utf-8") == as_text(export)
        with (folder / "out" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file)), folder / "out", said

    return run


def as_shown(name):
    return "'" + name if name[0] in "=-@" else name


def check(row, person, name, *, knows_lateness=True):
    work = CLASS[person]
    late = ("yes" if work.late else "no") if work.files and knows_lateness else ""
    columns = ("student_id", "name", "status", "late", "random", "forfeits", "grade")
    expected = (
        person.student_id,
        as_shown(name),
        work.status,
        late,
        work.score,
        work.forfeits,
        work.grade,
    )
    assert tuple(row[column] for column in columns) == expected
    assert work.note in row["note"]
    assert bool(row["bot"]) == bool(work.files)


def mark(person, points):
    return f"{int(CLASS[person].grade) * points / 100:.2f}"


def test_a_canvas_download_gives_sixty_right_rows(grade):
    export = canvas_gradebook(PEOPLE, {"Quiz (11)": ["5.00", "4.00"], "Bot (12)": ["40.00"]})
    rows, out, _said = grade(canvas_download(), export)
    assert len(rows) == 60
    for row, person in zip(rows, PEOPLE, strict=True):
        check(row, person, person.sortable_name)
    assert as_rows((out / "canvas.csv").read_bytes()) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Bot (12)"],
        ["    Points Possible", "", "", "", "", "40.00"],
        *(
            [as_shown(x.sortable_name), x.canvas_id, x.student_id, x.login, "CS1", mark(x, 40)]
            for x in PEOPLE
        ),
    ]
    same = [x for x, row in zip(PEOPLE, rows, strict=True) if row["flags"] == rows[0]["flags"]]
    assert same == [x for x in PEOPLE if WORKS.index(CLASS[x]) in (0, 6, 10, 12)]
    assert "choose alike" not in str(rows)


def test_a_moodle_download_gives_sixty_right_rows(grade):
    export = moodle_worksheet(PEOPLE, late=[x for x in PEOPLE if CLASS[x].late])
    rows, out, _said = grade(moodle_download(), export)
    assert len(rows) == 60
    for row, person, line in zip(rows, PEOPLE, export[1:], strict=True):
        check(row, person, person.full_name)
        line[1], line[5] = as_shown(person.full_name), mark(person, 20)
    assert as_rows((out / "moodle.csv").read_bytes()) == export


def test_moodles_gradebook_has_only_names_so_namesakes_are_left_to_the_teacher(grade):
    export = moodle_gradebook(PEOPLE)
    rows, out, said = grade(moodle_download(), export, "--points", 10)
    unsettled = [*NAMESAKES, PEOPLE[3]]  # Jose may be José without his accents.
    for row, person, line in zip(rows[:60], PEOPLE, export[1:], strict=True):
        line[:2] = as_shown(person.given), as_shown(person.surname)
        if person in unsettled:
            assert (row["status"], row["grade"]) == ("unmatched", "")
        else:
            check(row, person, person.full_name, knows_lateness=False)
            line[6] = mark(person, 10)
    assert [(x["student_id"], x["bot"], x["grade"]) for x in rows[60:]] == [
        ("", "Jose Garcia", "75"),
        ("", "Wei Li (7001)", "75"),
        ("", "Wei Li (7002)", "0"),
    ]
    assert as_rows((out / "moodle.csv").read_bytes()) == export
    assert "grading worksheet" in said
