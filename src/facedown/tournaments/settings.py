"""The settings that are stored by the first run in a folder, and must match in later ones."""

from dataclasses import dataclass
from secrets import randbelow

from facedown import jsonl
from facedown.bots.limits import MEGABYTE, Limits
from facedown.engine.game import AnyGame
from facedown.engine.list_game import whole_options
from facedown.engine.record import require_rules, stored_rules
from facedown.errors import BadInput, OtherRules
from facedown.i18n import _
from facedown.jsonl import Json
from facedown.text import printable, quote
from facedown.tournaments.folder import Folder

_SEEDS = 10**15  # Too many for a bot to try against the cards that it sees, and exact in any JSON.
_KILOBYTE = 1024


@dataclass(frozen=True)
class Settings:
    game: AnyGame
    games: int  # For each pair, or against each level.
    limits: Limits
    seed: int | None = None  # None for the one that is stored, or else a new one.

    def to_json(self) -> Json:
        """The keys are the names of the command's flags."""
        return {
            "game": self.game.name,
            "options": whole_options(self.game),
            "games": self.games,
            "seed": self.seed,
            "move-time": self.limits.move_seconds,
            "start-time": self.limits.start_seconds,
            "memory": self.limits.memory // MEGABYTE,
            "output": self.limits.output // _KILOBYTE,
            "processes": self.limits.processes,
        }


def store_or_check(settings: Settings, folder: Folder) -> int:
    """Store the settings or check them against those stored, and return the seed."""
    wanted, stored = jsonl.load(jsonl.dump(settings.to_json())), folder.settings()
    seed = settings.seed
    if seed is None:
        seed = randbelow(_SEEDS) if stored is None else int(stored["seed"])
    wanted["seed"] = seed
    if stored is None:
        rules = stored_rules(settings.game)
        folder.begin(wanted if rules is None else wanted | {"rules": rules})
        return seed
    if stored.get("game") == settings.game.name:
        _require_rules(settings.game, stored, folder)
    if difference := _difference(stored, wanted):
        message = _(folder.has_other_settings)
        setting, then, now = difference
        then, now = (
            quote(x if isinstance(x, str) else jsonl.dump(x), to_type=True) for x in (then, now)
        )
        raise BadInput(message.format(folder=folder.path, setting=setting, then=then, now=now))
    return seed


def _require_rules(game: AnyGame, stored: Json, folder: Folder) -> None:
    try:
        require_rules(game, stored.get("rules"))
    except OtherRules as error:
        message = _("{cause} Put the old game back to go on in {folder}, or choose another --out.")
        raise BadInput(message.format(cause=error, folder=folder.path)) from None


def _difference(stored: Json, wanted: Json) -> tuple[str, object, object] | None:
    for key, now in wanted.items():
        then = stored.get(key)
        if then == now:
            continue
        if key == "options" and isinstance(then, dict):
            option = next(x for x in now | then if then.get(x, ()) != now.get(x, ()))
            return f"-o {printable(option)}", then.get(option), now.get(option)
        return "GAME" if key == "game" else f"--{key}", then, now
    return None
