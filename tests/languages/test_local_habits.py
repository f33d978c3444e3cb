"""Decimal marks, punctuation and shorthand, as each language has them."""

import re
from random import Random

import pytest

from facedown import registry
from facedown.bots.limits import Limits
from facedown.coach.advice import hint, page
from facedown.coach.grades import amount
from facedown.coach.progress import variant
from facedown.coach.review import review
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.errors import UnreadableMove
from facedown.games.arena.coach.wording import percent
from facedown.games.pigtail.coach.evaluation import signed
from facedown.i18n import _, labelled, pgettext, use_language, with_aside
from facedown.terminal.console import Console
from facedown.terminal.paper import PaperSession
from facedown.terminal.reviews import tell_summary
from facedown.text import quote, width
from tests.playing import finished

SMALL = {
    "seabattle": {"size": 5, "fleet": [2, 1]},
    "hitblow": {"length": 3, "symbols": 5},
    "pigtail": {"ranks": 2},
    "arena": {"fights": 1},
}


@pytest.mark.parametrize(("tongue", "mark"), [("en", "."), ("zh", "."), ("ru", ","), ("ca", ",")])
def test_numbers_have_the_readers_decimal_mark(tongue, mark):
    scale = registry.unprepared_coach("seabattle").scale
    with use_language(tongue):
        shown = [amount(0.125, scale, signed=True), signed(-0.5), signed(0)]
        shown += map(percent, (0.375, 0.5, 0.005, 1e-6, 1 - 1e-6))
        assert f"0{mark}5 " in Limits(move_seconds=0.5).describe()[0]
    assert " ".join(shown) == "+12.5% -0.50 0.00 37.5% 50% 0.50% <0.01% >99.99%".replace(".", mark)


@pytest.mark.parametrize("game", SMALL)
def test_a_review_is_punctuated_for_its_reader_and_its_numbers_do_not_change(game):
    record, reviews = finished((game, SMALL[game]), 1).record, {}
    for tongue in ("ru", "zh"):
        with use_language(tongue):
            reviews[tongue] = review(record, seats=[0])["moves"]
    russian, chinese = (
        "|".join(f"{x['why']}|{x['loss_text']}" for x in y) for y in reviews.values()
    )
    assert not re.search(r"\d\.\d", russian)
    assert "。 " not in chinese
    assert [x["loss"] for x in reviews["ru"]] == [x["loss"] for x in reviews["zh"]]


def test_the_sentences_of_a_japanese_hint_are_joined_without_a_space():
    match = Match(registry.open_game("seabattle", SMALL["seabattle"]))
    for seat in (0, 1):
        match.play(seat, "A1-A2 E5")
    with use_language("ja"):
        reason = hint(ViewContext(match.game, 0, match.view(0), ("", ""), (0,)), Random(0))[
            "reason"
        ]
    assert reason.count("。") == 2
    assert "。 " not in reason


@pytest.mark.parametrize(
    ("tongue", "quoted", "joined"),
    [
        ("en", '"x"', "a: b (c)"),
        ("ru", "«x»", "a: b (c)"),
        ("ca", "«x»", "a: b (c)"),
        ("ja", "「x」", "a：b（c）"),
        ("zh", "“x”", "a：b（c）"),
    ],
)
def test_each_language_has_its_own_punctuation(tongue, quoted, joined):
    with use_language(tongue):
        assert (quote("x"), quote("x", to_type=True)) == (quoted, '"x"')
        assert labelled("a", with_aside("b", "c")) == joined


def test_a_list_option_takes_any_comma():
    assert registry.open_game("seabattle", {"fleet": "4、3，2,1"}).options["fleet"] == [4, 3, 2, 1]


