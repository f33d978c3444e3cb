"""One process meets several opponents, and none of them gains or loses by it."""

import sys
from collections import Counter
from contextlib import closing, nullcontext
from types import SimpleNamespace

import pytest

from facedown import registry
from facedown.bots.callbacks import Callbacks
from facedown.bots.limits import MEGABYTE, Limits
from facedown.bots.submissions import Bot
from facedown.tournaments import sessions
from facedown.tournaments.batches import Batch, round_robin
from facedown.tournaments.sessions import plan_sessions, play_session, session_jobs
from facedown.tournaments.settings import Settings
from facedown.tournaments.tournament import run_tournament
from facedown.tournaments.workers import Pool
from tests.tournaments.classes import InlineWorkers, bot, hand_in, records, stamps
from tests.tournaments.test_batches import CONFIG, program

NAMES = [f"student{number:02}" for number in range(60)]
HELLO = "print('hello', file=sys.stderr)"
IS_FIRST_MOVE = "view['deck'] == 12"
# It starts quickly, and each move depends on how many its process has made.
COUNTER = """\
#!/bin/sh
while read -r line; do
    count=$((count + 1))
    if [ $((count % {period})) = 0 ]; then echo resign; else echo draw; fi
done
"""


def planned(names, games=20, seed=1):
    return plan_sessions(round_robin(names, games, seed), names, seed)


def names_in(batches):
    return {name for batch in batches for name in batch.pair}


def against_two(source, config=CONFIG):
    """Ada has seat 0 in two games against each of two opponents."""
    session = tuple(Batch(("ada", name), range(0, 4, 2)) for name in "xy")
    opponents = (Bot(name, "classic") for name in "xy")
    return play_session(config, session, program("ada", source), *opponents)


def forfeits(results):
    return [game.forfeit for result in results for game in result.games if game.forfeit]


