"""Finds the students who may have handed in a submission, by the ids and the name that it has."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from facedown.bots.submissions import Submission
from facedown.text import fold

_ACCENTS = re.compile("[\u0300-\u036f]")
_NOT_A_NAME = re.compile(r"bot|.*\d.*")  # As in `ada_bot_v2`.
_YEAR = re.compile(r"20\d\d")
_SHORTEST_ID = 4  # A shorter number may only count the rows of a list, or the versions of a file.


class Listed(NamedTuple):
    """What a class list says of a student."""

    name: str
    ids: list[str]  # The student id, and then any others, such as a login or a mail address.


class Authors(NamedTuple):
    places: list[int]  # In the list.
    is_certain: bool  # If so, there is one at most.


class Register:
    """`site_ids` has each student's place by the id that their `site` puts in file names."""

    def __init__(
        self, students: Sequence[Listed], site: str | None, site_ids: Mapping[str, int]
    ) -> None:
        self._site, self._site_ids = site, site_ids
        self._words = [_words(_plain(student.name)) for student in students]
        self._by_student_id = _Index([fold(student.ids[0])] for student in students)
        self._by_any_id = _Index(_id_keys(student.ids) for student in students)
        self._by_name = _Index(map(_name_keys, self._words))
        self._by_accented_name = _Index(_name_keys(_words(student.name)) for student in students)
        self._by_word = _Index(self._words)

    def authors(self, submission: Submission) -> Authors:
        site, site_id, name = submission.site, submission.site_id or "", submission.author
        if site and site == self._site:  # The id decides, so a namesake who has left is no match.
            place = self._site_ids.get(site_id)
            return Authors([] if place is None else [place], True)
        if site is None:
            found = self._in_file_name(name)
        elif site == "blackboard":
            found = self._with_id(name)
        else:
            found = self._named(_words(name))
            if site == "canvas":
                found = found & self._with_id(site_id) or found
        return Authors(sorted(found or self._with_similar_name(name)), len(found) == 1)

    def _in_file_name(self, name: str) -> set[int]:
        if exact := self._by_student_id.find([fold(name)]):
            return exact
        numbers = [x for x in _words(name) if len(x) >= _SHORTEST_ID and not x.isalpha()]
        by_number = self._by_any_id.find(_id_key(x) for x in numbers if not _YEAR.fullmatch(x))
        if by_number:  # A name beside it must agree, as an id is easily mistyped.
            similar = self._with_similar_name(name)
            return by_number & similar or by_number | similar
        return self._with_id(name) | self._named(_name_words(name))

    def _with_id(self, text: str) -> set[int]:
        return self._by_student_id.find([fold(text)]) or self._by_any_id.find([_id_key(text)])

    def _named(self, words: list[str]) -> set[int]:
        """Accents tell José from Jose. But a Jose may be either of them, as accents get lost."""
        plain = list(map(_plain, words))
        exact = self._by_accented_name.find(_name_keys(words)) if plain != words else None
        return exact or self._by_name.find(_name_keys(plain))

    def _with_similar_name(self, name: str) -> set[int]:
        """Those who have two of its words, or the only one."""
        words = _name_words(_plain(name))
        shared = Counter(place for word in set(words) for place in self._by_word.find([word]))
        enough = {
            x for x, count in shared.items() if count >= min(2, len(words), len(self._words[x]))
        }
        return self._by_name.find(_name_keys(words)) or enough


class _Index:
    """From a key to the places of the students who have it."""

    def __init__(self, keys_of_each: Iterable[Iterable[str]]) -> None:
        self._places: defaultdict[str, set[int]] = defaultdict(set)
        for place, keys in enumerate(keys_of_each):
            for key in filter(None, keys):
                self._places[key].add(place)

    def find(self, keys: Iterable[str]) -> set[int]:
        return {place for key in keys for place in self._places.get(key, ())}


def _id_keys(ids: Iterable[str]) -> set[str]:
    """Of a mail address, the part before the @ serves too."""
    telling = (text for text in ids if len(text) >= _SHORTEST_ID or not text.isdigit())
    return {_id_key(key) for text in telling for key in (text, text.partition("@")[0])}


def _id_key(text: str) -> str:
    """A spreadsheet drops the zeros in front of a number."""
    return fold(text).lstrip("0") if text.isdigit() else fold(text)


def _words(name: str) -> list[str]:
    """Marks count as letters, since scripts such as Devanagari write their vowels with them."""
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in fold(name))
    return "".join(kept).split()


def _name_words(file_name: str) -> list[str]:
    return [word for word in _words(file_name) if not _NOT_A_NAME.fullmatch(word)]


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))


def _name_keys(words: list[str]) -> set[str]:
    """The same with the surname first or last, and where a site has run the words together."""
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}
