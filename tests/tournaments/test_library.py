"""A program can run a tournament, a series or a check, and nothing is printed."""

from facedown import registry
from facedown.bots.callbacks import Callbacks
from facedown.bots.check import check_submission
from facedown.bots.limits import Limits
from facedown.bots.player import computer
from facedown.bots.series_report import play_series
from facedown.bots.submissions import read_alone
from facedown.tournaments.run import WorkerOptions
from facedown.tournaments.settings import Settings
from facedown.tournaments.tournament import run_tournament
from tests.tournaments.classes import bot, hand_in

GAME = registry.open_game("pigtail", {"ranks": 3})


def test_a_tournament_reports_through_its_callbacks_and_its_result(tmp_path, capfd):
    folder, said = hand_in(tmp_path / "class", ada=bot('"nonsense"'), empty=""), []
    report = run_tournament(
        Settings(GAME, 2, Limits(), seed=1),
        folder,
        tmp_path / "results",
        baselines=["random"],
        workers=WorkerOptions(1, sandboxed=False),
        callbacks=Callbacks(say=said.append),
    )
    assert [(row.bot, row.forfeits) for row in report.standings] == [("random", 0), ("ada", 2)]
    assert report.notes == ["ada never made a legal move, so it wins nothing."]
    assert said[0] == "empty.py is not entered. It is empty."
    assert (tmp_path / "results" / "index.html").exists()
    assert capfd.readouterr() == ("", "")


def test_a_series_and_a_check_return_their_results(tmp_path, capfd):
    file = hand_in(tmp_path, ada=bot('"nonsense"')) / "ada.py"
    with computer("pigtail", str(file)) as ada, computer("pigtail", "random") as rival:
        assert play_series(GAME, ada, rival, 2, judged=0).to_json()["forfeits"] == 2
    [submission] = read_alone(file)
    assert "nonsense" in check_submission(submission.bot, GAME, Limits()).finding.cause
    assert capfd.readouterr() == ("", "")
