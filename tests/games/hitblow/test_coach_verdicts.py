"""Hit & Blow's losses and sentences, checked against the readable rules."""

import re
from collections import Counter
from functools import cache
from random import Random

import pytest

from facedown import registry
from facedown.coach.review import review
from facedown.engine.agent import Turn
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.engine.turn import Result
from facedown.games.hitblow.coach import COACH
from facedown.games.hitblow.expert import EXPERT
from facedown.games.hitblow.game import HitAndBlow
from facedown.games.hitblow.rules import answer
from facedown.kit.expert import without_compiling
from tests.games.hitblow.walking import brute_force, every_code, parts

SMALL = {"length": 3, "symbols": 4, "repeats": True}
RACE = {"mode": "race"}


def context(game, secret, played, rival=(), settings=()):
    view = {
        "phase": "guess",
        "guesses": [answer(secret, code)._asdict() for code in played],
        "other": [answer(secret, code)._asdict() for code in rival],
    }
    return ViewContext(game, 0, view, ("", ""), (0,), settings=frozenset(settings))


def judge(options, secret, played, move, **more):
    game = HitAndBlow(options)
    return registry.coach(game).judge(context(game, secret, played, **more), move)


def fitting(game, secret, played):
    return sifted(game.codes, tuple(answer(secret, code) for code in played))


@cache
def sifted(codes, guesses):
    if not guesses:
        return every_code(codes)
    return [x for x in sifted(codes, guesses[:-1]) if answer(x, guesses[-1].code) == guesses[-1]]


def positions(options, games):
    """A careless guesser's positions, each with a guess that fits and one that need not."""
    game, rng = HitAndBlow(options), Random(1)
    codes = every_code(game.codes)
    for _ in range(games):
        secret, played = rng.choice(codes), []
        while secret not in played and len(played) < game.tries:
            left = fitting(game, secret, played)
            moves = [rng.choice(left), rng.choice(codes)]
            yield game, secret, list(played), left, moves
            played.append(moves[rng.random() < 0.3])


