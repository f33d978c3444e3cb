import json

import pytest

from facedown.engine.automaton import AT_ONCE, Signal
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.engine.trace import Moved
from facedown.errors import BadOptions, BadPosition, IllegalMove, OutOfTurn, UnreadableMove
from facedown.games.hitblow import GAME, flow
from facedown.games.hitblow.game import HitAndBlow
from facedown.games.hitblow.rules import answer

WORKED_GAME = ["1234", "3569", "1247", "1235", "3567", "1278", "2178", "1728", "7281"]
SCREEN = GAME.presenter


def solo(secret, *guesses, trace=None, **options):
    match = Match(HitAndBlow(options), trace=trace)
    match.play(1, secret)
    for guess in guesses:
        match.play(0, guess)
    return match


def race(*moves, secrets=("1234", "5678"), trace=None, **options):
    match = Match(HitAndBlow({"mode": "race", **options}), trace=trace)
    for seat, move in [*enumerate(secrets), *moves]:
        match.play(seat, move)
    return match


def context(match, seat, *settings):
    view = match.view(seat)
    return ViewContext(
        match.game, seat, view, ("Ada", "Bo"), match.to_move, settings=frozenset(settings)
    )


def drawn(match, seat, *settings):
    lines = SCREEN.draw(context(match, seat, *settings))
    return ["".join(getattr(span, "text", span) for span in line) for line in lines]


@pytest.mark.parametrize(
    ("secret", "guess", "hits", "near"),
    [
        ("1234", "1122", 1, 1),
        ("1234", "1111", 1, 0),
        ("1122", "1213", 1, 2),
        ("1111", "1234", 1, 0),
        ("1122", "2211", 0, 4),
        ("1234", "5656", 0, 0),
    ],
)
def test_each_symbol_of_the_secret_counts_once_at_most(secret, guess, hits, near):
    match = solo(secret, guess, preset="mastermind")
    assert match.view(0)["guesses"] == [{"code": guess, "hits": hits, "near": near}]


def test_the_worked_game_gets_its_answers():
    answers = [answer("7281", guess) for guess in WORKED_GAME]
    assert [a.hits + a.near for a in answers] == [2, 0, 3, 2, 1, 4, 4, 4, 4]
    assert [a.hits for a in answers] == [1, 0, 1, 1, 0, 1, 0, 0, 4]
    assert solo("7281", *WORKED_GAME).result == (0, (9, 0))


def test_a_code_keeps_its_leading_zero():
    match = solo("0123", "0123")
    assert match.result.winner == 0
    assert match.record.text().count('"0123"') == 2


@pytest.mark.parametrize("typed", ["０１２３", "0 1 2 3", "0,1,2,3", " 0, 1，2、3 "])
def test_a_code_may_be_typed_in_several_forms(typed):
    assert solo("4567").play(0, typed) == "0123"


@pytest.mark.parametrize(
    ("options", "typed", "error", "cause"),
    [
        ({}, "", UnreadableMove, "Type a code of 4 digits"),
        ({}, "12a4", UnreadableMove, '"a" is not a digit'),
        ({}, "-123", UnreadableMove, '"-" is not a digit'),
        ({}, "123", IllegalMove, "this one has 3"),
        ({}, "12345", IllegalMove, "this one has 5"),
        ({}, "1231", IllegalMove, "1 is repeated"),
        ({"preset": "mastermind"}, "0123", IllegalMove, "Use 1 to 6"),
        ({"preset": "mastermind"}, "1237", IllegalMove, 'no "7"'),
        ({"preset": "super"}, "12349", IllegalMove, "Use 1 to 8"),
    ],
)
def test_a_bad_code_names_its_cause_and_costs_no_try(options, typed, error, cause):
    game = HitAndBlow(options)
    for match, seat in [(solo("12345"[: game.codes.length], **options), 0), (Match(game), 1)]:
        before = match.state
        with pytest.raises(error, match=cause):
            match.play(seat, typed)
        assert match.state == before


