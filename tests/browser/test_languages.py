"""Choosing a language, and changing it with nothing lost."""

import os
import re

import pytest
from playwright.sync_api import expect

from facedown.engine.record import Move
from tests.browser.meeting import NAME, host, join
from tests.browser.reading import confirm, expect_state, expect_step, press, type_code, watch
from tests.browser.serving import Server
from tests.replays.films import record_of

# A few words of their own, so that these tests outlive any rewording by a translator.
RUSSIAN = {
    "Games of secrets and chance": "Игры тайн и случая",
    "Language": "Язык",
    "Pig's Tail": "Свиной хвост",
    "Your turn": "Ваш ход",
    "Pass the screen to {name}": "Передайте экран: {name}",
    "Make guess {number} of {tries}": "Попытка {number} из {tries}",
    "Sockets": "Сокеты",
}
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n'
USE_THESE = """import pathlib, facedown.i18n
facedown.i18n.CATALOGUES = pathlib.Path(__file__).parent
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("russian")
    entries = [f'msgid "{english}"\nmsgstr "{russian}"\n' for english, russian in RUSSIAN.items()]
    (folder / "ru.po").write_text("\n".join([HEADER, *entries]), "utf-8")
    (folder / "sitecustomize.py").write_text(USE_THESE)
    server = Server(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        server.start()
    yield server.url
    server.kill()


def switch(page, name="Русский"):
    screen = page.query_selector("main")
    page.locator("#language").select_option(label=name)
    screen.wait_for_element_state("hidden")


def test_the_language_follows_the_browser_until_another_is_chosen(new_page):
    page = new_page(locale="ru-RU")
    page.goto("/")
    expect(page.locator("h1")).to_have_text("Игры тайн и случая")
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    expect(page.get_by_label("Язык").locator("[lang=ja]")).to_have_text("日本語")

    switch(page, "English")
    expect(page.get_by_label("Language")).to_be_focused()
    expect(page.locator("[data-game=pigtail] h2")).to_have_text("Pig's Tail")


def test_two_seats_differ_and_a_change_keeps_the_half_made_move_and_the_seat(new_page):
    ada, ben = new_page(), new_page()
    join(ben, host(ada, "Hit & Blow"))
    type_code(ben, "4629")
    expect_state(ada, "your-turn")
    ada.keyboard.type("12")
    frames = []
    ben.expose_function("note", frames.append)
    ben.evaluate("""new MutationObserver(() => note(document.querySelector(".players").innerText))
        .observe(document.querySelector(".players"), { childList: true })""")

    switch(ada)
    expect(ada.locator(".turn-words")).to_have_text("Ваш ход Попытка 1 из 10")
    expect(ben.locator("#turn")).to_have_text("Ada is to move")
    ada.locator(".board-host").focus()
    type_code(ada, "34")
    expect(ben.locator("#news")).to_contain_text("1234")
    expect(ada.locator("#prompt")).to_have_text("Попытка 2 из 10")
    assert frames
    assert not [players for players in frames if "Away" in players]


def test_the_pass_screen_stays_down_or_up_and_the_hint_stays_open(page, open_table):
    open_table(page, "hitblow", opponent="friend")
    switch(page)
    expect(page.locator("#pass-screen h2")).to_have_text("Передайте экран: Ben")
    page.click("#take-screen")
    switch(page, "English")
    expect_state(page, "your-turn", step=0)

    open_table(page, "hitblow")
    press(page, "Hint")
    expect(page.locator("#hint h2")).to_have_count(1)
    press(page, "Show the reason")
    switch(page)
    expect(page.locator("#turn")).to_have_text("Ваш ход")
    expect(page.locator("#hint h2")).to_have_count(2)

    confirm(page, "Resign")
    expect_state(page, "over")
    switch(page, "English")
    expect_state(page, "over")
    expect(page.get_by_label("Language")).to_be_focused()


def test_a_form_keeps_what_was_typed_and_a_replay_its_place(page):
    page.goto("/account")
    page.get_by_label("Student id").fill("00")
    switch(page)
    expect(page.get_by_label("Student id")).to_have_value("00")

    watch(page, record_of("pigtail", {}, Move(0, "draw")))
    press(page, "To the end")
    press(page, "Automata")
    expect(page.locator("h1")).to_have_text("Свиной хвост")
    switch(page, "English")
    expect(page.locator("h1")).to_have_text("Pig's Tail")
    expect_step(page, 1)
    expect(page.locator(".automata")).to_be_visible()


def test_the_enter_that_ends_a_composition_submits_nothing(page):
    page.goto("/account")
    page.get_by_label(NAME).focus()
    page.evaluate("addEventListener('submit', () => (window.submitted = true))")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send(
        "Input.imeSetComposition", {"text": "あだ", "selectionStart": 2, "selectionEnd": 2}
    )
    page.keyboard.press("Enter")
    assert not page.evaluate("window.submitted")
    keyboard.send("Input.insertText", {"text": "アダ"})
    page.keyboard.press("Enter")
    expect(page.locator("#me")).to_have_text(re.compile("^アダ"))
