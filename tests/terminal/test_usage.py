"""A mistake on the command line is named in one sentence."""

import pytest

from facedown.cli import main


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("pla", "There is no command 'pla'. Did you mean 'play', 'replay'?"),
        ("users", "A command is missing. --help lists them."),
        ("users list --db", "--db needs a value."),
        ("play", "GAME is missing."),
        ("play pigtail --vs --x -oranks=3 more", "Nothing more was expected: more"),
        ("play pigtail -- --seat", "Nothing more was expected: --seat"),
        ("play pigtail --hint", "There is no flag --hint. Did you mean --hints?"),
        ("play pigtail -z", "There is no flag -z."),
        ("play pigtail --hints=yes", "--hints takes no value."),
        ("play pigtail --seat 1.0", '--seat must be a whole number, not "1.0".'),
        ("play pigtail --seat ２", "--seat must lie in 0<=x<=1, and 2 does not."),
        ("match pigtail a b --games 0", "--games must lie in x>=1, and 0 does not."),
        ("bot random --move-time {x}", '--move-time must be a number, not "{x}".'),
        (
            "automata --format x",
            "--format must be one of 'json', 'dot', 'mermaid', 'svg', not \"x\".",
        ),
    ],
)
def test_a_usage_error_names_the_mistake(line, error, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["facedown", "--lang", "en", *line.split()])
    with pytest.raises(SystemExit, match="2"):
        main()
    assert capsys.readouterr().err == f"facedown: {error}\n"
