from random import Random

import pytest

from facedown import registry
from facedown.coach.advice import hint
from facedown.coach.move_context import move_contexts
from facedown.coach.review import retry, review
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.engine.record import ChanceOutcome, Move
from facedown.games.pigtail.coach.evaluation import Evaluation
from facedown.games.pigtail.rules import RANKS, SUITS
from tests.games.pigtail.test_expert import REFERENCE
from tests.playing import finished


def after(cards, ranks):
    """A card is drawn, or with a dash, played."""
    match = Match(registry.open_game("pigtail", {"ranks": ranks}), luck=Random(0))
    for card in cards.split():
        (seat,) = match.to_move
        match.replay(Move(seat, f"play {card[1:]}" if card[0] == "-" else "draw"))
        if card[0] != "-":
            match.replay(ChanceOutcome(card))
    return match


def context_of(match):
    (seat,) = match.to_move
    return ViewContext(match.game, seat, match.view(seat), ("Ada", "Bo"), match.to_move)


@pytest.mark.parametrize("ranks", [6, 13])
def test_the_experts_own_game_loses_nothing(ranks):
    found = review(finished(("pigtail", {"ranks": ranks}), 2, ("expert", "expert")).record)
    assert [(seat["loss"], seat["exact"]) for seat in found["seats"]] == [(0, ranks == 6)] * 2
    assert sum(seat["judged"] for seat in found["seats"]) > 3


def full_pack(view):
    return ViewContext(registry.open_game("pigtail"), 0, view, ("Ada", "Bo"), (0,))


def holding(deck, own, other, top):
    """A position of the full pack, from the number of cards of each suit."""
    view = {"hand": [], "other": [], "pile": [], "deck": sum(deck)}
    for suit, left, mine, theirs in zip(SUITS, deck, own, other, strict=True):
        cards = [suit + rank for rank in RANKS[left:]]
        view["hand"] += cards[:mine]
        view["other"] += cards[mine : mine + theirs]
        view["pile"] += cards[mine + theirs :]
    view["pile"].sort(key=lambda card: card[0] == top)
    return full_pack(view)


def judged(context, choice):
    cards = (f"play {card}" for card in context.view["hand"] if card[0] == choice)
    return registry.coach(context.game).judge(context, next(cards, "draw"))


# The full solution says that each of these choices is a best one.
@pytest.mark.parametrize(
    ("position", "choice", "remark"),
    [
        (((0, 1, 0, 1), (0, 1, 0, 0), (3, 0, 7, 0), "S"), "H", "as good as won"),
        (((0, 3, 4, 2), (11, 4, 2, 9), (1, 6, 7, 2), "S"), "draw", "too rough to tell"),
        (((1, 0, 2, 0), (7, 6, 5, 9), (3, 4, 3, 1), "S"), "H", "too rough to tell"),
    ],
    ids=["proven", "searched", "drifting"],
)
def test_a_best_move_that_the_network_underrates_is_not_blamed(position, choice, remark):
    context = holding(*position)
    assert Evaluation(context.game, context.view).loss(choice) > 0.15
    verdict = judged(context, choice)
    assert (verdict.loss, verdict.kind) == (0, None)
    assert remark in verdict.why


def test_by_a_separate_solver_best_moves_are_spared_and_mistakes_are_caught():
    best, mistakes = [], []
    for case in (case for case in REFERENCE if len(case["values"]) > 1):
        for choice, value in case["values"].items():
            true_loss = max(case["values"].values()) - value
            if not 0 < true_loss < 0.15:
                loss = judged(full_pack(case["turn"]["view"]), choice).loss
                (mistakes if true_loss else best).append(loss)
    assert max(best) == 0
    assert sum(loss >= 0.05 for loss in mistakes) >= 0.95 * len(mistakes) > 10


def test_moves_with_nothing_at_stake_do_not_lower_the_mean_loss():
    found = review(finished(("pigtail", {"ranks": 4}), 3, ("random", "random")).record, seats=[0])
    moves, summary = [x for x in found["moves"] if x["grade"]], found["seats"][0]
    shares = ([bar["share"] for bar in move["picture"]["bars"]] for move in moves)
    with_stake = sum(2 * (max(each) - min(each)) >= 0.1 for each in shares)
    assert 0 < with_stake < len(moves) == summary["judged"]
    assert summary["mean_loss"] == pytest.approx(sum(x["loss"] for x in moves) / (3 * with_stake))


