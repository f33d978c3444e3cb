"""Adversaries from a spreadsheet: how they are read, recorded and played."""

import json
import re
from pathlib import Path
from random import Random

import pytest

import facedown
from facedown import jsonl, registry, spreadsheets
from facedown.bots.turn_lines import read_turn
from facedown.coach.advice import hint
from facedown.coach.review import review
from facedown.engine.agent import Turn
from facedown.engine.expert import Task
from facedown.engine.list_game import list_options
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.engine.replay import excerpt, replay
from facedown.errors import BadInput, BadOptions
from facedown.games.arena.game import Arena
from facedown.i18n import LANGUAGES, use_language
from facedown.replays.film import make_film
from tests.replays.films import unpack

MANUAL = (Path(__file__).parents[3] / "docs/bestiary.md").read_text("utf-8")
MARSH = re.search("```csv\n(.*?)```", MANUAL, re.DOTALL)[1]
HEADER = "name,level,points,life,attack,defence\n"
IMP = {"name": "Mud Imp", "level": 1, "points": 20, "life": 6, "attack": 2, "defence": 2}
OPTION = list_options(Arena.schema)["bestiary"]


def read(text, encoding="utf-8"):
    return OPTION.from_sheet(text.encode(encoding))


def horde(count):
    return [IMP | {"name": f"Imp {n}", "life": 3 + (n * 7 + 5) % 20} for n in range(count)]


def played_out(game, agents=("classic", "classic")):
    match = Match(game, luck=(rng := Random(1)))
    while match.to_move:
        seat = match.to_move[0]
        match.ask(seat, registry.agent("arena", agents[seat]), rng)
    return match


@pytest.fixture(scope="module")
def huge():
    return Arena({"fights": 2, "bestiary": horde(10_000)})


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Имя;Уровень;Очки;Жизнь;Атака;Защита\r\nMud Imp;1;20,0;6;2;2\r\n", "cp1251"),
        ("名前,レベル,ポイント,体力,攻撃力,防御力\nMud Imp,１,２０,6,2,2\n", "cp932"),
        ("名称,等级,分数,生命,攻击,防御\nMud Imp,1,20,6,2,2\n合计,1,20,6,2,2\n", "gbk"),
        ("Nom\tNivell\tPunts\tVida\tAtac\tDefensa\nMud  Imp \t1\t20\t6\t2\t2\n", "utf-16"),
        (
            "Marsh\n\nHP,Defense,Notes,Monster,XP,Attack,Level\n6,2,wet,Mud Imp,20,2,1\n",
            "utf-8-sig",
        ),
        (HEADER + "Aventurer,1,0,10,3,3\nMud Imp,1,20,6,2,2\n", "utf-8"),
    ],
)
def test_a_sheet_is_read_in_any_language_and_form(text, encoding):
    assert read(text, encoding).rows() == [IMP]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_titles_that_a_form_suggests_are_read_and_in_the_manual(language):
    with use_language(language):
        titles = OPTION.titles()
    assert read(",".join(titles) + "\nMud Imp,1,20,6,2,2").rows() == [IMP]
    assert all(title in MANUAL for title in titles)


def test_a_list_keeps_its_id_when_sorted_or_saved_anew_and_not_when_changed():
    header, *rows = (line.split(",") for line in MARSH.splitlines())
    assert OPTION.from_sheet(spreadsheets.as_xlsx([header, *reversed(rows)])).id == read(MARSH).id
    assert read(MARSH.replace("26", "27")).id != read(MARSH).id


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (",1,20,6,2,2", "row 3: The name is missing"),
        ("Rat,0,20,6,2,2", 'row 3: level must be a whole number from 1 to 99, not "0"'),
        ("Rat,1,-5,6,2,2", "row 3: points must"),
        ("Rat,1,1.000,6,2,2", "row 3: points must"),
        ("Rat,1,20,6.5,2,2", "row 3: life must"),
        ("Rat,1,20,6,100,2", "row 3: attack must"),
        ("Rat,1,20,6,2", "row 3: defence must"),
        ("ＣＬＵＢ,1,20,6,2,2", "is in both row 2 and row 3"),
        ("Ra\u00adt,1,20,6,2,2", "row 3: .* cannot be typed.*U\\+00AD"),
        ("\x1b[2JRat,1,20,6,2,2", "row 3: .* cannot be typed.*U\\+001B"),
        ("R" * 61 + ",1,20,6,2,2", "row 3: .* too long"),
        ("???,1,20,6,2,2", "row 3: The name was lost"),
        ("Adventurer,1,0,99,3,3", "row 3: This name is the Adventurer's"),
        *(
            (f"{name},1,20,6,2,2", "row 3: .* would be read as a move")
            for name in ("Fight", "бой", "Resign", "Attack", "quit", "Fight Club")
        ),
    ],
)
def test_a_bad_row_is_named_with_its_cause(row, cause):
    with pytest.raises(BadInput, match=cause):
        read(f"{HEADER}Club,1,20,6,2,2\n{row}\n")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([], "no adversaries"),
        ([IMP, 7], "row 2: A JSON object"),
        ([IMP | {"life": True}], "row 1: life must"),
        ([IMP | {"name": 7}], "row 1: .* must be text"),
        ([IMP, IMP | {"name": "Rat", "ru": "mud imp"}], "both row 1 and row 2"),
        (horde(10_001), "row 10001: .* at most 10000"),
        (__file__, "must be a list of rows"),  # A record or a caller never names a file.
        ("0" * 32, "only its id"),
    ],
)
def test_bad_rows_in_options_are_refused(given, cause):
    with pytest.raises(BadOptions, match=cause):
        Match(Arena({"bestiary": given}))


