"""Find out whether an answer depends on objects that a later cell can change in place."""

import dis
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

_STATELESS = (type(None), int, float, complex, str, bytes, ModuleType, FunctionType)


def reachable(answer: Any, names: Mapping[str, Any]) -> list[Any]:
    """`answer`, and every object that it or the notebook's functions it calls may refer to."""
    found: dict[int, Any] = {}
    pending = [answer]
    while pending:
        if id(value := pending.pop()) in found:
            continue
        found[id(value)] = value
        if not _is_notebook_function(value):
            continue
        pending += [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
        pending += vars(value).values()
        for cell in value.__closure__ or ():
            with suppress(ValueError):  # the variable has no value yet
                pending.append(cell.cell_contents)
        for code in _nested_code(value.__code__):
            pending += [names[name] for name in code.co_names if name in names]
    return list(found.values())


def is_mutable(value: Any) -> bool:
    """True when in doubt, which costs time but never a mark."""
    if isinstance(value, FunctionType) and not _is_notebook_function(value):
        return hasattr(value, "__wrapped__")  # a library's decorator hides what it wraps
    return not isinstance(value, _STATELESS)


def global_names(values: list[Any]) -> set[str]:
    """The global variables that the notebook's functions among `values` read."""
    return {
        instruction.argval
        for function in filter(_is_notebook_function, values)
        for code in _nested_code(function.__code__)
        for instruction in dis.get_instructions(code)
        if instruction.opname == "LOAD_GLOBAL"
    }


def _is_notebook_function(value: Any) -> bool:
    return isinstance(value, FunctionType) and value.__globals__.get("__name__") == "__main__"


def _nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested_code(constant)
