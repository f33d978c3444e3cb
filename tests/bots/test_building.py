"""Java and C++ as students hand them in: which file is the bot, and what its build gives."""

import io
import pickle
import shutil
import sys
import zipfile
from unittest import mock

import pytest

from facedown.bots.build import BuildFailed, build, needs_build
from facedown.bots.faults import BotExited
from facedown.bots.languages import MissingToolchain
from facedown.bots.player import Program
from facedown.bots.sandbox import Sandbox, support
from facedown.bots.submissions import Bot, as_entered, read_submissions, read_upload, unpacked
from facedown.bots.submissions.archive import File
from tests.bots.harness import PATIENT
from tests.tournaments import classes as tournaments
from tests.tournaments.test_submissions import JAVA_CLASS, zipped

needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
needs_cpp = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")

ELF = b"\x7fELF"
JAVA_BOT = "class Smart { public static void main(String[] words) { new Scanner(System.in); } }"
JAVA_TOOL = "class Tool { public static void main(String[] words) {} }"
CPP_BOT = "int main() { std::getline(std::cin, line); }"
RUNNABLE = zipped({"META-INF/MANIFEST.MF": "Main-Class: Smart\r\n"})
LIBRARY = zipped({"Json.class": JAVA_CLASS})


def uploaded(files):
    contents = [(name, x.encode() if isinstance(x, str) else x) for name, x in files.items()]
    return read_upload("ada", contents)


def built(files, under=None, hidden=()):
    return build(uploaded(files).bot, under or support(), hidden)


def answer(bot, under=None, line="", log=None):
    with unpacked(bot) as (folder, words):
        sandbox = Sandbox(folder, under or support(), (), bot.subfolder)
        program = Program(words, PATIENT, sandbox=sandbox, log=log)
        try:
            return program.start().exchange(line)
        finally:
            program.stop()


def failure(files, under=None, hidden=()):
    with pytest.raises(BuildFailed) as caught:
        built(files, under, hidden)
    return caught.value


# The first file of each is the bot.
PROJECTS = {
    "another main": {"Smart.java": JAVA_BOT, "Main.java": JAVA_TOOL},
    "a main in a comment": {"Smart.java": JAVA_TOOL, "Bot.java": f"/* {JAVA_BOT} */"},
    "a helper reads": {
        "Go.java": "class Go { public static void main(String[] w) { Loop.run(); } }",
        "Loop.java": "class Loop { void run() { System.in.read(); } }",
        "Tool.java": JAVA_TOOL,
    },
    "Maven": {"src/Smart.java": JAVA_BOT, "target/bot.jar": RUNNABLE, "Bot.class": JAVA_CLASS},
    "a script for Maven": {"Smart.java": JAVA_BOT, "run.sh": "#!/bin/sh\nmvn exec:java"},
    "a script that compiles": {"Smart.java": JAVA_BOT, "all.sh": "#!/bin/sh\njavac A.java B.java"},
    "a script that starts Java": {"start.sh": "#!/bin/sh\njava Smart", "Bot.java": JAVA_BOT},
    "a script that starts a jar": {"run.sh": "#!/bin/sh\n$JAVA -jar bot.jar", "bot.jar": RUNNABLE},
    "a jar and its library": {"smart.jar": RUNNABLE, "json.jar": LIBRARY, "plot.py": "1"},
    "Python and a jar": {"smart.py": "input()", "bot.jar": RUNNABLE},
    "Python and Java": {"main.py": "input()", "Bot.java": JAVA_BOT},
    "Java and a plot": {"Smart.java": JAVA_BOT, "plot.py": "print(1)"},
    "stale programs": {"smart.cpp": CPP_BOT, "bot": ELF, "bot.exe": "MZ", "bot.o": ELF},
    "CMake": {"src/a.cpp": CPP_BOT, "build/CMakeFiles/main.cpp": CPP_BOT},
    "old line ends": {"Smart.java": f"// Mine\r{JAVA_BOT}", "Tool.java": JAVA_TOOL},
    "UTF-16": {"smart.cpp": CPP_BOT.encode("utf-16"), "cards.cpp": "int x;"},
    "a program and a tool in C++": {"player": ELF, "tables.cpp": "int main() { puts(table); }"},
    "a program and a part of its source": {"bot": ELF, "cards.cpp": "int x;"},
}