@pytest.mark.parametrize("name", ["Fight Club", "挑战者", "{name} [red]", "=1+1", "Straße", "A"])
def test_an_odd_name_is_called_and_told_as_it_is(name):
    match = Match(Arena({"bestiary": [IMP, IMP | {"name": name}]}))
    assert match.read(0, name.upper()) == match.play(0, f"fight {name}") == f"fight {name}"
    context = ViewContext(match.game, 0, match.view(0), ("", ""), match.to_move)
    assert registry.spec("arena").presenter.news(context) == [f"{name}, level 1, answers the call."]


def test_only_the_lists_own_names_answer_in_all_their_languages():
    match = Match(Arena({"bestiary": read(HEADER[:-1] + ",Русский\nMud Imp,1,20,6,2,2,Бес")}))
    assert [match.read(0, typed) for typed in ("бес", "Orc")] == ["fight Mud Imp", "fight"]


@pytest.mark.parametrize("options", [{}, {"bestiary": None}])
def test_the_built_in_bestiary_adds_nothing_to_a_record_or_a_turn_line(options):
    match = Match(Arena(options))
    header = '{"facedown": 1, "game": "arena", "options": {"fights": 10}, "players": ["", ""]}\n'
    assert match.record.text() == header
    assert match.turn_for(0, Random()).to_json()["options"] == {"fights": 10}
    assert match.game.discovery_key == "arena"


def test_a_record_of_the_largest_list_replays_without_it(huge):
    match = played_out(huge)
    again = replay(match.record.text().encode(), registry.open_game, source="")
    assert (again.view(0), again.game.options) == (match.view(0), huge.options)
    assert again.view(0)["adversaries"] == 10_000


def test_a_turn_line_names_only_those_met_and_is_enough_for_the_expert(huge):
    match, expert = Match(huge, luck=Random(1)), registry.expert("arena")
    line = jsonl.dump(match.turn_for(0, Random(0)).to_json())
    assert "Imp" not in line
    assert expert(read_turn(line.encode(), Random(0))) == "fight"
    match.play(0, "fight Imp 2")
    line = jsonl.dump(match.turn_for(0, Random(0)).to_json())
    assert set(re.findall(r"Imp \d+", line)) == {"Imp 2"}
    assert expert(read_turn(line.encode(), Random(0))) in match.legal(0)


def test_twin_lists_give_a_bot_equal_turn_lines_and_export_equal_films():
    def told(secret):
        lines = []

        def bot(turn):
            lines.append(jsonl.dump(turn))
            return "attack" if turn["legal"] else "Mud Imp"

        options = {"fights": 2, "bestiary": [IMP, IMP | secret]}
        match = facedown.play("arena", bot, "classic", options=options, seed=1)
        record = replay(match.record().encode(), registry.open_game, source="").record
        lines.append(json.dumps(unpack(make_film(record))))
        return "\n".join(lines).replace(record.game.options["bestiary"], "ID")

    assert told({"name": "Asp", "life": 1}) == told({"name": "Yeti", "life": 30, "level": 2})


