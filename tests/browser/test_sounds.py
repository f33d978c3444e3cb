"""Which sounds are made, and when none is."""

from playwright.sync_api import expect

from tests.browser.reading import confirm, expect_state, press, type_code

EAVESDROP = """{
  window.notes = [];
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) {
    notes.push(this.frequency.value);
    start.call(this, at);
  };
  const Context = AudioContext;
  window.AudioContext = function () {
    if (!navigator.userActivation.hasBeenActive) console.error("Sound before a gesture");
    return new Context();
  };
}"""
MOVE, STRIKE, TURN, REFUSAL = [330], [147, 220], [659, 880], [208, 175]
WIN, LOSS = [523, 659, 784, 1047], [392, 311, 262]


def expect_notes(page, *cues):
    wanted = [pitch for cue in cues for pitch in cue]
    page.wait_for_function(f"() => notes.length >= {len(wanted)}")
    assert page.evaluate("notes.splice(0)") == wanted


def test_moves_turns_refusals_and_endings_each_have_their_sound(page, open_table):
    page.add_init_script(EAVESDROP)
    open_table(page, "pigtail")
    press(page, "Draw")
    expect_state(page, "your-turn", step=2)
    took_the_pile = "The suits match" in page.inner_text("main")
    expect_notes(page, MOVE, STRIKE if took_the_pile else MOVE, TURN)
    confirm(page, "Resign")
    expect_notes(page, LOSS)

    open_table(page, "hitblow", opponent="friend")
    page.click("#take-screen")
    type_code(page, "46")
    expect_notes(page, REFUSAL)
    type_code(page, "29")
    page.click("#take-screen")
    expect_notes(page, MOVE, TURN)
    type_code(page, "4629")
    expect_notes(page, MOVE, WIN)


def test_muting_is_remembered(page, open_table):
    page.add_init_script(EAVESDROP)
    open_table(page, "pigtail")
    sound = page.get_by_role("switch", name="Sound")
    sound.click()
    page.reload()
    expect(sound).not_to_be_checked()
    press(page, "Draw")
    expect_state(page, "your-turn", step=2)
    sound.click()
    expect_notes(page, TURN)
