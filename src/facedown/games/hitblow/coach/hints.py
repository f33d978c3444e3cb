"""A hint's three steps, and the grid of what can still be where."""

from random import Random

from facedown.core.coaching import Hint
from facedown.core.language import _, join_sentences, ngettext
from facedown.core.pictures import Cell, Grid
from facedown.games.hitblow.coach import yardstick
from facedown.games.hitblow.coach.puzzle import Puzzle
from facedown.games.hitblow.coach.voice import Voice
from facedown.games.hitblow.expert import book
from facedown.games.hitblow.rules import Code


def for_a_secret(puzzle: Puzzle, rng: Random) -> Hint:
    return Hint(
        nudge=_("Which code would the other player expect from you?"),
        reason=_("Habits and patterns can be guessed. A code drawn at random gives nothing away."),
        move=rng.choice(puzzle.candidates),
        exact=True,
    )


def for_a_guess(puzzle: Puzzle, voice: Voice, rng: Random | None = None) -> Hint:
    """With a generator the opening varies, so that nobody can set a secret against it."""
    code, exact, _total = yardstick.advise(puzzle)
    if rng and not puzzle.guesses:
        code = book.disguise(code, puzzle.codes, rng)
    return Hint(
        nudge=_nudge(puzzle, voice),
        reason=join_sentences([how_many(puzzle), *_known(puzzle, voice), *_aim(puzzle, code)]),
        # The grid of a single code would spell the move out.
        picture=grid(puzzle) if puzzle.count > 1 else None,
        move=code,
        exact=exact,
    )


def how_many(puzzle: Puzzle) -> str:
    if puzzle.guesses:
        message = ngettext(
            "{count} code fits the answers so far.",
            "{count} codes fit the answers so far.",
            puzzle.count,
        )
    else:
        message = ngettext("{count} code is possible.", "{count} codes are possible.", puzzle.count)
    return message.format(count=puzzle.count)


def grid(puzzle: Puzzle) -> Grid | None:
    """Before the first answer there is nothing to show."""
    if not puzzle.guesses:
        return None
    places, symbols = range(puzzle.codes.length), puzzle.codes.symbols
    placing = puzzle.candidates.placing
    return Grid(
        kind="grid",
        caption=_("The chance of each symbol in each place. ✓ is certain, and · is ruled out."),
        columns=list(symbols),
        rows=[_("Place {place}").format(place=place + 1) for place in places],
        cells=[[_cell(len(placing(s, place)) / puzzle.count) for s in symbols] for place in places],
    )


def _cell(share: float) -> Cell:
    percent = "<1%" if share < 0.01 else f"{min(share, 0.99):.0%}"
    return Cell(share=share, text={0.0: "·", 1.0: "✓"}.get(share, percent), move=None)


def _nudge(puzzle: Puzzle, voice: Voice) -> str:
    if puzzle.count == 1:
        return _(
            "The answers so far are enough to work out the code. Check your idea against each."
        )
    if puzzle.pressed:
        return _("Look at the other racer's answers. How much time is left?")
    if puzzle.tries == 1:
        return _("This is the last try. Check your idea against every answer before you guess.")
    if not puzzle.guesses:
        return _("A first guess is hardly ever right. What could its answer tell you?")
    if puzzle.count == 2:
        return _("Very few codes are left. Can you list them?")
    if puzzle.absent:
        return _("Something can be crossed out for good. Which answers show it?")
    if puzzle.present:
        return _("Something is sure to be in the code. Which answers show it?")
    message = _("Guess {number} got {answer}. What could you keep, move or change to learn why?")
    return message.format(number=len(puzzle.guesses), answer=voice.unmistakably(puzzle.guesses[-1]))


def _known(puzzle: Puzzle, voice: Voice) -> list[str]:
    facts = [
        (_("Sure to be in the code: {symbols}."), puzzle.present),
        (_("Ruled out: {symbols}."), puzzle.absent),
    ]
    # Where all symbols are always used, or one code is left, the first says nothing or too much.
    telling = facts if puzzle.guesses and puzzle.count > 1 else facts[1:]
    return [fact.format(symbols=voice.symbols(symbols)) for fact, symbols in telling if symbols]


def _aim(puzzle: Puzzle, code: Code) -> list[str]:
    if puzzle.count == 1:
        return []
    if puzzle.chances == 1:
        return [last_chance(puzzle)]
    if puzzle.count == 2:
        return [_("Guess either one: if it is wrong, the other is right.")]
    if not puzzle.guesses:
        kind = _opening(puzzle, code)
    elif puzzle.fits(code):
        kind = _("Look for a guess that fits every answer, and that splits those codes well.")
    else:
        kind = _("Look for a guess that cannot be the code, but tells those codes apart.")
    most = max(puzzle.candidates.split(code).values())
    leaves = ngettext(
        "Its answer will leave at most {count} code.",
        "Its answer will leave at most {count} codes.",
        most,
    )
    return [kind, leaves.format(count=most)]


def _opening(puzzle: Puzzle, code: Code) -> str:
    if puzzle.is_blank:
        return _("Nothing is known yet, so every first guess is as good as any other.")
    message = ngettext(
        "Only the pattern of a first guess matters: try one with {count} symbol.",
        "Only the pattern of a first guess matters: try one with {count} different symbols.",
        len(set(code)),
    )
    return message.format(count=len(set(code)))


def last_chance(puzzle: Puzzle) -> str:
    if puzzle.tries == 1:
        return _("On the last try, only a code that fits every answer is any use.")
    return _("The other racer has just one code left, so only a code that fits is likely to help.")
