"""What every registered game and every example must do: `facedown.testing`, and some more."""

import json
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from facedown import registry
from facedown.bots.turn_lines import read_turn
from facedown.engine.list_game import ListGame
from facedown.engine.presenter import ViewContext
from facedown.engine.record import ChanceOutcome, Ending, Move
from facedown.engine.replay import replay
from facedown.engine.turn import SEATS, other
from facedown.errors import BadInput, IllegalMove, OutOfTurn, UnreadableMove
from facedown.testing import assert_sound
from tests import playing
from tests.playing import SETUPS, name_of, rebuilt
from tests.testing.edits import EXAMPLES
from tests.twins import twins

FILES = {file.stem: file for file in sorted(EXAMPLES.glob("*.py"))}
OTHERS = [
    (name, {}) for name in dict.fromkeys([*registry.names(), *FILES]) if name not in registry.GAMES
]
every_setup = pytest.mark.parametrize("setup", [*SETUPS, *OTHERS], ids=name_of)
seeds = st.integers(0, 2**32)
few = settings(max_examples=6)
ONLOOKERS = (*SEATS, None)
NEARLY_MOVES = st.text("abdejkfpsqSQH0123456789 ,-♠０Ｅд²٣\n\0", max_size=8)


@pytest.fixture(autouse=True, scope="module")
def examples():
    names = [registry.load(file) for file in FILES.values()]
    yield
    for name in names:
        registry.forget(name)


def positions(setup, seed, agents=("random", "classic")):
    """Only a game's own agents play, since the general ones would have to solve it first."""
    own = registry.spec(setup[0]).agents
    return playing.positions(setup, seed, [x if x in own else "random" for x in agents])


def finished(*arguments):
    *_, match = positions(*arguments)
    return match


def somewhere(setup, seed, moves):
    *_, match = islice(positions(setup, seed), moves + 1)
    return match


def everything_shown(match, seat):
    presenter = registry.spec(match.game.name).presenter
    context = ViewContext(match.game, seat, match.view(seat), match.record.players, match.to_move)
    shown = {
        "view": context.view,
        "to_move": context.to_move,
        "legal": match.legal(seat),
        "news": presenter.news(context),
        "picture": presenter.draw(context),
        "curtain": presenter.is_secret(context),
        "met": context.game.discoveries(context.view) if isinstance(context.game, ListGame) else [],
    }
    if seat in match.to_move:
        shown |= {"prompt": presenter.prompt(context), "help": presenter.typing_help(context)}
    return shown


def answer_to(match, seat, text):
    try:
        return match.read(seat, text)
    except BadInput as refusal:
        return repr(refusal)


@every_setup
def test_check_game_finds_no_fault(setup):
    assert_sound(*setup, positions=100)


@every_setup
@few
@given(seed=seeds, agents=st.tuples(*[st.sampled_from(["random", "classic"])] * 2))
def test_a_game_ends_and_its_record_replays_identically(setup, seed, agents):
    match = finished(setup, seed, agents)
    again = replay(match.record.text().encode(), registry.open_game, source="test")
    assert match.result is not None
    assert again.state == match.state
    assert again.record.text() == match.record.text()
    assert [again.view(seat) for seat in ONLOOKERS] == [match.view(seat) for seat in ONLOOKERS]
    assert match.view(0).get("phase", match.state.phase) == "over"


@every_setup
@given(seed=seeds, moves=st.integers(0, 12), text=st.text() | NEARLY_MOVES, seat=st.integers(0, 1))
def test_any_text_is_a_move_or_is_refused_and_changes_nothing(setup, seed, moves, text, seat):
    match = somewhere(setup, seed, moves)
    before = (match.state, match.record.text())
    try:
        move = match.play(seat, text)
    except (UnreadableMove, IllegalMove):
        assert (match.state, match.record.text()) == before
    else:
        assert Move(seat, move) in match.record.entries
        assert rebuilt(match).state == match.state


@every_setup
def test_a_seat_that_is_not_to_move_has_no_moves(setup):
    for match in islice(positions(setup, 1), 40):
        assert all(match.legal(seat) == [] for seat in SEATS if seat not in match.to_move)