@pytest.mark.parametrize(("bots", "games"), [(60, 20), (25, 45), (13, 1)])
def test_each_batch_is_in_one_session_and_no_session_has_a_deal_twice(bots, games):
    plan = planned(NAMES[:bots], games)
    assert Counter(x for each in plan for x in each) == Counter(round_robin(NAMES[:bots], games, 1))
    for session in plan:
        deals = [(*sorted(batch.pair), n // 2) for batch in session for n in batch.numbers]
        assert len(deals) == len(set(deals))


def test_a_large_class_needs_a_tenth_of_the_starts_and_eleven_processes_at_once():
    plan = planned(NAMES)
    assert sum(len(names_in(session)) for session in plan) == 720
    for session in plan:
        for now in range(len(session)):
            assert len(names_in(session[: now + 1]) & names_in(session[now:])) <= 11


def test_a_small_class_has_fresh_processes_for_every_batch():
    assert {len(session) for session in planned(NAMES[:11])} == {1}


def test_the_order_of_opponents_follows_from_the_secret_seed_alone():
    def pairs(plan):
        return [sorted(batch.pair) for session in plan for batch in session]

    assert planned(NAMES[:18]) == planned(NAMES[:18][::-1])
    assert pairs(planned(NAMES[:18])) != pairs(planned(NAMES[:18], seed=2))


def test_one_process_meets_both_opponents_and_each_batch_has_its_own_log():
    each = f"if {IS_FIRST_MOVE}: print('game', next(games), file=sys.stderr)"
    source = bot(before="games = iter(range(9))", each=each) + "print('bye', file=sys.stderr)"
    logs = [result.logs["ada"] for result in against_two(source)]
    assert logs == [b"game 0\ngame 1\n", b"game 2\ngame 3\nbye\n"]


@pytest.mark.parametrize(
    "leak",
    [
        "kept.append(b'x' * (15 << 20))",
        "open('notes', 'ab').write(bytes(18 << 20))",
        "[os.fork() or (time.sleep(60), os._exit(0)) for _ in range(4)]",
    ],
    ids=["memory", "files", "processes"],
)
def test_what_a_bot_piles_up_against_one_opponent_hands_no_game_to_the_next(leak):
    limits = Limits(memory=(60 if "kept" in leak else 512) * MEGABYTE)
    source = bot(before=f"kept = []; {HELLO}", each=f"if {IS_FIRST_MOVE}: {leak}")
    results = against_two(source, CONFIG._replace(limits=limits))
    assert not forfeits(results)
    assert [result.logs["ada"] for result in results] == [b"hello\n"] * 2


def test_no_bot_waits_on_a_machine_that_is_short_of_memory(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=1, total=20))
    assert [x.logs["ada"] for x in against_two(bot(before=HELLO))] == [b"hello\n"] * 2


@pytest.mark.skipif(sys.platform != "linux", reason="needs control groups")
def test_no_bot_waits_in_a_container_that_has_no_room_for_the_next_pair(tmp_path, monkeypatch):
    monkeypatch.setattr("facedown.system._CONTAINER", tmp_path)
    (tmp_path / "memory.max").write_text(f"{2000 * MEGABYTE}\n")
    used = {"anon": 900, "file": 700, "shmem": 100}
    (tmp_path / "memory.stat").write_text("".join(f"{x} {n * MEGABYTE}\n" for x, n in used.items()))
    assert [x.logs["ada"] for x in against_two(bot(before=HELLO))] == [b"hello\n"] * 2


def test_a_bot_that_is_killed_while_it_waits_forfeits_nothing(monkeypatch):
    def kill_ada(games):
        if games == 2:
            process = programs[0]["ada"]._process
            process._tree.kill()
            process._tree.popen.wait()

    programs, programs_of = [], sessions.programs_of
    monkeypatch.setattr(sessions, "_SECONDS_BETWEEN_REPORTS", 0)
    monkeypatch.setattr(
        sessions, "programs_of", lambda *x: programs.append(programs_of(*x)) or programs[-1]
    )
    session = tuple(Batch(pair, range(1)) for pair in (("ada", "x"), ("x", "y"), ("ada", "y")))
    bots = program("ada", bot(before=HELLO)), Bot("x", "classic"), Bot("y", "classic")
    results = play_session(CONFIG, session, *bots, report=kill_ada)
    assert not forfeits(results)
    assert results[2].logs["ada"] == b"hello\n"


def test_a_fault_costs_only_its_own_game():
    crash = bot(before="games = 0", each=f"games += {IS_FIRST_MOVE}; assert games < 2")
    first, second = against_two(crash)
    for result in (first, second):
        assert [game.forfeit and game.forfeit.seat for game in result.games] == [None, 0]
        assert result.logs["ada"].count(b"AssertionError") == 1


def test_an_interrupted_tournament_ends_as_a_whole_one_and_shows_every_game(tmp_path, monkeypatch):
    monkeypatch.setattr(sessions, "_FEWEST_GROUPS", 2)
    monkeypatch.setattr(sessions, "_SECONDS_BETWEEN_REPORTS", 0)
    monkeypatch.setattr("facedown.tournaments.tournament._report", lambda results, *_: results)
    folder, shown = hand_in(tmp_path / "class"), []
    for period in (5, 7):
        (folder / f"every{period}.sh").write_text(COUNTER.format(period=period))
    settings = Settings(registry.open_game("pigtail", {"ranks": 3}), 2, Limits(), 1)
    callbacks = Callbacks(progress=lambda: nullcontext(lambda *x: shown.append(x[1:])))
    how = {"baselines": ["random", "classic"], "callbacks": callbacks}
    with InlineWorkers() as workers:
        whole = run_tournament(settings, folder, tmp_path / "whole", **how)
        assert [done for done, total in shown if total == 12] == list(range(1, 13))
        workers.jobs.clear()
        workers.stop_after = ("play_session", 3)  # Two are trials.
        with pytest.raises(KeyboardInterrupt):
            run_tournament(settings, folder, tmp_path / "resumed", **how)
        assert len(records(tmp_path / "resumed")) == 4
        resumed = run_tournament(settings, folder, tmp_path / "resumed", **how)
    assert resumed.outcomes == whole.outcomes
    assert records(tmp_path / "resumed") == records(tmp_path / "whole")
    assert any(b"resign" in record for record in records(tmp_path / "whole").values())


def test_a_latecomer_deals_the_groups_anew_and_plays_only_its_own_games(tmp_path, monkeypatch):
    monkeypatch.setattr(sessions, "_FEWEST_GROUPS", 2)
    monkeypatch.setattr("facedown.tournaments.tournament._report", lambda results, *_: results)
    folder, out = hand_in(tmp_path / "class"), tmp_path / "out"
    settings = Settings(registry.open_game("pigtail", {"ranks": 3}), 2, Limits(), 1)
    for name, period in (("ada", 5), ("bob", 7)):
        (folder / f"{name}.sh").write_text(COUNTER.format(period=period))
    with InlineWorkers():
        before = run_tournament(settings, folder, out, baselines=["random", "classic"])
        written = stamps(out)
        (folder / "late.sh").write_text(COUNTER.format(period=9))
        after = run_tournament(settings, folder, out, baselines=["random", "classic"])
    assert len(after.outcomes) == len(records(out)) == 20
    assert tuple(x for x in after.outcomes if "late" not in x.players) == before.outcomes
    assert stamps(out).items() >= written.items()


def test_workers_write_the_replays_of_a_large_tournament_as_a_rerun_does(tmp_path, monkeypatch):
    monkeypatch.setattr("facedown.tournaments.report.MOST_REPLAYS", 1)
    monkeypatch.setattr("facedown.ratings.round_robin._RESAMPLES", 2)
    settings = Settings(registry.open_game("pigtail", {"ranks": 3}), 4, Limits(), 1)
    folder, out, pages = hand_in(tmp_path / "class", ada=bot('"resign"')), tmp_path / "out", []
    with InlineWorkers() as workers:
        for _run in range(2):
            run_tournament(settings, folder, out, baselines=["random"])
            pages.append({x: x.read_bytes() for x in out.glob("replays/*/*/*.html")})
    assert [job for job, _bots in workers.jobs].count("_replay_job") == len(pages[0]) == 1
    assert pages[0] == pages[1]


def test_a_worker_reports_its_games_before_its_session_is_over():
    session, seen = (Batch(("x", "y"), range(0, 6, 2)),), []
    bots = {name: Bot(name, "random") for name in "xy"}
    (job,) = session_jobs(CONFIG, [session], bots).values()
    with closing(Pool(1)) as pool:
        [(_job, [result])] = pool.run([job], lambda *report: seen.append(report))
    assert (seen[0], len(result.games)) == ((job, 1), 3)
