"""A game from a file, with no presenter of its own, in the terminal."""

from tests.engine.test_presenter import EXAMPLES, write_hands
from tests.terminal.test_on_a_terminal import CLEAR, start  # noqa: F401


def test_a_legal_move_wins_over_a_command_and_no_text_sends_codes(facedown, tmp_path):
    game = write_hands(tmp_path, slot="0")
    typed = "Quit\nhelp\nhelp\n/help\n/resign\n"
    shown = facedown("play", game, "--vs", "random", typed=typed).stdout
    assert [shown.count(f'You chose "{move}".') for move in ("quit", "help")] == [1, 2]
    assert shown.count("Type one of: rock, paper, help, quit.") == 1
    assert shown.endswith("Player resigned.\nRandom wins.\n")
    assert "\x1b" not in shown


def test_a_replay_tells_each_move_and_each_secret_die_once(facedown):
    game = EXAMPLES / "liars_dice.py"
    facedown("play", game, "--vs", "human", "--record", "g", typed="2 x 5\nliar\n")
    told = facedown("replay", "g", "--game", game).stdout.partition("\n\n")[0]
    assert (told.count("2 x 5"), told.count("liar")) == (1, 1)
    assert "A die is rolled: " in told


def test_two_people_look_away_before_the_first_die_is_shown(start, monkeypatch):  # noqa: F811
    monkeypatch.setenv("NO_COLOR", "1")
    terminal = start(EXAMPLES / "liars_dice.py", "--vs", "human", "--hints")
    shown = terminal.until_prompt() + terminal.type("board") + terminal.type("hint")
    assert "Pass the keyboard to Player 1." in shown
    assert "[?]" not in shown
    assert "Type one of" not in terminal.type("help")
    assert "[?]" in terminal.type("")


def test_a_round_that_one_person_missed_is_told_behind_the_curtain(start, tmp_path):  # noqa: F811
    terminal = start(write_hands(tmp_path), "--vs", "human")
    terminal.until_prompt()
    assert "rock" not in terminal.type("rock").split(CLEAR)[-1]
    terminal.type("")
    terminal.type("rock")
    shown = terminal.type("paper").split(CLEAR)[-1]
    assert 'Player 2 chose "rock".' in shown
    assert "paper" not in shown
