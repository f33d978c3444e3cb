import json

import pytest

from facedown import registry
from facedown.engine.match import Match
from facedown.engine.replay import replay
from facedown.errors import BadRecord

HEADER = '{"facedown": 1, "game": "pigtail", "options": {"ranks": 13}, "players": ["Ада", "Bo"]}\n'
DRAW = '{"seat": 0, "move": "draw"}\n'
CLEAN = HEADER + DRAW + '{"chance": "H10"}\n'


def read(content):
    encoded = content.encode() if isinstance(content, str) else content
    return replay(encoded, registry.open_game, source="game.jsonl")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\n \n" + CLEAN.replace("\n", "\n\n"),
        CLEAN.rstrip(),
        CLEAN.encode("utf-16"),
        CLEAN.replace('"options": {"ranks": 13}, ', ""),
        CLEAN.replace('"draw"', '"D"'),
    ],
)
def test_harmless_differences_read_as_the_clean_record(content):
    assert read(content).record.text() == CLEAN


def test_a_name_may_hold_a_unicode_line_separator():
    assert read(CLEAN.replace("Bo", "B\u2028o")).record.players[1] == "B\u2028o"


def test_a_record_cut_before_a_chance_event_draws_no_luck_until_it_is_played_on():
    match = read(HEADER + DRAW)
    assert (match.result, match.view(0)["deck"]) == (None, 52)
    match.run()
    assert (match.to_move, match.view(0)["deck"]) == ((1,), 51)


def test_an_ending_keeps_its_reason():
    text = CLEAN + '{"end": "forfeit", "seat": 1, "why": "It crashed."}\n'
    assert (read(text).result.winner, read(text).record.text()) == (0, text)


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("", 1, "empty"),
        (DRAW, 1, "not a Facedown record"),
        (HEADER.replace(": 1,", ": true,"), 1, "not a Facedown record"),
        (HEADER.replace(": 1,", ": 2,"), 1, "format 2, which is newer"),
        (HEADER.replace("pigtail", "chess"), 1, 'no game "chess"'),
        (HEADER.replace("13", "14"), 1, "from 2 to 13"),
        (HEADER.replace('{"ranks": 13}', "[]"), 1, "options"),
        (HEADER.replace(', "Bo"', ""), 1, "two names"),
        (HEADER.replace("Bo", "\\ud800"), 1, "broken character"),
        (HEADER.encode("cp1251"), 1, "UTF-8"),
        (CLEAN.encode() + b"\n\xff", 5, "UTF-8"),
        (HEADER + "\n" + DRAW[:-5], 3, "not JSON"),
        (HEADER + "[" * 100_000, 2, "nesting"),
        (HEADER + "[]", 2, "object"),
        (HEADER + '{"seat": 1, "seat": 0, "move": "draw"}', 2, "twice"),
        (HEADER + '{"seat": false, "move": "draw"}', 2, "0 or 1"),
        (HEADER + '{"seat": 0, "move": 7}', 2, "text"),
        (HEADER + '{"move": "draw"}', 2, "A line needs"),
        (HEADER + '{"end": "boredom", "seat": 0}', 2, "timeout"),
        (HEADER + '{"seat": 1, "move": "draw"}', 2, "turn"),
        (HEADER + '{"seat": 0, "move": "play S1"}', 2, "not in your hand"),
        (HEADER + '{"chance": "H10"}', 2, "A move is due"),
        (HEADER + DRAW + DRAW, 3, "A chance event is due"),
        (CLEAN + DRAW.replace("0", "1") + '{"chance": "H10"}', 5, "cannot happen"),
        (HEADER + '{"seat": 1, "move": "resign"}\n' + DRAW, 3, "over"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_damaged_record_names_its_file_line_and_cause(content, line, cause):
    with pytest.raises(BadRecord, match=f"^game.jsonl, line {line}: .*{cause}"):
        read(content)


def test_a_preset_is_written_out_as_its_options():
    header = json.loads(Match(registry.open_game("seabattle", {"preset": "western"})).record.text())
    assert header == {
        "facedown": 1,
        "game": "seabattle",
        "options": {"size": 10, "fleet": [5, 4, 3, 3, 2], "touching": True, "extra_shot": False},
        "players": ["", ""],
    }


def test_a_preset_that_only_looks_different_survives_in_the_record():
    text = Match(registry.open_game("hitblow", {"preset": "bulls"})).record.text()
    assert read(text).game.preset == "bulls"
