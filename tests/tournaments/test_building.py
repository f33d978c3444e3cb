"""A tournament builds its bots first."""

import shutil

import pytest

from tests.tournaments.classes import (
    CPP_BOT,
    InlineWorkers,
    bot,
    command,
    finish,
    hand_in,
    standings,
)


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_a_bot_is_built_once_and_one_that_does_not_compile_is_refused(tmp_path):
    folder, out = hand_in(tmp_path / "class"), tmp_path / "out"
    (folder / "ada_11_101_bot.cpp").write_text(CPP_BOT)
    (folder / "bob_12_102_bot.cpp").write_text("int main() { return <b>; }")
    words = command(folder, out, "--games", 2, "--with", "random")
    with InlineWorkers() as workers:
        assert "bob is not entered. The bot cannot be built: bot.cpp:1" in finish(words)
        hand_in(folder, cyd=bot())
        finish(words)
    builds = sorted(name for job, names in workers.jobs if job == "_build" for name in names)
    assert builds == ["ada", "bob", "bob", "cyd"]
    table = {name: (row["student_id"], row["forfeits"]) for name, row in standings(out).items()}
    assert table == {"ada": ("11", "0"), "cyd": ("", "0"), "random": ("", "0")}
    assert "return &lt;b&gt;;" in (out / "index.html").read_text("utf-8")