def test_a_planted_blunder_is_the_top_moment():
    expert, rng, planted = registry.agent("pigtail", "expert"), Random(0), None
    match = Match(registry.open_game("pigtail"), luck=Random(1))
    while match.to_move:
        (seat,) = match.to_move
        view = match.view(seat)
        own, other, pile = (len(view[key]) for key in ("hand", "other", "pile"))
        takes = [card for card in view["hand"] if pile and card[0] == view["pile"][-1][0]]
        if not planted and takes and pile >= 8 and view["deck"] <= 12:
            hands = f"a pile of {pile + 1}, for a hand of {own + pile} cards against {other}."
            planted = match.play(seat, f"play {takes[0]}"), seat
        else:
            match.ask(seat, registry.agent("pigtail", "classic") if seat else expert, rng)
    move, seat = planted
    found = review(match.record)
    top = found["moves"][found["moments"][seat][0]]
    assert (top["move"], top["grade"], top["exact"]) == (move, "blunder", False)
    assert hands in top["why"]


def test_a_forced_draw_has_luck_and_a_standing_but_no_grade():
    first, second = review(after("S1 S2", 3).record)["moves"]
    assert (first["loss"], first["grade"], first["luck"]) == (None, None, 0)
    assert first["standing"] == pytest.approx(-0.0518, abs=1e-4)
    assert second["loss"] is None
    assert second["luck"]


@pytest.mark.parametrize(("cards", "ranks"), [("S1 S2 H1 C1", 3), ("S1 S2 H1 C1 D1", 13)])
def test_luck_has_a_mean_of_zero(cards, ranks):
    match = after(cards, ranks)
    coach, context = registry.coach(match.game), context_of(match)
    views = (after(f"{cards} {card}", ranks).view(context.seat) for card in match.state.data.deck)
    lucks = [coach.luck(context, "draw", view) for view in views]
    assert max(lucks) > 0.001
    assert sum(lucks) == pytest.approx(0, abs=1e-9)


def test_the_standing_less_the_loss_plus_the_luck_is_what_the_other_player_faces():
    match = finished(("pigtail", {"ranks": 4}), 3, ("beginner", "classic"))
    moves = review(match.record)["moves"]
    result = {None: 0, moves[-1]["seat"]: 1}.get(match.result.winner, -1)
    reached = [move["standing"] - (move["loss"] or 0) + (move["luck"] or 0) for move in moves]
    assert reached == pytest.approx([*(-x["standing"] for x in moves[1:]), result], abs=1e-3)


def test_cards_of_one_suit_are_the_same_move():
    record = after("S1 S2 H1 -S1", 4).record
    one, other = (retry(record, 4, f"play {card}") for card in ("S1", "S2"))
    assert one["said"] == "Play spades"
    assert (one["loss"], one["why"]) == (other["loss"], other["why"])


@pytest.mark.parametrize("ranks", [4, 13])
def test_a_third_repetition_is_worth_a_tie_whatever_the_position(ranks):
    coach, losses = registry.coach(after("", ranks).game), []
    for played in move_contexts(finished(("pigtail", {"ranks": ranks}), 1).record):
        context, view = played.context, played.context.view
        if played.move != "draw" and not any(view["stood"].values()):
            view["stood"] = {played.move[5]: 2}
            verdict = coach.judge(context, played.move)
            is_within_the_error = ranks == 13 and verdict.standing < 0.5 and not verdict.loss
            assert is_within_the_error or verdict.loss == pytest.approx(verdict.standing, abs=0.01)
            assert "for the third time" in verdict.why
            losses.append(verdict.loss)
    assert min(losses) == 0
    assert max(losses) > 0.2


def test_a_hint_has_a_bar_for_each_choice_and_names_the_move_last():
    for played in move_contexts(finished(("pigtail", {"ranks": 4}), 5).record):
        found = hint(played.context, Random(0))
        shares = {bar["label"]: bar["share"] for bar in found["picture"]["bars"]}
        assert len(shares) == 1 + len({card[0] for card in played.context.view["hand"]})
        assert shares[found["said"]] == pytest.approx(max(shares.values()), abs=1e-4)
        assert found["said"] not in found["nudge"] + found["reason"]


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [("beginner", "random"), ("classic", "beginner"), ("veteran", "classic")],
)
def test_each_level_beats_the_one_below(stronger, weaker):
    lead = 0
    for seed in range(100):
        seat = seed % 2
        agents = (weaker, stronger) if seat else (stronger, weaker)
        winner = finished(("pigtail", {"ranks": 8}), seed, agents).result.winner
        lead += {None: 0, seat: 1}.get(winner, -1)
    assert lead > 20  # Two standard errors of an even match.


@pytest.mark.parametrize("ranks", [2, 3, 13])
def test_the_levels_play_with_any_pack(ranks):
    for agents in (("beginner", "veteran"), ("veteran", "beginner")):
        assert finished(("pigtail", {"ranks": ranks}), ranks, agents).result
