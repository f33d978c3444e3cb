"""Kinds of mistake. A kind is an id that is the same in every language, so it can be stored."""

from facedown import registry
from facedown.i18n import _

_SEPARATOR = ">"


def default_kind(move: str, best: str | None) -> str:
    """For a coach that names no kind: the first words of the move and of the better one."""
    return _SEPARATOR.join(map(_first_word, (move, best or "")))


def kind_label(game: str, kind: str) -> str:
    """What a teacher would write on the board, in the current language. Any id has a label."""
    if label := registry.unprepared_coach(game).kinds.get(kind):
        return _(label)
    played, separator, best = kind.partition(_SEPARATOR)
    if not separator or not (played or best):
        return _("A weaker move")
    if played == best:
        return _("The wrong “{played}”").format(played=played)
    if not best:
        return _("“{played}” at the wrong time").format(played=played)
    if not played:
        return _("Missed the time for “{best}”").format(best=best)
    return _("“{played}” instead of “{best}”").format(played=played, best=best)


def _first_word(move: str) -> str:
    """Nothing for a number or a cell, since each of those would be a kind of its own."""
    word = move.partition(" ")[0]
    return word if word.replace("-", "").replace("_", "").isalpha() else ""
