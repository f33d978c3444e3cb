"""Help for an Adventurer in a game played elsewhere. It names only the adversaries entered."""

from collections.abc import Callable, Sequence
from random import Random

from facedown.games.arena import rules
from facedown.games.arena.coach import wording
from facedown.games.arena.coach.entries import Conflict, PaperGame, ask_for_skill
from facedown.games.arena.flow import Stage
from facedown.games.arena.game import Arena, View
from facedown.games.arena.rules import ADVENTURER, ADVERSARY, Campaign, Skill
from facedown.kit import SEATS, ViewContext
from facedown.kit.coach import Blank, Hint, Page
from facedown.kit.text import _, pgettext, quote


def page(
    game: Arena, entries: Sequence[str], advise: Callable[[ViewContext[Arena, View], Random], Hint]
) -> Page:
    entered = PaperGame(game)
    for at, entry in enumerate(entries):
        try:
            entered.add(entry)
        except Conflict as conflict:
            # What follows a contradiction cannot be placed, so it is shown as it was typed.
            lines = [*entered.lines, *map(quote, entries[at + 1 :])]
            suspects = tuple(sorted({*conflict.earlier, at}))
            return Page(lines=lines, summary=str(conflict), blanks=[], conflict=suspects)

    campaign = entered.state.data
    if entered.stage == Stage.OVER:
        return Page(lines=entered.lines, summary=_ending(campaign), blanks=[], solved=True)
    if entered.stage == Stage.NEW_LEVEL:
        skills = {
            Skill.ATTACK.value: pgettext("skill", "Attack"),
            Skill.DEFENCE.value: _("Defence"),
        }
        blank = Blank(_("Skill raised"), Skill.ATTACK.value, skills)
        return Page(lines=entered.lines, summary=ask_for_skill(), blanks=[blank])
    context = ViewContext(
        game, ADVENTURER, game.view(entered.state, ADVENTURER), ("", ""), (ADVENTURER,)
    )
    hint = advise(context, Random(0))
    return Page(
        lines=entered.lines, summary=_summary(campaign), blanks=_blanks(campaign, hint), hint=hint
    )


def typing_help() -> list[str]:
    return [
        _("You are the Adventurer. Before each fight, enter the name of the adversary that came."),
        _(
            "After each round, enter your life and the adversary's, such as 8 6. "
            "Your strategy may go first, as in a 8 6, and is then checked too."
        ),
        _(
            "After a penalty, add your attack and defence and then the adversary's, "
            "such as 8 6 3 1 4 2. Penalties end by themselves."
        ),
        _("After a new level, enter the skill that rose: a for attack, or d for defence."),
    ]


def _summary(campaign: Campaign) -> str:
    hero, foe = campaign.adventurer, campaign.adversary
    facts = {"fight": campaign.fight, "fights": campaign.fights, "round": campaign.round}
    if foe is None:
        return _(
            "Fight {fight} of {fights} is next. You have level {level}, "
            "life {life}/{max_life} and points {points}."
        ).format(**facts, **hero._asdict())
    return _("Fight {fight} of {fights}, round {round}: life {life} against {foe_life}.").format(
        **facts, life=hero.life, foe_life=foe.life
    )


def _ending(campaign: Campaign) -> str:
    if campaign.winner == ADVENTURER:
        return _("The Adventurer has survived every fight.")
    if campaign.winner == ADVERSARY:
        return _("The Adventurer falls.")
    return _("After 500 rounds, the fight is called off.")


def _blanks(campaign: Campaign, hint: Hint) -> list[Blank]:
    if campaign.adversary is None:
        name = wording.name_in(hint.move)
        return [Blank(_("Adversary"), name and campaign.bestiary[name].title)]
    hero, foe = (rules.fighter(campaign, seat) for seat in SEATS)
    strategies = {str(move): _(label) for move, label in wording.LABELS.items()}
    return [
        Blank(_("Your strategy"), hint.move, strategies),
        Blank(_("Your life"), str(hero.life)),
        Blank(_("Their life"), str(foe.life)),
        Blank(_("Your attack"), str(hero.attack)),
        Blank(_("Your defence"), str(hero.defence)),
        Blank(_("Their attack"), str(foe.attack)),
        Blank(_("Their defence"), str(foe.defence)),
    ]
