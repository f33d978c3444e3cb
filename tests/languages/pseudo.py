"""A made-up language of wide characters, in which any English that is left stands out."""

import re
from functools import cache

from facedown.i18n import CATALOGUES
from tools.words.catalogues import write
from tools.words.sources import extract

_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_SIGNS = "猪尾巴牌库放置区吃海战命中击沉船猜数字攻防御回合胜负"
_DISGUISE = str.maketrans(_LETTERS + _LETTERS.upper(), _SIGNS * 2)


def disguise(english):
    parts = re.split(r"(\{[^{}]*\})", english)
    return "".join(x if x.startswith("{") else x.translate(_DISGUISE) for x in parts)


@cache
def messages():
    return extract(CATALOGUES.parent)[0]


def write_catalogue(file):
    found = messages()
    write(file, found, {key: [disguise(found[key].plural or key[1])] for key in found})
