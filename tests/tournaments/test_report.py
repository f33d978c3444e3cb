"""The standings sheet and the page, from real games."""

import csv
from html.parser import HTMLParser
from itertools import combinations
from urllib.parse import unquote

import pytest

from facedown import registry
from facedown.bots.limits import Limits
from facedown.bots.player import ComputerPlayer
from facedown.bots.series import play
from facedown.tournaments import report as tournaments_report
from facedown.tournaments.report import write_report
from facedown.tournaments.results import Entrant, Fault, Outcome, Results

SCRIPT = "<script>alert(1)</script>"
AGENTS = {"=1+1": "random", SCRIPT: "classic", "小明 #1": "veteran"}


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.links, self.ids, self.text = set(), [], set(), ""
        self.feed(file.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]
        self.ids |= {value for name, value in attributes if name == "id"}

    def handle_data(self, data):
        self.text += data


def held_in(folder):
    """The weakest bot's first game of each pair, if it loses it, is told as a forfeit."""
    game, outcomes = registry.open_game("pigtail", {"ranks": 6}), []
    (folder / "records").mkdir()
    (folder / "小明 #1.log").write_text("hello")
    for pair in combinations(AGENTS, 2):
        bots = [ComputerPlayer(name, registry.agent("pigtail", AGENTS[name])) for name in pair]
        for number in range(10):
            match, path = play(game, *bots, number, 1).match, f"records/{len(outcomes)}.jsonl"
            (folder / path).write_text(match.record.text(), "utf-8")
            failed = (pair[0], number, match.result.winner) == ("=1+1", 0, 1)
            fault = Fault(0, "It printed <b>rubbish</b>.") if failed else None
            outcomes.append(Outcome(match.record.players, number, match.result.winner, fault, path))
    entrants = (
        Entrant("=1+1", built_in=True),
        Entrant(SCRIPT),
        Entrant("小明 #1", log="小明 #1.log"),
        Entrant("essay", submission="essay.zip", refusal="It holds no program."),
    )
    return Results(game, entrants, tuple(outcomes), 10, Limits(), 1, ("Nothing is cut off.",))


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    results = held_in(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tournaments_report, "MOST_REPLAYS", 3)
        write_report(results, folder)
    return folder, results


def test_the_sheet_lists_the_best_first_and_a_name_is_never_a_formula(report):
    folder, results = report
    rows = list(csv.DictReader((folder / "standings.csv").read_text("utf-8-sig").splitlines()))
    assert [row["bot"] for row in rows][-1] == "'=1+1"
    ratings = [int(row["rating"]) for row in rows]
    assert ratings == sorted(ratings, reverse=True)
    for row in rows:
        won = [x for x in results.outcomes if x.winner is not None]
        wins = sum(x.players[x.winner] == row["bot"].lstrip("'") for x in won)
        assert (int(row["games"]), int(row["wins"])) == (20, wins)
    assert int(rows[-1]["forfeits"]) == sum(bool(x.forfeit) for x in results.outcomes) > 0


def test_names_and_causes_stay_text_on_the_page(report):
    page = Page(report[0] / "index.html")
    assert "script" not in page.tags
    for text in (SCRIPT, "<b>rubbish</b>", "essay.zip", "no program", "Nothing is cut off."):
        assert text in page.text


def test_every_game_is_linked_and_every_link_leads_somewhere_beside_the_page(report):
    folder, results = report
    page = Page(folder / "index.html")
    anchors = {link for link in page.links if link.startswith("#")}
    files = {folder / unquote(link) for link in set(page.links) - anchors}
    assert {anchor[1:] for anchor in anchors} == page.ids
    assert all(file.is_file() for file in files)
    assert len(files) == len(results.outcomes) + 1
    forfeit = next(x for x in results.outcomes if x.forfeit)
    replays = {file.stem for file in files if file.suffix == ".html"}
    assert len(replays) == 3
    assert (folder / forfeit.record).stem in replays
