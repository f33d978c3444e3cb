"""Prints a game's review and a player's progress, and grades moves that are tried again."""

from facedown import registry
from facedown.coach import schemas
from facedown.coach.grades import FAULTS
from facedown.coach.review import before, retry
from facedown.engine.record import Record
from facedown.engine.turn import SEATS
from facedown.errors import BadInput
from facedown.i18n import _, format_number
from facedown.terminal.commands import Command, read_command, run_lang_command
from facedown.terminal.console import Console
from facedown.terminal.hints import warn_if_unprepared
from facedown.text import fold

_STYLES = {"best": "green", "inaccuracy": "yellow", "mistake": "red", "blunder": "bold red"}


def tell_moves(console: Console, review: schemas.Review) -> None:
    for move in review["moves"]:
        _tell_move(console, review["players"], move, explain=move["grade"] in FAULTS)


def tell_summary(console: Console, review: schemas.Review) -> None:
    scale = review["scale"]
    for seat in SEATS:
        moves = [move for move in review["moves"] if move["seat"] == seat]
        if not review["seats"][seat]["judged"]:
            continue
        console.say()
        console.say(registry.shown_name(review["players"][seat]), "bold")
        console.say(review["seats"][seat]["summary"])
        if standings := [move["standing"] for move in moves if move["standing"] is not None]:
            first, last = (_standing(x, scale) for x in (standings[0], standings[-1]))
            caption = _("{what}: {first} before the first move, and {last} before the last.")
            console.say(caption.format(what=scale["standing"], first=first, last=last), "dim")
            console.graph(standings)
        moments = [review["moves"][at] for at in review["moments"][seat]]
        console.say(_("What mattered most:") if moments else _("No mistake to point at."), "dim")
        for move in moments:
            _tell_move(console, review["players"], move, explain=True)
    console.say()
    if any(summary["judged"] for summary in review["seats"]):
        console.say(_("Loss and luck are measured in: {unit}").format(unit=scale["unit"]), "dim")
    else:
        console.say(_("There was no choice to judge."))


def try_again(console: Console, record: Record, step: int) -> None:
    """Grade moves typed for the position before a step, until one is best or none is typed."""
    match, old = before(record, step)
    names = registry.shown_names(record.names)
    context = match.context(old.seat, names)
    presenter = registry.spec(record.game.name).presenter
    console.position(presenter, context)
    console.say(_("Try another move. An empty line stops."), "dim")
    warn_if_unprepared(console, record.game)
    while fold(text := console.ask(presenter.prompt(context))):
        command, rest = read_command(text)
        if command is Command.QUIT:
            return
        try:
            if command is Command.LANG:
                run_lang_command(rest)
            if command in (Command.LANG, Command.BOARD):
                console.position(presenter, context, fully=True)
                continue
            move = retry(record, step, text)
        except BadInput as refusal:
            console.say(str(refusal), "red")
            continue
        console.say(_grade(move), _STYLES.get(move["grade"] or "", ""))
        console.say(move["why"])
        if not move["loss"]:
            if move["picture"]:
                console.picture(move["picture"])
            return


def tell_progress(console: Console, summary: schemas.GameProgress) -> None:
    console.say(summary["title"], "bold")
    for level in summary["levels"]:
        results = _("Against {name}: won {won}, tied {tied}, lost {lost}")
        name = registry.shown_name(level["agent"] or "") or _("other bots")
        console.say("  " + results.format(name=name, **level))
    for best in summary["best"]:
        message = _("Best score ({rules}): {what} {score}")
        console.say("  " + message.format(what=summary["score"], **best))
    games = [game for game in summary["history"] if game["loss"] is not None]
    if len(games) == 1:
        console.say("  " + _("Loss a move: {amount}").format(amount=games[0]["loss_text"]))
    elif games:
        facts = {"first": games[0]["loss_text"], "last": games[-1]["loss_text"]}
        caption = _("{what}, from {first} to {last}:").format(what=_("Loss a move"), **facts)
        console.say(f"  {caption}")
        console.graph([game["loss"] or 0 for game in games], indent="  ")
    suggest_level(console, summary["next_level"])
    console.say()


def suggest_level(console: Console, agent: str | None) -> None:
    if agent is not None:
        message = _("You are ready for the next level. Try --vs {agent}.")
        console.say(message.format(agent=agent), "green")


def _tell_move(
    console: Console, names: list[str], move: schemas.GradedMove, *, explain: bool
) -> None:
    name = registry.shown_name(names[move["seat"]])
    facts = {"number": f"{move['step']:>3}", "name": name, "move": move["said"]}
    parts = [_("{number}. {name}: {move}").format(**facts), _grade(move)]
    if move["luck"]:
        parts.append(_("luck {amount}").format(amount=move["luck_text"]))
    console.say(" · ".join(filter(None, parts)), _STYLES.get(move["grade"] or "", ""))
    if explain:
        console.say(f"     {move['why']}")
        console.say("     " + _("Better: {move}").format(move=move["best_said"]))


def _grade(move: schemas.GradedMove) -> str:
    if not move["loss"]:
        return move["grade_text"] or ""
    return _("{grade}, loss {amount}").format(grade=move["grade_text"], amount=move["loss_text"])


def _standing(value: float, scale: schemas.Scale) -> str:
    return (
        format_number(value, ".1%")
        if scale["standing_percent"]
        else format_number(round(value, 2) + 0.0)
    )
