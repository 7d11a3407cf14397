"""Remember the builtins and the libraries' functions as they were before a student's code ran."""

import builtins
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any

_IMMUTABLE_TYPE = 1 << 8  # in `__flags__`
_recorded_modules: set[str] = set()
_recorded_owners: set[int] = set()
# By attribute name, since a test is checked only for the names that it mentions.
_originals: dict[str, list[list[Any]]] = defaultdict(list)  # each an owner and its function


def record_new_modules() -> None:
    """The template calls this, so that a fork has only its own imports left to record."""
    if len(sys.modules) == len(_recorded_modules):
        return
    for name in sys.modules.keys() - _recorded_modules:
        _recorded_modules.add(name)
        is_public = not any(part.startswith("_") for part in name.split("."))
        if is_public and isinstance(module := sys.modules[name], ModuleType):
            _record(module)


def _record(owner: Any) -> None:
    if id(owner) in _recorded_owners:
        return
    _recorded_owners.add(id(owner))
    for name, value in list(vars(owner).items()):
        if callable(value) and not name.startswith("_"):
            _originals[name].append([owner, value])
            if issubclass(type(value), type) and not value.__flags__ & _IMMUTABLE_TYPE:
                _record(value)


def _changed(names: Iterable[str]) -> Iterator[tuple[str, list[Any]]]:
    for name in names:
        for entry in _originals.get(name, ()):
            if vars(entry[0]).get(name) is not entry[1]:
                yield name, entry


def replaced(names: Iterable[str], restore: bool, allowed: Iterable[str] = ()) -> list[str]:
    """The full names of the functions called `names` that are not the original ones."""
    found = []
    for name, (owner, original) in list(_changed(names)):
        if (full_name := f"{owner.__name__}.{name}") not in allowed:
            found.append(full_name)
            with suppress(AttributeError, TypeError):
                if restore:
                    setattr(owner, name, original)
    return found


def accept(names: Iterable[str]) -> None:
    """Take what the course's own cell did to these functions as the original state."""
    for name, entry in list(_changed(names)):
        entry[1] = vars(entry[0]).get(name)


BUILTINS = frozenset(name for name in vars(builtins) if not name.startswith("_"))
