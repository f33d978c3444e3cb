"""A player's own adversaries, read from a spreadsheet or from the rows in a record."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from facedown.games.arena import notation
from facedown.games.arena.bestiary import MOST_COMPARED, Bestiary, Creature, standard
from facedown.kit import BadInput, Json, is_whole
from facedown.kit.lists import ListOption
from facedown.kit.text import (
    LANGUAGES,
    RESIGN,
    _,
    current_language,
    fold,
    join_list,
    ngettext,
    quote,
)

MOST_ADVERSARIES = 10_000
LONGEST_NAME = 60
RANGES = {
    "level": (1, 99),
    "points": (0, 9999),
    "life": (1, 9999),
    "attack": (1, 99),
    "defence": (1, 99),
}

# Each begins with its usual title in each of `LANGUAGES`.
_TITLES = {
    "name": "name, имя, 名前, 名称, nom, adversary, monster, creature, название, противник, "
    "монстр, существо, モンスター名, モンスター, 敵, 名字, 姓名, 怪物名称, 怪物, 对手, 對手, 名稱, "
    "adversari, monstre, criatura",
    "level": "level, уровень, レベル, 等级, nivell, lvl, lv, 级别, 等級",
    "points": "points, очки, ポイント, 分数, punts, score, xp, баллы, 得点, 点数, 経験値, 积分, "
    "得分, 分數, puntuació",
    "life": "life, жизнь, 体力, 生命, vida, health, hp, hit points, жизни, здоровье, ライフ, "
    "生命力, 生命值, 血量, punts de vida",
    "attack": "attack, атака, 攻撃, 攻击, atac, atk, нападение, 攻撃力, 攻击力, 攻擊",
    "defence": "defence, защита, 防御, 防御, defensa, defense, def, оборона, 防御力, 守備力, 防禦",
}
_TRANSLATION_TITLES = {
    "en": "en, English, in English, английский, 英語, 英语, anglès",
    "ru": "ru, Russian, in Russian, русский, ロシア語, 俄语, rus",
    "ja": "ja, Japanese, in Japanese, японский, 日本語, 日语, japonès",
    "zh": "zh, Chinese, in Chinese, китайский, 中国語, 中文, 简体中文, xinès",
    "ca": "ca, Catalan, in Catalan, каталанский, カタルーニャ語, 加泰罗尼亚语, català",
}
# What a terminal takes for a command. Records are checked too, so this list must never grow.
_COMMANDS = {RESIGN, "again", "board", "exit", "help", "hint", "lang", "quit", "review", "undo"}
_BRING_IN = (notation.FIGHT, "foe")  # The move and the chance event that name an adversary.
_NAMES_SHOWN = 3
_WHOLE_NUMBER = re.compile(r"\+?([0-9]{1,9}|[0-9]{1,3} [0-9]{3})(?:[.,]00?)?")
_NO_KEY_TYPES = {"Cc", "Cf", "Cs", "Co"}  # Controls, invisible marks and private signs.
_JOINERS = "\u200c\u200d"  # Invisible too, but some scripts are spelt with them.


class _Entry(NamedTuple):
    place: str
    cell: Callable[[str], object]  # By column. Empty text where there is none.


class BestiaryOption(ListOption[Bestiary]):
    """The `bestiary` option: it reads, checks and writes a list of adversaries."""

    def parse_sheet(
        self, content: bytes, encoding: str | None, upload_limit: int | None
    ) -> Bestiary:
        from facedown.kit.spreadsheets import Column, read_sheet

        columns = [
            Column(key, tuple(titles.split(", ")), required=key in _TITLES)
            for key, titles in (_TITLES | _TRANSLATION_TITLES).items()
        ]
        rows = read_sheet(content, columns, encoding, upload_limit)
        return _gather([_Entry(row.place, row.text) for row in rows if not row.is_total])

    def parse_rows(self, rows: Sequence[object], withheld: int) -> Bestiary:
        place = _("row {number}")
        numbered = enumerate(rows, 1)
        entries = [_Entry(place.format(number=n), partial(_cell, row)) for n, row in numbered]
        return _gather(entries, withheld)

    def write_rows(self, contents: Bestiary) -> list[Json]:
        return [row_of(foe) for foe in contents.adversaries]

    def select(self, contents: Bestiary, names: Collection[str]) -> tuple[Bestiary, int]:
        called = self.names_in(notation.parse_challenge(name, contents) for name in names)
        foes = sorted((contents[name] for name in called), key=_order)
        withheld = contents.size - len(foes)
        return Bestiary(contents.adventurer, tuple(foes), withheld), withheld

    def names_in(self, events: Iterable[str]) -> set[str]:
        parts = (event.partition(" ") for event in events)
        return {name for word, _space, name in parts if name and word in _BRING_IN}

    def remarks(self, contents: Bestiary) -> list[str]:
        count = contents.size
        size = ngettext(
            "This bestiary has {count} adversary.", "This bestiary has {count} adversaries.", count
        )
        # Only names outside ASCII can be misread, so those come first.
        names = sorted((foe.name for foe in contents.adversaries), key=str.isascii)[:_NAMES_SHOWN]
        remarks = [
            size.format(count=count),
            _("The names were read as: {names}.").format(names=join_list(names)),
        ]
        if count > MOST_COMPARED or any(foe.is_giant for foe in contents.adversaries):
            remarks.append(_("It is too large to solve, so the expert and the coach estimate."))
        return remarks

    def titles(self) -> list[str]:
        language = list(LANGUAGES).index(current_language())
        return [titles.split(", ")[language] for titles in _TITLES.values()]


def row_of(foe: Creature) -> Json:
    return {key: getattr(foe, key) for key in _TITLES} | dict(foe.translations)


def _cell(row: object, key: str) -> object:
    if not isinstance(row, dict):
        raise BadInput(_("A JSON object is expected here."))
    return "" if row.get(key) is None else row[key]


def _gather(entries: Sequence[_Entry], withheld: int = 0) -> Bestiary:
    foes = []
    places: dict[str, str] = {}  # By every name, as it is typed.
    for place, foe in _adversaries(entries):
        foes.append(foe)
        for name in foe.names:
            if (first := places.setdefault(fold(name), place)) != place:
                message = _("The name {name} is in both {first} and {second}.")
                raise BadInput(message.format(name=quote(name), first=first, second=place))
        if len(foes) > MOST_ADVERSARIES:
            cause = _("The adversaries in a bestiary may number at most {most}.")
            raise _refusal(place, cause.format(most=MOST_ADVERSARIES))
    if not foes and not withheld:
        raise BadInput(_("There are no adversaries in this list."))
    for typed, place in places.items():
        called = notation.name_called(typed)
        # With `Club` in the list, `Fight Club` would call that one instead.
        is_anothers = places.get(called, place) != place
        if not called or is_anothers or typed in _COMMANDS or notation.is_strategy_word(typed):
            cause = _("The name {name} would be read as a move or a command. Choose another.")
            raise _refusal(place, cause.format(name=quote(typed)))
    return Bestiary(standard().adventurer, tuple(sorted(foes, key=_order)), withheld)


def _order(foe: Creature) -> tuple[int, str]:
    """One order, so that a sheet which was only sorted anew is still the same bestiary."""
    return foe.level, foe.name


def _adversaries(entries: Iterable[_Entry]) -> Iterator[tuple[str, Creature]]:
    """The game's own table begins with the Adventurer, so a sheet made from it may too."""
    hero = standard().adventurer
    heros_names = set(map(fold, hero.names))
    for place, cell in entries:
        try:
            creature = _creature(cell)
        except BadInput as error:
            raise _refusal(place, error) from None
        if heros_names.isdisjoint(map(fold, creature.names)):
            yield place, creature
        elif any(getattr(creature, key) != getattr(hero, key) for key in RANGES):
            cause = _("This name is the Adventurer's, whose numbers cannot be changed.")
            raise _refusal(place, cause)


