from hypothesis import given
from hypothesis import strategies as st

from facedown.classroom.events.pairing import ANYONE_AFTER, COMPUTER_AFTER, Waiting, pair


def pairs(*waiting, others_playing=True):
    return pair(waiting, others_playing=others_playing)


def test_students_meet_their_neighbours_in_the_standings():
    waiting = [Waiting(str(points), points, waited=9) for points in (0, 20, 9, 1, 19, 10)]
    assert {frozenset(x) for x in pairs(*waiting)} == {
        frozenset(x) for x in (("0", "1"), ("9", "10"), ("19", "20"))
    }


def test_a_distant_opponent_will_do_after_a_short_wait():
    assert pairs(Waiting("a", 10), Waiting("b")) == []
    assert pairs(Waiting("a", 10), Waiting("b", waited=ANYONE_AFTER)) == [("b", "a")]


def test_two_meet_again_at_once_only_if_they_are_alone():
    two = Waiting("a", last_opponent="b", balance=1), Waiting("b", last_opponent="a", balance=-1)
    assert pairs(*two) == []
    assert pairs(*two, others_playing=False) == [("b", "a")]
    assert pairs(*two, Waiting("c"), others_playing=False) == [("c", "a")]


def test_the_odd_one_out_gets_the_computer_after_a_wait_in_the_seat_that_is_due():
    assert pairs(Waiting("a", waited=COMPUTER_AFTER - 1)) == []
    assert pairs(Waiting("a", waited=COMPUTER_AFTER)) == [("a", None)]
    assert pairs(Waiting("a", balance=1, waited=COMPUTER_AFTER)) == [(None, "a")]


def test_whoever_has_waited_longest_is_not_left_out():
    assert pairs(Waiting("a"), Waiting("b"), Waiting("c", waited=3)) == [("c", "a")]


_STUDENT = st.tuples(
    st.integers(0, 9), st.integers(-2, 2), st.sampled_from("0123"), st.sampled_from([0, 6, 12])
)


@given(st.lists(_STUDENT, max_size=12))
def test_nobody_is_seated_twice_or_waits_for_long(students):
    waiting = {str(number): Waiting(str(number), *each) for number, each in enumerate(students)}
    made = pairs(*waiting.values())
    seated = [player for two in made for player in two if player]
    assert len(seated) == len(set(seated))
    assert {x.id for x in waiting.values() if x.waited >= COMPUTER_AFTER} <= set(seated)
    for first, second in (map(waiting.get, two) for two in made if None not in two):
        assert first.last_opponent != second.id
        assert second.last_opponent != first.id
        assert first.balance <= second.balance
