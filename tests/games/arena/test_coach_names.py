"""The coach names no adversary that the player has not met."""

import json
from random import Random

import pytest

from facedown.coach.advice import hint, page
from facedown.coach.move_context import move_contexts
from facedown.coach.review import review
from facedown.engine.match import Match
from facedown.games.arena.bestiary import Bestiary, standard
from facedown.games.arena.coach import COACH
from facedown.games.arena.game import Arena
from facedown.i18n import LANGUAGES, use_language
from tests.games.arena.test_secrets import MANUAL, PACKAGE, context_of, named_in
from tests.playing import finished

FOES = standard().adversaries


def named(told):
    return named_in(json.dumps(told, ensure_ascii=False))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_hint_offers_only_the_book_and_the_crowd(language):
    with use_language(language):
        for book in [(), (FOES[1].name,), (FOES[0].name, FOES[-1].name)]:
            told = hint(context_of(Match(Arena()), 0, book), Random(0))
            assert named(told) == set(book)
            assert len(told["picture"]["bars"]) == len(book) + 1


def test_a_review_names_at_each_move_only_those_met_by_then():
    record = finished(("arena", {"fights": 3}), 3, ("veteran", "random")).record
    pairs = list(zip(move_contexts(record), review(record)["moves"], strict=True))
    assert any(named(move) for _, move in pairs)
    for played, move in pairs:
        told = [move, hint(played.context, Random(0))]
        assert named(told) <= set(played.context.view["met"])


def test_the_best_is_the_best_in_the_book_and_a_better_call_loses_nothing():
    match = Match(Arena({"fights": 1}))
    context = context_of(match, 0, (FOES[1].name,))
    assert COACH.hint(context, Random(0)).move == f"fight {FOES[1].name}"
    assert COACH.judge(context, f"fight {FOES[1].name}").loss == 0
    assert COACH.judge(context, f"fight {FOES[0].name}").loss == 0
    rash = COACH.judge(context, f"fight {FOES[-1].name}")
    assert rash.loss == pytest.approx(0.755029 - 0.006674, abs=1e-4)
    assert named(vars(rash)) == {FOES[1].name, FOES[-1].name}


def test_with_an_empty_book_the_crowds_pick_is_not_judged():
    assert COACH.judge(context_of(Match(Arena()), 0), "fight").loss is None


def test_the_figures_of_a_stranger_whom_the_crowd_cannot_pick_change_nothing():
    def told(**figures):
        foes = (*FOES[:2], FOES[-1]._replace(defence=1, **figures))
        match = Match(Arena({"fights": 1}, Bestiary(standard().adventurer, foes)))
        context = context_of(match, 0, (FOES[1].name,))
        return COACH.hint(context, Random(0)), COACH.judge(context, "fight")

    assert told(life=1, attack=1) == told(life=40, attack=9)


def test_a_paper_game_names_only_those_entered():
    won = [FOES[1].name, "f 10 4", "f 10 0"]
    assert named(page(Arena(), [])) == set()
    for count in (1, 2, 3):
        assert named(page(Arena(), won[:count])) == {FOES[1].name}


def test_no_message_for_translators_and_no_page_about_the_experts_names_an_adversary():
    pages = [MANUAL.parent / "solvers.md", MANUAL.parent / "benchmarks.md"]
    files = [*PACKAGE.glob("games/arena/**/*.py"), *pages]
    assert PACKAGE / "games/arena/coach/hints.py" in files
    for path in files:
        assert not named_in(path.read_text("utf-8").replace("np.nan", "").replace("nnan", "")), path