@pytest.mark.parametrize(
    ("setup", "agent"),
    [
        pytest.param(setup, agent, id=f"{name_of(setup)}-{agent}")
        for setup in SETUPS
        for agent in registry.agents(setup[0])
    ],
)
def test_an_agent_can_answer_from_a_turn_line_alone(setup, agent):
    for match in islice(positions(setup, 2), 0, 60, 3):
        for seat in match.to_move:
            line = json.dumps(match.turn_for(seat, Random(0)).to_json()).encode()
            move = registry.agent(match.game.name, agent)(read_turn(line, Random(0)))
            assert match.read(seat, move) == move


@every_setup
def test_a_view_comes_back_from_json_as_it_was(setup):
    for match in islice(positions(setup, 3), 30):
        for seat in ONLOOKERS:
            assert json.loads(json.dumps(match.view(seat))) == match.view(seat)


@every_setup
def test_every_position_fits_a_terminal(setup):
    for match in positions(setup, 4):
        for seat in ONLOOKERS:
            for line in everything_shown(match, seat)["picture"]:
                text = "".join(span if isinstance(span, str) else span.text for span in line)
                assert cell_len(text) <= 80, text


@every_setup
def test_nothing_can_be_played_after_the_end(setup):
    match = finished(setup, 5)
    record = match.record.text()
    last = next(entry for entry in reversed(match.record.entries) if isinstance(entry, Move))
    for seat in SEATS:
        assert match.legal(seat) == []
        for move in (last.move, "resign"):
            with pytest.raises(OutOfTurn, match="over"):
                match.play(seat, move)
    with pytest.raises(OutOfTurn, match="over"):
        match.end(Ending("timeout", 0))
    assert match.record.text() == record


@every_setup
def test_a_game_can_be_left_at_any_entry(setup):
    whole = finished(setup, 6)
    for length in range(min(len(whole.record.entries), 25)):
        entries = whole.record.entries[:length]
        seat = length % 2
        for last, winner in [
            (Move(seat, "resign"), other(seat)),
            (Ending("timeout", seat), other(seat)),
            (Ending("abandoned", None), None),
        ]:
            match = rebuilt(whole, [*entries, last])
            assert match.result.winner == winner
            assert all(everything_shown(match, each)["legal"] == [] for each in ONLOOKERS)


@every_setup
@pytest.mark.parametrize("moves", [0, 1, 2, 7, 10_000])
def test_start_again_gives_a_fresh_game_from_any_state(setup, moves):
    match = somewhere(setup, 7, moves)
    entries = match.record.entries + ([] if match.result else [Ending("abandoned", 0)])
    assert match.start_again(0).entries == entries
    # A game that starts with a deal has drawn it already.
    assert all(isinstance(entry, ChanceOutcome) for entry in match.record.entries)
    assert match.state == rebuilt(match).state
    assert rebuilt(match, []).state == match.game.start()


@pytest.mark.parametrize("setup", [s for s in SETUPS if s[0] != "pigtail"], ids=name_of)
@settings(max_examples=3)
@given(seed=seeds)
def test_twins_look_the_same_to_whoever_must_not_know(setup, seed):
    blank = somewhere(setup, seed, 0)
    pairs = list(islice(twins(setup, seed), 40))
    assert pairs
    for owner, entries, twin_entries in pairs:
        real, twin = rebuilt(blank, entries), rebuilt(blank, twin_entries)
        assert real.state != twin.state
        for onlooker in (other(owner), None):
            assert everything_shown(real, onlooker) == everything_shown(twin, onlooker)
        secrets = [entry.move for entry in entries + twin_entries if isinstance(entry, Move)]
        for text in {*secrets, "", "A1"}:
            assert answer_to(real, other(owner), text) == answer_to(twin, other(owner), text)


def test_pigs_tail_has_no_secret_that_a_twin_could_differ_in():
    for match in positions(("pigtail", {}), 8):
        view = match.view(None)
        seen = {*view["hand"], *view["other"], *view["pile"]}
        assert match.state.data.deck == tuple(c for c in match.game.pack if c not in seen)
