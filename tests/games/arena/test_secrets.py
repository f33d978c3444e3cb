"""Arena's two secrets: a strategy until both are chosen, and the adversaries' names."""

import json
import re
from pathlib import Path
from random import Random

import pytest

import facedown
from facedown.engine.automaton import Signal
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.games.arena import GAME, agents
from facedown.games.arena.bestiary import standard
from facedown.games.arena.game import Arena
from facedown.i18n import LANGUAGES, use_language

PACKAGE = Path(facedown.__file__).parent
MANUAL = Path(__file__).parents[3] / "docs" / "rules"
PRESENTER = GAME.presenter
EVERYONE = {foe.name for foe in standard().adversaries}


def spellings(foe):
    return [foe.name, *dict(foe.translations).values()]


def named_in(text):
    def pattern(name):
        # Scripts with letter case have spaces between words, and the others do not.
        return rf"\b{name}\b" if name != name.lower() else name

    text = text.replace("NaN", "")
    return {
        foe.name
        for foe in standard().adversaries
        if re.search("|".join(map(pattern, spellings(foe))), text, re.IGNORECASE)
    }


def context_of(match, seat, discovered=()):
    game = match.game.knowing(discovered)
    return ViewContext(game, seat, match.view(seat), ("", ""), match.to_move)


def all_that_is_shown(context):
    parts = (PRESENTER.news, PRESENTER.prompt, PRESENTER.typing_help, PRESENTER.draw)
    shown = [context.view, PRESENTER.rules(context.game), *(part(context) for part in parts)]
    return json.dumps(shown, ensure_ascii=False)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_strategy_shows_only_to_the_seat_that_chose_it(seat):
    seen_by_others = set()
    for strategy in ("attack", "defend", "feint", "maneuver"):
        match = Match(Arena(), trace=[])
        match.play(0, "Orc")
        match.play(seat, strategy)
        assert match.view(seat)["chosen"] == strategy
        assert PRESENTER.is_secret(context_of(match, 1 - seat))
        notes = [n for n in match.trace if not (isinstance(n, Signal) and n.event.secret)]
        shown = [all_that_is_shown(context_of(match, other)) for other in (1 - seat, None)]
        seen_by_others.add((*shown, *notes))
    assert len(seen_by_others) == 1


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_words_name_only_the_adversaries_that_were_met(language):
    rng = Random(language)
    match = Match(Arena(), luck=rng)
    assert match.legal(0) is None
    with use_language(language):
        while True:
            met = set(match.game.discoveries(match.view(0)))
            assert named_in(all_that_is_shown(context_of(match, 0))) == met
            if match.result:
                break
            match.ask(match.to_move[0], agents.classic, rng)
    assert met


def test_earlier_discoveries_are_offered_before_a_fight():
    context = context_of(Match(Arena()), 0, discovered=("Troll", "Nan", "Moth"))
    assert named_in(all_that_is_shown(context)) == {"Nan", "Troll"}
    assert not PRESENTER.is_secret(context)
    with use_language("ja"):
        pages = context.game.book()
    assert [page["title"] for page in pages] == ["ドワーフ", "トロール"]


def test_nothing_that_a_browser_can_fetch_names_an_adversary():
    files = [path for path in (PACKAGE / "web").rglob("*") if path.is_file()]
    files += PACKAGE.glob("locale/**/*.po")
    assert PACKAGE / "web/boards/arena/board.js" in files
    for path in files:
        assert not named_in(path.name + " " + path.read_text("utf-8", "ignore")), path


def test_only_the_spoiler_page_of_the_rules_names_the_adversaries():
    pages = {page.name: named_in(page.read_text("utf-8")) for page in MANUAL.glob("*.md")}
    assert {name: found for name, found in pages.items() if found} == {"bestiary.md": EVERYONE}


def test_the_spoiler_page_agrees_with_the_data_file():
    page = (MANUAL / "bestiary.md").read_text("utf-8")
    for foe in standard().adversaries:
        facts = (foe.title, foe.level, foe.points, foe.life, foe.attack, foe.defence)
        assert f"| {' | '.join(map(str, facts))} |" in page
        assert all(f"| {name} |" in page for name in spellings(foe))


def test_each_fighter_has_a_name_in_every_language_and_a_portrait_of_its_own():
    fighters = (standard().adventurer, *standard().adversaries)
    folder = PACKAGE / "web/boards/arena/portraits"
    assert len({(folder / f"{one.portrait}.svg").read_bytes() for one in fighters}) == 11
    for foe in standard().adversaries:
        assert {"ca", *dict(foe.translations)} == set(LANGUAGES)
        assert all(standard().find(name.upper()) is foe for name in spellings(foe))
