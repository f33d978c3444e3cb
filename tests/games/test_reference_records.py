"""Records made by a separate implementation of the rules, with their results or last views."""

import json
from pathlib import Path

import pytest

from facedown import registry
from facedown.engine.replay import replay

CASES = Path(__file__).parent.parent / "cases"
EXPECTED = [json.loads(line) for line in (CASES / "expected.jsonl").read_text().splitlines()]


def cut_to(expected, found):
    """Our views have more keys than the reference's."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: cut_to(value, found[key]) for key, value in expected.items()}
    return found


def with_sorted_hands(view):
    if "hand" not in view:
        return view
    return view | {"hand": sorted(view["hand"]), "other": sorted(view["other"])}


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: Path(case["file"]).stem)
def test_a_reference_record_replays_to_its_result_or_views(case):
    file = CASES / "records" / Path(case["file"]).name
    match = replay(file.read_bytes(), registry.open_game, source=file.name)
    assert (match.result and match.result.to_json()) == case["result"]
    for seat, view in enumerate(case.get("views", [])):
        assert with_sorted_hands(cut_to(view, match.view(seat))) == with_sorted_hands(view)