def test_the_last_try_can_still_win():
    assert solo("1234", "5678", "1234", tries=2).result == (0, (2, 0))


def test_the_setter_wins_when_the_tries_run_out():
    assert solo("1234", "5678", "1243", tries=2).result == (1, (2, 0))


def test_nothing_is_played_before_the_secret_or_after_the_end():
    for match in (Match(HitAndBlow()), solo("1234", "1234")):
        with pytest.raises(OutOfTurn):
            match.play(0, "5678")


def test_a_code_longer_than_its_symbols_needs_repeats():
    with pytest.raises(BadOptions, match="length 5 cannot be made from 4 symbols"):
        HitAndBlow({"length": 5, "symbols": 4})
    assert solo("11111", length=5, symbols=4, repeats=True).to_move == (0,)


@pytest.mark.parametrize(
    ("moves", "winner"),
    [
        ([(0, "5678"), (1, "9876")], 0),
        ([(1, "1234"), (0, "9876")], 1),
        ([(0, "5678"), (1, "1234")], None),
        ([(0, "9876"), (1, "9876")], None),
    ],
)
def test_a_race_is_decided_only_when_its_round_is_complete(moves, winner):
    assert race(moves[0], tries=1).to_move == (moves[1][0],)
    assert race(*moves, tries=1).result == (winner, (1, 1))


def test_a_racer_guesses_once_a_round():
    with pytest.raises(OutOfTurn):
        race((0, "9876"), (0, "9875"))


def test_a_racers_guess_is_hidden_until_the_round_ends():
    found, missed = race((0, "5678")), race((0, "0123"))
    for seat in (1, None):
        assert found.view(seat) == missed.view(seat)
    assert found.view(0)["guesses"] == [{"code": "5678", "hits": 4, "near": 0}]
    missed.play(1, "9876")
    assert missed.view(1)["other"] == missed.view(None)["guesses"] == missed.view(0)["guesses"]


def test_a_hidden_find_leaves_the_same_trace_as_a_miss():
    def public_trace(guess):
        trace = []
        race((0, guess), trace=trace)
        return [
            n._replace(text="") if isinstance(n, Signal) and n.event.secret else n for n in trace
        ]

    assert public_trace("5678") == public_trace("0123")


def test_secrets_are_known_to_their_setters_and_shown_at_the_end():
    match = race()
    known = [match.view(seat)["secrets"] for seat in (0, 1, None)]
    assert known == [["1234", None], [None, "5678"], [None, None]]
    assert "7281" not in json.dumps([solo("7281", "1234").view(seat) for seat in (0, None)])
    match.play(0, "resign")
    assert [match.view(seat)["secrets"] for seat in (0, 1, None)] == [["1234", "5678"]] * 3


def test_resigning_in_mid_round_leaves_the_scores_as_they_stood():
    assert race((0, "5678"), (0, "resign")).result == (1, (1, 0))


def test_starting_again_forgets_secrets_and_guesses():
    match = race((0, "9876"))
    match.start_again()
    assert match.state == match.game.start()


def test_every_waiting_state_handles_or_ignores_each_event():
    for automaton in flow.H0.family():
        for state in automaton.states:
            if (state, AT_ONCE) not in automaton.table:
                handled = {event for source, event in automaton.table if source is state}
                if state in automaton.nested:
                    handled |= automaton.nested[state].events
                assert automaton.events <= handled | set(automaton.ignores.get(state, ()))


def test_every_row_can_be_taken():
    trace = []
    solo("1234", "5678", "1234", trace=trace)
    solo("1234", "5678", tries=1, trace=trace)
    race((0, "0123"), (1, "0123"), (0, "5678"), (1, "0123"), trace=trace)
    race((0, "5678"), (1, "1234"), trace=trace)
    race((0, "0123"), (1, "0123"), tries=1, trace=trace)
    untaken = {row for automaton in flow.H0.family() for row in automaton.rows}
    untaken -= {note.row for note in trace if isinstance(note, Moved)}
    assert not untaken


