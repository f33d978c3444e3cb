"""The Hit & Blow coach. A guess's loss is the expected number of extra guesses that it costs."""

from collections.abc import Sequence
from random import Random

from facedown.games.hitblow.candidates import Candidates
from facedown.games.hitblow.coach import hints, kinds, paper, verdicts
from facedown.games.hitblow.coach.entries import read as read_entry
from facedown.games.hitblow.coach.knowledge import Knowledge
from facedown.games.hitblow.coach.wording import Wording
from facedown.games.hitblow.game import HitAndBlow, View
from facedown.games.hitblow.presenter import HitAndBlowContext, HitAndBlowPresenter
from facedown.games.hitblow.rules import GUESSER, Guess
from facedown.kit import Result, Seat
from facedown.kit.coach import Coach, Hint, Page, Scale, Verdict
from facedown.kit.text import N_, _


class HitAndBlowCoach(Coach[HitAndBlow, View]):
    """Hints, verdicts and paper help for Hit & Blow."""

    scale = Scale(
        unit=N_("Expected guesses"),
        standing=N_("Guesses still needed"),
        percent=False,
        standing_percent=False,
        limits=(0.1, 0.3, 0.7),  # A guess that is simply wasted loses 1.
        score=N_("Guesses made"),
        low_is_best=True,
    )
    kinds = kinds.LABELS

    def hint(self, context: HitAndBlowContext, rng: Random) -> Hint:
        knowledge = Knowledge.seen_in(context.game, context.view)
        if context.view["phase"] == "set":
            return hints.for_secret(knowledge, rng)
        return hints.for_guess(knowledge, Wording.of(context.game, context.settings), rng)

    def judge(self, context: HitAndBlowContext, move: str) -> Verdict:
        if context.view["phase"] == "set":
            return verdicts.for_secret()
        game, view = context.game, context.view
        theirs = (Guess(**line) for line in view["other"])
        rival = len(Candidates(game.codes, theirs)) if game.race else None
        wording = Wording.of(game, context.settings)
        return verdicts.for_guess(Knowledge.seen_in(game, view), wording, move, rival)

    def luck(self, context: HitAndBlowContext, move: str, after: View) -> float | None:
        if context.view["phase"] == "set":
            return None
        return verdicts.luck(Knowledge.seen_in(context.game, context.view), move, after)

    def show(self, game: HitAndBlow, move: str) -> str:
        return move

    def paper(self, game: HitAndBlow, entries: Sequence[str], settings: frozenset[str]) -> Page:
        return paper.page(game, entries, Wording.of(game, settings))

    def paper_entry(self, game: HitAndBlow, text: str, settings: frozenset[str]) -> str:
        return read_entry(text, game.codes, Wording.of(game, settings)).written()

    def paper_help(self, game: HitAndBlow, settings: frozenset[str]) -> list[str]:
        return paper.typing_help(game.codes, Wording.of(game, settings))

    def paper_settings(self, game: HitAndBlow) -> dict[str, str]:
        words = HitAndBlowPresenter().settings(game)
        return dict.fromkeys(words, _("Blow leaves out the Hits"))

    def score(self, game: HitAndBlow, seat: Seat, result: Result) -> int | None:
        """The guesses that it took to find the code. In a race that is tied early, both did."""
        if game.race:
            both = result.winner is None and result.scores[seat] < game.tries
            found = both or result.winner == seat
        else:
            found = result.winner == seat == GUESSER
        return result.scores[seat] if found else None


COACH = HitAndBlowCoach()
