import pytest

from facedown import registry
from facedown.errors import BadOptions


def test_options_may_be_typed_as_text():
    typed = {"size": " ８", "fleet": "3, 2,1", "touching": "Yes", "extra_shot": "false"}
    options = {"size": 8, "fleet": [3, 2, 1], "touching": True, "extra_shot": False}
    assert registry.open_game("seabattle", typed).options == options


def test_an_option_overrides_its_preset_in_either_order():
    for given in ({"preset": "mastermind", "symbols": 8}, {"symbols": 8, "preset": "mastermind"}):
        options = registry.open_game("hitblow", given).options
        assert (options["symbols"], options["repeats"]) == (8, True)


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("pigtail", {"rank": 3}, 'no option "rank". This game has: ranks'),
        ("pigtail", {"preset": "western"}, 'no option "preset"'),
        *[
            ("pigtail", {"ranks": value}, "ranks must be a whole number from 2 to 13")
            for value in (1, 14, 2.5, True, None, "", "two", "-3", "9" * 5000, [3])
        ],
        *[
            ("seabattle", {"fleet": value}, "fleet must list whole numbers")
            for value in ([], "", "3,x", [0], [[1]], {"1": 1}, None)
        ],
        ("seabattle", {"touching": "perhaps"}, "true or false"),
        ("seabattle", {"preset": ["western"]}, "one of russian, western"),
        ("hitblow", {"mode": "duel"}, "one of solo, race"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_impossible_options_name_their_cause(game, options, cause):
    with pytest.raises(BadOptions, match=cause):
        registry.open_game(game, options)
