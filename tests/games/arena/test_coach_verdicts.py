"""Arena's hints and verdicts, against what the readable rules do."""

import re
from collections import Counter
from itertools import product
from math import comb
from random import Random

import numpy as np
import pytest

from facedown import registry
from facedown.coach.grades import grade
from facedown.coach.review import review
from facedown.engine.agent import Turn
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.engine.record import ChanceOutcome, Ending, Move
from facedown.engine.turn import Chance, Result
from facedown.games.arena import rules
from facedown.games.arena.bestiary import Bestiary, Creature, standard
from facedown.games.arena.coach import COACH
from facedown.games.arena.coach.odds import odds
from facedown.games.arena.coach.wording import percent
from facedown.games.arena.expert import EXPERT, online_search, precomputed
from facedown.games.arena.game import Arena
from facedown.games.arena.solver.fight import Fight
from facedown.games.arena.solver.matchup import Matchup, Stats
from tests.playing import finished

STRATEGIES = ["attack", "defend", "feint", "maneuver"]
WEAKEST = standard().adversaries[0]
OWN = Bestiary(
    Creature("Hero", 1, 0, 6, 2, 2),
    (
        Creature("Rat", 1, 10, 3, 2, 1),
        Creature("Magpie", 1, 100, 3, 2, 1),
        Creature("Bear", 3, 5, 9, 4, 2),
    ),
)


def match_at(foe=WEAKEST, fights=10, bestiary=None, number=1, hero=None, rival=None):
    """A first fight, with the round and the fighters changed."""
    match = Match(Arena({"fights": fights}, bestiary))
    match.play(0, f"fight {foe.name}")
    campaign = match.state.data
    campaign = campaign._replace(
        round=number,
        adventurer=campaign.adventurer._replace(**hero or {}),
        adversary=campaign.adversary._replace(**rival or {}),
    )
    match._set_state(match.state._replace(data=campaign))
    return match


def context_of(match, seat=0, discovered=()):
    game = match.game.knowing(discovered)
    return ViewContext(game, seat, match.view(seat), ("", ""), match.to_move)


def ends(match, *pair):
    """Each state that the game's own automata can reach with these strategies, and its chance."""
    game, state = match.game, match.state
    for seat, strategy in enumerate(pair):
        state = game.apply(state, seat, strategy)
    pending = [(state, 1.0)]
    while pending:
        state, chance = pending.pop()
        turn = game.turn(state)
        if not isinstance(turn, Chance):
            yield state, chance
            continue
        count = len(turn.outcomes)
        for n, outcome in enumerate(turn.outcomes):
            share = comb(count - 1, n) / 2 ** (count - 1) if "heads" in outcome else 1 / count
            pending.append((game.apply(state, None, outcome), chance * share))


def mean(match, strategy, measure):
    """Of a measure of both fighters after the Adventurer's strategy, against `classic`."""
    wounded = match.state.data.adversary.life == 1
    mix = (0.1, 0.5, 0.2, 0.2) if wounded else (0.3, 0.3, 0.2, 0.2)
    return sum(
        share * chance * measure(*(deed.fighter for deed in state.data.last.deeds))
        for theirs, share in zip(STRATEGIES, mix, strict=True)
        for state, chance in ends(match, strategy.lower(), theirs)
    )


def number(text):
    return float(text[:-1]) / 100 if text.endswith("%") else float(text)