@pytest.mark.parametrize("files", PROJECTS.values(), ids=PROJECTS)
def test_the_bot_is_found_among_sources_scripts_and_what_they_were_built_into(files):
    assert uploaded({"hw.zip": zipped(files)}).started == next(iter(files))
    assert uploaded(files).started == next(iter(files))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"A.java": JAVA_BOT, "B.java": JAVA_BOT}, "Name only that one Bot.java."),
        ({"a.cpp": "int x;", "a.h": "int y;"}, "has a main function"),
        ({"Bot.class": JAVA_CLASS}, "is not a program"),
        ({"../bot.py": "1"}, "leads out"),
        ({"a.py": "1", "b\0.txt": "1"}, "cannot be read"),
        ({}, "has no program"),
    ],
)
def test_an_upload_without_one_clear_bot_is_refused_with_the_cause(files, cause):
    assert cause in uploaded(files).refusal


def test_zip_files_in_a_zip_file_cannot_grow_without_bound(monkeypatch):
    monkeypatch.setattr("facedown.bots.submissions.archive.MOST_MEGABYTES", 1)
    bomb = zipped({"bot.py": "1", "a.zip": bytes(600_000)})
    assert "more than 1 MB" in uploaded({"a.zip": bomb, "b.zip": bomb}).refusal


def test_a_stored_tournament_keeps_the_program_that_it_started(tmp_path):
    (tmp_path / "ada.zip").write_bytes(zipped({"bot": ELF, "bot.cpp": CPP_BOT}))
    files = (File(("bot",), ELF), File(("bot.cpp",), CPP_BOT.encode()))
    stored = Bot("ada", files=files, start=("bot",))
    found = read_submissions(tmp_path, None)
    assert [x.bot for x in as_entered(found, {"ada": stored.digest()})] == [stored]
    assert [x.started for x in as_entered(found, {"ada": "another version"})] == ["bot.cpp"]


MAVEN = {
    "src/main/java/edu/cards/Bot-1.java": """\ufeffpackage edu.cards;
        import edu.cards.util.*;
        class Debug { public static void main(String[] words) {} }
        public class Player {
            public static void main(String[] words) throws Exception {
                if (System.in.read() == '!') Integer.parseInt("ace");
                byte[] table = Player.class.getResourceAsStream("/table.txt").readAllBytes();
                java.io.File.createTempFile("notes", null);
                for (int i = 0; i < 7000; i++) Moves.litter = new byte[100000];
                System.out.println(Moves.BEST + " " + new String(table));
            }
        }""",
    "src/main/java/edu/cards/util/Moves.java": """package edu.cards.util;
        // Здесь лежат все ходы, которые знает бот.
        public class Moves { public static String BEST = "ход"; public static byte[] litter; }
        """.encode("cp1251"),
    "old/Moves.java": "package edu.cards.util; public class Moves { not Java }",
    "src/main/java/edu/cards/PlayerTest.java": "import org.junit.Test; class PlayerTest {}",
    "src/main/java/edu/cards/Player.class": JAVA_CLASS,
    "src/main/resources/table.txt": "from the table",
    "pom.xml": "<project/>",
}


@pytest.fixture(scope="module")
def maven():
    return built(MAVEN)


@pytest.fixture(scope="module")
def classes(maven):
    with zipfile.ZipFile(io.BytesIO(maven.files[-1].content)) as jar:
        found = {name: jar.read(name) for name in jar.namelist() if name.endswith(".class")}
    return found | {"table.txt": "from the jar"}