class Facts:
    """Each method checks one kind of sentence, and its docstring is that sentence's pattern."""

    def __init__(self, game, secret, played, left, move, best):
        vars(self).update(game=game, secret=secret, played=played, left=left, move=move, best=best)
        self.own, self.better = (Counter(answer(x, c) for x in left).values() for c in (move, best))
        self.tries = game.tries - len(played)

    def after(self, *numbers):
        return fitting(self.game, self.secret, [self.played[n - 1] for n in numbers if n])

    def absent(self, symbol, first, last):
        r"(\d) cannot be in the code: guess(?:es)? (\d)(?: and (\d))? ruled it out"
        held = [any(str(symbol) in x for x in self.after(*ns)) for ns in ([first, last], [first])]
        return str(symbol) in self.move and held == [False, bool(last)]

    def misplaced(self, symbol, place, first, last):
        r"(\d) cannot be in place (\d): guess(?:es)? (\d)(?: and (\d))? ruled that out"
        there = {x[place - 1] for x in self.after(first, last)}
        return self.move[place - 1] == str(symbol) and str(symbol) not in there

    def clash(self, number, *counts):
        r"If this were the code, guess (\d) would have got (\d) in place and (\d) out of place. It got (\d) in place and (\d) out of place"  # noqa: E501
        would, got = (answer(x, self.played[number - 1]) for x in (self.move, self.secret))
        return would != got and counts == (*would[1:], *got[1:])

    def repeated(self, number):
        r"This repeats guess (\d), so its answer is already known"
        return self.played[number - 1] == self.move

    def only(self, code):
        r"(?:Only (\d+)|This is the only code that) fits every answer"
        return self.left == [self.best] and code in (None, int(self.best))

    def last_try(self):
        r"On the last try, only a code that fits every answer is any use"
        return self.tries == 1 and self.move not in self.left

    def useless(self):
        r"Every code that is left gives this guess the same answer, so it tells nothing"
        return len(self.own) == 1

    def two_tries(self, own, count, better):
        r"With one try after it, this finds the code in (\d+) of (\d+) cases at best. \d+ finds it in (\d+)"  # noqa: E501
        found = (len(self.own), len(self.left), len(self.better))
        return self.tries == 2 and (own, count, better) == found

    def risky(self):
        r"After this the tries can run out. After \d+, good play is sure to be in time"
        best = brute_force(self.game.codes)
        own, better = (
            sum(best(tuple(part), self.tries - 1) for part in parts(self.left, code).values())
            for code in (self.move, self.best)
        )
        return better < own == float("inf")

    def worst_case(self, own, count, better):
        r"This can leave (\d+) of the (\d+) codes, and \d+ leaves at most (\d+)"
        return own == max(self.own) > max(self.better) == better and count == len(self.left)

    def few_answers(self, own, better):
        r"This can get only (\d+) different answers. \d+ can get (\d+), so it tells more"
        return own == len(self.own) < len(self.better) == better

    def average(self, own, count, better):
        r"On average this leaves ([\d.]+) of the (\d+) codes, and \d+ leaves ([\d.]+\d)"
        means = [sum(n * n for n in sizes) / len(self.left) for sizes in (self.own, self.better)]
        return own > better and [own, better] == pytest.approx(means, abs=0.051)

    def at_once(self, count):
        r"\d+ has a 1 in (\d+) chance of being right at once"
        return count == len(self.left) and self.best in self.left and self.move not in self.left

    def harder(self):
        r"This narrows things down well, but what \d+ leaves is easier to tell apart"
        return len(self.own) >= len(self.better) and self.move != self.best

    def opening(self):
        r"Nothing is known yet, so every first guess is as good as any other"
        return not self.played and not self.game.codes.repeats

    def fits(self, count):
        r"This fits every answer, so it (?:could be the code|has a 1 in (\d+) chance. No guess has more)"  # noqa: E501
        return self.move in self.left and count in (None, len(self.left))

    def probe(self):
        r"This cannot be the code, but it is a good question to ask"
        return self.move not in self.left and self.move == self.best

    def settles(self, count):
        r"Its answer settles which of the (\d+) codes is right"
        return count == len(self.left) == len(self.own)

    def at_most(self, most, count):
        r"Whatever its answer, it leaves at most (\d+) of the (\d+) codes"
        return (most, count) == (max(self.own), len(self.left))


KINDS = {name: check for name, check in vars(Facts).items() if callable(check) and check.__doc__}


def true_kinds(why, facts):
    """The kinds of sentence in a reason. All must be true, and nothing else may be said."""
    kinds = set()
    for name, check in KINDS.items():
        if found := re.search(check.__doc__ + r"\. ?", why):
            numbers = [x and (float(x) if "." in x else int(x)) for x in found.groups()]
            assert check(facts, *numbers), found[0]
            kinds.add(name)
            why = why.replace(found[0], "")
    assert not why
    return kinds


def test_every_kind_of_sentence_is_true():
    seen = set()
    for options, games in [
        ({"length": 3, "symbols": 7}, 25),
        ({**SMALL, "symbols": 5}, 25),
        ({**SMALL, "tries": 4}, 12),
    ]:
        for game, secret, played, left, moves in positions({"preset": "hitblow", **options}, games):
            for move in moves + played[-1:]:
                verdict = registry.coach(game).judge(context(game, secret, played), move)
                assert (verdict.loss == 0) == (verdict.best == move)
                facts = Facts(game, secret, played, left, move, verdict.best)
                seen |= true_kinds(verdict.why, facts)
    assert seen == set(KINDS)


def test_an_exact_loss_is_what_brute_force_finds():
    best = brute_force(HitAndBlow(SMALL).codes)
    for game, secret, played, left, moves in positions(SMALL | {"tries": 20}, 6):
        for move in moves if played else ():
            verdict = registry.coach(game).judge(context(game, secret, played), move)
            own = len(left) + sum(best(tuple(part), 5) for part in parts(left, move).values())
            assert verdict.exact
            assert verdict.loss == pytest.approx((own - best(tuple(left), 6)) / len(left))
            assert verdict.standing == pytest.approx(best(tuple(left), 6) / len(left))


