"""Each kind of mistake is true of the move that it is given to, by the readable rules."""

from itertools import product
from pathlib import Path

import pytest

from facedown import registry
from facedown.coach.kinds import default_kind, kind_label
from facedown.coach.move_context import move_contexts
from facedown.coach.review import review
from facedown.engine.match import Match
from facedown.engine.record import ChanceOutcome, Move
from facedown.games.hitblow.rules import answer
from facedown.games.seabattle.game import SeaBattle
from facedown.i18n import use_language
from tests.coach.test_every_coach import context_of, every_setup
from tests.games.arena import test_coach_verdicts as arena
from tests.games.hitblow import test_coach_verdicts as hitblow
from tests.games.seabattle.test_coach_verdicts import battle
from tests.playing import finished


@every_setup
def test_a_move_has_one_of_its_coachs_kinds_if_and_only_if_it_loses(setup):
    record = finished(setup, 1, ("random", "random")).record
    labels = registry.unprepared_coach(setup[0]).kinds
    moves = review(record)["moves"]
    assert any(move["loss"] for move in moves)
    for move in moves:
        assert move["kind_text"] == (labels[move["kind"]] if move["loss"] else None)
    with use_language("ru"):
        assert [x["kind"] for x in review(record)["moves"]] == [x["kind"] for x in moves]


def test_hit_and_blow():
    seen = set()
    for tries in (4, 8):
        for game, secret, played, left, moves in hitblow.positions(
            hitblow.SMALL | {"tries": tries}, 25
        ):
            for move in (*moves, *played[:1]):
                verdict = registry.coach(game).judge(hitblow.context(game, secret, played), move)
                facts = hitblow.Facts(game, secret, played, left, move, verdict.best)
                mean_left, best_mean = (sum(n * n for n in x) for x in (facts.own, facts.better))
                fewer_answers = len(facts.own) < len(facts.better)
                is_true = {
                    None: not verdict.loss,
                    "known-answer": len({answer(code, move) for code in left}) == 1,
                    "ruled-out": bool(set(move) - set("".join(left))),
                    "cannot-be-code": move not in left,
                    "too-slow": facts.tries < len(left),
                    "tells-less": fewer_answers
                    or mean_left > best_mean
                    or max(facts.own) > max(facts.better),
                    "hard-rest": not fewer_answers,
                }
                assert is_true[verdict.kind], (played, move, verdict)
                seen.add(verdict.kind)
    assert seen == {None, *registry.unprepared_coach("hitblow").kinds}


@pytest.mark.parametrize(
    ("shots", "move", "kind"),
    [
        (["B2"], "C3", "too-near"),
        (["A5", "B5", "B2"], "E4", "no-room"),
        (["B2"], "E4", "left-wounded"),
        (["B2"], "A2", "wrong-direction"),
        ([], "A1", "unlikely-cell"),
    ],
)
def test_sea_battle(shots, move, kind):
    game = SeaBattle({"size": 5, "fleet": [3, 2]})
    match = battle(game, "B2-D2 A5-B5", *shots)
    assert registry.coach(game).judge(context_of(match, 0), move).kind == kind


def test_pigs_tail():
    seen = set()
    for seed in range(8):
        record = finished(("pigtail", {"ranks": 4}), seed, ("random", "random")).record
        for played in move_contexts(record):
            view = played.context.view
            verdict = registry.coach(record.game).judge(played.context, played.move)
            if not verdict.loss:
                continue
            top = view["pile"][-1][0] if view["pile"] else None
            did, better = (
                "draw" if x == "draw" else "take" if x.split()[1][0] == top else "shed"
                for x in (played.move, verdict.best)
            )
            seen_of_top = sum(x[0] == top for x in view["hand"] + view["other"] + view["pile"])
            assert {
                "risky-draw": did == "draw" and top is not None and seen_of_top < 4,
                "early-draw": did == "draw" != better,
                "spent-card": (did, better) == ("shed", "draw"),
                "wrong-suit": (did, better) == ("shed", "shed"),
                "took-pile": did == "take",
                "left-pile": better == "take",
            }[verdict.kind], (view, verdict)
            seen.add(verdict.kind)
    assert seen == set(registry.unprepared_coach("pigtail").kinds)


def test_arena():
    """`kind_if_true` checks a verdict's sentence against the rules, and names it."""
    sentences = {
        "risked-defeat": {"losing the fight"},
        "lost-life": {"own life", "wounds"},
        "spared-rival": {"winning the fight", "other fighter's life", "weakening"},
        "nothing-to-gain": {"recovery", "unhurt"},
        "later-rounds": {"later"},
    }
    seen = set()
    for life, foe_life, number, move in product((2, 6, 10), (1, 4), (3, 4), arena.STRATEGIES):
        match = arena.match_at(number=number, hero={"life": life}, rival={"life": foe_life})
        verdict = arena.COACH.judge(arena.context_of(match), move)
        if verdict.loss:
            assert arena.kind_if_true(match, move, verdict) in sentences[verdict.kind]
            seen.add(verdict.kind)
    assert seen >= set(sentences) - {"later-rounds"}
    choosing = Match(arena.Arena({"fights": 2}, arena.OWN))
    context = arena.context_of(choosing, discovered=["Rat", "Bear"])
    assert arena.COACH.judge(context, "fight Bear").kind == "wrong-adversary"


def test_the_general_coach_names_the_move_and_the_better_one():
    name = registry.load(Path(__file__).parents[2] / "examples/games/kuhn_poker.py")
    try:
        match = Match(registry.open_game(name, {}))
        for entry in ChanceOutcome("J"), ChanceOutcome("K"), Move(0, "bet"), Move(1, "fold"):
            match.replay(entry)
        bluff, fold = review(match.record)["moves"]
        assert (bluff["kind"], fold["kind"]) == (None, "fold>call")
        assert fold["kind_text"] == kind_label(name, "fold>call") == "“fold” instead of “call”"
    finally:
        registry.forget(name)


@pytest.mark.parametrize(
    ("move", "best", "label"),
    [
        ("liar", "2 x 5", "“liar” at the wrong time"),
        ("1 x 3", "liar", "Missed the time for “liar”"),
        ("bid 3", "bid 5", "The wrong “bid”"),
        ("E5", "A1", "A weaker move"),
        ("a>b", None, "A weaker move"),
    ],
)
def test_the_default_kinds(move, best, label):
    assert kind_label("pigtail", default_kind(move, best)) == label


def test_a_kind_that_a_coach_no_longer_has_still_gets_a_label():
    assert kind_label("pigtail", "gone") == "A weaker move"
