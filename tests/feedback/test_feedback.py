"""From a bot's games to stored feedback, and from that to a page."""

import json
from collections import Counter

import pytest

from facedown import registry
from facedown.bots.series_report import Judged, mean_loss
from facedown.coach.review import review
from facedown.engine.list_game import with_files_read
from facedown.engine.record import Move
from facedown.feedback import judging
from facedown.feedback.judging import judge_games
from facedown.feedback.page import PAGE_SIGNATURE, feedback_page
from facedown.feedback.schemas import Facts, Score, read_record
from facedown.i18n import use_language
from tests.feedback.games import ends, games_of, shown_in, text_of
from tests.own_games.coin import COIN, UNLISTED, write

RIVALS = ("random", "classic")


@pytest.fixture(scope="module")
def games():
    return games_of(registry.open_game("pigtail", {"ranks": 3}), "random", RIVALS, 6)


@pytest.fixture(scope="module")
def feedback(games):
    return json.loads(json.dumps(judge_games(games)))


def test_with_few_games_every_move_counts_as_in_a_review(games, feedback):
    reviews = [review(read_record(x.record), seats=[x.seat])["moves"] for x in games]
    moves = [move for each in reviews for move in each if move["loss"] is not None]
    total, weight = (sum(x[key] for x in moves) for key in ("loss", "weight"))
    assert [feedback["loss"][x] for x in ("total", "mean")] == pytest.approx(
        [total, total / weight]
    )
    assert feedback["grades"] == Counter(x["grade"] for x in moves)
    assert feedback["costliest"][0]["faults"][0]["loss"] == max(x["loss"] for x in moves)
    assert feedback == judge_games(games)


def test_the_costliest_moves_are_varied_and_have_the_line_that_the_bot_was_sent(feedback):
    kinds = Counter(x["faults"][0]["kind"] for x in feedback["costliest"])
    assert set(kinds) == {kind["id"] for kind in feedback["kinds"]}
    assert len(kinds) > 1
    for move in feedback["costliest"]:
        assert move["log"] == ends(move["turn_line"])
        [verdict] = move["faults"]
        assert verdict["picture"]
        assert verdict["best"] in set(json.loads(move["turn_line"])["legal"]) - {verdict["move"]}


def test_the_replays_are_losses_to_each_rival_with_a_log_for_each_move(games, feedback):
    rivals = set()
    for replay in feedback["replays"]:
        record = read_record(replay["record"])
        seats = [entry.seat for entry in record.entries if isinstance(entry, Move)]
        own = [step for step, seat in enumerate(seats, 1) if seat == replay["seat"]]
        assert games[replay["number"] - 1][:3] == (replay["record"], replay["seat"], 0)
        assert list(map(int, replay["logs"])) == own
        assert set() < {*replay["best"], *(x["step"] for x in replay["faults"])} <= set(own)
        rivals.add(record.players[1 - replay["seat"]])
    assert rivals == set(RIVALS)


def test_the_coach_does_no_more_for_many_games(games, monkeypatch):
    coach, asked = type(registry.unprepared_coach("pigtail")), []
    judge = coach.judge
    monkeypatch.setattr(coach, "judge", lambda *given: asked.append(1) or judge(*given))
    monkeypatch.setattr(coach, "quick_verdicts", 10)
    monkeypatch.setattr(judging, "_MOST_ENTRIES", 200)
    assert judge_games(games * 50)["games"] == 600
    assert 10 < len(asked) <= 10 + 10 + 6


def test_moves_that_go_wrong_together_widen_the_margin():
    def margin(game_of):
        return mean_loss(
            [Judged(game_of(at), {"loss": at // 20, "exact": True}) for at in range(40)]
        ).margin

    assert margin(lambda at: at) == pytest.approx(0.157, abs=0.001)
    assert margin(lambda at: at // 10) == pytest.approx(0.566, abs=0.001)


def test_a_mean_loss_counts_each_move_by_its_weight_unless_none_has_any():
    def mean(*weights):
        moves = [{"loss": 0.3, "exact": True, "weight": weight} for weight in weights]
        return mean_loss([Judged(0, move) for move in moves]).mean

    assert (mean(3, 0), mean(0, 0)) == pytest.approx((0.2, 0.3))


def test_feedback_that_was_stored_without_a_total_loss_still_opens(feedback):
    stored = feedback | {"loss": {x: y for x, y in feedback["loss"].items() if x != "total"}}
    assert "of all the loss" in text_of(feedback_page(stored, Facts("Ada", "pigtail", 1, "", [])))


def test_the_summary_needs_no_script(feedback):
    facts = Facts("Ada", "pigtail", 72.5, "It is so.", [Score("classic", 0.25, 0.1, 0.5, 6)])
    page = feedback_page(feedback, facts)
    assert "72.5 / 100 It is so." in text_of(page)
    assert "Against Classic 10% to 50% · 6 games 25%" in text_of(page)
    assert f"{feedback['loss']['mean']:.3f}" in text_of(page)
    assert PAGE_SIGNATURE.match(page.encode())


def test_a_reader_of_another_language_gets_the_coach_s_words_in_it(games, feedback):
    with use_language("ru"):
        page = feedback_page(feedback, Facts("Ada", "pigtail"))
        assert page == feedback_page(judge_games(games), Facts("Ada", "pigtail"))
    assert feedback["costliest"][0]["faults"][0]["why"] not in page


def test_a_compiler_s_message_keeps_its_shape_and_stays_text():
    hostile = "</title></pre><script>alert(1)</script>\ud800"
    output = f"\x1b[31merror\x1b[0m {hostile}\r\n\t^\x07"
    page = feedback_page(None, Facts(hostile, "arena", 0, problem=hostile, output=output))
    assert page.count("<script") == 3
    assert "error &lt;/title&gt;" in page
    assert "\n        ^\ufffd</pre>" in page
    assert "0 / 100" in text_of(page.encode().decode())


def test_no_adversary_is_named_that_the_bot_has_not_met(tmp_path):
    rows = "name,level,points,life,attack,defence\nOrc,1,20,9,3,3\nWyrm,7,70,30,6,5\n"
    (tmp_path / "own.csv").write_text(rows)
    schema = registry.spec("arena").game.schema
    options = with_files_read(schema, {"fights": 2, "bestiary": tmp_path / "own.csv"})
    game = registry.open_game("arena", options)
    games = games_of(game, lambda x: "defend" if x.legal else "fight Orc", ["classic"], 1)
    feedback = judge_games(games)
    page = feedback_page(feedback, Facts("Ada", "arena"))
    assert feedback["replays"]
    assert {x["log"] == ends(x["turn_line"]) for x in feedback["costliest"]} == {True}
    for told in (json.dumps(feedback), page):
        assert ("Orc" in told, "Wyrm" in told) == (True, False)


@pytest.mark.parametrize(
    "source",
    [UNLISTED, COIN.replace("agents=", 'expert="nowhere:EXPERT", agents=')],
    ids=["unsolvable", "no coach"],
)
def test_a_game_that_cannot_be_judged_still_has_replays(tmp_path, source):
    game = registry.open_game(registry.load(write(tmp_path, source)))
    try:
        feedback = judge_games(games_of(game, lambda turn: "right", ["random"], 6))
        page = feedback_page(feedback, Facts("Ada", "coin"))
    finally:
        registry.forget("coin")
    assert (feedback["loss"], shown_in(page)["costliest"]) == (None, [])
    assert shown_in(page)["replays"][0]["logs"]
    assert "coach" not in text_of(page)
