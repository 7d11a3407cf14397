"""Finding a person by an id or a name, as a spreadsheet or a colleague has spelt it."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable
from typing import Generic, TypeVar

from linreg_grader.model import Person

T = TypeVar("T")
_MAX_ID_LENGTH = 50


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


def safe_name(text: str) -> str:
    """`text` with nothing that a path, a page or a spreadsheet would act on."""
    return re.sub(r"[^\w.@ -]|^\W|[. ]$", "_", text[-_MAX_ID_LENGTH:])


def unique_id(label: str, key: str, taken: Container[str]) -> str:
    """A safe form of `label`. `taken` holds the ids in use, case-folded as on some disks."""
    safe = safe_name(label)
    if safe == label and safe.casefold() not in taken:
        return safe
    return f"{safe}-{hashlib.sha256(key.encode()).hexdigest()[:8]}"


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


class Directory(Index[Person]):
    def __init__(self, people: Iterable[Person]) -> None:
        super().__init__()
        self._by_own_id: dict[str, Person] = {}
        for person in people:
            self._by_own_id |= dict.fromkeys((person.label, person.id), person)
            self.add(person, (person.label, person.id, person.lms_id, *person.aliases), person.name)

    def find(self, text: str) -> list[Person]:
        """The people whom a typed label, id or name could mean."""
        if text in self._by_own_id:
            return [self._by_own_id[text]]
        if found := self.by_id(text):
            return found
        words = name_words(text)
        # Canvas's downloads run a name together, surname first.
        joined = {"".join(words[start:] + words[:start]) for start in range(len(words))}
        return list({person for name in {text, *joined} for person in self.by_name(name)})


def either(people: Iterable[Person]) -> str:
    return " or ".join(sorted(person.label for person in people))
