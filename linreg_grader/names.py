"""Finding a person by an id or a name, as a spreadsheet or a colleague has spelt it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from linreg_grader.model import Student

T = TypeVar("T")


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()


def loose_id(text: str) -> str:
    """What is left of an id once a spreadsheet has taken it for a number."""
    number = re.fullmatch(r"0*(\d+)(?:[.,]0+)?", text)
    return number[1] if number else fold(text)


def name_words(name: str) -> list[str]:
    """The words of a name, without the punctuation that an LMS drops from a file's name."""
    return re.sub(r"['’`\"&<>|:/\\*?]", "", re.sub(r"[-_,.()]", " ", fold(name))).split()


def name_key(name: str) -> str:
    """The same for "Jane Doe" and "Doe, Jane"."""
    return " ".join(sorted(name_words(name)))


class Index(Generic[T]):
    """Every look-up gives all who match, so that the caller can tell one from several."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str], list[T]] = defaultdict(list)

    def add(self, item: T, ids: Iterable[str], name: str = "") -> None:
        keys = {("name", name_key(name))}
        for id_ in ids:
            keys |= {("id", id_), ("loose", loose_id(id_))}
        for key in keys:
            if key[1]:
                self._found[key].append(item)

    def by_id(self, id_: str) -> list[T]:
        return self._found.get(("id", id_)) or self._found.get(("loose", loose_id(id_)), [])

    def by_name(self, name: str) -> list[T]:
        return self._found.get(("name", name_key(name)), [])


class Roster(Index[Student]):
    def __init__(self, students: Iterable[Student]) -> None:
        super().__init__()
        for student in set(students):
            self.add(student, (student.label, student.id, student.lms_id), student.name)

    def find(self, text: str) -> list[Student]:
        """The students whom a typed label, id or name could mean."""
        if found := self.by_id(text):
            return found
        words = name_words(text)
        # Canvas's downloads run a name together, surname first.
        joined = {"".join(words[start:] + words[:start]) for start in range(len(words))}
        named = {student for name in {text, *joined} for student in self.by_name(name)}
        return list(named)
