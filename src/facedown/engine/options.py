"""A game's options, declared once: the same schema checks them and describes their form."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Protocol

from facedown.engine import schemas
from facedown.errors import BadOptions
from facedown.i18n import _
from facedown.jsonl import Json, is_whole
from facedown.text import fold, label_of, quote

_COMMAS = re.compile("[,、]")
_SWITCH_WORDS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


def _whole(value: object) -> int | None:
    if isinstance(value, str):
        text = fold(value)
        digits = text.removeprefix("-")
        return int(text) if digits.isdecimal() and len(digits) < 10 else None
    return value if is_whole(value) else None


class Option(Protocol):
    """One field of a schema."""

    kind: ClassVar[schemas.OptionKind]

    @property
    def name(self) -> str: ...

    @property
    def label(self) -> str: ...

    @property
    def default(self) -> object: ...

    def read(self, value: object) -> object:
        """The value as JSON, from JSON or typed text. Raises BadOptions."""

    def limits(self) -> schemas.Limits: ...


@dataclass(frozen=True)
class Number:
    kind: ClassVar[schemas.OptionKind] = "number"
    name: str
    label: str
    default: int
    low: int
    high: int

    def read(self, value: object) -> int:
        number = _whole(value)
        if number is None or not self.low <= number <= self.high:
            message = _("{option} must be a whole number from {low} to {high}, not {value}.")
            raise BadOptions(
                message.format(option=self.name, low=self.low, high=self.high, value=quote(value))
            )
        return number

    def limits(self) -> schemas.Limits:
        return {"low": self.low, "high": self.high}


@dataclass(frozen=True)
class Numbers:
    kind: ClassVar[schemas.OptionKind] = "numbers"
    name: str
    label: str
    default: tuple[int, ...]
    low: int
    high: int

    def read(self, value: object) -> list[int]:
        items = _COMMAS.sub(" ", fold(value)).split() if isinstance(value, str) else value
        numbers = [_whole(item) for item in items] if isinstance(items, list | tuple) else []
        good = [n for n in numbers if n is not None and self.low <= n <= self.high]
        if not good or len(good) < len(numbers):
            message = _("{option} must list whole numbers from {low} to {high}, not {value}.")
            raise BadOptions(
                message.format(option=self.name, low=self.low, high=self.high, value=quote(value))
            )
        return good

    def limits(self) -> schemas.Limits:
        return {"low": self.low, "high": self.high}


@dataclass(frozen=True)
class Switch:
    kind: ClassVar[schemas.OptionKind] = "switch"
    name: str
    label: str
    default: bool

    def read(self, value: object) -> bool:
        setting = _SWITCH_WORDS.get(fold(value)) if isinstance(value, str) else value
        if not isinstance(setting, bool):
            message = _("{option} must be true or false, not {value}.")
            raise BadOptions(message.format(option=self.name, value=quote(value)))
        return setting

    def limits(self) -> schemas.Limits:
        return {}


@dataclass(frozen=True)
class Choice:
    kind: ClassVar[schemas.OptionKind] = "choice"
    name: str
    label: str
    default: str
    choices: Mapping[str, str] | Sequence[str]  # Each value with its label, or the values alone.

    def read(self, value: object) -> str:
        by_spelling = {fold(choice): choice for choice in self.choices}
        if not isinstance(value, str) or fold(value) not in by_spelling:
            message = _("{option} must be one of {choices}, not {value}.")
            raise BadOptions(
                message.format(
                    option=self.name, choices=", ".join(self.choices), value=quote(value)
                )
            )
        return by_spelling[fold(value)]

    def limits(self) -> schemas.Limits:
        given = self.choices
        labels = given if isinstance(given, Mapping) else {x: label_of(x) for x in given}
        return {"choices": [{"name": name, "label": _(x)} for name, x in labels.items()]}


@dataclass(frozen=True)
class Preset:
    name: str
    label: str
    values: Mapping[str, object]


@dataclass(frozen=True)
class OptionSchema:
    """The schema of a game's options, with its presets."""

    fields: Sequence[Option] = ()
    presets: Sequence[Preset] = ()

    def __post_init__(self) -> None:
        # A default or a preset that its own option refuses fails here, at the author's line.
        for values in ({}, *(preset.values for preset in self.presets)):
            self.read(values)

    def read(self, given: Mapping[str, object]) -> Json:
        """Every option written out: as given, else from the preset, else its default."""
        names = [field.name for field in self.fields] + (["preset"] if self.presets else [])
        for name in given:
            if not names:
                message = _("There is no option {option}. This game has none.")
                raise BadOptions(message.format(option=quote(name)))
            if name not in names:
                message = _("There is no option {option}. This game has: {options}.")
                raise BadOptions(message.format(option=quote(name), options=", ".join(names)))
        values = {**self._preset(given["preset"]).values, **given} if "preset" in given else given
        read = {f.name: f.read(values.get(f.name, f.default)) for f in self.fields}
        return {name: value for name, value in read.items() if value is not None}

    def preset_of(self, given: Mapping[str, object]) -> str | None:
        """The preset that is named, or else the first that the options agree with."""
        if "preset" in given:
            return self._preset(given["preset"]).name
        options = self.read(given)
        matching = (p for p in self.presets if self.read({**options, **p.values}) == options)
        return next((preset.name for preset in matching), None)

    def describe(self) -> schemas.Form:
        """What a form needs, in the current language."""
        defaults = self.read({})
        return {
            "options": [
                {
                    "name": f.name,
                    "label": _(f.label),
                    "kind": f.kind,
                    "default": defaults.get(f.name),
                    **f.limits(),
                }
                for f in self.fields
            ],
            "presets": [
                {"name": p.name, "label": _(p.label), "options": self.read(p.values)}
                for p in self.presets
            ],
        }

    def _preset(self, name: object) -> Preset:
        presets = {preset.name: preset for preset in self.presets}
        return presets[Choice("preset", "", "", list(presets)).read(name)]