def kind_if_true(match, move, verdict):
    why, campaign = verdict.why, match.state.data
    hero, foe = campaign.adventurer, campaign.adversary
    measures = {
        "losing the fight": lambda own, theirs: own.life == 0,
        "winning the fight": lambda own, theirs: own.life > 0 == theirs.life,
        "own life": lambda own, theirs: own.life - hero.life,
        "other fighter's life": lambda own, theirs: theirs.life - foe.life,
    }
    figures = re.findall(r"([-+]?[\d.]+%?) with (\w+)", why)
    for kind, measure in measures.items():
        if kind in why:
            assert figures[0][1].lower() == verdict.best
            assert verdict.loss == 0 or figures[1][1].lower() == move
            assert "Classic's habits" in why
            for figure, strategy in figures:
                rounding = 6e-4 if "%" in figure else 6e-3
                assert number(figure) == pytest.approx(mean(match, strategy, measure), abs=rounding)
            return kind
    if found := re.match(r"The chance that a maneuver weakens .* round (\d+) is (\S+)\.", why):
        chance = mean(match, "maneuver", lambda own, theirs: theirs[5:] != foe[5:])
        assert number(found[2]) == pytest.approx(chance, abs=6e-4)
        assert int(found[1]) == 5 > campaign.round + 1
        return "weakening"
    if why.startswith("Penalties end as round 5 begins"):
        assert move == "maneuver"
        for state, _ in ends(match, move, "defend"):
            assert state.data.adversary[5:] == rules.fresh(WEAKEST)[5:]
        return "recovery"
    if why.startswith("At full life"):
        assert (move, hero.life) == ("defend", hero.max_life)
        return "unhurt"
    if why.startswith(f"Life is {hero.life} of {hero.max_life} and wounds carry over"):
        pair = re.search(r"so (\w+) is wiser .* with (\w+)", why).groups()
        patient, hasty = (mean(match, one, measures["winning the fight"]) for one in pair)
        assert pair[0].lower() == verdict.best
        assert patient < hasty
        assert hero.life < hero.max_life
        return "wounds"
    assert why.startswith("The difference shows in later rounds")
    shown = {bar["label"]: bar["text"] for bar in verdict.picture["bars"]}
    assert [shown[strategy] for _, strategy in figures] == [figure for figure, _ in figures]
    return "later"


def test_each_kind_of_sentence_about_a_round_is_true():
    kinds = Counter()
    for life, foe_life, round_number, skill in product((2, 4, 6, 10), (1, 4), (3, 4), (1, 3)):
        hero = {"life": life, "attack": skill, "defence": skill}
        match = match_at(number=round_number, hero=hero, rival={"life": foe_life, "attack": skill})
        for move in STRATEGIES:
            kinds[kind_if_true(match, move, COACH.judge(context_of(match), move))] += 1
    assert len(kinds) == 9, kinds


def test_in_the_last_fight_a_loss_is_the_fall_in_the_chance_to_survive():
    match = match_at(fights=1, hero={"life": 4})
    values = EXPERT.advise(match.turn_for(0, Random(0)))["values"]
    for move in STRATEGIES:
        verdict = COACH.judge(context_of(match), move)
        assert verdict.loss == pytest.approx(max(values.values()) - values[move])
        assert verdict.standing == max(values.values())
        assert verdict.exact


def test_an_estimated_fight_blames_no_best_move_and_finds_every_mistake(monkeypatch):
    monkeypatch.setattr(online_search, "WORK", 0)
    monkeypatch.setattr(online_search, "ALWAYS_SOLVED", 0)
    hero, foe = Creature("Hero", 1, 0, 9, 3, 5), Creature("Foe", 1, 0, 7, 3, 4)
    matchup = Matchup(Stats.of(hero), Stats.of(foe), precomputed.CLASSIC)
    truth, seen = Fight(matchup, np.ones(hero.life), 1e-5), Counter()
    for life, foe_life, round_number in product(range(1, 10), range(1, 8), (1, 4)):
        changes = round_number, {"life": life}, {"life": foe_life}
        context = context_of(match_at(foe, 1, Bestiary(hero, (foe,)), *changes))
        values = truth.strategies(round_number, Stats(life, 3, 5), Stats(foe_life, 3, 4))
        for move, loss in zip(STRATEGIES, values.max() - values, strict=True):
            verdict = COACH.judge(context, move)
            assert not verdict.exact
            assert verdict.loss == pytest.approx(loss, abs=0.008 if loss else 0)
            assert (verdict.best == move) == (verdict.loss == 0)
            seen.update(mistakes=int(loss > 0.03), unsure=int("cannot tell" in verdict.why))
    assert min(seen.values()) > 10


def test_a_call_is_blamed_only_if_the_bounds_show_that_another_is_better():
    bounds, seen = precomputed.campaign_bounds(), Counter()
    stage = next(one for one in bounds.stages(left=3) if one.level == 6)
    points, foes = min(bounds.tier(stage).row_of), standard().adversaries
    hero = rules.fresh(standard().adventurer._replace(level=6, **stage.stats._asdict()))
    view = Match(Arena()).view(0) | {"fight": 8, "adventurer": hero._asdict() | {"points": points}}
    lower, upper = (bounds.choices(stage, bound)[:, 0, -1] for bound in (False, True))
    for known, called in product(range(1, len(foes)), repeat=2):
        context = ViewContext(Arena().knowing([foes[known].name]), 0, view, ("", ""), (0,))
        verdict = COACH.judge(context, f"fight {foes[called].name}")
        if verdict.best != "fight":
            assert (verdict.loss > 0) == (lower[known] > upper[called])
            seen.update(blamed=int(verdict.loss > 0), unsure=int("cannot tell" in verdict.why))
    assert min(seen.values()) > 0