def _creature(cell: Callable[[str], object]) -> Creature:
    name = _name(cell("name"))
    if not name:
        raise BadInput(_("The name is missing."))
    level, points, life, attack, defence = (_number(key, cell(key)) for key in RANGES)
    translations = tuple((key, x) for key in _TRANSLATION_TITLES if (x := _name(cell(key))))
    namesake = standard().find(name)
    portrait = None if namesake is None else namesake.portrait
    return Creature(name, level, points, life, attack, defence, translations, portrait)


def _name(given: object) -> str:
    if not isinstance(given, str):
        raise BadInput(_('"{key}" must be text in quotes.').format(key="name"))
    if not given:
        return ""
    name = unicodedata.normalize("NFC", " ".join(given.split()))
    if len(name) > LONGEST_NAME:
        message = _("The name {name} is too long: the limit is {most}.")
        raise BadInput(message.format(name=quote(name), most=LONGEST_NAME))
    if name and not name.strip("? "):
        raise BadInput(_("The name was lost when the list was saved. Save it as .xlsx."))
    for sign in "" if name.isprintable() else name:
        is_joining = sign in _JOINERS and sign not in (name[0], name[-1])
        if unicodedata.category(sign) in _NO_KEY_TYPES and not is_joining:
            message = _("The name {name} cannot be typed, as it holds the sign {code}.")
            raise BadInput(message.format(name=quote(name), code=f"U+{ord(sign):04X}"))
    return name


def _number(key: str, given: object) -> int:
    low, high = RANGES[key]
    whole = _WHOLE_NUMBER.fullmatch(fold(given)) if isinstance(given, str) else None
    number = int(whole[1].replace(" ", "")) if whole else given
    if not is_whole(number) or not low <= number <= high:
        message = _("{option} must be a whole number from {low} to {high}, not {value}.")
        raise BadInput(message.format(option=key, low=low, high=high, value=quote(given)))
    return number


def _refusal(place: str, cause: object) -> BadInput:
    return BadInput(_("In {place}: {cause}").format(place=place, cause=cause))