@needs_java
def test_an_untidy_java_project_is_built_once_stored_and_played(maven):
    log, stored = bytearray(), Bot.from_bytes("ada", maven.to_bytes())
    assert needs_build(uploaded(MAVEN).bot)
    assert build(stored, support()) == maven
    assert answer(stored, log=log.extend) == "ход from the table"
    assert log == b""


@needs_java
def test_javas_crash_is_named_with_the_students_line(maven):
    with pytest.raises(BotExited, match=r'says: java.lang.Number.*"ace" at edu.*Player.java:6\)$'):
        answer(maven, line="!", log=len)


@needs_java
def test_a_jar_plays_with_or_without_a_main_class(classes):
    manifest = {"META-INF/MANIFEST.MF": "Main-Class: edu.car\r\n ds.Player\r\n"}
    for files in (classes, classes | manifest):
        assert answer(built({"my bot (1).jar": zipped(files)})) == "ход from the jar"


@needs_java
def test_java_uses_the_jars_beside_it_and_the_latest_of_canvass_uploads(classes, tmp_path):
    source = """public class Bot { public static void main(String[] words) {
        System.out.println("%s " + edu.cards.util.Moves.BEST); } }"""
    (tmp_path / "ada_11_101_Bot-1.java").write_text(source % "first")
    (tmp_path / "ada_11_102_Bot-2.java").write_text(source % "second")
    (tmp_path / "ada_11_103_my cards.jar").write_bytes(zipped(classes))
    [found] = read_submissions(tmp_path, None)
    assert answer(build(found.bot, support())) == "second ход"


@needs_java
def test_a_jar_that_cannot_start_is_explained(classes):
    name = "edu/cards/Player.class"
    newer = classes[name][:6] + (44 + 99).to_bytes(2) + classes[name][8:]
    assert "made for Java 99" in str(failure({"bot.jar": zipped(classes | {name: newer})}))
    assert "has no main method" in str(failure({"bot.jar": LIBRARY}))
    assert "damaged" in str(failure({"bot.jar": RUNNABLE[:-9]}))
    twins = zipped(dict.fromkeys(["A.class", "B.class"], classes[name]))
    assert 'Either "A" or "B"' in str(failure({"bot.jar": twins}))


@needs_java
def test_javacs_message_has_the_students_file_name_and_survives_a_worker():
    error = pickle.loads(pickle.dumps(failure({"Bot (2).java": "public class Bot {\n\tint x }"})))
    assert str(error) == "The bot cannot be built: Bot (2).java:2: error: ';' expected"
    assert error.output.splitlines()[1:3] == ["        int x }", "             ^"]


@needs_cpp
def test_an_untidy_cpp_project_is_built():
    files = {
        "src/-main.cpp": """\ufeff#include <cstdio>
            #include <cards/moves.h>
            #include "search.h"
            #include "inlined.cpp"
            int main() { getchar(); printf("%s %d %d\\n", best(), DEPTH, inlined()); }""",
        # In GBK the last letter ends in a backslash, which would continue the comment.
        "src/moves.cpp": """// 这是我们的机器人最好的一步，请看下面的誠
            const char* best() { return "draw"; }""".encode("gbk"),
        "src/inlined.cpp": "int two(); int inlined() { return two(); }",
        "src/parts/two.cpp": "int two() { return 2; }",
        "src/parts/try.cpp": "int main() {}",
        "src/parts/moves.cpp": "#error An earlier version.",
        "include/cards/moves.h": "const char* best();".encode("utf-16"),
        "include/search.h": "constinit int DEPTH = 1;",
        "src/stdio.h": "#error This must not hide the system's header.",
        "src/train.cpp": "int main() {}",
        "v1/tool.cpp": "int main() {}",
        "v1/best.cpp": 'const char* best() { return "old"; }',
        "tests/moves.cpp": "#include <gtest/gtest.h>",
        "src/moves.o": ELF,
        "bot.exe": "MZ",
        "Makefile": "all:\n\tfalse",
    }
    assert answer(built(files)) == "draw 1 2"