def test_a_blunder_is_one_however_many_fights_are_left():
    for fights in (1, 10):
        match = match_at(fights=fights, hero={"life": 1}, rival={"life": 5})
        assert grade(COACH.judge(context_of(match), "feint").loss, COACH.scale) == "blunder"


def test_tiny_chances_are_not_shown_as_none_nor_great_ones_as_certain():
    chances = [0, 1e-9, 0.0042, 0.1, 0.375, 0.9995, 1 - 1e-9, 1]
    shown = ["0%", "<0.01%", "0.42%", "10%", "37.5%", "99.95%", ">99.99%", "100%"]
    assert list(map(percent, chances)) == shown


def rigged(*rounds, fights=1, foe=WEAKEST):
    match = Match(Arena({"fights": fights}))
    match.replay(Move(0, f"fight {foe.name}"))
    for own, theirs, *heads in rounds:
        for entry in Move(0, own), Move(1, theirs), *(ChanceOutcome(f"heads {n}") for n in heads):
            match.replay(entry)
    return match


def test_a_planted_blunder_is_the_top_moment_though_it_was_lucky():
    brawl = [("attack", "attack", 1, 3)] * 3
    found = review(rigged(*brawl, ("feint", "defend", 3, 0)).record)
    top = found["moves"][found["moments"][0][0]]
    assert (top["step"], top["grade"], top["best"]) == (8, "blunder", "defend")
    assert top["luck"] > 0
    assert kind_if_true(rigged(*brawl), "feint", COACH.judge(context_of(rigged(*brawl)), "feint"))
    assert "losing the fight in this round is 17.5% with Defend, and 43.8% with Feint" in top["why"]


def test_a_round_that_was_stopped_before_its_coins_has_no_luck():
    match = rigged(("attack", "attack", 1, 1), ("feint", "defend"))
    match.replay(Ending("abandoned", 0))
    assert [move["luck"] is None for move in review(match.record)["moves"][1:]] == [0, 0, 1, 1]


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("pair", [("attack", "attack"), ("defend", "feint"), ("feint", "maneuver")])
def test_the_luck_of_the_coins_has_a_mean_of_nothing(seat, pair):
    match = match_at(fights=2, hero={"life": 3}, rival={"life": 2})
    lucks = [
        (COACH.luck(context_of(match, seat), pair[seat], match.game.view(state, seat)), chance)
        for state, chance in ends(match, *pair)
    ]
    assert sum(luck * chance for luck, chance in lucks) == pytest.approx(0, abs=1e-5)
    assert max(luck for luck, _ in lucks) > 0.005


def test_the_luck_of_the_crowds_pick_has_a_mean_of_nothing():
    match = Match(Arena())
    drawing = match.game.apply(match.state, 0, "fight")
    lucks = [
        COACH.luck(
            context_of(match), "fight", match.game.view(match.game.apply(drawing, None, x), 0)
        )
        for x in match.game.turn(drawing).outcomes
    ]
    assert sum(lucks) == pytest.approx(0)
    assert lucks[0] > 0.1


def test_the_experts_lose_next_to_nothing_in_either_seat():
    for seed, pair in enumerate([("expert", "expert"), ("expert", "expert"), ("random", "expert")]):
        seats = review(finished(("arena", {"fights": 2}), seed, pair).record)["seats"]
        assert (seats[0]["loss"] == 0) == (pair[0] == "expert")
        assert seats[1]["mean_loss"] < 0.002
        assert not seats[1]["exact"]


def test_the_adversary_is_judged_against_best_play_and_hinted_a_mix():
    match = match_at(fights=1, number=4, hero={"life": 6})
    context, advice = context_of(match, 1), EXPERT.advise(match.turn_for(1, Random(0)))
    wasted = COACH.judge(context, "maneuver")
    assert wasted.loss == pytest.approx(
        advice["values"]["maneuver"] - min(advice["values"].values())
    )
    assert wasted.loss > 0.03
    hinted = {COACH.hint(context, Random(seed)).move for seed in range(30)}
    assert len(hinted) > 1
    for move in hinted:
        verdict = COACH.judge(context, move)
        assert verdict.loss == 0
        share = re.search(rf"plays {move.title()} (\S+) of the time", verdict.why)[1]
        assert number(share) == pytest.approx(advice["mix"][move], abs=6e-4)


