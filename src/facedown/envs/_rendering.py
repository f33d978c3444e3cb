"""An episode in text, as one seat sees it."""

from facedown import registry
from facedown.engine.turn import Seat
from facedown.envs._episode import Episode
from facedown.i18n import _

MODES = ("ansi", "human")
METADATA = {"render_modes": list(MODES), "render_fps": 2}


def read_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        raise ValueError(f"render_mode is 'ansi', 'human' or None, not {mode!r}")
    return mode


def render(episode: Episode, seat: Seat, mode: str | None) -> str | None:
    """`ansi` returns the text, and `human` prints it."""
    if mode == "ansi":
        return _text(episode, seat)
    if mode == "human":
        print(_text(episode, seat))
    return None


def _text(episode: Episode, seat: Seat) -> str:
    match, view = episode.match, episode.match.shared_view(seat)
    presenter = registry.spec(match.game.name).presenter
    context = match.context(seat, registry.shown_names(match.record.names))
    lines = [
        "".join(span if isinstance(span, str) else span.text for span in line)
        for line in presenter.draw(context)
    ]
    lines += presenter.news(context)
    if (result := match.result) is not None:
        lines.append(
            _("It is a tie.")
            if result.winner is None
            else _("{name} wins.").format(name=context.names[result.winner])
        )
    elif parts := episode.parts[seat]:
        chosen = presenter.show_notation(episode.encoding.spell(view, parts), match.game)
        lines.append(_("Chosen so far: {move}").format(move=chosen))
    return "".join(line.rstrip() + "\n" for line in lines)