def test_masterminds_openings_are_valued_exactly():
    verdicts = [judge({"preset": "mastermind"}, "1111", [], x) for x in ("6256", "1234", "3344")]
    assert [round(verdict.loss * 1296) for verdict in verdicts] == [0, 5673 - 5625, 5702 - 5625]
    assert all(verdict.exact for verdict in verdicts)


def test_off_the_tree_a_large_position_is_an_estimate():
    verdict = judge({}, "0456", ["1230"], "1203")
    assert not verdict.exact
    assert 0.3 < verdict.loss < 1


@pytest.mark.parametrize(
    ("preset", "secret", "played"),
    [
        ("hitblow", "7281", ["0123", "4567"]),
        ("mastermind", "6612", ["1234"]),
        ("super", "88314", ["12345"]),
        ("super", "88314", ["12345", "66778", "11882"]),
    ],
)
def test_a_hint_before_the_kernels_are_compiled_is_all_but_best(preset, secret, played):
    game = HitAndBlow({"preset": preset})
    with without_compiling():
        hint = COACH.hint(context(game, secret, played), Random(0))
    assert judge({"preset": preset}, secret, played, hint.move).loss < 0.02


def test_a_hint_without_kernels_is_called_exact_only_if_it_is_best():
    proven = Counter()
    for game, secret, played, left, _moves in positions({"length": 3, "symbols": 7}, 12):
        if played and len(left) > 2:
            with without_compiling():
                hint = COACH.hint(context(game, secret, played), Random(0))
            proven[hint.exact] += 1
            assert not (hint.exact and COACH.judge(context(game, secret, played), hint.move).loss)
    assert min(proven[True], proven[False]) > 3


def test_the_expert_loses_nothing_where_its_search_runs_out_of_work():
    game, secret, played = HitAndBlow({"preset": "super"}), "11355", ["11316"]
    move = EXPERT.move(Turn(game, 0, context(game, secret, played).view, Random(0)))
    assert judge({"preset": "super"}, secret, played, move).loss == 0


def test_a_gamble_that_wins_more_races_is_not_blamed():
    played, gamble, rival = ["0123", "0124"], "0125", ["0192", "0219"]
    assert len(fitting(HitAndBlow(), "0129", rival)) == 3
    assert judge({}, "0129", played, gamble).loss > 0.3
    assert judge(RACE, "0129", played, gamble, rival=rival).loss == 0
    assert judge(RACE, "0129", played, "0123", rival=rival).loss > 0.7


def test_a_guess_that_cannot_be_the_code_may_be_best():
    played = ["0123", "0124"]
    assert judge({}, "0129", played, "5678").loss > 0
    hint = registry.coach(HitAndBlow()).hint(context(HitAndBlow(), "0129", played), Random(0))
    assert not hint.move.startswith("012")
    assert "cannot be the code" in hint.reason
    assert judge({}, "0129", played, "0125").loss > judge({}, "0129", played, hint.move).loss == 0


def test_a_racer_must_gamble_when_the_other_has_one_code_left():
    game, played = HitAndBlow(RACE), ["0123", "0124"]
    close, far = ["0192", "0219", "1029"], ["3456", "3456"]
    assert len(fitting(game, "0129", close)) == 1
    hint = registry.coach(game).hint(context(game, "0129", played, rival=close), Random(0))
    assert hint.move.startswith("012")
    assert "other racer" in judge(RACE, "0129", played, "5670", rival=close).why
    assert judge(RACE, "0129", played, hint.move, rival=far).loss > 0


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"tries": 4},
        {"preset": "mastermind", "tries": 5},
        {"length": 2, "symbols": 2},
        {"length": 6, "symbols": 2, "repeats": True, "tries": 1},
        {"length": 5, "symbols": 7, "repeats": True},
    ],
)
def test_a_hinted_guess_loses_nothing_and_luck_averages_nothing(options):
    for game, secret, played, left, moves in positions(options, 1):
        coach, now = registry.coach(game), context(game, secret, played)
        hint = coach.hint(now, Random(len(left)))
        assert coach.judge(now, hint.move).loss == 0
        assert hint.move not in re.findall(r"\d+", hint.nudge + hint.reason)
        luck = 0
        for given, size in Counter(answer(x, moves[1]) for x in left).items():
            after = {"guesses": [*now.view["guesses"], given._asdict()]}
            luck += size * coach.luck(now, moves[1], after)
        assert luck == pytest.approx(0, abs=1e-6)


