"""Computer players for Hit & Blow."""

from facedown.core.agent import Turn
from facedown.core.errors import BadPosition
from facedown.core.language import _
from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.game import HitAndBlow, Position
from facedown.games.hitblow.rules import Guess


def random(turn: Turn[HitAndBlow, Position]) -> str:
    length, symbols, repeats = turn.game.codes
    draw = turn.rng.choices if repeats else turn.rng.sample
    return "".join(draw(symbols, k=length))


def classic(turn: Turn[HitAndBlow, Position]) -> str:
    """Any code that fits every answer so far, each as likely as the next."""
    guesses = [Guess(**guess) for guess in turn.view["guesses"]]
    if not guesses:
        return random(turn)
    candidates = Candidates(turn.game.codes, guesses)
    if not candidates:
        raise BadPosition(_("No code fits all of these answers."))
    return turn.rng.choice(candidates)