@pytest.mark.parametrize(
    ("view", "cause"),
    [
        ({}, '"phase" must be'),
        ({"phase": [], "guesses": []}, '"phase" must be'),
        ({"phase": "over", "guesses": []}, "is over"),
        ({"phase": "guess"}, '"guesses" must be a list'),
        ({"phase": "guess", "guesses": ["1234"]}, "A guess needs"),
        ({"phase": "guess", "guesses": [{"code": 1234, "hits": 0, "near": 0}]}, "A guess needs"),
        ({"phase": "guess", "guesses": [{"code": "1234", "hits": True, "near": 0}]}, "needs"),
        ({"phase": "guess", "guesses": [{"code": "12x4", "hits": 0, "near": 0}]}, 'no "x"'),
        ({"phase": "guess", "guesses": [{"code": "1234", "hits": 3, "near": 2}]}, "No secret"),
        ({"phase": "guess", "guesses": [{"code": "1234", "hits": -1, "near": 2}]}, "No secret"),
        ({"phase": "guess", "guesses": [{"code": "1234", "hits": 4, "near": 0}]}, "is over"),
        ({"phase": "guess", "guesses": [{"code": "1234", "hits": 1, "near": 0}] * 10}, "is over"),
        ({"phase": "set", "guesses": [{"code": "1234", "hits": 1, "near": 0}]}, "before"),
    ],
)
def test_a_view_that_cannot_occur_is_refused(view, cause):
    with pytest.raises(BadPosition, match=cause):
        HitAndBlow().read_view(view)


@pytest.mark.parametrize(
    ("options", "style"),
    [
        ({}, "hitblow"),
        ({"preset": "bulls", "length": 3}, "bulls"),
        ({"symbols": 6, "repeats": True}, "mastermind"),
        ({"preset": "super", "symbols": 10}, "mastermind"),
        ({"symbols": 8, "repeats": True, "length": 5}, "mastermind"),
        ({"repeats": True}, "hitblow"),
        ({"preset": "hitblow", "symbols": 6, "repeats": True}, "hitblow"),
    ],
)
def test_the_preset_or_else_the_options_choose_the_style(options, style):
    assert Match(HitAndBlow(options)).view(0)["style"] == style


def test_the_screen_says_which_blow_it_counts_and_a_setting_switches_it():
    match = solo("7281", "1247")
    assert list(SCREEN.settings(match.game)) == ["blow"]
    with_hits, without = "\n".join(drawn(match, 0)), "\n".join(drawn(match, 0, "blow"))
    assert "Hit 1  Blow 3" in with_hits
    assert "Blow includes the Hits" in with_hits
    assert "Hit 1  Blow 2" in without
    assert "Blow leaves out the Hits" in without


def test_the_other_presets_show_cows_and_pegs():
    assert "Bulls 1  Cows 2" in drawn(solo("7281", "1247", preset="bulls"), 0)[2]
    assert "●1 ■2 ●1 ▲3    ● ○ ○ ·" in drawn(solo("1122", "1213", preset="mastermind"), 0)[2]


def test_news_tells_a_races_guesses_when_the_round_is_complete():
    match = race((0, "5687"))
    told = ["You guessed 5687.", "In the right place: 2. In a wrong place: 2."]
    assert SCREEN.news(context(match, 0)) == ["You have made a guess."]
    for seat in (1, None):
        assert SCREEN.news(context(match, seat)) == ["Ada has made a guess."]
    match.play(1, "1234")
    assert SCREEN.news(context(match, 0)) == [*told, "Bo found 1234."]


def test_only_a_seat_with_a_secret_needs_a_curtain():
    def curtains(match):
        return [SCREEN.is_secret(context(match, seat)) for seat in (0, 1, None)]

    assert curtains(Match(HitAndBlow())) == curtains(solo("1234")) == [False, True, False]
    assert curtains(race(secrets=())) == curtains(race()) == [True, True, False]
    assert curtains(race((0, "resign"))) == [False, False, False]