def test_when_both_fall_it_is_the_adversary_who_wins():
    match = match_at(fights=1, hero={"life": 1}, rival={"life": 1})
    hero, foe = match.state.data.adventurer, match.state.data.adversary
    for seat, pair in enumerate([(hero, foe), (foe, hero)]):
        won = sum(p for state, p in ends(match, "attack", "attack") if state.data.winner == seat)
        assert odds(seat, *pair, rules.Strategy.ATTACK, (1, 0, 0, 0)).wins == won
    assert won == 7 / 8


def test_a_hint_keeps_its_move_for_the_last_step():
    for seat, life, foe_life in product((0, 1), (1, 5, 10), (1, 8)):
        match = match_at(hero={"life": life}, rival={"life": foe_life})
        hint = COACH.hint(context_of(match, seat), Random(0))
        assert hint.move not in (hint.nudge + hint.reason).lower()
        praise = COACH.judge(context_of(match, seat), hint.move).why
        if "best strategy" in hint.reason:  # Its figures are the verdict's, which are checked.
            assert re.findall(r"\d[\d.]*\d", hint.reason) == re.findall(r"\d[\d.]*\d", praise)
        assert [bar["label"].lower() for bar in hint.picture["bars"]] == STRATEGIES


@pytest.mark.parametrize(
    ("known", "move", "sentence"),
    [
        ("Magpie", "Rat", "A victory over Magpie brings a new level"),
        ("Rat", "Bear", "Bear has life 9 and attack 4, while Rat has 3 and 2."),
        ("Rat", "", "The crowd may pick any adversary near"),
    ],
)
def test_a_challenge_is_explained_from_the_games_own_bestiary(known, move, sentence):
    bestiary = Bestiary(OWN.adventurer, (*OWN.adversaries, Creature("Boar", 2, 5, 8, 3, 2)))
    context = context_of(Match(Arena({"fights": 2}, bestiary)), 0, (known, WEAKEST.name))
    verdict = COACH.judge(context, f"fight {known}" if move == "Rat" else f"fight {move}".strip())
    assert verdict.why.startswith(sentence)
    assert verdict.best == f"fight {known}"


def test_the_points_and_levels_in_a_challenges_sentence_are_the_rules():
    game = Arena()
    hero = rules.fresh(game.bestiary.adventurer)
    seen = Counter()
    for known, called in product([None, *game.bestiary.adversaries], game.bestiary.adversaries):
        context = context_of(Match(game), 0, (known.name,) if known else ())
        verdict = COACH.judge(context, f"fight {called.name}")
        for points, title in re.findall(r"(\d+) for ([\w ]+)", verdict.why):
            assert int(points) == rules.reward(hero, rules.fresh(game.bestiary.find(title)))
            seen["points"] += 1
        for title in re.findall(r"victory over (.+) brings a new level", verdict.why):
            assert rules.reward(hero, rules.fresh(game.bestiary.find(title))) >= 100
            seen["rise"] += 1
        for title, level in re.findall(r"(.+) is of level (\d+)", verdict.why):
            assert game.bestiary.find(title).level == int(level) > 1
            seen["level"] += 1
    assert len(seen) == 3, seen


def test_only_the_adventurer_has_a_score_and_keeps_it_in_defeat():
    assert [COACH.score(Arena(), seat, Result(1, (55, 0))) for seat in (0, 1)] == [55, None]


@pytest.mark.parametrize("name", ["beginner", "veteran"])
def test_a_level_plays_from_a_bare_position_in_either_seat(name):
    match = match_at(OWN.adversaries[0], bestiary=OWN)
    bare = {
        key: match.view(0)[key] for key in ("phase", "fight", "round", "adventurer", "adversary")
    }
    for seat in (0, 1):
        turn = Turn(match.game, seat, match.game.read_view(bare), Random(0))
        assert registry.agent("arena", name)(turn) in STRATEGIES


def test_the_veteran_beats_classic():
    pairs = [("veteran", "classic"), ("classic", "veteran")]
    games = [finished(("arena", {"fights": 1}), n, pairs[n % 2]) for n in range(200)]
    assert sum(game.result.winner == n % 2 for n, game in enumerate(games)) >= 115