@pytest.mark.parametrize(
    ("tongue", "preset", "typed", "plainly"),
    [
        ("zh", None, "1234 2B", "1234 0A2B"),
        ("zh", "bulls", "1234 2B", "1234 0 2"),
        ("zh", "bulls", "1234 2b 1c", "1234 2 1"),
        ("en", "bulls", "1234 2B", "1234 2 0"),
        ("ca", "mastermind", "1123 bb", "1123 0 2"),
        ("ca", "mastermind", "1123 2b", "1123 0 2"),
        ("ca", "mastermind", "1123 nbb", "1123 1 2"),
        ("ca", "mastermind", "1123 bww", "1123 1 2"),
        ("en", "mastermind", "1123 bb", "1123 2 0"),
        ("ru", "mastermind", "1123 чбб", "1123 1 2"),
        ("ru", "mastermind", "1123 2б", "1123 0 2"),
        ("ru", "bulls", "1234 2б", "1234 2 0"),
        ("ru", None, "1234 1х 3б", "1234 1 3"),
        ("zh", "mastermind", "红红蓝黄 1 2", "1124 1 2"),
        ("zh", "mastermind", "红色红色蓝黄1黑2白", "1124 1 2"),
        ("zh", "mastermind", "红红蓝黄黑白白", "1124 1 2"),
        ("ja", "mastermind", "赤赤青黄 1 2", "1124 1 2"),
    ],
)
def test_shorthand_on_paper_is_read_as_its_writer_means_it(tongue, preset, typed, plainly):
    game = registry.open_game("hitblow", {"preset": preset} if preset else {})
    coach = registry.unprepared_coach("hitblow")
    with use_language(tongue):
        read, meant = (coach.paper_entry(game, x, frozenset()) for x in (typed, plainly))
    assert read == meant


def test_a_run_of_colours_is_cut_to_the_length_of_a_code_or_refused():
    game = registry.open_game("hitblow", {"preset": "mastermind", "symbols": 9})
    read = registry.unprepared_coach("hitblow").paper_entry
    with use_language("zh"):
        assert read(game, "粉红蓝黄 1 0", frozenset()).startswith("8124 ")
        assert read(game, "粉红蓝黄绿 1 0", frozenset()).startswith("8243 ")
        for typed in ("粉红粉红蓝 1 0", "1123 nbw"):
            with pytest.raises(UnreadableMove):
                read(game, typed, frozenset())


def test_a_paper_entry_keeps_its_meaning_when_the_language_changes(at_the_keyboard):
    game = registry.open_game("hitblow", {"preset": "mastermind", "length": 3, "symbols": 4})
    shown = at_the_keyboard(PaperSession(game).run, "112 bb", "lang en", tongue="ca")
    assert "112: Black 0, White 2" in shown


def test_a_card_known_only_by_its_suit_is_told_in_words():
    game, entries = registry.open_game("pigtail", {"ranks": 2}), ["d h", "d h", "d s", "play h"]
    assert page(game, entries)["lines"] == [
        "You drew one of the hearts.",
        "Your opponent drew one of the hearts. The suits match: your opponent takes 2 cards.",
        "You drew one of the spades.",
        "Your opponent played one of their hearts.",
    ]
    with use_language("ca"):
        assert page(game, entries)["lines"][3] == "El rival ha jugat una carta de cors."


@pytest.mark.parametrize("tongue", ["en", "ru", "ja", "zh", "ca"])
def test_a_paper_prompt_leaves_room_for_its_answer(at_the_keyboard, tongue):
    game = registry.open_game("arena", {"fights": 1})
    shown = at_the_keyboard(PaperSession(game).run, "Nan", tongue=tongue)
    prompts = [line for line in shown.splitlines() if line.endswith(" >")]
    assert len(prompts) == 2
    assert max(map(width, prompts)) <= 62
    if tongue == "ru":
        assert prompts[1].startswith("Ваша защита, ")


def test_english_with_two_meanings_has_two_translations():
    match = Match(registry.open_game("seabattle", SMALL["seabattle"]))
    match.play(0, "resign")
    with use_language("ru"):
        assert (_("Resign"), review(match.record)["moves"][0]["said"]) == (
            "Сдаться",
            "Сдача партии",
        )
        assert (_("Won"), pgettext("one game's result", "Won")) == ("Победы", "Победа")


def test_custom_rules_are_named_by_their_labels():
    game = registry.open_game("seabattle", {"size": 6, "fleet": [3, 2], "touching": True})
    assert variant(game) == "Board size: 6 · Ship lengths: 3, 2 · Ships may touch: yes"
    with use_language("ru"):
        assert not re.search(
            "[a-z]", variant(game) + variant(registry.open_game("hitblow", {"mode": "race"}))
        )


def test_a_graph_says_that_it_stops_before_the_last_move(at_the_keyboard):
    match = Match(registry.open_game("seabattle", SMALL["seabattle"]))
    for seat, move in [(0, "A1-A2 E5"), (1, "A1-A2 E5"), (0, "A1"), (0, "A2"), (0, "E5")]:
        match.play(seat, move)
    shown = at_the_keyboard(lambda: tell_summary(Console(), review(match.record)))
    assert "hit: 0.0% before the first move, and 66.7% before the last." in shown
