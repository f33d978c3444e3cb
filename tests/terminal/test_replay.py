import json
from pathlib import Path

RECORDS = Path(__file__).parent.parent / "cases" / "records"


def test_json_has_one_line_for_each_file(facedown):
    files = sorted(RECORDS.iterdir())
    lines = [json.loads(line) for line in facedown("replay", *files, "--json").stdout.splitlines()]
    assert [line["file"] for line in lines] == list(map(str, files))
    for line in lines:
        assert [view["phase"] == "over" for view in line["views"]] == [bool(line["result"])] * 2


def test_every_game_can_be_retold(facedown):
    files = sorted(RECORDS.iterdir())
    done = facedown("replay", *files)
    assert done.returncode == 0
    assert done.stdout.count(", a against b") == len(files)


def test_a_damaged_file_is_named_and_the_others_are_still_read(facedown, tmp_path):
    good = RECORDS / "pigtail-30.jsonl"
    (tmp_path / "bad").write_text(good.read_text().splitlines()[0] + "\n{")
    done = facedown("replay", "bad", good, "--json")
    assert (done.returncode, len(done.stdout.splitlines())) == (2, 1)
    assert "bad, line 2" in done.stderr


def test_a_name_cannot_steer_the_terminal(facedown, tmp_path):
    header = {"facedown": 1, "game": "pigtail", "players": ["\x1b[2J[red]:smile:", "{name}"]}
    (tmp_path / "g").write_text(json.dumps(header) + '\n{"seat": 1, "move": "resign"}')
    shown = facedown("replay", "g").stdout
    assert "\ufffd[2J[red]:smile: wins." in shown
    assert "{name} resigned." in shown
