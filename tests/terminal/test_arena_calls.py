import pytest


@pytest.mark.parametrize(
    ("typed", "unanswered"),
    [("Dragon", True), ("fight Dragon", True), ("", False), ("fight", False), ("dwarf", False)],
)
def test_only_a_name_that_nobody_has_is_said_to_go_unanswered(facedown, typed, unanswered):
    shown = facedown("play", "arena", typed=f"{typed}\n").stdout
    assert ("No such adversary answers the call." in shown) == unanswered
    assert ("The crowd picks an adversary" in shown) == (typed != "dwarf")