@needs_cpp
def test_canvass_copies_of_a_cpp_file_are_linked_once(tmp_path):
    main = "#include <cstdio>\nconst char* best(); int main() { puts(best()); }"
    (tmp_path / "ada_11_101_smart-1.cpp").write_text(main)
    (tmp_path / "ada_11_102_moves-1.cpp").write_text('const char* best() { return "old"; }')
    (tmp_path / "ada_11_103_moves-2.cpp").write_text('const char* best() { return "new"; }')
    [found] = read_submissions(tmp_path, None)
    assert answer(build(found.bot, support())) == "new"


@needs_cpp
def test_the_first_error_of_the_compiler_or_the_linker_is_the_cause():
    error = failure({"src/bot.cpp": '#include "a.h"\nint main() {}', "a.h": "\nint x = y;"})
    assert str(error).startswith("The bot cannot be built: ./a.h:2:9: error:")
    assert "src/bot.cpp:1" in error.output
    error = failure({"bot.cpp": "int best(); int main() { return best(); }"})
    assert "undefined reference to `best()'" in str(error)
    assert ".o:" not in error.output


@pytest.mark.parametrize(
    ("log", "line"),
    [
        (
            "terminate called after throwing an instance of 'std::out_of_range'\n"
            "  what():  map::at\nAborted",
            "std::out_of_range map::at",
        ),
        (".bot: bot.cpp:3: int main(): Assertion `x' failed.\nAborted", "Assertion `x' failed."),
        (
            'Exception in thread "main" Outer\n\tat Bot.main(Bot.java:1)\n'
            "Caused by: Inner: why\n\tat Bot.choose(Bot.java:9)\n\t... 1 more",
            "Inner: why at Bot.choose(Bot.java:9)",
        ),
        ("Error: Main method not found in class Bot, please\nor a JavaFX", "in class Bot"),
        ("Error: mine\nTraceback\n  File bot.py\nKeyError: 1", "KeyError: 1"),
    ],
)
def test_a_crash_is_found_in_each_languages_log(log, line):
    assert str(BotExited(1, log.splitlines())).endswith(line)


@pytest.mark.parametrize(
    ("name", "cure"), [("Bot.java", "jdk"), ("a.jar", "jdk"), ("a.cpp", "g++"), ("a.js", "nodejs")]
)
def test_a_missing_toolchain_is_named_with_its_cure(monkeypatch, tmp_path, name, cure):
    under = support()
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(MissingToolchain, match="is not installed") as caught:
        built({name: "1"}, under)
    assert cure in str(caught.value).partition("apt install")[2]


@pytest.mark.skipif(not (shutil.which("node") and sys.platform == "linux"), reason="needs both")
def test_missing_toolchains_stop_neither_a_resumed_tournament_nor_a_ready_program(tmp_path):
    folder, out = tmp_path / "class", tmp_path / "out"
    (folder / "ada").mkdir(parents=True)
    (folder / "ada" / "bot.cpp").write_text(CPP_BOT)
    shutil.copy(shutil.which("true"), folder / "ada" / "bot")
    (folder / "bob.js").write_text("process.exit()")
    words = tournaments.command(folder, out, "--games", 1, "--with", "random")
    with tournaments.InlineWorkers(), tournaments.without_compiler():
        assert 'ada plays as its program "bot"' in tournaments.finish(words)
        which = shutil.which
        with mock.patch("shutil.which", lambda x, **how: None if "node" in x else which(x, **how)):
            said = tournaments.finish([*words, "--with", "classic"])
    assert "bob.js is not entered. node is not installed." in said
    assert tournaments.standings(out).keys() == {"ada", "random", "classic"}


def test_a_toolchain_that_does_not_work_is_not_the_students_fault(monkeypatch, tmp_path):
    (stub := tmp_path / "javac").write_text("#!/bin/sh\necho No Java runtime.; exit 1")
    stub.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    with pytest.raises(MissingToolchain, match=r"does not work: No Java runtime\. Install a JDK"):
        built({"Bot.java": JAVA_TOOL})
