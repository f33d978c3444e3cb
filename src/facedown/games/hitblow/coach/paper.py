"""Help with a game played elsewhere, from its guesses and their answers."""

from collections.abc import Sequence

from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.coach import entries, hints
from facedown.games.hitblow.coach.entries import Entry
from facedown.games.hitblow.coach.knowledge import Knowledge
from facedown.games.hitblow.coach.wording import Wording
from facedown.games.hitblow.game import HitAndBlow, Style
from facedown.games.hitblow.rules import Code, Codes, Guess
from facedown.kit import UnreadableMove
from facedown.kit.coach import Blank, Page
from facedown.kit.text import N_, _, join_list, join_sentences, labelled

MOST_ENTRIES = 50  # As many as a game can have tries.
_COUNTS: dict[Style, tuple[str, str]] = {
    "hitblow": (N_("Hit"), N_("Blow")),
    "bulls": (N_("Bulls"), N_("Cows")),
    "mastermind": (N_("Black pegs"), N_("White pegs")),
}


def page(game: HitAndBlow, texts: Sequence[str], wording: Wording) -> Page:
    codes, entered = game.codes, _read(texts, game.codes, wording)
    guesses = tuple(entry.guess(wording.with_hits) for entry in entered)
    lines = [labelled(guess.code, wording.answer(guess)) for guess in guesses]
    if conflict := _conflict(codes, guesses):
        summary = join_sentences(
            [_explain_conflict(conflict), _suggest_fix(codes, entered, wording)]
        )
        return Page(lines=lines, summary=summary, blanks=[], conflict=conflict)
    if guesses and guesses[-1].hits == codes.length:
        solved = _("Solved with guess {number}: the code is {code}.")
        summary = solved.format(number=len(guesses), code=guesses[-1].code)
        return Page(lines=lines, summary=summary, blanks=[], solved=True)
    # A game that goes on past its tries evidently has no such limit.
    tries = game.tries - len(guesses) if len(guesses) < game.tries else MOST_ENTRIES
    knowledge = Knowledge(codes, guesses, tries)
    hint = hints.for_guess(knowledge, wording)
    return Page(
        lines=lines, summary=_("It is your turn."), blanks=_blanks(hint.move, wording), hint=hint
    )


def typing_help(codes: Codes, wording: Wording) -> list[str]:
    first, second = map(_, _COUNTS[wording.style])
    what = _("Enter each guess and then its answer, {first} before {second}, such as {example}.")
    if wording.style == "mastermind":
        more = _("A colour is typed as its digit: {symbols}.")
    elif wording.style == "bulls":
        more = _("A bull is in the right place, and a cow in a wrong one.")
    elif wording.with_hits:
        more = _("Blow: right digit, in any place.")
    else:
        more = _("Blow: right digit, wrong place.")
    return [
        what.format(first=first, second=second, example=entries.example(codes, wording)),
        more.format(symbols=wording.symbols(codes.symbols)),
    ]


def _read(texts: Sequence[str], codes: Codes, wording: Wording) -> list[Entry]:
    if len(texts) > MOST_ENTRIES:
        raise UnreadableMove(_("A game has no room for more guesses. Undo one, or start again."))
    entered: list[Entry] = []
    for text in texts:
        if entered and entered[-1].hits == codes.length:
            raise UnreadableMove(_("The code has been found. Undo that guess, or start again."))
        entered.append(entries.read(text, codes, wording))
    return entered


def _conflict(codes: Codes, guesses: tuple[Guess, ...]) -> tuple[int, ...]:
    for index, guess in enumerate(guesses):
        if guess.near < 0 or guess.hits + guess.near > codes.length:
            return (index,)
    knowledge = Knowledge(codes, guesses, MOST_ENTRIES)
    return () if knowledge.count else knowledge.ruling_out(Candidates(codes, ()))


def _explain_conflict(conflict: tuple[int, ...]) -> str:
    if len(conflict) == 1:
        message = _("No code gives the answer in entry {numbers}.")
    else:
        message = _("No code fits entries {numbers} together, so one of them is wrong.")
    return message.format(numbers=join_list(index + 1 for index in conflict))


def _suggest_fix(codes: Codes, entered: list[Entry], wording: Wording) -> str:
    if _conflict(codes, tuple(entry.guess(not wording.with_hits) for entry in entered)):
        return _("Check what was entered, and undo back to the mistake.")
    if wording.with_hits:
        return _("All would fit if Blow left out the Hits. If that is your count, switch to it.")
    return _("All would fit if Blow included the Hits. If that is your count, switch to it.")


def _blanks(code: Code, wording: Wording) -> list[Blank]:
    numbers = {str(number): str(number) for number in range(len(code) + 1)}
    counts = (Blank(_(label), "0", numbers) for label in _COUNTS[wording.style])
    return [Blank(_("Guess"), code), *counts]