def test_an_excerpt_replays_but_is_not_played_on(tmp_path):
    match = Match(Arena({"bestiary": horde(3)}))
    match.play(0, "Imp 1")
    (tmp_path / "g").write_text(excerpt(match.record).text())
    with pytest.raises(BadOptions, match="only part of its list"):
        facedown.Match.load(tmp_path / "g")
    match.play(0, "resign")
    (tmp_path / "g").write_text(excerpt(match.record).text())
    assert facedown.Match.load(tmp_path / "g").view(0) == match.view(0)


@pytest.mark.parametrize(
    "change", [{"id": "x"}, {"total": 1}, {"total": "2"}, {"total": True}, {"rows": None}]
)
def test_a_malformed_excerpt_is_refused(change):
    with pytest.raises(BadOptions, match="Part of a list needs"):
        Arena({"bestiary": {"id": "0" * 32, "total": 2, "rows": [IMP]} | change})


def test_the_expert_calls_the_weakest_of_a_long_list_and_says_that_it_estimates(huge):
    advice = registry.expert("arena").expert.advise(Match(huge).turn_for(0, Random(0)))
    assert huge.bestiary.find(advice["move"].removeprefix("fight ")).life == 3
    assert not advice["exact"]


def test_the_coach_of_a_long_list_names_only_those_in_the_book(huge):
    book = tuple(f"Imp {n}" for n in range(100, 140))
    told = hint(ViewContext(huge.knowing(book), 0, Match(huge).view(0), ("", ""), (0,)), Random(0))
    named = set(re.findall(r"Imp \d+", json.dumps(told)))
    assert len(named) == 16
    assert named < set(book)
    assert review(played_out(huge).record, seats=[0])["moves"][0]["luck"] is not None


def test_the_experts_play_the_largest_numbers_to_the_end():
    giant = {"name": "Giant", "level": 99, "points": 9999, "life": 9999, "attack": 99}
    game = Arena({"bestiary": [giant | {"defence": 99}]})
    assert played_out(game, ("expert", "expert")).result.winner == 1


@pytest.mark.parametrize("agent", registry.AGENTS)
def test_an_agent_that_has_only_the_id_plays_from_its_view(agent):
    match = Match(Arena({"fights": 1, "bestiary": [IMP]}), luck=Random(1))
    with_ids_only = Arena(match.game.options)
    while match.to_move:
        view = match.view(seat := match.to_move[0])
        line = jsonl.dump(Turn(with_ids_only.as_seen_in(view), seat, view, Random()).to_json())
        turn = read_turn(line.encode(), Random(len(match.record.entries)))
        match.play(seat, registry.agent("arena", agent)(turn))
    assert match.view(0)["met"] == ["Mud Imp"]


@pytest.mark.parametrize(
    ("rows", "cause", "is_told_at_once"),
    [
        (horde(17), "limit of adversaries is 16", True),
        ([IMP | {"life": 101}], '"Mud Imp" has too high', True),
        ([row | {"points": 3**n} for n, row in enumerate(horde(9))], "too many ways", False),
    ],
)
def test_solve_refuses_what_is_too_large(rows, cause, is_told_at_once):
    game = Arena({"bestiary": rows})
    assert ("too large to solve" in OPTION.remarks(game.bestiary)[-1]) == is_told_at_once
    with pytest.raises(BadInput, match=f"too large to solve.*{cause}"):
        registry.expert("arena").expert.solve(game, Task())


def test_python_takes_a_path_or_rows(tmp_path):
    (tmp_path / "m.csv").write_text(MARSH)
    match = facedown.Match("arena", {"bestiary": tmp_path / "m.csv"})
    assert match.options["bestiary"][0] == IMP
    assert facedown.Match("arena", match.options).play(0, "bog knight") == "fight Bog Knight"


def test_the_terminal_keeps_each_lists_discoveries_apart(facedown, tmp_path):
    (tmp_path / "m.csv").write_text(MARSH + "Orc,2,1,1,1,1\n")
    play = ("play", "arena", "--bestiary", "m.csv")
    assert "6 adversaries" in facedown(*play, "--record", "g", typed="orc\n").stderr
    assert "Orc" in facedown(*play).stdout
    assert "Orc" not in facedown("play", "arena").stdout
    (tmp_path / "m.csv").write_text(HEADER + "Rat,1,1,x,1,1\n")
    refused = facedown(*play)
    assert (refused.returncode, "m.csv: In row 2: life" in refused.stderr) == (2, True)
    assert "Orc, level 2" in facedown("replay", "g").stdout