def test_a_hints_facts_and_grid_are_those_of_the_codes_that_fit():
    for game, secret, played, left, _moves in positions({"length": 3, "symbols": 7}, 8):
        hint = registry.coach(game).hint(context(game, secret, played), Random(0))
        assert hint.reason.startswith(f"{len(left)} code")
        absent = ", ".join(x for x in game.codes.symbols if x not in "".join(left))
        assert re.findall(r"Ruled out: (.*?)\.", hint.reason) == [absent] * bool(absent)
        for most in re.findall(r"at most (\d+)", hint.reason):
            assert int(most) == max(map(len, parts(left, hint.move).values()))
        if not played or len(left) == 1:
            assert hint.picture is None
            continue
        sure = ", ".join(x for x in game.codes.symbols if all(x in code for code in left))
        assert re.findall(r"in the code: (.*?)\.", hint.reason) == [sure] * bool(sure)
        assert [[cell["share"] for cell in row] for row in hint.picture["cells"]] == [
            [sum(code[place] == x for code in left) / len(left) for x in hint.picture["columns"]]
            for place in range(3)
        ]


@pytest.mark.parametrize(
    ("preset", "settings", "words"),
    [
        ("hitblow", [], "1 in place and 2 out of place"),
        ("hitblow", ["blow"], "1 in place and 2 out of place"),
        ("bulls", [], "Bulls 1, Cows 2"),
        ("mastermind", ["blow"], "Black 1, White 2"),
    ],
)
def test_answers_are_told_in_words_that_hold_however_blow_is_counted(preset, settings, words):
    game = HitAndBlow({"preset": preset})
    now = context(game, "1345", ["1234"], settings=settings)
    assert words in registry.coach(game).hint(now, Random(0)).nudge


def test_a_peg_is_named_by_its_colour():
    why = judge({"preset": "mastermind"}, "1234", ["5566"], "5551").why
    assert why.startswith("5 (purple) cannot be in the code: guess 1 ruled it out.")


def test_a_planted_blunder_is_the_top_moment():
    match, rng = Match(HitAndBlow()), Random(0)
    match.play(1, "1234")
    for code in ("5678", "0912", "5671"):
        match.play(0, code)
    while match.to_move:
        match.ask(0, registry.agent("hitblow", "expert"), rng)
    reviewed = review(match.record)
    worst = reviewed["moves"][reviewed["moments"][0][0]]
    assert (worst["move"], worst["exact"]) == ("5671", True)
    assert worst["why"].startswith("5 cannot be in the code: guess 1 ruled it out.")
    assert reviewed["moves"][0]["loss"] is None


@pytest.mark.parametrize(
    ("options", "most"), [({}, 0), ({"preset": "mastermind"}, 0), (RACE, 0.03)]
)
def test_the_experts_own_games_lose_next_to_nothing(options, most):
    rng, losses = Random(4), []
    for _ in range(3):
        match = Match(HitAndBlow(options))
        while match.to_move:
            match.ask(match.to_move[0], registry.agent("hitblow", "expert"), rng)
        losses += [move["loss"] for move in review(match.record)["moves"] if move["best"]]
    assert sum(losses) / len(losses) <= most


@pytest.mark.parametrize(
    ("options", "result", "scores"),
    [
        ({}, Result(0, (5, 0)), [5, None]),
        ({}, Result(1, (10, 0)), [None, None]),
        (RACE, Result(1, (6, 6)), [None, 6]),
        (RACE, Result(None, (6, 6)), [6, 6]),
        (RACE, Result(None, (10, 10)), [None, None]),
    ],
)
def test_only_a_found_code_is_a_score(options, result, scores):
    coach = registry.unprepared_coach("hitblow")
    assert [coach.score(HitAndBlow(options), seat, result) for seat in (0, 1)] == scores
